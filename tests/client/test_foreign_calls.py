"""Stubs of other people's WSDLs, called over HTTP. zeep and libxml2 judge the messages."""

import subprocess
import sys
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import get_args

import pytest
import zeep
from lxml import etree
from zeep.wsse import UsernameToken

from soapwort_client import Fault, TransportError
from tests.client.foreign import WSDLS, package
from tests.support import SOAP11, SOAP12, envelope

XS = "http://www.w3.org/2001/XMLSchema"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
SHOP, GREETER = WSDLS / "shop/service.wsdl", WSDLS / "greeter.wsdl"
SCHEMA = etree.XMLSchema(file=WSDLS / "shop/types/shop.xsd")
PAID = datetime(2024, 2, 29, 12, 30, tzinfo=UTC)
DAY = PAID.date()


@pytest.fixture(scope="module")
def stubs(tmp_path_factory):
    return package(tmp_path_factory.mktemp("generated") / "foreign", SHOP, GREETER)


@pytest.fixture
def shop(stubs, at):
    return stubs.Shop(*at)


@pytest.fixture
def oracle(service):
    """Makes zeep's client of a WSDL, and its proxy for a binding at the mock."""
    transport = zeep.Transport()
    transport.session.trust_env = False

    def bind(wsdl, binding):
        client = zeep.Client(str(wsdl), transport=transport)
        return client, client.create_service(binding, service.url)

    yield bind
    transport.session.close()


def meaning(element):
    """An element without its choice of prefixes."""
    attributes = dict(element.attrib)
    if label := attributes.get(f"{{{XSI}}}type"):
        prefix, name = label.split(":")
        attributes[f"{{{XSI}}}type"] = element.nsmap[prefix], name
    return element.tag, attributes, element.text or "", [meaning(child) for child in element]


def sent(service):
    return etree.fromstring(service.request)


def payload(service):
    return sent(service).find("{*}Body")[0]


def order_reply(content):
    return 200, envelope(f'<order xmlns="urn:test:shop" xmlns:i="{XSI}" id="1">{content}</order>')


def fault_reply(detail):
    reason = "<faultcode>s:Client</faultcode><faultstring>no</faultstring>"
    return 500, envelope(f"<s:Fault>{reason}<detail>{detail}</detail></s:Fault>")


def test_a_document_is_the_one_that_zeep_sends(stubs, shop, service, oracle):
    order = stubs.Order(
        id=2**40,
        urgent=False,
        state="on hold",
        item=[
            stubs.Item(
                name="pen é", name_="p", price=stubs.Money(value=Decimal("1.50"), currency="EUR")
            ),
            stubs.Book(name="dragon", pages=796),
            stubs.SignedBook(name="tiger", pages=544, by="the author"),
        ],
        delivery=stubs.Delivery(street="1 High St", town="Ely"),
        paid=None,
        shelf=stubs.Shelf(below=stubs.Shelf(book=stubs.Book(name="whale", pages=1))),
        history=stubs.OrderHistory(
            items=[
                stubs.OrderHistoryItem(sent=DAY),
                stubs.OrderHistoryItem(sent=DAY),
                stubs.OrderHistoryItem(returned=DAY, reason=["wet", "torn"]),
                stubs.OrderHistoryItem(returned=DAY),
                stubs.OrderHistoryItem(sent=DAY),
            ]
        ),
    )
    assert shop.echo(order) == order
    SCHEMA.assertValid(payload(service))
    ours, action = meaning(sent(service)), service.headers["SOAPAction"]

    client, proxy = oracle(SHOP, "{urn:test:service}ShopSoap")
    book = client.get_type("{urn:test:books}Book")
    signed = client.get_type("{urn:test:shop}SignedBook")
    turns = [{"returned": DAY, "reason": ["wet", "torn"]}, {"returned": DAY}]
    with client.settings(raw_response=True):
        proxy.echo(
            id=2**40,
            urgent=False,
            state="on hold",
            item=[
                {
                    "name": "pen é",
                    "attr__name": "p",
                    "price": {"_value_1": Decimal("1.50"), "currency": "EUR"},
                },
                book(name="dragon", pages=796),
                signed(name="tiger", pages=544, by="the author"),
            ],
            delivery={"street": "1 High St", "town": "Ely"},
            paid=zeep.xsd.Nil,
            shelf={"below": {"book": {"name": "whale", "pages": 1}}},
            history={"_value_1": [{"sent": DAY}, {"sent": DAY}, *turns, {"sent": DAY}]},
        )
    assert (ours, action) == (meaning(sent(service)), service.headers["SOAPAction"])


@pytest.mark.parametrize(
    "fields",
    [
        {"mail": "a@b.invalid"},
        {"boxes": 0},
        {"scheme": etree.QName("urn:test:other", "name")},
        {"paid": PAID},
    ],
)
def test_a_field_is_valid_and_comes_back(stubs, shop, service, fields):
    order = stubs.Order(**{"id": 1, "paid": None} | fields)
    assert shop.echo(order) == order
    SCHEMA.assertValid(payload(service))


