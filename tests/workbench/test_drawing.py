"""The drawing editor: each way to draw, and the text that must stay the same machine."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.workbench.drawer import Drawer

pytestmark = pytest.mark.browser

ENDS_IN_A = ["states q0 q1", "start q0", "accept q1", "q0 a q1", "q1 b q0", "q0 b q0", "q1 a q1"]
TRIANGLE = """start p
accept r
p a q
q b r
r a p
# layout: p (100, 100); q (260, 100); r (180, 220)
"""


def draw(bench, text, page="automata", **values):
    values["language" if page == "automata" else "machine"] = text
    return Drawer(bench.open(page, tab="draw", **values))


def verdicts(bench):
    return {word: verdict for word, verdict, *_ in bench.settle().rows("Verdicts")}


def test_a_dfa_is_drawn_with_the_mouse_alone(bench):
    drawer = Drawer(bench.open("automata").tab("Draw")).press("New")
    drawer.click((400, 140), times=2).press("Accepting")
    for source, target, sign in ("0", "1", "a"), ("1", "0", "b"), ("0", "0", "b"), ("1", "1", "a"):
        drawer.drag(drawer.rim(f"q{source}"), (5, 5), f"q{target}").press(sign, "OK")
    assert drawer.lines == ENDS_IN_A
    assert verdicts(bench) == {"babb": "rejected", "abab": "rejected", "ε": "rejected"}
    assert bench.tab("Compare").type("Another regex or automaton", "(a|b)*a").texts(".notice") == [
        "✓They are the same language."
    ]


def test_a_dfa_is_drawn_with_the_keyboard_alone(bench):
    drawer = Drawer(bench.open("automata"))

    def tab_to(control):
        for _ in range(60):
            if control.evaluate("each => each === document.activeElement"):
                return drawer
            drawer.keys("Tab")
        raise AssertionError("the Tab key does not come to it")

    tab_to(bench.page.get_by_role("tab", name="NFA")).keys("ArrowLeft")
    tab_to(drawer.button("New")).keys("Enter")
    drawer.keys("a", "n", "a", "Enter", "f")
    drawer.keys("a", "ArrowLeft", "Enter", "b", "Enter")
    drawer.keys("a", "Enter", "b", "Enter")
    drawer.keys("Tab", "a", "Enter", "a", "Enter")
    assert drawer.lines == ENDS_IN_A
    x, y = drawer.layout["q1"]
    drawer.keys("ArrowDown", "Shift+ArrowRight", "Enter").enter("seen")
    assert drawer.layout["seen"] == (x + 40, y + 10)
    drawer.keys("Tab", "ArrowUp", "ArrowUp")
    assert drawer.layout["q0 -> seen"][0] > 30
    assert "q0 a seen" not in drawer.keys("Delete").lines
    assert "q0 a seen" in drawer.keys("Control+z").lines
    tab_to(bench.button("Next step"))


def test_fingers_draw_move_pan_and_zoom(toucher):
    drawer = draw(toucher, "", words="a")
    drawer.button("New").tap()
    for _ in range(2):
        toucher.page.touchscreen.tap(*drawer.point((270, 100)))
    drawer.button("Accepting").tap()
    drawer.swipe((drawer.rim("q0"), "q1"))
    for name in ("a", "OK"):
        drawer.button(name).tap()
    assert verdicts(toucher) == {"a": "accepted"}
    x, y = drawer.layout["q1"]
    drawer.swipe(("q1", (270, 300)))
    assert drawer.layout["q1"] == pytest.approx((x, y + 200), abs=1)
    text, before = drawer.text, drawer.part("q0").bounding_box()
    drawer.swipe(((20, 20), (50, 20)))
    assert drawer.part("q0").bounding_box()["x"] == pytest.approx(before["x"] + 30, abs=1)
    drawer.swipe(((20, 20), (20, 20)), ((70, 20), (120, 20)))
    assert drawer.part("q0").bounding_box()["width"] == pytest.approx(2 * before["width"], rel=0.1)
    assert drawer.text == text


def test_several_states_are_moved_marked_and_deleted_and_each_is_undone(bench):
    drawer = draw(bench, TRIANGLE)
    x, y = drawer.rim("q")
    drawer.drag((5, 5), (x + 50, y)).drag("q", (x + 100, y - 25.5))
    assert drawer.layout == {"p": (200, 100), "q": (360, 100), "r": (180, 220)}
    assert "accept p q r" in drawer.press("Accepting").lines
    assert drawer.press("Delete").lines == ["states r", "accept r"]
    bench.settle()
    expect(bench.page.locator(".drawing .hint")).to_contain_text("It cannot run yet")
    assert drawer.press("Undo", "Undo", "Undo").text == TRIANGLE
    assert len(drawer.parts) == 6
    assert drawer.press("Redo").layout["p"] == (200, 100)
    drawer.press("Lay out")
    assert (len(drawer.parts), drawer.layout) == (6, {})


def test_typing_changes_the_drawing_and_a_broken_text_is_not_drawn_over(bench):
    drawer = draw(bench, TRIANGLE)
    before = drawer.point("q")[0] - drawer.point("p")[0]
    bench.type("Regex or automaton", f"{TRIANGLE}r b s")
    assert "Arrow from r to s on b" in drawer.parts
    assert drawer.point("q")[0] - drawer.point("p")[0] == pytest.approx(before, rel=0.2)
    bench.type("Regex or automaton", f"{TRIANGLE}r b")
    drawer.drag("p", (300, 20)).click((400, 20), times=2).keys("n", "Delete")
    assert drawer.text == f"{TRIANGLE}r b"


def test_an_edit_keeps_the_comments_and_a_move_keeps_the_whole_text(bench):
    table = "# Even a's\n      a  b\n->*e  o  e\n   o  e  o  # odd\n"
    drawer = draw(bench, table)
    drawer.drag("o", (400, 200))
    assert drawer.text.startswith(f"{table}# layout: e (")
    drawer.click("o", times=2).enter('an "odd" <b>one')
    assert [line for line in drawer.text.splitlines() if line.startswith("# ")][:2] == [
        "# Even a's",
        "# odd",
    ]
    assert 'State an "odd" <b>one' in drawer.parts
    assert bench.page.locator(".underline-error").count() == 0


@pytest.mark.parametrize("line", ["final p q", "p -> q : a", "states p, q", "accept q, p"])
def test_a_refused_text_is_drawn_only_if_a_drawing_wrote_it(bench, line):
    drawer = draw(bench, "states p q\nstart p\nq ab p")
    assert "Arrow from q to p on ab, cannot be read" in drawer.parts
    text = f"{drawer.text}\n{line}"
    bench.type("Regex or automaton", text)
    assert drawer.click((400, 20), times=2).text == text


def test_a_turing_machine_keeps_its_comments_apart_from_its_symbols(bench):
    lines = [
        "start p # first",
        "accept y",
        "alphabet a # unary",
        "blank B # the blank",
        "p a -> p # right",
        "p # -> p # L",
        "p B -> y B N # done",
        "δ(p,X) = (y,#,L) // a -> b, too",
    ]
    drawer = draw(bench, "\n".join(lines), "turing").press("+ State")
    comments = re.findall(r"(?:#|//) [a-z].*", drawer.text.partition("# layout")[0])
    assert comments == ["# first", "# unary", "# the blank", "# done", "// a -> b, too"]


@pytest.mark.parametrize("line", ["alphabet a b c", "Σ = {a, b, c}"])
def test_an_edit_keeps_the_alphabet(bench, line):
    assert line in draw(bench, f"{line}\n{TRIANGLE}").press("+ State").lines


def test_a_new_machine_drops_a_half_typed_name(bench):
    drawer = draw(bench, "").press("New", "Edit").keys("z").press("New").click((400, 20))
    assert drawer.lines[0] == "states q0"


def test_a_layout_survives_a_link_a_reload_and_a_jflap_file(bench):
    drawer = draw(bench, TRIANGLE)
    drawer.drag("r", (400, 220)).drag(drawer.part("p", "q").locator("text"), (200, 5))
    assert drawer.layout["p -> q"][0] > 10

    def shapes():
        bench.settle()
        found = drawer.canvas.locator(".body, .reach").evaluate_all(
            "all => all.map(e => e.outerHTML)"
        )
        return [float(number) for number in re.findall(r"-?[\d.]+", " ".join(found))]

    drawn = shapes()
    jflap = bench.download(drawer.button("Download JFLAP"))
    bench.page.reload()
    expect(drawer.part("r")).to_be_visible()
    assert shapes() == drawn
    bench.click("Copy link")
    link = bench.page.evaluate("navigator.clipboard.readText()")
    drawer.press("New")
    bench.page.goto(link)
    expect(drawer.part("r")).to_be_visible()
    assert shapes() == drawn
    bench.type("Regex or automaton", jflap)
    assert shapes() == pytest.approx(drawn, abs=1)


def test_a_jflap_file_is_drawn_where_its_author_put_it(bench):
    text = (ROOT / "examples/automata/even-as.jff").read_text()
    states = ElementTree.fromstring(text).iter("state")
    places = {s.get("name"): tuple(round(float(s.findtext(t))) for t in "xy") for s in states}
    first, second = places
    drawer = draw(bench, text).click(first).keys("ArrowDown")
    assert drawer.layout[first] == (places[first][0], places[first][1] + 10)
    assert drawer.layout[second] == places[second]


def test_a_downloaded_picture_is_the_drawing_with_what_is_lit(bench):
    bends = "; r -> p (-30); q -> q (0)\nq a q"
    drawer = draw(bench, TRIANGLE.rstrip() + bends, words="ab")
    bench.click("Next step")
    svg = ElementTree.fromstring(bench.download(drawer.button("Download SVG")))
    assert [
        g.get("data-name") for g in svg.iterfind("*[@data-name]") if g.get("fill") != "white"
    ] == ["q"]

    def from_first(paths):
        """Their points, measured from the first and in units of the first path's length."""
        points = [complex(*map(float, p)) for p in re.findall(r"([-\d.]+),([-\d.]+)", str(paths))]
        return [(p - points[0]) / abs(points[3] - points[0]) for p in points]

    drawn = drawer.canvas.locator(".reach").evaluate_all("all => all.map(e => e.getAttribute('d'))")
    exported = [
        [*edge[0].get("d").split()[:-1], edge[1].get("points").split()[0]]  # As far as its tip.
        for edge in svg.iterfind("*[@data-source]")
    ]
    assert from_first(exported) == pytest.approx(from_first(drawn), abs=0.15)
    assert "tikzpicture" in bench.download(drawer.button("Download TikZ"))


