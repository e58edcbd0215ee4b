"""Places and bends, from a text or a JFLAP file to every export and back."""

import math
import re
from functools import partial
from random import Random

import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.subjects.automata.operations import exporting, sketching
from soapwort.subjects.automata.operations.export_formats import ExportFormat
from soapwort.subjects.automata.operations.languages import FileFormat, Language
from soapwort.subjects.automata.operations.transducers.exporting import export_transducer
from soapwort.subjects.automata.operations.transducers.records import Transducer
from soapwort.subjects.pushdown.operations import exporting as pushdown_exporting
from soapwort.subjects.pushdown.operations import machines as pushdown
from soapwort.subjects.turing.operations import exporting as turing_exporting
from soapwort.subjects.turing.operations import machines as turing
from soapwort.text.placements import Placement, read_placement, write_placement

SVG = "{http://www.w3.org/2000/svg}"
language = partial(Language, None, None, None, format=FileFormat.AUTO)
KINDS = {
    "finite": (exporting.export, language, "accept q\np a q\nq b p\nq a q\nq c r"),
    "mealy": (export_transducer, Transducer, "p a/0 q\nq b/1 p\nq a/0 q\nq c/1 r"),
    "moore": (export_transducer, Transducer, "p/0\nq/1\nr/1\np a q\nq b p\nq a q\nq c r"),
    "pushdown": (
        pushdown_exporting.export,
        pushdown.Machine,
        "accept r\np a Z -> q Z\np b Z -> q Z\nq b Z -> p Z\nq a Z -> q Z\nq c Z -> r Z",
    ),
    "turing": (
        turing_exporting.export,
        turing.Machine,
        "accept r\np a -> q a R\np b -> q a R\nq b -> p a R\nq a -> q a R\nq _ -> r _ S",
    ),
}
PLACES = Placement(
    {"p": (400, 60), "q": (100, 210), "r": (430, 330)}, {("p", "q"): -45, ("q", "q"): 180}
)


def export(kind, to, text=None):
    operation, record, moves = KINDS[kind]
    text = text or f"start p\n{moves}\n{write_placement(PLACES)}"
    return operation(Budget(), record(text), ExportFormat(to)).text


def centres_in(svg):
    ovals = {
        node.get("data-name"): node.find(f"{SVG}ellipse")
        for node in etree.fromstring(svg).iterfind(".//*[@data-name]")
    }
    return {name: (float(oval.get("cx")), float(oval.get("cy"))) for name, oval in ovals.items()}


def assert_same_shape(points):
    """In points, and from any corner."""
    for name, (x, y) in PLACES.centres.items():
        moved = [1.5 * (points[name][axis] - points["p"][axis]) for axis in (0, 1)]
        assert math.dist(moved, (x - 400, y - 60)) < 0.5


@pytest.mark.parametrize("kind", KINDS)
def test_places_go_into_a_jflap_file_and_come_back(kind):
    file = export(kind, "jflap")
    assert "<x>400.0</x>" in file
    assert read_placement(export(kind, "table", file)) == PLACES
    assert export(kind, "svg", file) == export(kind, "svg")


@pytest.mark.parametrize("kind", KINDS)
def test_svg_and_tikz_keep_the_places(kind):
    assert_same_shape(centres_in(export(kind, "svg")))
    nodes = re.findall(r"\(n\d\) at \((.*?),(.*?)\) \{(.)", export(kind, "tikz"))
    assert_same_shape({name: (float(x), float(y)) for x, y, name in nodes})


def test_an_arrow_bends_to_its_left_and_a_loop_points_where_it_is_told():
    text = "start p\np a q\nq b q\n# layout: p (0, 0); q (300, 0); p -> q (60); q -> q (270)"
    svg = export("finite", "svg", text)
    level = centres_in(svg)["p"][1]
    heights = {each.text: float(each.get("y")) for each in etree.fromstring(svg).iter(f"{SVG}text")}
    assert heights["a"] < level - 40
    assert heights["b"] > level + 30


@pytest.mark.parametrize("kind", KINDS)
def test_an_arrow_s_head_points_into_its_target(kind):
    svg = export(kind, "svg")
    centres = list(centres_in(svg).values())
    for edge in etree.fromstring(svg).iterfind(".//*[@data-target]"):
        corners = edge.find(f"{SVG}polygon").get("points").split()
        tip, *barbs = (tuple(map(float, each.split(","))) for each in corners)
        target = centres[int(edge.get("data-target"))]
        assert all(math.dist(barb, target) > math.dist(tip, target) + 5 for barb in barbs)


def test_a_jflap_file_keeps_its_places_though_long_labels_add_states():
    file = export("finite", "jflap").replace("<read>c</read>", "<read>cdefghij</read>")
    centres = read_placement(sketching.sketch(Budget(), language(file)).text).centres
    assert len(centres) == 10
    assert {name: centres[name] for name in "pqr"} == PLACES.centres


