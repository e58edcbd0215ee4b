"""What each operation draws."""

import re
from itertools import combinations

import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.subjects.graph.operations.components import (
    find_biconnected_components,
    find_components,
)
from soapwort.subjects.graph.operations.graphs import GraphSpec
from soapwort.subjects.graph.operations.inspecting import inspect
from soapwort.subjects.graph.operations.ordering import sort_topologically
from soapwort.subjects.graph.operations.planarity import check_planarity
from soapwort.subjects.graph.operations.routes import find_shortest_paths
from soapwort.subjects.graph.operations.searching import search_breadth_first, search_depth_first
from tests.support import ROOT

ODD = "<b>&'"
GRAPH = f'a -> b -> c -> a; c -> "{ODD}"; d -> d'
LIT = {
    inspect: [],
    search_depth_first: ["a", "d"],
    search_breadth_first: ["a", "b", "c", ODD],
    sort_topologically: ["a", "b", "c"],
    find_components: [],
    find_biconnected_components: ["c"],
    find_shortest_paths: [],
    check_planarity: [],
}


def drawing(operation, text, **options):
    result = operation(Budget(), GraphSpec(text), export=PictureFormat.SVG, **options)
    return etree.fromstring(result.picture)


def lit(picture):
    return picture.xpath("*[@class='node lit']/@data-name")


def example(name):
    return (ROOT / "examples/graphs" / name).read_text()


@pytest.mark.parametrize("operation", LIT)
def test_every_node_is_drawn_and_the_answer_is_lit(operation):
    picture = drawing(operation, GRAPH)
    assert picture.xpath("*/@data-name") == ["a", "b", "c", ODD, "d"]
    assert lit(picture) == LIT[operation]
    assert drawing(operation, "a").xpath("*/@data-name") == ["a"]
    with pytest.raises(LimitExceeded, match="drawnNodes"):
        drawing(operation, " -> ".join(map(str, range(301))))


def test_a_path_and_a_subdivision_are_lit():
    path = drawing(find_shortest_paths, example("roads.csv"), target="Station")
    assert lit(path) == ["Harbour", "Market", "Station"]
    assert len(lit(drawing(check_planarity, example("petersen.graph")))) == 6


def test_a_planar_graph_is_drawn_with_no_crossing():
    def apart(a, b, c, d):
        """Whether c and d lie on opposite sides of the line through a and b."""
        return ((c - a) * (b - a).conjugate()).imag * ((d - a) * (b - a).conjugate()).imag < 0

    segments = [
        [complex(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", path)]
        for path in drawing(check_planarity, example("cube.txt")).xpath("//@d")
    ]
    assert len(segments) == 12
    assert not any(apart(*s, *t) and apart(*t, *s) for s, t in combinations(segments, 2))
