"""A reply is read as it was meant, or is an error that names the element."""

import base64
import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from lxml import etree

from soapwort_client import Busy, TransportError
from tests.client.foreign import WSDLS, package
from tests.support import envelope

XSI = "http://www.w3.org/2001/XMLSchema-instance"
ENCODED = "\r\nContent-Transfer-Encoding:"
CRATE = "<crate><label>a</label><seal>1</seal><rail/></crate>"


@pytest.fixture(scope="module")
def stubs(tmp_path_factory):
    return package(tmp_path_factory.mktemp("generated") / "depot", WSDLS / "depot.wsdl")


@pytest.fixture
def depot(stubs, at):
    return stubs.Depot(*at)


def reply(content):
    return f'<LookResponse xmlns="urn:test:depot" xmlns:i="{XSI}">{content}</LookResponse>'


def crate(old, new):
    assert old in CRATE
    return reply(CRATE.replace(old, new))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "<Body> lacks <LookResponse>"),
        ("<Shut/>", "<Shut> came in place of <LookResponse>"),
        ('<LookResponse xmlns="urn:v2"/>', "namespace urn:v2, where the WSDL has urn:test:depot"),
        (reply("") * 2, "<LookResponse> comes more often"),
        (reply("gone"), "<LookResponse> holds the text 'gone'"),
        (reply("<count>1</count>gone"), "<LookResponse> holds the text 'gone'"),
        (reply("<error>shut</error>"), "<error> in <LookResponse> is not in the WSDL"),
        (reply("<count>1</count><Parcel/>"), "<Parcel> in .* which has <parcel>"),
        (reply("<count>1</count><parcels/>"), "<parcels> in .* which has <parcel>"),
        (reply("<count>1</count><list><parcel/></list>"), "<list> in .* which has <parcel>"),
        (reply('<count>1</count><parcel xmlns="urn:v2"/>'), "<parcel> in .* namespace urn:v2"),
        (reply("<count>1</count><count>2</count>"), "<count> in .* comes more often"),
        (reply("<count>many</count>"), "<count> in .* has 'many', which is not a whole number"),
        (reply("<count/>"), "<count> in .* has '', which is not a whole number"),
        (reply("<due>2030-01-01 or so</due>"), "<due> in .* which is not a date"),
        (reply("<scan>a b?c*d</scan>"), "<scan> in .* which is not base64"),
        (reply("<parcel><name>a</name></parcel>"), "<parcel> in .* holds the element <name>"),
        (reply('<parcel i:nil="true"/>'), "<parcel> in .* is nil"),
        (reply("<tags>a</tags>"), "<tags> in .* holds the text 'a'"),
        (reply("<tags><item>a</item></tags>"), "<item> in <tags> .* which has <string>"),
        (reply('<bay width="wide"/>'), "<bay> in .* has 'wide' in the attribute width"),
        (reply("<bay><width>2</width></bay>"), "<width> in <bay> .* is an attribute"),
        (crate("<label>a</label>", ""), "<crate> in <LookResponse> lacks <label>"),
        (crate("<label>a</label>", '<label i:nil="1"/>'), "<label> in <crate> .* is nil"),
        (crate("<seal>1</seal>", ""), "<crate> in .* lacks <seal>"),
        (crate("<rail/>", ""), "<crate> in .* lacks <rail> or <road>"),
        (crate("<rail/>", "<rail/><road/>"), "has <rail> and <road>, which exclude each other"),
        (crate("<rail/>", "<rail/><key/><key/><value/>"), "<crate> in .* lacks <value>"),
        (crate("<rail/>", "<rail/><key/><value/><Key/>"), "<Key> in .* which has <key>"),
        (crate("<rail/>", '<rail i:nil="true"/>'), "<crate> in .* lacks <rail> or <road>"),
        (reply('<tags i:type="stringArray"><item/></tags>'), "<item> in <tags> .* has <string>"),
        (reply('<parcel href="#1"/>'), "<parcel> in .* refers to #1"),
        (reply('<tags href="#1"/>'), "<tags> in .* refers to #1"),
        (reply('<bay href="#1"/>'), "<bay> in .* refers to #1"),
    ],
)
def test_a_reply_that_does_not_fit_names_the_element(depot, service, body, message):
    service.answer = 200, envelope(body)
    with pytest.raises(TransportError, match=f"does not fit: .*{message}"):
        depot.look()


@pytest.mark.parametrize(
    "content",
    [
        '<parcel>a</parcel><parcel>b</parcel><bay width="2"/>',
        '<parcel xmlns="">a</parcel><parcel>b</parcel><bay xmlns:t="urn:test:depot" t:width="2"/>',
        '\n <bay width="2" newer="x"> </bay> <parcel>a</parcel> <newer/> <parcel>b</parcel>\n',
        '<count i:nil="true"/><parcel>a</parcel><parcel>b</parcel><bay width="2"><newer/></bay>',
    ],
)
def test_a_reply_whose_meaning_is_plain_is_read(stubs, depot, service, content):
    service.answer = 200, envelope(reply(content))
    assert depot.look() == stubs.LookResponse(
        parcel=["a", "b"], bay=[stubs.LookResponseBay(width=2)]
    )


