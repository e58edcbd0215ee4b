"""One text of every kind that we read, with a command and a SOAP request that read it."""

from dataclasses import dataclass
from functools import cache
from xml.sax.saxutils import escape

from soapwort.contract.catalogue import load_service
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.ports import port_of
from tests.support import ROOT


@dataclass(frozen=True)
class Sample:
    """`{}` stands for the file in the command, and for its text in the request's fields."""

    name: str
    command: str
    fields: str
    written: str | None = None  # Otherwise the name is that of an example.

    @property
    def text(self):
        return self.written or (ROOT / "examples" / self.name).read_text("utf-8")

    @property
    def endpoint(self):
        return endpoint_of(self.command.split()[0])

    @property
    def operation(self):
        name = self.command.split()[1].replace("-", "")
        return next(o for o in self.endpoint.port.operations if o.name.lower() == name)

    def request(self, text):
        name, namespace = self.operation.name, self.endpoint.port.namespace
        fields = self.fields.replace("{}", escape(text, {"\r": "&#13;"}))
        return f'<{name} xmlns="{namespace}">{fields}</{name}>'


@cache
def endpoint_of(service):
    return Endpoint(port_of(load_service(service)))


def in_record(field, format=None):
    # The fields of a record that services share are in a namespace of their own.
    space = ' xmlns="urn:soapwort:common:v1"' if field in ("grammar", "lexer") else ""
    format = f"<format{space}>{format}</format>" if format else ""
    return f"<{field}><text{space}>{{}}</text>{format}</{field}>"


PROGRAM = """class Sums {
  final int first = 3;
  int cells[2];
  boolean differs(int a, int b) { return !(a == b) && true; };
  main {
    int offset = first - 5;
    while (0 > offset) { cells[offset + 2] += -offset; offset++; };
    if (differs(cells[0], 1)) { write("sum: "); } else { write("none"); };
    writeln(cells[0] * cells[1]); // The first cell's value is 2.
  }
}
"""
LISTING = """1 init
2 push(-6)
3 new(first, entier, var, 0)
4 push("sum: ")
5 write
6 load(first)
7 writeln
8 push(true)
9 if(11)
10 push(-1) // Never reached.
11 push(-2)
12 writeln
13 jcstop
"""
MOVES = """start first
accept final1
first -a-> first
first b, 'c' -> final1
δ(final1, [x-z]) = {first, "two words"}
"two words" ε final1
"""
MARKDOWN_GRID = """| δ | a | b |
|---|---|---|
| -> first | first | last |
| * last | - | {first, last} |
"""
RULES = """define letter [a-z]
nocase IF    if
NAME   ->    {letter}+
SIGN   ->    "|-
skip BLANK   \\s+
"""
PRIMED = "E -> T E'\nE' -> + T E' | - T E' | ε\nT -> '(' E ')' | prefix T | \"id\"\n"
SETS_GRAMMAR = "E -> T R\nR -> - T R | ε\nT -> if | ( E )"
SETS = """FIRST(E) = FIRST(T) = {if, (}
FIRST(R) = {-, ε}
FOLLOW(E) = {), $}
FOLLOW(R) = {), $}
FOLLOW(T) = {-, ), $}
"""
SETS_GRID = "\tFIRST\tFOLLOW\nE\tif, (\t), $\nR\t-, ε\t), $\nT\tif, (\t-, ), $\n"
ENTRIES = """M[E, if] = E -> T R
M[E, (] = T R
M[R, -] = R -> - T R
M[R, )] = R -> ε
M[R, $] = ε
M[T, if] = T -> if
M[T, (] = T -> ( E )
"""
TABLE_GRID = """|   | if  | (     | -          | ) | $ |
|---|-----|-------|------------|---|---|
| E | T R | T R   |            |   |   |
| R |     |       | R -> - T R | ε | ε |
| T | if  | ( E ) |            |   |   |
"""
JFLAP_PUSHDOWN = """<?xml version="1.0" encoding="UTF-8"?><structure><type>pda</type><automaton>
<state id="0" name="q0"><initial/></state><state id="1" name="q1"><final/></state>
<transition><from>0</from><to>0</to><read>a</read><pop/><push>A</push></transition>
<transition><from>0</from><to>1</to><read>b</read><pop>A</pop><push/></transition>
</automaton></structure>
"""
JFLAP_REGEX = "<structure><type>re</type><expression>(a+b)*a+!</expression></structure>\n"
PNML = """<?xml version="1.0"?>
<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">
<net id="n" type="http://www.pnml.org/version-2009/grammar/ptnet"><page id="top">
<place id="a"><name><text>ready</text></name><initialMarking><text>2</text></initialMarking></place>
<place id="b"><capacity><value>9</value></capacity></place>
<transition id="t"/><referencePlace id="r" ref="b"/>
<arc id="x" source="a" target="t"/>
<arc id="y" source="t" target="r"><inscription><text>3</text></inscription></arc>
</page></net></pnml>
"""
SETS_OF_EDGES = "V = {first, b, c}\nE = {(first, b), (b, c), ('c', 'first')}\n"
WEIGHTS = 'first -> "Saint-Denis": -2.5\nb: first(1) c(2)\nc -> first 4, b 1e1\n'
DOT = 'digraph G {\n// Roads\nfirst -> {b c} [label=2];\n{ c -> "d e" [label=1] }\n}\n'
GRAPHML = (
    '<graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key>\n'
    '<graph edgedefault="directed"><node id="first"/><node id="b"/>\n'
    '<edge source="first" target="b"><data key="w">1.5</data></edge></graph></graphml>\n'
)
EDGE_LIST = "first b {'weight': 3}\nb c {'weight': 0.5, 'colour': 'red'}\n"
TURNED = "Process | P1 | P2 | P3\nArrival time | 0 | 1 | 2,5\nBurst time | 8 | 4 | 1\n"