@pytest.mark.parametrize("branch", [{"locker": 7, "town": "Ely"}, {"collect": time(9, 30)}])
def test_each_branch_of_a_choice_is_written_in_order(stubs, shop, service, branch):
    reply = shop.echo({"id": 1, "paid": None, "delivery": branch})
    assert reply.delivery == stubs.Delivery(**branch)
    SCHEMA.assertValid(payload(service))


def test_open_content_travels_as_xml(stubs, shop, service):
    extra = etree.XML(f'<any xmlns:q="{XS}" xmlns:i="{XSI}" i:type="q:int">5</any>')
    note = etree.XML('<note xmlns="urn:test:shop">very <em>soon</em>, please</note>')
    other = etree.XML('<gift xmlns="urn:test:other"><plain xmlns="">yes</plain></gift>')
    reply = shop.echo(stubs.Order(id=1, paid=None, extra=extra, note=note, any=[other, other]))
    SCHEMA.assertValid(payload(service))
    assert meaning(reply.extra)[1:] == meaning(extra)[1:]
    assert "".join(reply.note.itertext()) == "very soon, please"
    assert list(map(meaning, reply.any)) == [meaning(other)] * 2


def test_enumerations_are_literal_types(stubs):
    assert get_args(stubs.Currency) == ("EUR", "CAD")
    assert get_args(stubs.TrackingState) == ("open", "on hold")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"delivery": {}}, r"Delivery needs \(street, town\) or \(locker, town\) or collect"),
        ({"delivery": {"street": "", "locker": 1}}, "but not locker with street"),
        ({"phone": "1", "mail": "a"}, "Order takes phone or mail"),
        ({"history": {"items": [{"sent": DAY, "reason": ["x"]}]}}, "not reason with sent"),
        ({"history": {"items": [{"sent": PAID}]}}, "sent takes date, not datetime"),
        ({"item": [{"name": None}]}, "Item.name is required"),
        ({"boxes": True}, "boxes takes int, not bool"),
        ({"extra": "<a/>"}, "extra takes an lxml element, not str"),
    ],
)
def test_a_wrong_request_is_not_sent(shop, service, fields, message):
    with pytest.raises(TypeError, match=message):
        shop.echo({"id": 1, "paid": None} | fields)
    assert service.request is None


def test_a_recursive_record_may_be_deep_but_not_circular(stubs, shop):
    top = last = stubs.Shelf()
    for _ in range(1500):
        top = stubs.Shelf(below=top)
    shelf, depth = shop.echo(stubs.Order(id=1, paid=None, shelf=top)).shelf, 0
    while shelf := shelf.below:
        depth += 1
    assert depth == 1500
    last.below = last
    with pytest.raises(ValueError, match="Shelf holds itself"):
        shop.echo(stubs.Order(id=1, paid=None, shelf=last))


def test_a_reply_may_be_spelt_in_any_way_that_the_schema_allows(stubs, shop, service):
    service.answer = order_reply(
        '<item i:type="SignedBook"><name>a<!-- -->b</name><pages xmlns=""> +7 </pages></item>'
        '<item i:type="Newer"><name><![CDATA[<c>]]></name><colour/></item>'
        "<paid>2024-02-28T24:00:00Z</paid><boxes/>"
    )
    items = [stubs.SignedBook(name="ab", pages=7), stubs.Item(name="<c>")]
    expected = stubs.Order(id=1, item=items, paid=datetime(2024, 2, 29, tzinfo=UTC), boxes=1)
    assert shop.echo(expected) == expected


def test_parts_and_headers_are_those_that_zeep_sends(stubs, shop, service, oracle):
    service.answer = 200, envelope('<total xmlns="urn:test:shop">4.50</total>')
    assert shop.price("pen", 3, header=stubs.PriceHeader(ticket="t")) == Decimal("4.50")
    ours = meaning(sent(service))
    _, proxy = oracle(SHOP, "{urn:test:service}ShopSoap")
    assert proxy.price("pen", 3, _soapheaders={"ticket": "t"}) == Decimal("4.50")
    assert ours == meaning(sent(service))


@pytest.mark.parametrize("answer", [(202, ""), (200, envelope(""))])
def test_an_operation_may_have_no_reply(stubs, shop, service, answer):
    service.answer = answer
    assert shop.stock(stubs.Book(name="dragon", pages=796)) is None
    SCHEMA.assertValid(payload(service))
    assert shop.ping() is None
    assert len(sent(service).find("{*}Body")) == 0


@pytest.mark.parametrize("answer", [(503, ""), (500, envelope(""))])
def test_a_failure_is_not_taken_for_no_reply(shop, service, answer):
    service.answer = answer
    with pytest.raises(TransportError, match=f"HTTP {answer[0]}"):
        shop.ping()


def test_a_fault_holds_its_detail(stubs, shop, service):
    content = "<args><name>pen</name></args><until>2030-01-01+02:00</until>"
    service.answer = fault_reply(f'<soldOut xmlns="urn:test:shop">{content}</soldOut>')
    with pytest.raises(stubs.SoldOut) as raised:
        shop.echo({"id": 1, "paid": None})
    assert (raised.value.args_.name, raised.value.until) == ("pen", date(2030, 1, 1))


