import os
from importlib import import_module

import pytest
from lxml import etree
from zeep.exceptions import Fault
from zeep.plugins import HistoryPlugin

from soapwort.contract.catalogue import SERVICES, SUBJECTS, load_service
from soapwort.soap.ports import service_ports
from soapwort.soap.uddi import INQUIRY
from soapwort.soap.validation import Validator
from soapwort.soap.wsdl import PREFIXES
from tests.support import HELLO, ROOT, soapwort

ALL = {service.name: service for service in (*service_ports(), INQUIRY)}
PLATFORM = "uddi:soapwort.invalid:platform"
ANY_NAME = {"findQualifiers": {"findQualifier": ["approximateMatch"]}, "name": [{"_value_1": "%"}]}
INQUIRIES = [
    ("find_business", ANY_NAME),
    ("find_service", ANY_NAME),
    ("find_tModel", {"name": {"_value_1": "Lexer", "lang": ""}}),
    ("find_binding", {"serviceKey": "uddi:soapwort.invalid:lexer:service"}),
    ("get_businessDetail", {"businessKey": [PLATFORM]}),
    ("get_serviceDetail", {"serviceKey": ["uddi:soapwort.invalid:lexer:service"]}),
    ("get_bindingDetail", {"bindingKey": ["uddi:soapwort.invalid:lexer:port:1"]}),
    ("get_operationalInfo", {"entityKey": [PLATFORM]}),
    ("get_tModelDetail", {"tModelKey": ["uddi:uddi.org:wsdl:types"]}),
    ("get_tModelDetail", {"tModelKey": ["uddi:none"]}),
]
PRACTICE = [
    ("ListSheets", {}),
    ("Show", {"name": "1-automata"}),
    ("Show", {"name": "2-parsing", "student": "Ann"}),
    ("Show", {"name": "none"}),
    ("Answer", {"name": "1-automata", "question": "1a", "text": "start p\naccept p\np a p"}),
]
CALLS = [
    *(
        (load_service(subject).name, *call)
        for subject in SUBJECTS
        for call in import_module(f"tests.subjects.{subject}.calls").CALLS
    ),
    *(("Assignment", *call) for call in PRACTICE),
    *(("Inquiry", *call) for call in INQUIRIES),
]


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_committed_wsdls_are_fresh_and_the_same_on_every_run(tmp_path, seed):
    soapwort("wsdl", "--out", tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert files_in(tmp_path) == files_in(ROOT / "wsdl"), "run `make generate`"


@pytest.mark.parametrize("subject", SERVICES)
def test_each_schema_follows_those_that_it_imports(subject):
    seen = set()
    for schema in etree.parse(ROOT / f"wsdl/{subject}.wsdl").iterfind(".//xs:schema", PREFIXES):
        assert set(schema.xpath("xs:import/@namespace", namespaces=PREFIXES)) <= seen
        seen.add(schema.get("targetNamespace"))


def test_every_operation_is_among_the_calls_checked():
    offered = {(name, each.name) for name, service in ALL.items() for each in service.operations}
    assert {call[:2] for call in CALLS} == offered


@pytest.mark.parametrize("port", ["", pytest.param("Soap12", marks=pytest.mark.slow)])
@pytest.mark.parametrize(("name", "operation", "arguments"), CALLS, ids=[call[1] for call in CALLS])
def test_replies_and_faults_fit_the_schema(server, stock_client, name, operation, arguments, port):
    history, path = HistoryPlugin(), ALL[name].path
    service = stock_client(path, port_name=name + port, plugins=[history]).service
    try:
        service[operation](**arguments)
        (payload,) = history.last_received["envelope"].find("{*}Body")
    except Fault as fault:
        (payload,) = fault.detail
    assert b"does not fit" not in etree.tostring(payload)
    Validator(etree.fromstring(server.request("GET", f"{path}?wsdl").body)).check(payload)


@pytest.mark.parametrize("service", ALL.values(), ids=ALL)
def test_every_operation_record_and_choice_is_documented(server, service):
    wsdl = etree.fromstring(server.request("GET", f"{service.path}?WSDL").body)
    described = (
        "//xs:complexType | //xs:simpleType[.//xs:enumeration] | wsdl:portType/wsdl:operation"
    )
    for element in wsdl.xpath(described, namespaces=PREFIXES):
        text = element.findtext(".//{*}documentation")
        # Python makes up a docstring such as "Name(a, b)" for a record that has none.
        assert text.endswith("."), element.get("name")


def test_the_wsdl_gives_each_caller_the_address_that_it_used(server):
    def addresses(headers):
        wsdl = etree.fromstring(server.request("GET", "/soap/lexer?wsdl", headers=headers).body)
        return [(each.prefix, each.get("location")) for each in wsdl.iterfind(".//{*}address")]

    proxied = {"Host": "example.org:8443", "X-Forwarded-Proto": "https"}
    assert addresses(proxied)[0] == ("soap", "https://example.org:8443/soap/lexer")
    assert addresses({}) == [(v, f"{server.url}/soap/lexer") for v in ("soap", "soap12")]
    assert len(addresses({"Host": '"/><address location="x'})) == 2


def test_blanks_and_empty_strings_survive_a_stock_client(stock_client):
    words = ["", " ", "a\r\n\t", '<&">', "]]>😀"]
    result = stock_client("/soap/automata").service.MatchWords({"regex": r"\s?"}, words)
    assert [(each.word, each.accepted) for each in result.verdicts] == [
        (word, len(word) < 2) for word in words
    ]
    assert stock_client("/soap/minijaja").service.Run(HELLO).output == "hello\n"


def test_a_stock_client_can_send_the_empty_language_back(stock_client):
    service = stock_client("/soap/automata").service
    automaton = service.Convert({"regex": "∅"}, "minimal").automaton
    assert service.MatchWords({"automaton": automaton}, [""]).acceptedCount == 0


CORE_CLASSES = """Boolean Character Class Double Enum Error Exception Integer List Long Map Match
Math Module Number Object Override Package Process QName Record Runtime Service Set String System
Thread Throwable Void"""
# Of Java and C++. gSOAP spells our `export` and UDDI's `errno` with a `_`, as the manual says.
KEYWORDS = """abstract and assert auto bool boolean break byte case catch char class concept const
continue default delete do double else enum explicit extends extern false final finally float for
friend goto if implements import inline instanceof int interface long mutable namespace native new
not null operator or package private protected public register requires return short signed sizeof
soap static struct super switch template this throw throws transient true try typedef union
unsigned using virtual void volatile while xor"""


@pytest.mark.parametrize("service", ALL.values(), ids=ALL)
def test_generated_code_gets_plain_names_and_types(server, service):
    wsdl = etree.fromstring(server.request("GET", f"{service.path}?wsdl").body)

    def find(path):
        return wsdl.xpath(path, namespaces=PREFIXES)

    def folded(names):
        return [name.replace("_", "").lower() for name in names]

    exceptions = {name.partition(":")[2] for name in find("//wsdl:fault/@message")}
    types = "//xs:complexType | //xs:simpleType[.//xs:enumeration] | wsdl:portType | wsdl:service"
    classes = folded([*exceptions, *find(f"({types})/@name")])
    taken = folded(CORE_CLASSES.split())
    assert [name for name in classes if name in taken or classes.count(name) > 1] == []
    fields = find("//xs:complexType//*/@name")
    assert set(fields) & set(KEYWORDS.split()) == set()
    assert find("//*[@nillable='true']/@name") == [], "Java would wrap these in JAXBElement"
