import math
import os
import pickle
import random
import subprocess
import sys
import time
from itertools import combinations

import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape, drawable
from soapwort.drawing.dot import write_dot
from soapwort.drawing.layout import lay_out
from soapwort.drawing.limits import DRAWN_EDGES, DRAWN_NODES
from soapwort.drawing.svg import write_svg
from soapwort.drawing.tikz import write_tikz
from tests.support import limited

PAIR = Diagram(
    [Node(("p",), start=True), Node(("q", "ID"), double=True)],
    [Arrow(0, 1, ("a",)), Arrow(1, 0, ("ε",)), Arrow(1, 1, ("[b]", "[c]"))],
)
AWKWARD = [r"\N\G\l", "<b>x</b>", "<<script>>", "&amp;&#65;", 'a"];b', "end\\", "é中"]


def positions(diagram, budget):
    return list(lay_out(drawable(diagram, budget)).centres)


def graph(size, edges, **options):
    return Diagram([Node((str(n),)) for n in range(size)], [Arrow(*e) for e in edges], **options)


def labelled(text):
    return Diagram([Node((text,))], [Arrow(0, 0, (text,))])


def svg(diagram):
    return etree.fromstring(write_svg(diagram, Budget()))


def texts(element):
    return [each.text for each in element.iter("{*}text")]


def test_dot():
    assert write_dot(PAIR, Budget()).splitlines() == [
        "digraph {",
        "  rankdir=LR;",
        "  start0 [shape=point, style=invis];",
        "  start0 -> n0;",
        '  n0 [label="p", shape=circle];',
        r'  n1 [label="q\nID", shape=circle, peripheries=2];',
        '  n0 -> n1 [label="a"];',
        '  n1 -> n0 [label="ε"];',
        r'  n1 -> n1 [label="[b]\n[c]"];',
        "}",
    ]


@pytest.mark.parametrize("text", AWKWARD)
def test_graphviz_shows_a_dot_label_as_it_is(text):
    from pygraphviz import AGraph

    drawn = AGraph(string=write_dot(labelled(text), Budget())).draw(format="svg", prog="dot")
    assert texts(etree.fromstring(drawn)) == [text, text]


@pytest.mark.parametrize("text", AWKWARD)
def test_an_svg_label_is_only_text(text):
    root = svg(labelled(text))
    assert texts(root) == [text, text]
    tags = {etree.QName(each).localname for each in root.iter()}
    assert tags == {"svg", "rect", "g", "path", "polygon", "ellipse", "text"}


def test_control_characters_are_shown_and_long_labels_are_cut():
    assert texts(svg(labelled("a\0\n\ud800")))[0] == r"a\x00\n\ud800"
    lines = texts(svg(Diagram([Node(("x" * 1_000_000,))], [])))
    assert lines == ["x" * 48] * 39 + ["…"]


def test_svg_groups_have_the_numbers_of_their_nodes_and_arrows():
    assert {group.get("id"): texts(group) for group in svg(PAIR).iter("{*}g")} == {
        "node-0": ["p"],
        "node-1": ["q", "ID"],
        "edge-0": ["a"],
        "edge-1": ["ε"],
        "edge-2": ["[b]", "[c]"],
    }


@pytest.mark.parametrize("size", [4, 20], ids=["layers", "springs"])
def test_every_head_touches_its_target_and_nodes_do_not_overlap(size):
    diagram = graph(size, [(a, b) for a in range(size) for b in range(size)])
    centres = positions(diagram, Budget())
    assert min(math.dist(*pair) for pair in combinations(centres, 2)) > 28
    for arrow, head in zip(diagram.arrows, svg(diagram).iter("{*}polygon"), strict=True):
        tip = [float(each) for each in head.get("points").split()[0].split(",")]
        assert math.dist(tip, centres[arrow.target]) == pytest.approx(14, abs=3)


def test_svg_is_the_same_in_every_process():
    diagram = graph(12, [(n, (2 * n + bit) % 12, ("a",)) for n in range(12) for bit in (0, 1)])
    program = (
        "import pickle, sys; from soapwort.drawing.svg import write_svg;"
        "print(write_svg(*pickle.load(sys.stdin.buffer)), end='')"
    )
    other = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps((diagram, Budget())),
        capture_output=True,
        env={**os.environ, "PYTHONHASHSEED": "1"},
    )
    assert (other.stdout.decode(), other.stderr) == (write_svg(diagram, Budget()), b"")