def test_a_detail_that_does_not_fit_leaves_the_reason(shop, service):
    service.answer = fault_reply('<soldOut xmlns="urn:test:shop"/>')
    with pytest.raises(Fault, match=r"^no$"):
        shop.echo({"id": 1, "paid": None})


def test_literal_rpc_is_what_zeep_sends_and_reads(stubs, at, service, oracle):
    parts = "<to><x>3</x><y>-INF</y></to><clipped>1</clipped>"
    reply = f'<c:moveResponse xmlns:c="urn:test:calls">{parts}</c:moveResponse>'
    service.answer = 200, envelope(reply, SOAP12)
    moved = stubs.Plotter(*at).move(from_=stubs.Point(x=1.5, y=2.5), by=0.5)
    ours = meaning(sent(service)), service.headers["Content-Type"]
    _, proxy = oracle(GREETER, "{urn:test:greeter}Plotter")
    theirs = proxy.move({"x": 1.5, "y": 2.5}, 0.5)
    assert ours == (meaning(sent(service)), service.headers["Content-Type"])
    assert (moved.to.x, moved.to.y, moved.clipped) == (theirs.to.x, theirs.to.y, theirs.clipped)


def test_a_typed_part_of_a_document_is_named_after_the_part(at, service, oracle, tmp_path):
    wsdl = tmp_path / "typed.wsdl"
    wsdl.write_text(GREETER.read_text().replace('"move" style="rpc"', '"move"'))
    service.answer = 200, envelope("<to><x>3</x><y>4</y></to><clipped>1</clipped>", SOAP12)
    moved = package(tmp_path / "typed_parts", wsdl).Plotter(*at).move({"x": 1.5, "y": 2.5}, 0.5)
    ours = meaning(sent(service))
    theirs = oracle(wsdl, "{urn:test:greeter}Plotter")[1].move({"x": 1.5, "y": 2.5}, 0.5)
    assert (ours, moved.to.y) == (meaning(sent(service)), theirs.to.y)


def test_a_username_token_goes_in_the_header(stubs, at, service):
    service.answer = 202, ""
    stubs.Shop(*at, wsse=UsernameToken("ada", "s3cret")).ping()
    token = sent(service).find("{*}Header/{*}Security/{*}UsernameToken")
    assert [each.text for each in token] == ["ada", "s3cret"]


def greeting(parts, after=""):
    return 200, envelope(
        f'<c:greetResponse xmlns:c="urn:test:calls">{parts}</c:greetResponse>{after}'
    )


def test_encoded_rpc_is_what_zeep_sends_with_labels_added(stubs, at, service, oracle):
    service.answer = greeting("<greeting>Hello, Zoë</greeting>")
    assert stubs.Greeter(*at).greet("Zoë", times=2) == "Hello, Zoë"
    ours = payload(service)
    assert (
        ours.attrib.pop(f"{{{SOAP11}}}encodingStyle") == "http://schemas.xmlsoap.org/soap/encoding/"
    )
    assert [part.attrib.pop(f"{{{XSI}}}type") for part in ours] == ["xsd:string", "xsd:int"]
    assert ours.nsmap["xsd"] == XS
    _, proxy = oracle(GREETER, "{urn:test:greeter}Greeter")
    assert proxy.greet("Zoë", 2) == "Hello, Zoë"
    assert meaning(ours) == meaning(payload(service))


@pytest.mark.parametrize(
    "answer",
    [
        greeting("<return>hi</return>"),
        greeting("<c:greeting>hi</c:greeting>"),
        greeting('<greeting href="#id0"/>', '<multiRef id="id0">hi</multiRef>'),
    ],
)
def test_an_encoded_result_may_be_renamed_or_lie_elsewhere(stubs, at, service, answer):
    service.answer = answer
    assert stubs.Greeter(*at).greet("", 1) == "hi"


def test_an_encoded_call_can_fail(stubs, at, service):
    service.answer = greeting('<greeting href="#gone"/>')
    with pytest.raises(TransportError, match="#gone"):
        stubs.Greeter(*at).greet("", 1)
    service.answer = fault_reply("<who>Zoë</who>")
    with pytest.raises(stubs.Unknown) as raised:
        stubs.Greeter(*at).greet("Zoë", 1)
    assert raised.value.value == "Zoë"


@pytest.mark.slow
def test_generated_code_passes_strict_mypy(stubs):
    folder = Path(stubs.__file__).parent
    for name in ("awkward", "depot", "library"):
        package(folder.with_name(f"{name}_too"), WSDLS / f"{name}.wsdl")
    (folder.parent / "use.py").write_text(
        "from depot_too import Depot\ntags: list[str] = list(Depot().look(tags=['a']).tags or [])\n"
        "Depot().look(shelves=[['a'], []])\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "."]
    result = subprocess.run(command, capture_output=True, text=True, cwd=folder.parent)
    assert result.returncode == 0, result.stdout
