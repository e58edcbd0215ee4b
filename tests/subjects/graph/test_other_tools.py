"""Graphs as other tools write them: read by their own libraries, or refused by name."""

import random
import time
from contextlib import contextmanager

import networkx
import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.subjects.graph.operations.graphs import GraphSpec
from soapwort.subjects.graph.operations.inspecting import inspect
from tests.subjects.graph.test_reading import read

WEIGHT_KEY = '<key id="w" for="edge" attr.name="weight" attr.type="int"><default>7</default></key>'
YED = (
    '<edge source="a" target="b"><data key="g"><y:PolyLineEdge><y:Arrows source="none" '
    'target="none"/><y:EdgeLabel>4</y:EdgeLabel></y:PolyLineEdge></data></edge>'
)


def graphml(body, default="directed", keys=""):
    spaces = (
        'xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml"'
    )
    return f'<graphml {spaces}>{keys}\n<graph edgedefault="{default}">\n{body}</graph></graphml>'


def edge(ends, attributes="", data=""):
    return f'<edge source="{ends[0]}" target="{ends[1]}" {attributes}>{data}</edge>'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("digraph\n{\n  wake -> wash;\n}\n", "wake>wash"),
        ('/* x */ strict Graph "g 1" { a -- b -- c [weight=2]; d }', "a-b:2 b-c:2 d"),
        ("# made by hand\r\n// twice\rdigraph { b; a -> c; a -> b }", "a>c a>b"),
        ("digraph { a -> {b c}; subgraph cluster_0 { x; y -> z } rankdir=LR }", "a>b a>c y>z x"),
        ("digraph { a, b -> subgraph s { c } }", "a>c b>c"),
        ('digraph { a -> b [label=3]; b -> c [label="2.5"] }', "a>b:3 b>c:2.5"),
        ("graph { edge [weight=4]; a -- b [label=4]; b -- c [label=x] }", "a-b:4 b-c:4"),
        ("digraph { a:p:n -> b [label=<<b>{x}</b>>, penwidth=2] }", "a>b"),
        ('digraph { a → b [label="the “b” road"] }', "a>b"),
        ("digraph { edge [dir=none]; a -> b }", "a-b"),
        ("digraph { a -> b; b -> c [dir=both] }", "a>b b>c c>b"),
        ('```dot\ndigraph { charset="latin1"; é -> "a" + " b" }\n```', "é>a b"),
        ('digraph { “a b” –> c; c [image="/no/such/file"] }', "a b>c"),
        (graphml('<node id="c"/>' + edge("ba") + edge("ab")), "b>a a>b c"),
        (graphml(edge("ab") + edge("bc", 'directed="true"'), "undirected"), "a>b b>a b>c"),
        (graphml(edge("ab", 'id="e"') + edge("ab", 'id="e"')), "a>b !repeated-edge"),
        (
            graphml(edge("ab", data='<data key="w">2</data>') + edge("bc"), keys=WEIGHT_KEY),
            "a>b:2 b>c:7",
        ),
        (
            graphml(f'<node id="g"><graph edgedefault="directed">{edge("ab")}</graph></node>'),
            "a>b g",
        ),
        (graphml(YED, keys='<key id="g" for="edge" yfiles.type="edgegraphics"/>'), "a-b:4"),
        (f"<graphml><graph>{edge('ab')}</graph></graphml>", "a-b"),
        ("0 1 {}\n1 2 {}\n", "0-1 1-2"),
        ("0, 1, {'weight': 3, 'colour': 'red'}", "0-1:3"),
        ("directed\n1 0 {'weight': 3, 'colour': 'red'}\n0 2 {'weight': 0.5}", "1>0:3 0>2:0.5"),
        ("a,b,{'weight': 3, 'note': '\\d'}", "a-b:3"),
    ],
)
def test_what_is_read(text, expected, capfd):
    assert read(text) == expected
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("digraph {\n/* a\nb */\na -- b\n}", 4, "syntax error near '--'"),
        ('#line 40 "x"\ndigraph {\na -> ;\n}', 3, "syntax error"),
        ('digraph {\na -> "b }', 2, "quoted string"),
        ("digraph { a -> b", 1, "syntax error"),
        ("digraph { a }\ngraph { b }", 2, "the graph has ended"),
        ("digraph {\nn-1 -> n-2 }", 2, "'n-1' is not one name"),
        ("digraph {\na ⇒ b }", 2, "'⇒' is not one name"),
        ("digraph {\nv1.2 -> 1a }", 2, "'v1.2' is not one name"),
        ("digraph {\na -> b [style=invis] }", 2, "invisible"),
        ("digraph {\na -> b [dir=back] }", 2, "either way"),
        ("digraph {\na -> b [weight=far] }", 2, "not a number"),
        ("digraph { a\0 }", 1, "control character"),
        ('digraph { "%a" }', None, "start with %"),
        ("graph " + "{" * 30 + "a" + "}" * 30, 1, "nested"),
        ("digraph {" + "->".join(f"n{n}" for n in range(5_000)) + "}", 1, "too long"),
        ('<!DOCTYPE graphml [<!ENTITY a "b">]>\n<graphml/>', 1, "DOCTYPE"),
        (graphml("<node id='a'>"), 3, "not well-formed"),
        (graphml("<node/>"), 3, "needs its id"),
        (graphml("<hyperedge/>"), 3, "hyperedge is not read"),
        (graphml("</graph><graph>"), 3, "one graph"),
        (graphml(edge("ab", data='<data key="x">1</data>')), 1, "no key x"),
        (graphml(edge("ab", data='<data key="w">x</data>'), keys=WEIGHT_KEY), 3, "not a number"),
        ("0 1 {}\n1 2 {'weight': open('x')}", 2, "not an edge of networkx's"),
        ("0 1 {}\n1 2 {'a': " + "[" * 400 + "]" * 400 + "}", 2, "not an edge of networkx's"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_refused(text, line, message, capfd):
    with pytest.raises(InvalidInput) as refusal:
        read(text)
    [error] = refusal.value.diagnostics
    assert message in error.message
    assert error.line == line
    assert capfd.readouterr() == ("", "")
    assert read("digraph { x -> y }") == "x>y"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('% roads\n*Vertices 2\n1 "ash"\n2 "elm"\n*Edges\n1 2', "Pajek"),
        ("graph\n[\n  node [ id 1 ]\n]", "GML"),
        ('<?xml version="1.0"?>\n<gexf><graph/></gexf>', "GEXF"),
        ("c roads\np edge 3 2\ne 1 2\ne 2 3", "DIMACS"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2", "Matrix Market"),
        ('{\n  "nodes": [{"id": 0}], "links": []\n}', "JSON"),
        ('[{"from": "a", "to": "b"}]', "JSON"),
        ("graph TD\n  A --> B", "Mermaid"),
        ("flowchart LR\n  A --> B", "Mermaid"),
        ("1 ash\n2 elm\n#\n1 2", "TGF"),
        ("@startuml\na -> b\n@enduml", "PlantUML"),
        ("% asym unweighted\n1 2", "KONECT"),
    ],
)
def test_other_formats_are_refused_by_name(text, name):
    with pytest.raises(InvalidInput, match=f"this is {name},"):
        read(text)


