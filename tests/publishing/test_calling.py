"""`registry call` and `stubs`, on a stock Spyne service and on misleading entries."""

import json
import shlex
from contextlib import closing, contextmanager

import pytest
import spyne
from spyne import Array, Boolean, ByteArray, Date, Double, Integer, Unicode, rpc
from spyne.protocol.soap import Soap11
from spyne.server.wsgi import WsgiApplication

from soapwort.publishing import addresses, browsing
from soapwort.publishing.account import Account
from soapwort.registry.entities import AccessPoint, BindingTemplate
from soapwort.registry.mapping import Offer, Port, QName
from tests.client.foreign import mock_service
from tests.client.test_credentials import BASIC, gate_to
from tests.publishing.support import command, hello_service, served
from tests.registry.support import business, service
from tests.support import PASSWORD, ROOT, Server, add_accounts

pytestmark = pytest.mark.slow

ESCAPES = "\x9b2J\u202e"  # XML cannot carry ESC itself, but terminals obey this one too.
HELLO = ROOT / "examples/hello.wsdl"


class Item(spyne.ComplexModel):
    __namespace__ = "urn:till"
    _type_info = (
        ("itemName", Unicode(min_occurs=1, nillable=False)),
        ("price", spyne.Decimal),
        ("tags", Unicode(max_occurs="unbounded")),
        ("due", Date),
        ("photo", ByteArray),
        ("weight", Double),
        ("inStock", Boolean),
    )


class Gift(Item):
    __namespace__ = "urn:till"
    _type_info = (("card", Unicode),)


class Till(spyne.ServiceBase):
    @rpc(Integer(min_occurs=1, nillable=False, max_occurs="unbounded"), _returns=Integer)
    def add(self, term):
        return sum(term)

    @rpc(Item, _returns=Item)
    def echo(self, item):
        return item

    @rpc(Gift, _returns=Array(Unicode))
    def wrap(self, gift):
        return ["paper"]

    @rpc(Boolean, _returns=Unicode)
    def shout(self, refuse):
        if refuse:
            raise spyne.Fault("Client.Closed", f"come back\nlater{ESCAPES}")
        return f"one\ntwo{ESCAPES}"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    add_accounts(folder := tmp_path_factory.mktemp("hub"), "student", "lab")
    protocols = {"in_protocol": Soap11(), "out_protocol": Soap11(polymorphic=True)}
    till = WsgiApplication(spyne.Application([Till], "urn:till", **protocols))
    with Server(folder, "--workers", "1") as running, served(till) as url:
        assert command(running.url, "registry", "publish", f"{url}?wsdl").exit_code == 0
        yield running


@pytest.fixture(scope="module")
def hello():
    with hello_service() as address:
        yield address


@pytest.fixture
def call(hub):
    return lambda line: command(hub.url, "registry", "call", *shlex.split(line))


@contextmanager
def entry(hub, address, wsdl, name="Odd"):
    """One that the command would not publish."""
    hello = QName("urn:example:hello", "Hello")
    offer = Offer(hello, (name,), "", wsdl, (Port("Port", hello, hello, address),))
    with closing(Account(hub.url, "lab", PASSWORD, None, 60)) as account:
        (key,) = account.publish([offer])
        yield key
        account.call(account.publication.delete_service, [key])


def test_operations_are_listed_with_the_records_that_they_take(call):
    lines = call("Till").stdout.splitlines()
    assert "add(term: [integer]) -> integer" in lines
    assert any(line.startswith("Item = {itemName: string, price?: decimal, ") for line in lines)
    (_, echo, *_) = json.loads(call("Till --json").stdout)["operations"]
    assert echo["parameters"] == [{"name": "item", "type": "Item", "required": False}]


@pytest.mark.parametrize(
    ("arguments", "total"),
    [("term=1 term=-3", -2), ("'term=[1, 2]'", 3), (f"term={10**30} term=01", 10**30 + 1)],
)
def test_a_list_is_repeated_or_json(call, arguments, total):
    assert json.loads(call(f"Till add {arguments} --json").stdout) == total


def test_a_record_comes_back_as_it_went(call):
    item = {
        "itemName": "007 <é>",
        "price": "0.10",
        "tags": ["a", "b"],
        "due": "2030-12-31",
        "photo": "AAEC",
        "weight": 0.5,
        "inStock": False,
    }
    for sent in (item, {"@type": "Gift", **item, "card": "hi"}):
        assert json.loads(call(f"Till echo 'item={json.dumps(sent)}' --json").stdout) == sent
    short = """'item={"itemName": "pen", "price": 0.10, "tags": ["a", "b"], "inStock": false}'"""
    assert call(f"till ECHO {short}").stdout == (
        "itemName: pen\nprice: 0.10\ntags:\n  - a\n  - b\ninStock: false\n"
    )


def test_a_request_that_is_one_record_and_a_header(hub, call):
    with mock_service() as shop:
        at = f"{shop.url}/shop/service.wsdl", "--address", shop.url
        assert command(hub.url, "registry", "publish", *at).exit_code == 0
        sent = {"id": 7, "phone": "01", "paid": "2030-12-31T10:00:00+00:00", "scheme": "{urn:a}b"}
        echoed = call(f"ShopService echo {' '.join(f'{k}={v}' for k, v in sent.items())} --json")
        assert sent.items() <= json.loads(echoed.stdout).items()
        assert "but not mail with phone" in call("ShopService echo id=7 phone=1 mail=a").stderr
        call("""ShopService price code=a count=1 'header={"ticket": "open sesame"}'""")
        assert b"open sesame" in shop.request.partition(b"Body")[0]