def test_something_else_is_not_taken_for_no_reply(stubs, depot, service):
    service.answer = 200, envelope("<CloseResponse/>")
    assert depot.close(stubs.Look()) is None
    for name in ("Shut", "ErrorResponse", "LookFailed"):
        service.answer = 200, envelope(f"<{name}/>")
        with pytest.raises(TransportError, match=f"<{name}> came, where the WSDL has no reply"):
            depot.close(stubs.Look())


@pytest.mark.parametrize(
    ("tags", "message"),
    [({"strings": []}, "Look.tags has no field 'strings': it has string"), ({1: 2}, "no field 1")],
)
def test_a_dict_with_a_wrong_key_is_told_the_right_ones(depot, tags, message):
    with pytest.raises(TypeError, match=message):
        depot.look(tags=tags)


def test_a_wrapper_takes_a_plain_list_and_reads_as_one(stubs, depot, service):
    service.answer = 200, envelope(reply("<tags><string>a</string><string>b</string></tags>"))
    requests = set()
    for tags in (
        ["a", "b"],
        ("a", "b"),
        {"string": ["a", "b"]},
        stubs.StringArray(string=["a", "b"]),
    ):
        got = depot.look(tags=tags).tags
        requests.add(service.request)
    (request,) = requests
    assert [each.text for each in etree.fromstring(request).find(".//{*}tags")] == ["a", "b"]
    assert got == got.string == list(got) == got[:] == ["a", "b"]
    assert (len(got), got[1], got == ["a"]) == (2, "b", False)
    with pytest.raises(TypeError, match="tags takes StringArray, not str"):
        depot.look(tags="ab")


def scans(*references):
    include = '<scan><x:Include xmlns:x="http://www.w3.org/2004/08/xop/include" href="{}"/></scan>'
    return envelope(reply("".join(map(include.format, references)))).encode()


def mtom(parts, start="<root>", end=b"--=b=--\r\n"):
    """Each part is its headers after its id, and its content."""
    body = b"".join(
        b"--=b=\r\nContent-ID: %s\r\n\r\n%s\r\n" % (head.encode(), data) for head, data in parts
    )
    kind = f'Multipart/Related; type="application/xop+xml"; boundary="=b="; start="{start}"'
    return 200, b"A preamble.\r\n" + body + end, {"Content-Type": kind}


@pytest.mark.parametrize(
    "data",
    [b"", b"\r\n a \r\n\r\n", b"\n\r", b"From: a\n\n--=b=x", random.Random(1).randbytes(50_000)],
    ids=range(5),
)
def test_attachments_arrive_byte_for_byte(depot, service, data):
    parts = [
        ("<a@x>\r\nContent-Type: message/rfc822\r\nContent-Transfer-Encoding: binary", data),
        ("<root>", scans("cid:a%40x", "cid:b", "cid:a@x")),
        ("<b>\r\nContent-Transfer-Encoding: Base64 ", base64.encodebytes(data)),
    ]
    service.answer = mtom(parts)
    assert depot.look().scan == [data] * 3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (mtom([("<root>", scans("cid:a"))]), "<scan> in .* the attachment cid:a, which did not"),
        (mtom([("<root>", scans()), ("<a>", b"x")]), "no element includes its attachment 'a'"),
        (mtom([("<root>", scans("cid:a")), ("<a>", b"x")], end=b""), "cut short"),
        (mtom([("<root>", scans(*["cid:a"] * 200)), ("<a>", bytes(10**5))]), "too many times"),
        ((200, scans("cid:a")), "<scan> in .* holds the element <Include>"),
        (mtom([("<root>", scans("cid:a")), ("<a>", b"x"), ("<a>", b"y")]), "two .* the id 'a'"),
        (mtom([("<root>", scans("cid:a")), (f"<a>{ENCODED} base64", b"a?b")]), "as base64"),
        (mtom([("<root>", scans("cid:a")), (f"<a>{ENCODED} gzip", b"x")]), "as gzip"),
    ],
    ids=range(8),
)
def test_attachments_that_do_not_fit_are_an_error(depot, service, answer, message):
    service.answer = answer
    with pytest.raises(TransportError, match=message):
        depot.look()


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_a_refusal_with_retry_after_is_busy(depot, service, status, as_date):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=86400), usegmt=True)
    service.answer = status, "<html>Later</html>", {"Retry-After": date if as_date else "86400"}
    with pytest.raises(Busy, match=f"HTTP {status}") as raised:
        depot.look()
    assert raised.value.retry_after_seconds == pytest.approx(86400, abs=60 if as_date else 0)


@pytest.mark.parametrize(("status", "wait"), [(503, "soon"), (503, "-1"), (502, "5")])
def test_other_refusals_are_not_busy(depot, service, status, wait):
    service.answer = status, "", {"Retry-After": wait}
    with pytest.raises(TransportError, match=f"HTTP {status}"):
        depot.look()
