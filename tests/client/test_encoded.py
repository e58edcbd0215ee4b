"""Structs and arrays in the rpc/encoded style. PHP's server is the judge of what is sent."""

import subprocess

import pytest
from lxml import etree

from soapwort_client import TransportError
from tests.client.foreign import WSDLS, package
from tests.support import envelope

LIBRARY = WSDLS / "library.wsdl"
ENC = "http://schemas.xmlsoap.org/soap/encoding/"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
VOLUMES = [
    {"title": "007", "year": 1953, "authors": ["Ian", "Zoë"], "loans": [[1, 2], [], [3]]},
    {"title": "", "year": None, "authors": [], "sequel": {"title": "II", "year": 2}},
]


@pytest.fixture(scope="module")
def stubs(tmp_path_factory):
    return package(tmp_path_factory.mktemp("generated") / "encoded", LIBRARY)


@pytest.fixture
def shelve(stubs, at, service):
    """The result of a call whose reply has this content, and these elements after it."""

    def call(content, after="", wrapper="shelveResponse"):
        body = f'<{wrapper} xmlns:e="{ENC}" xmlns:i="{XSI}">{content}</{wrapper}>{after}'
        service.answer = 200, envelope(body)
        return stubs.Library(*at).shelve(VOLUMES)

    return call


def test_every_value_and_every_array_is_labelled(shelve, service):
    assert shelve("<shelved/>") == []
    (call,) = etree.fromstring(service.request).find("{*}Body")

    def labels(element):
        names = element.get(f"{{{XSI}}}type"), element.get(f"{{{ENC}}}arrayType")
        assert all(name.split(":")[0] in element.nsmap for name in names if name)
        return " ".join([element.tag, *(name.split(":")[1] for name in names if name)])

    assert [labels(each) for each in call[0].iter()][:13] == [
        *("volumes Volumes Volume[2]", "item Volume", "title string", "year int"),
        *("authors Names string[2]", "name string", "name string", "loans Table Array[3]"),
        *("item Array int[2]", "item int", "item int", "item Array int[0]", "item Array int[1]"),
    ]


def test_items_may_have_any_name_and_lie_anywhere(stubs, shelve):
    first, second, third, fourth = shelve(
        '<return href="#all"/>',
        '<multiRef id="all"><a href="#1"/><b href="#1"/><c><title>II</title></c>'
        f'<d xmlns:i="{XSI}" i:nil="1"/></multiRef>'
        '<multiRef id="1"><year href="#2"/><title>I</title><sequel href="#1"/>'
        "<authors><x>Ada</x><y>Bob</y></authors></multiRef>"
        '<multiRef id="2">1999</multiRef>',
    )
    assert first is second is first.sequel
    assert (first.title, first.year, first.authors) == ("I", 1999, ["Ada", "Bob"])
    assert (third, fourth) == (stubs.Volume(title="II", year=None), None)


@pytest.mark.parametrize(
    ("content", "wrapper", "message"),
    [
        ("", "shelveResponse", "<shelveResponse> lacks <shelved>"),
        ("<shelved/>", "Locked", "<Locked> came in place of <shelveResponse>"),
        ("<shelved/>", "shelveFailed", "<shelveFailed> came in place of"),
        ("<shelved/>", "unshelveResponse", "<unshelveResponse> came in place of"),
        ("<volumes/>", "shelve", "<volumes> in <shelve> is not in the WSDL"),
        ("<r/><r/>", "shelveResponse", "<shelved> in .* comes more often"),
        ('<r i:type="Problem"><why/></r>', "shelveResponse", "the type Problem, where .* an array"),
        ('<r e:arrayType="Volume[2]"/>', "shelveResponse", r"size \[2\], and a list of 0"),
        ('<r e:arrayType="Volume[1,1]"><a/></r>', "shelveResponse", r"size \[1,1\]"),
        ("<r><item><year>1</year></item></r>", "shelveResponse", "<item> in .* lacks <title>"),
        ('<r id="r" href="#r"/>', "shelveResponse", "refers to itself"),
        ('<r e:offset="[2]"/>', "shelveResponse", "sparse"),
        ('<r><item e:position="[5]"/></r>', "shelveResponse", "sparse"),
    ],
)
def test_an_encoded_reply_that_does_not_fit_is_an_error(shelve, content, wrapper, message):
    with pytest.raises(TransportError, match=message):
        shelve(content, wrapper=wrapper)


@pytest.mark.parametrize("wrapper", ["shelveResponse", "Response", "shelve_result", "shelve"])
@pytest.mark.parametrize(
    "label", ['i:type="Volumes"', 'e:arrayType="Volume[1]"', 'i:type="e:Array"']
)
def test_an_array_is_read_however_servers_name_and_label_it(shelve, wrapper, label):
    content = f'<shelved {label}><item e:position="[0]"><title>I</title></item></shelved>'
    assert [each.title for each in shelve(content, wrapper=wrapper)] == ["I"]


def test_values_may_come_before_the_reply_and_a_nil_item_can_go_back(stubs, at, service):
    values = f'<Result id="1" xmlns:i="{XSI}"><item i:nil="true"/></Result>'
    service.answer = 200, envelope(f'{values}<shelveResponse><r href="#1"/></shelveResponse>')
    assert stubs.Library(*at).shelve([None]) == [None]
    assert etree.fromstring(service.request).find(".//item").get(f"{{{XSI}}}nil") == "true"


class Php:
    """Stands in for the transport. With no WSDL to read by, PHP goes by our labels alone."""

    def __init__(self, wsdl):
        self.server = f"new SoapServer({wsdl}, ['uri' => 'urn:test:library', 'cache_wsdl' => 0])"

    def post(self, address, body, headers):
        script = f"""
            function shelve($volumes) {{
                $volumes[0]->year = $volumes[0]->year === 1953 ? 1954 : 0;
                return $volumes;
            }}
            $server = {self.server};
            $server->addFunction('shelve');
            $server->handle(stream_get_contents(STDIN));"""
        return 200, subprocess.check_output(["php", "-r", script], input=body)


@pytest.mark.clients
@pytest.mark.parametrize("wsdl", ["null", f"'{LIBRARY}'"], ids=["by labels", "by the WSDL"])
def test_php_reads_and_returns_them(stubs, wsdl):
    first, second = stubs.Library(transport=Php(wsdl)).shelve(VOLUMES)
    assert first == stubs.Volume(**VOLUMES[0] | {"year": 1954})
    assert second == stubs.Volume(**VOLUMES[1] | {"sequel": stubs.Volume(title="II", year=2)})