SOURCE, PROGRAM_FIELD = "<source>{}</source>", "<program>{}</program>"
REGEX = "<language><regex>{}</regex>%s</language><to>minimal</to>"
LANGUAGE = in_record("language", "auto") + "<to>dfa</to>"
GRAMMAR, MACHINE, NET, GRAPH = map(in_record, ("grammar", "machine", "net", "graph"))
ANSWER = GRAMMAR.replace("{}", escape(SETS_GRAMMAR)) + in_record("answer")
PROCESSES = "<policy>srtf</policy><text>{}</text>"
CONVERT, MINIMISE = "automata convert {} --to dfa", "automata convert {} --to minimal"
CHECK_SETS = f"parser check-sets '{SETS_GRAMMAR}' {{}}"
CHECK_TABLE = f"parser check-table '{SETS_GRAMMAR}' {{}}"
SCHEDULE = "scheduler schedule {} --policy srtf"

SAMPLES = [
    Sample("sums.mjj", "minijaja run {} --engine tree", SOURCE + "<engine>tree</engine>", PROGRAM),
    Sample("sieve.mjj", "minijaja compile {}", SOURCE),
    Sample("sums.jjc", "minijaja run-jaja-code {}", "<code>{}</code>", LISTING),
    Sample("practical.re", MINIMISE, REGEX % "", r"-?(fi|[a-c0-9]){1,2}'\. x*|ε"),
    Sample("course.re", f"{MINIMISE} --syntax course", REGEX % "<syntax>course</syntax>",
           "(a | b)* a b+ | ε"),
    Sample("plus.re", f"{MINIMISE} --syntax jflap", REGEX % "<syntax>jflap</syntax>", "(a+b)*ab+ε"),
    Sample("automata/ends-in-abb.fa", CONVERT, LANGUAGE),
    Sample("automata/multiples-of-three.fa", CONVERT, LANGUAGE),
    Sample("moves.fa", CONVERT, LANGUAGE, MOVES),
    Sample("grid.md", CONVERT, LANGUAGE, MARKDOWN_GRID),
    Sample("automata/even-as.jff", CONVERT, LANGUAGE),
    Sample("regex.jff", CONVERT, LANGUAGE, JFLAP_REGEX),
    Sample("json.lex", "lexer build-scanner {}", in_record("lexer")),
    Sample("rules.lex", "lexer build-scanner {}", in_record("lexer"), RULES),
    Sample("primed.bnf", "parser analyze {}", GRAMMAR, PRIMED),
    Sample("letters.bnf", "parser analyze {}", GRAMMAR, "S -> aSb | AB\nA -> a-A | ε\nB -> b\n"),
    Sample("grammars/statements.bnf", "parser analyze {}", GRAMMAR),
    Sample("grammars/anbncn.bnf", "parser classify {}", GRAMMAR),
    Sample("grammars/arithmetic.ebnf", "parser analyze {}", in_record("grammar", "ebnf")),
    Sample("grammars/calculator.y", "parser build-table {} --method lalr1",
           in_record("grammar", "yacc") + "<method>lalr1</method>"),
    Sample("grammars/palindromes.jff", "parser analyze {}", GRAMMAR),
    Sample("sets.txt", CHECK_SETS, ANSWER, SETS),
    Sample("sets.tsv", CHECK_SETS, ANSWER, SETS_GRID),
    Sample("entries.txt", CHECK_TABLE, ANSWER, ENTRIES),
    Sample("table.md", CHECK_TABLE, ANSWER, TABLE_GRID),
    Sample("pushdown/anbn.pda", "pushdown inspect {}", MACHINE),
    Sample("oa/sums.pda", "pushdown run-dataflow {} y=1+1", MACHINE + "<words>y=1+1</words>"),
    Sample("pushdown.jff", "pushdown inspect {}", MACHINE, JFLAP_PUSHDOWN),
    Sample("oa/lamp.oa", "pushdown analyze-oa {}", SOURCE),
    Sample("petri/producer-consumers.net", "petri analyze {}", NET),
    Sample("net.pnml", "petri analyze {}", NET, PNML),
    Sample("semaphores/bounded-buffer.sem", "semaphores check {}", PROGRAM_FIELD),
    Sample("statemachines/garage-door.ump", "statemachine check {}", MACHINE),
    Sample("statemachines/washing-machine.ump", "statemachine check {}", MACHINE),
    Sample("scheduling/convoy.csv", SCHEDULE, PROCESSES),
    Sample("scheduling/staggered.txt", SCHEDULE, PROCESSES),
    Sample("turned.txt", SCHEDULE, PROCESSES, TURNED),
    Sample("graphs/build.graph", "graph search-depth-first {}", GRAPH),
    Sample("graphs/petersen.graph", "graph search-depth-first {}", GRAPH),
    Sample("graphs/cube.txt", "graph search-depth-first {}", GRAPH),
    Sample("graphs/roads.csv", "graph find-shortest-paths {}", GRAPH),
    Sample("sets.graph", "graph search-depth-first {}", GRAPH, SETS_OF_EDGES),
    Sample("weights.graph", "graph find-shortest-paths {}", GRAPH, WEIGHTS),
    Sample("roads.dot", "graph find-shortest-paths {}", GRAPH, DOT),
    Sample("roads.graphml", "graph find-shortest-paths {}", GRAPH, GRAPHML),
    Sample("roads.txt", "graph find-shortest-paths {}", GRAPH, EDGE_LIST),
    Sample("sums.bc", "calculator evaluate {}", "<expression>{}</expression>",
           "scale = 3 /* digits */\nfirst = 7 - 2^-1\nsqrt(first) * -(first % 2) / .5\n"),
    Sample("quilt/pinwheel.quilt", "quilt evaluate {}", PROGRAM_FIELD),
]  # fmt: skip