def test_an_entry_may_leave_the_address_to_its_wsdl(hub, call, hello):
    point = AccessPoint(value=f"{hello}?wsdl", use_type="wsdlDeployment")
    by_hand = business("By hand", service("Deployed", BindingTemplate(access_point=point)))
    with closing(Account(hub.url, "lab", PASSWORD, None, 60)) as account:
        account.call(account.publication.save_business, [by_hand])
    assert call("Deployed greet name=Ada").stdout == "Hello, Ada!\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Nothing", "no service is named Nothing"),
        ("Till --by lab", "no service by lab is named Till"),
        ("uddi:soapwort.invalid:platform", "is not the key of a service"),
        ("Till sum", "no operation is named sum: the service has add, echo"),
        ("Till add", "add needs term ([integer])"),
        ("Till add 3", "write '3' as NAME=VALUE: add takes term"),
        ("Till add terms=3", "'terms' is unknown: add takes term"),
        ("Till add term=1.5", "term[0] takes a whole number, not '1.5'"),
        ("Till shout refuse=perhaps", "refuse takes true or false"),
        ("Till shout refuse=true refuse=false", "refuse is given twice"),
        ("Till echo item=pen", "item takes JSON"),
        ("Till echo item={}", "item needs itemName"),
        ("""Till echo 'item={"itemName": "a", "due": "2030-12-31x"}'""", "item.due takes a date"),
        ("""Till echo 'item={"itemName": "a", "tags": "b"}'""", "item.tags takes a list"),
        ("""Till echo 'item={"itemName": "a", "@type": "Stub"}'""", "a type that extends Item"),
        ("Till shout refuse=true", "shout answered with a Client.Closed fault: come back later"),
        ("Lexer Tokenize lexer={} text=a", "InvalidInput"),
        ("Lexer BuildScanner lexer={} export=png", "export takes svg, dot"),
    ],
)
def test_an_error_says_what_is_wrong(call, line, message):
    result = call(f"{line} --json")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert message in json.loads(result.stdout)["error"]["message"]


def test_a_strangers_text_has_no_escape_codes(hub, call, hello):
    assert json.loads(call("Till shout --json").stdout) == f"one\ntwo{ESCAPES}"
    assert call("Till shout").stdout == "one\ntwo\\x9b2J\\u202e\n"
    with entry(hub, hello + ESCAPES, ESCAPES, ESCAPES) as key:
        for line in ("call Till shout", "call Till shout refuse=1", "find", f"show {key}"):
            for options in ("", "--json"):
                output = command(hub.url, "registry", *f"{line} {options}".split()).output
                assert "2J" in output
                assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize("wsdl", [str(HELLO), HELLO.as_uri(), "hello.wsdl"])
def test_an_entrys_wsdl_is_never_a_file(hub, hello, tmp_path, monkeypatch, wsdl):
    monkeypatch.chdir(HELLO.parent)
    with entry(hub, hello, wsdl) as key:
        for line in (("registry", "call", key), ("stubs", key, "--out", tmp_path)):
            assert "is not an http or https URL" in command(hub.url, *line).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_stub_calls_the_registered_address_and_not_the_wsdls(hub, hello, tmp_path):
    with entry(hub, f"{hello}/registered", f"{hello}?wsdl"):
        assert command(hub.url, "stubs", "odd", "--out", tmp_path).exit_code == 0
    assert f'default_address = "{hello}/registered"' in (tmp_path / "hello.py").read_text()


def test_the_servers_password_goes_to_its_origin_alone(hub):
    with gate_to(hub) as gate, gate_to(hub) as other:
        for listed in (gate, other):
            gate.listed = listed.host
            line = "registry", "call", "Calculator", "Evaluate", "expression=6*7"
            assert command(gate.secret_url, *line).stdout == "value: 42\n"
    assert (set(gate.seen), other.seen) == ({BASIC}, [None, None])


def test_the_publisher_is_who_saved_it_whatever_it_claims(hub):
    with closing(Account(hub.url, "lab", PASSWORD, None, 60)) as account:
        claim = business("student", service("By student"))
        account.call(account.publication.save_business, [claim])
    (found,) = json.loads(command(hub.url, "registry", "show", "By student", "--json").stdout)
    assert found["publisher"] == "lab"
    assert "publisher lab" in command(hub.url, "registry", "show", found["businessKey"]).stdout
    for by, is_found in (("lab", True), ("student", False)):
        listing = command(hub.url, "registry", "find", "--all", "--by", by).stdout
        assert ("By student" in listing) is is_found


def test_a_service_that_goes_in_mid_search_is_left_out(hub, monkeypatch):
    keys = ["uddi:gone.example:service", "uddi:soapwort.invalid:lexer:service"]
    monkeypatch.setattr(browsing, "_pages_of_keys", lambda *_: [keys])
    found = json.loads(command(hub.url, "registry", "find", "--json").stdout)
    assert [(each["serviceKey"], each["publisher"]) for each in found] == [(keys[1], None)]


def test_a_loopback_address_is_refused_where_the_registry_is_elsewhere(hub, hello, monkeypatch):
    monkeypatch.setattr(addresses, "own_host_towards", lambda _: "ada.invalid")
    better = hello.replace("127.0.0.1", "ada.invalid")
    refused = command(hub.url, "registry", "publish", f"{hello}?wsdl")
    assert refused.exit_code == 2
    assert f'--address "{better}" --wsdl-url "{better}?wsdl"' in refused.stderr
    assert command(hub.url, "registry", "publish", f"{hello}?wsdl", "--address", better).exit_code
    assert command(hub.url, "registry", "publish", HELLO, "--address", better).stderr == ""
    warned = command(hub.url, "registry", "publish", HELLO, "--address", hello)
    assert (warned.exit_code, warned.stderr.startswith("warning")) == (0, True)
    assert "here means this machine" in command(hub.url, "registry", "call", "HelloService").stderr