def test_a_tree_runs_downwards_with_its_children_in_order():
    tree = graph(4, [(0, 3), (0, 1), (0, 2)], tree=True, directed=False)
    root, second, third, first = positions(tree, Budget())
    assert first.x < second.x < third.x
    assert root.y < first.y
    assert "polygon" not in write_svg(tree, Budget())


def test_the_lines_of_a_box_are_aligned_on_the_left():
    box = Diagram([Node(("E → • E + T", "E → • T"), Shape.BOX)], [])
    assert {each.get("text-anchor") for each in svg(box).iter("{*}text")} == {"start"}
    assert r"• T\l" in write_dot(box, Budget())


def test_tikz():
    lines = write_tikz(PAIR, Budget()).splitlines()
    assert "automata" in lines[0]
    assert lines[1].startswith(r"\noindent\resizebox")
    start, accepting = (line for line in lines if r"\node[state" in line)
    assert "initial" in start
    assert "accepting" in accepting
    paths = [line.split() for line in lines if r"\draw[->]" in line]
    assert [path[1] + path[-1] for path in paths] == ["(n0)(n1);", "(n1)(n0);", "(n1)(n1);"]
    assert "controls" in paths[0] + paths[1]
    assert lines[-2].endswith(r"{{[b]}\\{[c]}};")


def test_tikz_refuses_a_picture_longer_than_tex_can_measure():
    with pytest.raises(LimitExceeded, match="tikzPoints"):
        write_tikz(graph(300, [(n, n + 1) for n in range(299)]), Budget())


@pytest.mark.parametrize("write", [write_dot, write_svg, write_tikz, positions])
def test_a_picture_has_limits(write):
    with pytest.raises(LimitExceeded, match="drawnNodes"):
        write(PAIR, limited(drawn_nodes=1))
    with pytest.raises(LimitExceeded, match="drawnEdges"):
        write(PAIR, limited(drawn_edges=2))


def test_the_largest_tangle_is_drawn_in_seconds():
    rng, size = random.Random(0), DRAWN_NODES.default
    edges = [(n % size, rng.randrange(size), ("a",)) for n in range(DRAWN_EDGES.default)]
    started = time.process_time()
    assert len(texts(svg(graph(size, edges)))) == size + len(edges)
    assert time.process_time() - started < 10


def test_an_empty_picture():
    empty = Diagram([], [])
    assert texts(svg(empty)) == positions(empty, Budget()) == []
    assert "resizebox" not in write_tikz(empty, Budget())


def test_without_graphviz_the_cause_is_named_and_dot_still_works(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(InvalidInput, match="pygraphviz does not load"):
        write_svg(PAIR, Budget())
    assert write_dot(PAIR, Budget()).startswith("digraph")


def marked(tokens):
    place = Node((), name='a "<b>', caption=("a long caption",), tokens=tokens)
    return Diagram([place, Node(("t",), Shape.BOX, lit=True)], [Arrow(0, 1), Arrow(1, 0)])


def test_a_program_finds_nodes_by_name_and_sees_which_are_lit():
    nodes = svg(marked(0)).findall("{*}g[@data-name]")
    assert [(each.get("data-name"), each.get("class")) for each in nodes] == [
        ('a "<b>', "node"),
        ("t", "node lit"),
    ]


@pytest.mark.parametrize(("tokens", "dots", "number"), [(0, 0, []), (3, 3, []), (12, 0, ["12"])])
def test_tokens_are_dots_or_a_number_and_move_nothing(tokens, dots, number):
    place = svg(marked(tokens)).find("{*}g[@id='node-0']")
    assert len(place.findall("{*}circle[@fill='currentColor']")) == dots
    assert texts(place) == ["a long caption", *number]
    assert write_tikz(marked(tokens), Budget()).count(r"\fill") == dots
    assert positions(marked(tokens), Budget()) == positions(marked(0), Budget())
