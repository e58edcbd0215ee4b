"""Graphs as people type and save them."""

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.graph.operations.components import find_biconnected_components
from soapwort.subjects.graph.operations.graphs import Edge, GraphSpec
from soapwort.subjects.graph.operations.inspecting import inspect
from soapwort.subjects.graph.operations.ordering import sort_topologically
from soapwort.subjects.graph.operations.routes import find_shortest_paths
from soapwort.subjects.graph.operations.searching import search_breadth_first
from soapwort.subjects.graph.readers.reader import GraphFormat
from tests.support import limited


def read(text, **options):
    """The edges, then any lone nodes, then the codes of the warnings."""
    result = inspect(Budget(), GraphSpec(text, **options))
    link = ">" if result.graph.directed else "-"
    edges = [f"{a}{link}{b}" + ("" if w is None else f":{w:g}") for a, b, w in result.edges]
    lone = [node for node in result.nodes if all(node not in edge for edge in result.edges)]
    return " ".join([*edges, *lone, *(f"!{each.code}" for each in result.diagnostics)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a -> b -> c", "a>b b>c"),
        ("a->b, c; d<-c", "a>b a>c c>d"),
        ("a -> b, b -> c", "a>b b>c"),
        ("a -- b\nc", "a-b c"),
        ("a--b--c; s -- 1 -- 2 -- t", "a-b b-c s-1 1-2 2-t"),
        ("a -> b\nb -- c", "a>b b>c c>b"),
        ("a-b, b-c", "a-b b-c"),
        ("a - b: 2,5\nb - c (3)", "a-b:2.5 b-c:3"),
        ("a -> b -1\nb -> c", "a>b:-1 b>c:1 !missing-weight"),
        ('Saint-Denis -> "Le Mans"', "Saint-Denis>Le Mans"),
        ("\ufeff“a b”\u00a0→\tc\r\n\r\nc –> d # pasted\r\n", "a b>c c>d"),
        ("Roads of the county\na -- b", "a-b !title-skipped"),
        ("```csv\na,A\n```", "a-A"),
        ("a b\nb c", "a-b b-c"),
        ("1", "1"),
        ("directed\na b 2\nb c 3", "a>b:2 b>c:3"),
        ("a b\na b", "a-b !repeated-edge"),
        ("a: b c\nb: a\nc: a", "a-b a-c"),
        ("a: b(2), c(3)\nd:", "a>b:2 a>c:3 d"),
        ("E = {(1, 2), (2, 3)}", "1-2 2-3"),
        ("[('a', 'b'), ('b', 'c')]", "a-b b-c"),
        ("V = {a, b, c}\nE = {(a, b)}", "a-b c"),
        ("V = {1, 2, 3}, E = {{1, 2}}", "1-2 3"),
        ("G = (V, E)\nE = {(a, b)}\nV = {a, b, c}", "a-b c"),
        ("V = {a, b}\nE = {}", "a b"),
        ("[(0, 1, 5), (1, 2, 3), (2, 0, 0)]", "0-1:5 1-2:3 2-0:0"),
        ("nodes: a b c\na b", "a-b c"),
        ("nodes: a b c d\nedges: a-b, b-c", "a-b b-c d"),
        ("a: b\nb: ∅", "a>b"),
        ("1 -> 2 3.5", "1>2:3.5"),
        ("Paris Lyon\nNice Metz", "Paris-Lyon Nice-Metz"),
        ("New York,Boston\nBoston,Salem", "New York-Boston Boston-Salem"),
        ("1\n2\n3\n1 2", "1-2 3"),
        ("4\n3\n0 1\n1 2\n2 3", "0-1 1-2 2-3"),
        ("4 4\n1 2\n2 3\n3 4\n1 3", "1-2 2-3 3-4 1-3"),
        ("4 2\n1 2 5\n2 3 6", "1-2:5 2-3:6 4"),
        ("3 3\n1 2 5\n2 3 6\n3 1 7", "1-2:5 2-3:6 3-1:7"),
        ("5 2\n5 0\n4 0", "5-2 5-0 4-0"),
        ("# Directed graph: votes\n# FromNodeId\tToNodeId\n0\t1\n1\t2", "0>1 1>2"),
        ("id_1,id_2\n0,1\n1,2", "0-1 1-2"),
        ("u v w\na b 1", "a-b:1"),
        ('"","from","to","km"\n"1","a","b",3', "a-b:3"),
        ("#,from,to\n1,2,3", "2-3"),
        ("Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,2", "a>b:2"),
        ("Roads,,\n,,\nfrom,to,road\na,b,A6", "a-b !title-skipped"),
        ("Weight;To;From\r\n1,5;b;a\r\n;;\r\n", "a-b:1.5"),
        ("| from | to |\n|---|---|\n| a | b |", "a-b"),
        ("0 1 0 0\n0 0 1 0\n0 0 0 0\n0 0 0 0", "1>2 2>3 4"),
        ("[[0, 1, 1], [1, 0, 0], [1, 0, 0]]", "1-2 1-3"),
        ("[[0, 1], [1, 2], [2, 0]]", "0-1 1-2 2-0"),
        ("3\n0 1 0\n0 0 1\n0 0 0", "1>2 2>3"),
        ("3 3\n0 1 1\n1 0 0\n1 0 0", "1-2 1-3"),
        ("a b c\n0 1 0\n0 0 1\n0 0 0", "a>b b>c"),
        ("0 1\n1 2", "0-1 1-2"),
        (",a,b\na,0,2\nb,2,0", "a-b:2"),
        ("  a b c\na 0 ∞ 0\nb 5 0 ∞\nc ∞ ∞ 0", "a>c:0 b>a:5"),
        ("1 2 5\n2 3 6\n3 1 7", "1-2:5 2-3:6 3-1:7"),
    ],
)
def test_notations(text, expected):
    assert read(text) == expected


