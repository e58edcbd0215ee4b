import os

import pytest
from lxml import etree
from zeep.exceptions import Fault
from zeep.plugins import HistoryPlugin

from soapwort.soap.ports import service_ports
from soapwort.soap.uddi import INQUIRY
from soapwort.soap.validation import Validator
from soapwort.soap.wsdl import PREFIXES
from tests.support import HELLO, ROOT, soapwort

ALL = {service.name: service for service in (*service_ports(), INQUIRY)}
GRAMMAR = {"text": "E -> E + E | id\nU -> ε"}
PROGRAM = 'class C { int t[1]; void f() { write(""); t[1]++; }; main { f(); } }'
PLATFORM = "uddi:soapwort.invalid:platform"
ANY_NAME = {"findQualifiers": {"findQualifier": ["approximateMatch"]}, "name": [{"_value_1": "%"}]}
REGEX = {"regex": "(a|b)*ab"}
ANSWERS = [{"id": regex, "language": {"regex": regex}} for regex in ("a*b", "(", "")]
PDA = {"text": "start p\naccept p\np a ε -> p A\np ε A -> p ε"}
HANDOUT = {"handout": "latex"}
UMPLE = {"text": "sm { A { go [ok] / { f(); } -> B; go -> A; } B { C { } } D { } }"}
CALLS = [
    ("Automata", "Convert", {"language": {"regex": "a+?|[^b]"}, "to": "dfa", "explain": True}),
    ("Automata", "Convert", {"language": {"regex": "∅"}, "to": "minimal"}),
    ("Automata", "MatchWords", {"language": {"regex": "a"}, "words": ["", "a"]}),
    ("Automata", "MatchWords", {"language": {"regex": "("}}),
    ("Automata", "MatchWords", {"language": {"regex": "a{9999999}"}}),
    ("Automata", "Convert", {"language": REGEX, "to": "minimal", "explain": True} | HANDOUT),
    ("Automata", "MatchWords", {"language": REGEX, "words": ["", "ab"], "trace": True}),
    ("Automata", "Search", {"regex": "a*", "text": "ba "}),
    ("Automata", "Compare", {"left": REGEX, "right": {"regex": "a*"}}),
    ("Automata", "Grade", {"reference": REGEX, "submissions": ANSWERS, "require": "dfa"}),
    ("Automata", "ToRegex", {"language": REGEX, "explain": True} | HANDOUT),
    ("Automata", "Export", {"language": REGEX, "to": "svg"}),
    ("Automata", "Combine", {"left": REGEX, "right": REGEX, "operation": "difference"}),
    ("Automata", "Complement", {"language": REGEX, "alphabet": "a", "export": "jflap"}),
    ("Automata", "Reverse", {"language": REGEX}),
    ("Automata", "Inspect", {"language": {"text": "start p\naccept p\np a p"}}),
    ("Automata", "ListWords", {"language": {"regex": "a*"}}),
    ("Automata", "CountWords", {"language": REGEX, "length": 99}),
    ("Petri", "Analyze", {"net": {"text": "marking a\na -> 2 b"}, "export": "svg"} | HANDOUT),
    ("Petri", "Analyze", {"net": {"text": "t: -> b"}}),
    ("Petri", "Fire", {"net": {"text": "t: -> b"}, "sequence": ["t"], "explain": True}),
    ("Petri", "Reach", {"net": {"text": "t: -> b"}, "marking": "2 b"}),
    ("Petri", "BuildGraph", {"net": {"text": "t: -> b"}, "export": "dot"}),
    ("Petri", "Export", {"net": {"text": "t: -> b"}, "to": "tikz"}),
    ("Semaphores", "Check", {"program": "sem s = 2\nTask A: P(s); cs; P(s)\nTask B: P(s); cs"}),
    ("Lexer", "BuildScanner", {"lexer": {"text": "A a+\nB a"}, "export": "tikz"}),
    ("Lexer", "Tokenize", {"lexer": {"builtin": "minijaja"}, "text": 'a<"&" é'}),
    ("StateMachine", "Simulate", {"machine": UMPLE, "events": ["go", "ok=true", "go", "stop"]}),
    ("StateMachine", "Check", {"machine": UMPLE}),
    ("StateMachine", "Export", {"machine": UMPLE}),
    ("MiniJaJa", "Check", {"source": "class"}),
    ("MiniJaJa", "Run", {"source": "class C { int x; main { write(1); } }"}),
    ("MiniJaJa", "Parse", {"source": PROGRAM}),
    ("MiniJaJa", "Compile", {"source": PROGRAM}),
    ("MiniJaJa", "RunJajaCode", {"code": "new(x,int,var,0)\njcstop"}),
    ("MiniJaJa", "Debug", {"source": PROGRAM, "engine": "jajacode", "window": 99}),
    (
        "MiniJaJa",
        "Grade",
        {"submissions": [{"id": "", "source": PROGRAM}], "reference": {"source": HELLO}},
    ),
    ("Parser", "Analyze", {"grammar": GRAMMAR}),
    ("Parser", "Classify", {"grammar": {"builtin": "expression"}} | HANDOUT),
    ("Parser", "Analyze", {"grammar": {"text": "S -> S S | a | ε"}, "explain": True} | HANDOUT),
    ("Parser", "BuildTable", {"grammar": GRAMMAR, "method": "ll1"}),
    ("Parser", "BuildTable", {"grammar": GRAMMAR, "method": "lalr1"}),
    ("Parser", "Parse", {"grammar": GRAMMAR, "method": "lalr1", "text": "id+id"}),
    ("Parser", "Parse", {"grammar": GRAMMAR, "method": "lalr1", "text": "id+"}),
    ("Parser", "BuildTable", {"grammar": GRAMMAR, "method": "llk", "explain": True} | HANDOUT),
    ("Parser", "Parse", {"grammar": GRAMMAR, "method": "earley", "text": "id", "trace": True}),
    ("Parser", "Transform", {"grammar": GRAMMAR, "transformations": ["removeLeftRecursion"]}),
    ("Parser", "FindAmbiguity", {"grammar": {"text": "E -> E + E | id"}}),
    ("Parser", "Compare", {"left": GRAMMAR, "right": {"text": "S -> ε"}}),
    ("Parser", "Grade", {"reference": GRAMMAR, "submissions": [{"id": "", "grammar": GRAMMAR}]}),
    ("Parser", "CheckSets", {"grammar": GRAMMAR, "answer": {"text": "FIRST(E) = {x}"}} | HANDOUT),
    ("Parser", "CheckTable", {"grammar": GRAMMAR, "answer": {"text": "M[E, id] = id"}} | HANDOUT),
    ("Pushdown", "MatchWords", {"machine": PDA, "words": ["", "a", "b"], "trace": True} | HANDOUT),
    ("Pushdown", "Inspect", {"machine": PDA}),
    ("Pushdown", "FromGrammar", {"grammar": GRAMMAR}),
    ("Pushdown", "ToGrammar", {"machine": PDA, "acceptBy": "emptyStack"}),
    ("Pushdown", "Export", {"machine": PDA, "to": "jflap"}),
    ("Calculator", "Evaluate", {"expression": "x = 7/2; x; -x", "explain": True} | HANDOUT),
    ("Calculator", "Parse", {"expression": "-x^2", "export": "svg"}),
    ("Calculator", "Format", {"expression": "(1)"}),
    ("Quilt", "Evaluate", {"program": "pile(a, turn(b))", "export": "svg"}),
    (
        "Scheduler",
        "Schedule",
        {"policy": "srtf", "text": "arrival burst\n1 5\n2 1", "explain": True},
    ),
    ("Graph", "Inspect", {"graph": {"edges": [{"source": "a", "target": "b", "weight": 2}]}}),
    ("Graph", "SearchDepthFirst", {"graph": {"text": "a -> b -> a"}, "export": "svg"} | HANDOUT),
    ("Graph", "SearchBreadthFirst", {"graph": {"text": "a -> b, c; d"}, "explain": True}),
    ("Graph", "SortTopologically", {"graph": {"text": "a -> b -> a"}}),
    ("Graph", "FindComponents", {"graph": {"text": "a -> b"}, "strong": True}),
    ("Graph", "FindBiconnectedComponents", {"graph": {"text": "a -> b -> c"}}),
    ("Graph", "FindShortestPaths", {"graph": {"text": "a -> b: 0.5"}, "target": "b"}),
    ("Graph", "FindShortestPaths", {"graph": {"text": "a -> a: -1"}}),
    ("Graph", "CheckPlanarity", {"graph": {"text": "a -- b; c"}, "export": "svg"}),
    ("Graph", "CheckPlanarity", {"graph": {"text": "a: x y z\nb: x y z\nc: x y z"}} | HANDOUT),
    ("Inquiry", "find_business", ANY_NAME),
    ("Inquiry", "find_service", ANY_NAME),
    ("Inquiry", "find_tModel", {"name": {"_value_1": "Lexer", "lang": ""}}),
    ("Inquiry", "find_binding", {"serviceKey": "uddi:soapwort.invalid:lexer:service"}),
    ("Inquiry", "get_businessDetail", {"businessKey": [PLATFORM]}),
    ("Inquiry", "get_serviceDetail", {"serviceKey": ["uddi:soapwort.invalid:lexer:service"]}),
    ("Inquiry", "get_bindingDetail", {"bindingKey": ["uddi:soapwort.invalid:lexer:port:1"]}),
    ("Inquiry", "get_operationalInfo", {"entityKey": [PLATFORM]}),
    ("Inquiry", "get_tModelDetail", {"tModelKey": ["uddi:uddi.org:wsdl:types"]}),
    ("Inquiry", "get_tModelDetail", {"tModelKey": ["uddi:none"]}),
    ("Pushdown", "RunDataflow", {"machine": {"text": "start q"}, "words": [""], "trace": True}),
    ("Pushdown", "AnalyzeOa", {"source": "x = 1 Unit.Run=y", "trace": True} | HANDOUT),
]


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_committed_wsdls_are_fresh_and_the_same_on_every_run(tmp_path, seed):
    soapwort("wsdl", "--out", tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert files_in(tmp_path) == files_in(ROOT / "wsdl"), "run `make generate`"


def test_every_operation_is_among_the_calls_checked():
    offered = {(name, each.name) for name, service in ALL.items() for each in service.operations}
    assert {call[:2] for call in CALLS} == offered


@pytest.mark.parametrize("port", ["", "Soap12"])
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