@pytest.mark.parametrize("seed", range(20))
def test_all_of_a_placed_picture_is_within_its_frame(seed):
    random = Random(seed)
    centres = {name: (random.randint(-500, 500), random.randint(-500, 500)) for name in "pqr"}
    bends = {(a, b): random.randint(-200, 200) for a in "pqr" for b in "pqr"}
    text = f"start p\n{KINDS['turing'][2]}\n{write_placement(Placement(centres, bends))}"
    root = etree.fromstring(export("turing", "svg", text))
    _, _, width, height = map(float, root.get("viewBox").split())
    for each in root.iter(f"{SVG}text"):
        assert 0 < float(each.get("x")) < width
        assert 0 < float(each.get("y")) < height


@pytest.mark.parametrize("name", ["a b", "{p,q}", 'x"; y (1, 2)', "start", "é", "p -> q", "#"])
def test_any_name_keeps_its_place(name):
    placement = Placement({name: (-3, 4), "q": (5, 6)}, {(name, "q"): 7, (name, name): 0})
    assert read_placement(f"start q\r\n{write_placement(placement)}") == placement


@pytest.mark.parametrize(
    "comment",
    [
        "# layout: as in the book",
        "# layout: p (1, 2); q (1, 2); r (1, 2)",
        "# layout: x (1, 2); y (300, 2); z (600, 2)",
        "# layout: p (1234567, 2); q (1, 2); r (300, 2)",
        '# layout: "p (1, 2)',
    ],
)
def test_a_layout_that_is_of_no_use_is_only_a_comment(comment):
    plain = f"start p\n{KINDS['finite'][2]}\n"
    assert export("finite", "svg", plain + comment) == export("finite", "svg", plain)


@pytest.mark.parametrize("x", ["", "NaN", "inf", "1e30", "left"])
def test_a_jflap_state_with_a_bad_place_is_given_one(x):
    file = export("finite", "jflap").replace("<x>430.0</x>", f"<x>{x}</x>")
    centres = read_placement(sketching.sketch(Budget(), language(file)).text).centres
    assert centres == {**PLACES.centres, "r": (220, 210)}


def test_new_states_find_room_beside_their_neighbours():
    text = "start p\np a q\np b r\np c s\n# layout: p (100, 100); q (220, 100)"
    centres = read_placement(sketching.sketch(Budget(), language(text)).text).centres
    assert centres == {"p": (100, 100), "q": (220, 100), "r": (100, 220), "s": (340, 100)}


def test_jflap_gets_no_state_beyond_its_corner():
    text = "start p q\np a q\n# layout: p (-200, 50); q (0, -70)"
    centres = read_placement(export("finite", "jflap", text)).centres
    assert centres == {"p": (150, 160), "q": (350, 40), "start": (40, 100)}


def test_another_form_of_the_language_is_laid_out_afresh():
    moves = "start A\naccept B\nA a B\n"
    placed, plain = (
        exporting.export(Budget(), language(text), ExportFormat.SVG, exporting.Form.MINIMAL).text
        for text in (moves + "# layout: A (0, 300); B (0, 0)", moves)
    )
    assert placed == plain


@pytest.mark.parametrize(
    ("kind", "text", "names"),
    [
        ("finite", "ab", "123"),
        ("finite", "S -> aS | b", "S"),
        ("finite", "State | a | b\n-> p | q | p\n* q | q | p", "pq"),
        ("finite", "State,a,b\n->p,q,p\n*q,q,p", "pq"),
        ("finite", "State;a;b\n->p;q;p\n*q;q;p", "pq"),
        ("finite", "State\ta\tb\n->p\tq\tp\n*q\tq\tp", "pq"),
        ("finite", "| State | a |\n|---|---|\n| → p | q |\n| * q | q |", "pq"),
        ("mealy", "State | a | b\n-> p | q/0 | p/1\nq | q/1 | p/0", "pq"),
        ("mealy", "State,a,b\n->p,q/0,p/1\nq,q/1,p/0", "pq"),
        ("turing", "1RB1LB_1LA1RZ", "ABZ"),
        ("turing", "State | a | _\n-> p | (p, a, R) | (q, _, S)\n* q | - | -", "pq"),
        ("turing", "State;a;_\n-> p;(p, a, R);(q, _, S)\n* q;-;-", "pq"),
    ],
)
def test_any_way_of_writing_a_machine_can_have_a_layout(kind, text, names):
    line = write_placement(Placement({n: (50, 90 * at) for at, n in enumerate(names)}, {}))
    assert export(kind, "table", f"{text}\n{line}") == export(kind, "table", text) + line