def test_options_settle_what_a_text_leaves_open():
    assert read("0 1\n1 0", format=GraphFormat.EDGES, directed=True) == "0>1 1>0"
    assert read("1 2\n0 0", format=GraphFormat.MATRIX) == "1>1:1 1>2:2"
    assert read("a -> b -> a", directed=False) == "a-b"
    assert read("v10 -> v2; v1 -> v10, v2", sort=True) == "v1>v2 v1>v10 v10>v2"


@pytest.mark.parametrize(
    ("text", "code", "format", "expected"),
    [
        ("4 3\n1 2\n2 3\n3 1", "graph-counts", "counted", "1-2 2-3 3-1 4"),
        ("3 2\n2 1\n1 0", "graph-counts", "edges", "3-2 2-1 1-0"),
        ("4\n0 1\n1 2", "graph-counts", "counted", "0-1 1-2 3"),
        ("4 5\n1 2\n2 3\n3 4\n4 1", "graph-counts", "edges", "4-5 1-2 2-3 3-4 4-1"),
        ("[[0, 1], [1, 0]]", "graph-format", "matrix", "1-2"),
        ("0 1 5\n2 0 3\n1 2 0", "graph-format", "edges", "0-1:5 2-0:3 1-2:0"),
        ("0 5 -1\n5 0 2\n-1 2 0", "graph-format", "matrix", "1-2:5 1-3:-1 2-3:2"),
        ("0 1 2\n1 3\n2", "weight-or-node", "edges", "0-1:2 1-3:1 2 !missing-weight"),
        ("1 -> 2 3", "weight-or-node", "edges", "1>2:3"),
        ("a -> b, 3", "weight-or-node", "edges", "a>b a>3"),
        ("a --5-- b", "weight-or-node", "edges", "a-5 5-b"),
        ("a -- 5 --> b", "weight-or-node", "edges", "a>5 5>a 5>b"),
        ("a --x--> b", "weight-or-node", "edges", "a>x x>a x>b"),
        ("a: b 3", "weight-or-node", "edges", "a>b a>3"),
        ("x y\na b", "unclear-line", "edges", "x-y a-b"),
        ("left,right\n0,1", "unclear-line", "edges", "left-right 0-1"),
        ("person,friend\nann,bob", "unclear-line", "edges", "person-friend ann-bob"),
        ("Exercise 1\n1 2", "unclear-line", "edges", "Exercise-1 1-2"),
        ("Dependencies\na -> b", "unclear-line", "edges", "a>b Dependencies"),
        ("title: roads\na: b", "unclear-line", "edges", "title>roads a>b"),
        ("start: a\na -> b", "unclear-line", "edges", "start>a a>b"),
        ("a -> b\nthe end", "unclear-line", "edges", "a>b the>end"),
        ("a-b\nc -> d", "unclear-line", "edges", "c>d a-b"),
        ("AB 5\nBC 3", "unclear-name", "edges", "AB-5 BC-3"),
        ("n-1 n-2\nn-2 n-3", "unclear-name", "edges", "n-1-n-2 n-2-n-3"),
        ("Mill -- Farm\nmill -- Farm", "unclear-name", "edges", "Mill-Farm mill-Farm"),
    ],
)
def test_a_text_with_two_readings_is_refused_until_the_format_chooses(text, code, format, expected):
    with pytest.raises(InvalidInput) as refusal:
        read(text)
    [error] = refusal.value.diagnostics
    assert (error.code, bool(error.line), bool(error.hint)) == (code, True, True)
    assert read(text, format=GraphFormat(format)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "a b\nb -> c",
        "Graph with 5 nodes\n1 -> 2",
        "V = {a, b, c}\na -> b",
        "Nodes: 5\n1 2",
        "My small graph\n0 1 0\n0 0 1\n0 0 0",
        "0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2",
        "0110\n1001\n1001\n0110",
        "0: 1 0 1\n1: 0 0 1",
        "1 2\n2 3\n-1 -1",
    ],
)
def test_other_ambiguous_texts_show_both_readings(text):
    with pytest.raises(InvalidInput, match=r"may (not )?be|may name"):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("a b 1\nb a 5", "a>b:1 b>a:5"), (",a,b,c\na,,1,2\nb,,,3\nc,,,", "a>b:1 a>c:2 b>c:3")],
)
def test_a_direction_that_is_in_doubt_must_be_given(text, expected):
    with pytest.raises(InvalidInput) as refusal:
        read(text)
    assert refusal.value.diagnostics[0].code == "unclear-direction"
    assert read(text, directed=True) == read(f"directed\n{text}") == expected