@pytest.mark.parametrize("directed", [False, True])
def test_what_networkx_and_graphviz_write_is_read_back(directed):
    rng = random.Random(0)
    for seed in range(20):
        graph = networkx.gnm_random_graph(8, 9, seed, directed)
        for ends in graph.edges:
            graph.edges[ends]["weight"] = rng.choice([1, 2.5, -3, 1e-7])
        edges = {(str(a), str(b), weight) for a, b, weight in graph.edges(data="weight")}
        heading = "directed\n" if directed else ""
        for text in (
            "\n".join(networkx.generate_graphml(graph)),
            networkx.nx_agraph.to_agraph(graph).to_string(),
            heading + "\n".join(networkx.generate_edgelist(graph)),
        ):
            result = inspect(Budget(), GraphSpec(text))
            assert (set(result.edges), result.graph.directed) == (edges, directed), text


@pytest.mark.parametrize("text", ["a -> b: 2; b -> c: -1.5; d", "a -- b -- c"])
def test_our_own_dot_is_read_back(text):
    drawn = inspect(Budget(), GraphSpec(text), PictureFormat.DOT)
    assert inspect(Budget(), GraphSpec(drawn.picture)).graph == drawn.graph


NAMES = " ".join(f"n{n}" for n in range(5_000))
HEAVY = {
    "product": f"digraph {{ {{{NAMES}}} -> {{{NAMES}}} }}",
    "lists": f"digraph {{ {NAMES.replace(' ', ',')} -> {NAMES.replace(' ', ',')} }}",
    "subgraph": f"digraph {{ subgraph s {{{NAMES}}} subgraph s {{}} -> subgraph s {{}} }}",
    "joins": "digraph {" + "+".join(['"abcdefgh"'] * 50_000) + "}",
    "attributes": "digraph {" + "".join(f"n{n} [k{n}=1]" for n in range(5_000)) + "}",
    "quotes": "digraph { é" + '\\"' * 50_000 + "\xa0",
    "defaults": graphml(
        edge("ab") * 5_000,
        keys="".join(f'<key id="k{n}"><default>1</default></key>' for n in range(5_000)),
    ),
}


@contextmanager
def quickly():
    started = time.process_time()
    yield
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    ("name", "error", "words"),
    [
        ("product", LimitExceeded, "'graphEdges'"),
        ("lists", LimitExceeded, "'graphEdges'"),
        ("subgraph", LimitExceeded, "'graphEdges'"),
        ("joins", LimitExceeded, "'work'"),
        ("defaults", LimitExceeded, "'work'"),
        ("attributes", InvalidInput, "200 different attributes"),
        # The cost is in scanning the quotes, all of which is done before Graphviz sees the text.
        ("quotes", InvalidInput, "Graphviz cannot read this line"),
    ],
)
def test_a_short_text_cannot_ask_for_much_work(name, error, words):
    with quickly(), pytest.raises(error, match=words):
        read(HEAVY[name])


def test_short_rows_under_a_wide_header_are_read_quickly():
    with quickly():
        assert read(f"from to {NAMES}\n" + "a b\n" * 5_000) == "a-b !repeated-edge"
