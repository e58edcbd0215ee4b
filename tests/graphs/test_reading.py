"""Graphs as people type and save them."""

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.formats.graph_text import GraphFormat
from soapwort.operations.graph.graphs import Edge, GraphSpec
from soapwort.operations.graph.inspecting import inspect
from soapwort.operations.graph.ordering import sort_topologically
from soapwort.operations.graph.searching import search_breadth_first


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
        ("a -> b\nb -- c", "a>b b>c c>b"),
        ("a-b, b-c", "a-b b-c"),
        ("a - b: 2,5\nb - c (3)", "a-b:2.5 b-c:3"),
        ("a -> b -1\nb -> c", "a>b:-1 b>c:1 !missing-weight"),
        ('Saint-Denis -> "Le Mans"', "Saint-Denis>Le Mans"),
        ("\ufeff“a b”\u00a0→\tc\r\n\r\nc –> d # pasted\r\n", "a b>c c>d"),
        ("Roads of the county\na -- b", "a-b !title-skipped"),
        ("```csv\na,A\n```", "a-A"),
        ("Mill -- Farm\nmill -- Farm", "Mill-Farm mill-Farm !similar-names"),
        ("a b\nb c", "a-b b-c"),
        ("directed\na b 2\nb c 3", "a>b:2 b>c:3"),
        ("a b\na b", "a-b !repeated-edge"),
        ("a: b c\nb: a\nc: a", "a-b a-c"),
        ("a: b(2), c(3)\nd:", "a>b:2 a>c:3 d"),
        ("E = {(1, 2), (2, 3)}", "1-2 2-3"),
        ("[('a', 'b'), ('b', 'c')]", "a-b b-c"),
        ("V = {a, b, c}\nE = {(a, b)}", "a-b c"),
        ("V = {1, 2, 3}, E = {{1, 2}}", "1-2 3"),
        ("4 3\n1 2\n2 3\n3 1", "1-2 2-3 3-1 4 !graph-counts"),
        ("Weight;To;From\r\n1,5;b;a\r\n;;\r\n", "a-b:1.5"),
        ("| from | to |\n|---|---|\n| a | b |", "a-b"),
        ("0 1 0 0\n0 0 1 0\n0 0 0 0\n0 0 0 0", "1>2 2>3 4"),
        ("[[0, 1], [1, 0]]", "1-2 !graph-format"),
        (",a,b\na,0,2\nb,2,0", "a-b:2"),
        ("  a b c\na 0 ∞ 0\nb 5 0 ∞\nc ∞ ∞ 0", "a>c:0 b>a:5"),
        ("1 2 5\n2 3 6\n3 1 7", "1-2:5 2-3:6 3-1:7 !graph-format"),
    ],
)
def test_notations(text, expected):
    assert read(text) == expected


def test_options_settle_what_a_text_leaves_open():
    assert read("0 1\n1 0", format=GraphFormat.EDGES, directed=True) == "0>1 1>0"
    assert read("1 2\n0 0", format=GraphFormat.MATRIX) == "1>1:1 1>2:2"
    assert read("a -> b -> a", directed=False) == "a-b"
    assert read("v10 -> v2; v1 -> v10, v2", sort=True) == "v1>v2 v1>v10 v10>v2"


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
        ("digraph G {\n  a -> b;\n}", "graph-syntax", 1),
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


@pytest.mark.parametrize("limit", ["graph_nodes", "graph_edges", "reply_items", "reply_chars"])
def test_limits(limit):
    with pytest.raises(LimitExceeded) as refusal:
        search_breadth_first(Budget(**{limit: 3}), GraphSpec("a: b c d e"), explain=True)
    assert refusal.value.allowed == 3