@pytest.mark.parametrize(
    "text",
    [
        "from,to,minutes\na,b,3",
        "from,to,cost,distance\na,b,1,2",
        "a b {'capacity': 3}",
        "graph { a -- b [label=3, weight=1] }",
        'graph { a -- b [label="5 km"] }',
    ],
)
def test_weights_that_are_in_doubt_stop_only_the_question_that_needs_them(text):
    assert read(text) == "a-b !unclear-weight"
    with pytest.raises(InvalidInput, match="the weight of an edge may be"):
        find_shortest_paths(Budget(), GraphSpec(text))


def test_an_empty_cell_is_no_weight_of_a_path():
    with pytest.raises(InvalidInput, match=r"line 3.*cell is empty"):
        find_shortest_paths(Budget(), GraphSpec("from,to,km\na,b,2\nb,c,"))


def test_a_repeated_edge_is_never_called_a_bridge():
    with pytest.raises(InvalidInput, match="is repeated"):
        find_biconnected_components(Budget(), GraphSpec("a -- b; a -- b"))
    assert find_biconnected_components(Budget(), GraphSpec("a -- b -- c -- a -- b")).biconnected


def test_bare_pairs_are_directed_where_the_question_needs_it():
    assert sort_topologically(Budget(), GraphSpec("b c\na b")).order == ("a", "b", "c")
    with pytest.raises(InvalidInput, match="only a directed graph"):
        sort_topologically(Budget(), GraphSpec("a -- b"))


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "empty-graph", None),
        ("# nothing", "empty-graph", None),
        ("a -> b\nb ->", "graph-syntax", 2),
        ("a -> b\nNew York -> b", "graph-syntax", 2),
        ("a,,3", "graph-syntax", 1),
        ("% a comment\na b", "graph-syntax", 1),
        ("{\na -> b\n}", "graph-syntax", 1),
        ("a b, b c", "graph-syntax", 1),
        ("a,b;b,c", "graph-syntax", 1),
        ("a -> b -> NULL", "graph-syntax", 1),
        ("V = {1, ..., 5}\nE = {(1, 2)}", "graph-syntax", 1),
        ("V = {a, b}\nE = {(a, c)}", "unknown-node", 2),
        ("V = {a, b, c}\nE = {ab, bc}", "graph-syntax", 2),
        ("[[1, 2], [3], [3], []]", "graph-syntax", 1),
        ("from,to\na,b\nfrom,to\nc,d", "graph-syntax", 3),
        ("from,to,oneway\na,b,yes", "unclear-edge", 2),
        ("  b a\na 0 1\nb 1 0", "matrix-shape", 1),
        ("caf\ufffd -> b", "encoding", 1),
        ("a b\na b c d", "graph-syntax", 2),
        ("a b 1\nb c far", "not-a-number", 2),
        ("0 1 0 0\n0 0 1\n0 0 0 1\n0 0 0 0", "matrix-shape", 2),
        ("a b 1e999", "weight", None),
        ("a -> " + "b" * 201, "node-name", None),
    ],
)
def test_an_unreadable_graph_names_the_cause_and_place(text, code, line):
    with pytest.raises(InvalidInput) as refusal:
        read(text)
    assert [(each.code, each.line) for each in refusal.value.diagnostics] == [(code, line)]


@pytest.mark.parametrize(
    "graph",
    [GraphSpec(), GraphSpec("a", nodes=("b",)), GraphSpec(edges=(Edge("a", "b", float("nan")),))],
)
def test_bad_records_are_refused(graph):
    with pytest.raises(InvalidInput, match=r"^graph"):
        inspect(Budget(), graph)


def test_an_unknown_start_gets_a_suggestion():
    with pytest.raises(InvalidInput) as refusal:
        search_breadth_first(Budget(), GraphSpec("Mill -- Farm"), "mill")
    assert "Mill" in refusal.value.diagnostics[0].hint


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("graph_nodes", "the graph has more than 3 nodes"),
        ("graph_edges", "the graph has more than 3 edges"),
        ("reply_items", "the queues would list more than 3 nodes"),
        ("reply_chars", "the names in the edges have more than 3 characters"),
    ],
)
def test_limits(limit, words):
    with pytest.raises(LimitExceeded, match=words) as refusal:
        search_breadth_first(limited(**{limit: 3}), GraphSpec("a: b c d e"), explain=True)
    assert refusal.value.allowed == 3