def test_gaps_and_choices_are_marked_as_they_arise(bench):
    drawer = draw(bench, TRIANGLE)
    assert drawer.parts[0] == "State p, start, no move on b"
    drawer.connect("p", "r", "a, b")
    assert [part for part in drawer.parts if " p " in part or " p," in part] == [
        "State p, start, has a choice",
        "Arrow from p to q on a, is a choice",
        "Arrow from r to p on a",
        "Arrow from p to r on a, b, is a choice",
    ]
    bench.field("Marks").uncheck()
    assert drawer.parts[0] == "State p, start"


@pytest.mark.parametrize(
    ("page", "new", "loop", "onwards", "word", "lit"),
    [
        ("automata", "New", ["b, c"], "a", "ca", ["q0", "c"]),
        ("pushdown", "New", ["b, ε -> B", "c ε C"], "a, C → ε", "ca", ["q0", "c, ε → C"]),
        ("turing", "New", ["b -> X, R", "c → R"], "a; a, S", "ca", ["q0", "c → ~, R"]),
        ("transducer", "New Mealy", ["b/0, c/1"], "a/1", "ca", ["q0", "c/1"]),
        ("transducer", "New Moore", ["b, c"], "a", "ca", ["q0/ε", "c"]),
    ],
)
def test_a_word_steps_on_each_kind_of_drawing(bench, page, new, loop, onwards, word, lit):
    drawer = draw(bench, "", page, words=word).press(new)
    for label in loop:
        drawer.connect("q0", "q0", label)
    drawer.connect("q0", (400, 140), onwards).keys("f")
    bench.settle().click("Next step")
    assert drawer.lit == lit
    bench.click("Last step")
    assert drawer.lit[0].startswith("q1")
    assert bench.texts(".caption strong")[0] in ("Accepted.", "Done.")
    assert bench.texts(".editor .notice") == []


def test_a_sign_on_an_arrow_is_read_as_it_is_shown(bench):
    drawer = draw(bench, "")
    for sign in '#,[|-e→"*$/λ':
        word = sign.replace("λ", "ε")
        drawer.press("New").connect("q0", (400, 140), sign).keys("f")
        bench.type("Words, one on each line", f"{word}\nx").click("Last step")
        assert verdicts(bench) == {word: "accepted", "x": "rejected"}
        assert any(each.endswith(word) for each in drawer.lit), sign


def test_a_bad_label_or_name_is_asked_for_again(bench):
    drawer = draw(bench, "", "pushdown").press("New").connect("q0", (400, 140), "a")
    expect(bench.page.locator("form [role=alert]")).to_contain_text("as in “a, Z → AZ”")
    drawer.enter(", Z -> Z").keys("Enter").enter("q0")
    expect(bench.page.locator("form [role=alert]")).to_have_text("Another state has that name.")
    assert drawer.keys("Escape").lines[-1] == "q0 a Z -> q1 Z"


EXAMPLES = {
    "automata": "automata/*.[fjr][afg]*",
    "transducer": "automata/*.m*",
    "pushdown": "*/*.pda",
    "turing": "turing/*.tm",
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_a_redrawn_example_is_the_same_machine(bench, page):
    files = sorted((ROOT / "examples").glob(EXAMPLES[page]))
    assert files
    for file in files:
        drawer = draw(bench, file.read_text(), page)
        before = drawer.parts
        drawer.canvas.focus()
        drawer.keys("n", "Delete")
        label = "Regex or automaton" if page == "automata" else "Machine"
        bench.type(label, f"{drawer.text}\n")
        assert drawer.lines[0].startswith("states "), file
        assert drawer.parts == before, file
