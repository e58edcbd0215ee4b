"""Each page's main path, the editor and drawing, in Firefox. The other modules use Chromium."""

import pytest
from marionette_driver.keys import Keys

from tests.workbench.editors import ALONE, MISPLACED, RAGGED
from tests.workbench.firefox import Visitor, running_firefox

pytestmark = pytest.mark.browser

REGEX = "Regex or automaton"
WORDS = "Words, one on each line"
NARROWER = "class Area { int width = 5; main { } }"
ENDS_IN_ABB = "start 0\naccept 3\n0 a 1\n0 b 0\n1 a 1\n1 b 2\n2 a 1\n2 b 3\n3 a 1\n3 b 0"
TWO_TO_THE_100 = f"""<?xml version="1.0" encoding="UTF-8"?>

<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
  <soap:Body>
    <EvaluateResponse xmlns="urn:soapwort:calculator:v1" xmlns:common="urn:soapwort:common:v1">
      <EvaluateResult>
        <value>{2**100}</value>
      </EvaluateResult>
    </EvaluateResponse>
  </soap:Body>
</soap:Envelope>
"""


def column(title, number):
    return f"section[aria-label*='{title}'] tbody td:nth-child({number})"


# By page: what a visitor does, where the result is, and what it says.
PATHS = {
    "automata": (
        lambda v: v.type(REGEX, "(ab)*").click("Test words"),
        column("Verdicts", 2),
        ["rejected", "accepted", "accepted"],
    ),
    "transducer": (
        lambda v: v.type(WORDS, "0101").click("Last step"),
        ".configuration code",
        ["0101•", "0001", "D"],
    ),
    "pushdown": (
        lambda v: v.type(WORDS, "aabb").click("Next step", "Next step"),
        ".configuration code",
        ["aa•bb", "AAZ", "q0 a A -> q0 AA"],
    ),
    "turing": (
        lambda v: v.type(WORDS, "abc").click("Next step"),
        ".tape .cell:not(:empty)",
        ["X", "b", "c"],
    ),
    "lexer": (
        lambda v: v.type("Text", "if x1 <= 2.5").click("x1"),
        f".pointed, {column('tokens', 1)}",
        ["x1", "KEYWORD", "NAME", "SIGN", "NUMBER"],
    ),
    "parser": (
        lambda v: v.type("Grammar", "S -> a S b | c").click("Why b is in FOLLOW(S)"),
        f"{column('FIRST and FOLLOW', 4)}, tr[aria-current] td:last-child",
        ["{b, $}", "in S → a S b, b comes right after S"],
    ),
    "minijaja": (
        lambda v: v.type("Program", "class C { main { writeln(6 * 7); } }").click("Run"),
        "section[aria-label=Output] pre",
        ["42\n"],
    ),
    "compiler": (
        lambda v: v.type("Program", NARROWER).click("line 1"),
        f":focus, {column('Where the runs first part', 3)}",
        [NARROWER, "sets width to 5", "sets width to 6"],
    ),
    "petri": (
        lambda v: v.type("Net", "marking: a\nt: a -> b").click("Fire t"),
        column("Firings", 3),
        ["a", "b"],
    ),
    "semaphores": (
        lambda v: v.type("Program", "Semaphore s = 1\nTask A: P(s); P(s)").click("First step"),
        f".caption, {column('Steps to the deadlock', 3)}",
        ["A runs P(s) on line 2. ", "s = 0"],
    ),
    "statemachine": (
        lambda v: v.type("Machine in Umple", "sm { A { go -> B; } B { } }").click("go"),
        column("Steps", 5),
        ["A", "B"],
    ),
    "scheduler": (
        lambda v: v.type("Processes", "P1 24\nP2 3\nP3 3").click("Compare the policies"),
        column("Means", 2),
        ["5.667", "17", "3", "3"],
    ),
    "exercises": (
        lambda v: v.type("Your answer", "A = {0}\nstart: A").click("line 2"),
        f".pointed, {column('Marks', 2)}",
        ["s", "right", *["missing"] * 7],
    ),
    "assignment": (
        lambda v: (
            v.click("Sheet 1: Regular languages").type("Your answer", ENDS_IN_ABB).click("Check")
        ),
        ".total",
        ["2 of 8 points, 1 of 4 checked"],
    ),
    "graph": (
        lambda v: v.type("Graph", "a -- b: 5\nc -- a: 1\nb -- c: 2").click(
            "Shortest paths", "Go to b"
        ),
        ".notice",
        ["✓a → c → b has length 3."],
    ),
    "calculator": (
        lambda v: v.type("Expression", "17 % 5 + 2^70").click("1:4"),
        ".pointed, section[aria-label=Value] pre",
        ["%", str(2 + 2**70)],
    ),
    "quilt": (
        lambda v: v.type("Program", "sew(a, turn(b))").click("As text"),
        "section[aria-label^=Pieces] pre",
        ["a0 b1\n"],
    ),
    "registry": (
        lambda v: (
            v.type("Search", "calc")
            .click("Calculator")
            .choose("Operation", "Evaluate")
            .click("Send")
        ),
        "section[aria-label=Reply] pre",
        [TWO_TO_THE_100],
    ),
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture
def visitor(firefox, server):
    """Any script error fails the test."""
    visitor = Visitor(firefox, server.url)
    yield visitor
    assert visitor.leave() == []


def test_every_page_of_the_menu_has_a_path(visitor):
    links = "() => [...document.querySelectorAll('nav a')].map((link) => link.hash.slice(1))"
    assert sorted(visitor.open("quilt").evaluate(links)) == sorted(PATHS)


def test_the_menu_leads_to_a_page(visitor):
    visitor.open("quilt").click("Compilers", "Lexer").expect("h1", "Lexer")


def test_script_errors_are_noticed(visitor):
    """A menu without groups makes the workbench's own code throw."""
    fail = """async () => {
        const { fillMenu } = await import(new URL("workbench/ui/menu.js", location.href));
        setTimeout(fillMenu);
        Promise.resolve().then(fillMenu);
        await new Promise((resolve) => setTimeout(resolve));
    }"""
    visitor.open("quilt").evaluate(fail)
    assert [error.partition(":")[0] for error in visitor.leave()] == ["TypeError", "TypeError"]


def test_a_visit_leaves_nothing_for_the_next(visitor):
    visitor.open("quilt").evaluate("() => { localStorage.left = sessionStorage.left = 'over'; }")
    assert visitor.leave() == []
    assert visitor.open("quilt").evaluate("() => localStorage.left ?? sessionStorage.left") is None


@pytest.mark.parametrize("page", PATHS)
def test_a_pages_main_path(visitor, page):
    follow, place, result = PATHS[page]
    assert visitor.open(page).texts(place) != result
    follow(visitor).expect(place, *result)


def test_an_example_is_undone_and_redone(visitor):
    visitor.open("automata").type(REGEX, "mine").choose("Examples", Keys.END)
    example, *_ = visitor.texts("textarea")
    assert example != "mine"
    visitor.press(visitor.find("textarea", REGEX))
    visitor.keys(Keys.CONTROL + "z").expect(":focus", "mine")
    visitor.keys(Keys.CONTROL + Keys.SHIFT + "z").expect(":focus", example)


def test_a_program_is_indented_as_it_is_typed(visitor):
    visitor.open("minijaja").type("Program", "a {\nb {\nc;\n}\n}\n").keys(Keys.TAB)
    visitor.expect(":focus", "a {\n  b {\n    c;\n  }\n}\n  ")
    visitor.keys(Keys.SHIFT + Keys.TAB).expect(":focus", "a {\n  b {\n    c;\n  }\n}\n")
    visitor.keys(Keys.ESCAPE, Keys.TAB).expect("textarea:focus")


def test_wrapped_colours_and_numbers_lie_on_their_text(visitor):
    visitor.open("quilt").evaluate(ALONE, [RAGGED, {}])
    visitor.click("Wrap lines in Text")
    assert visitor.evaluate("() => editor.area.scrollWidth === editor.area.clientWidth")
    for width in [400, 263, 611]:
        assert visitor.evaluate(MISPLACED, width) == []


def test_a_field_shows_all_of_the_busy_beavers_limit(visitor):
    field = visitor.open("turing").type("Give up after step", "50000000").find("input:focus")
    assert field.get_property("value") == "50000000"
    assert field.get_property("scrollWidth") == field.get_property("clientWidth")


def state(visitor, name):
    return visitor.find(f""".drawing [data-id='["{name}"]'] .body""")


def expect_the_words_that_end_in_a(visitor):
    """The drawing must be a DFA for them."""
    text, *_ = visitor.texts("textarea")
    lines = {line for line in text.splitlines() if line and not line.startswith("#")}
    moves = {"q0 a q1", "q0 b q0", "q1 a q1", "q1 b q0"}
    assert lines == {"states q0 q1", "start q0", "accept q1", *moves}
    visitor.type(WORDS, "ba\nab").expect(column("Verdicts", 2), "accepted", "rejected")


def test_a_dfa_is_drawn_with_the_pointer(visitor):
    visitor.open("automata").click("Draw", "New")
    visitor.press(state(visitor, "q0"), x=250, times=2).click("Accepting")
    for source, sign, target in map(str.split, ["q0 a q1", "q1 b q0", "q0 b q0", "q1 a q1"]):
        body = state(visitor, source)
        rim = round(body.rect["height"] / 2) + 4
        visitor.drag(body, 0, rim, state(visitor, target)).click(sign, "OK")
    expect_the_words_that_end_in_a(visitor)


def test_a_dfa_is_drawn_with_the_keyboard(visitor):
    visitor.open("automata").find("[role=tab]", "NFA").send_keys(Keys.LEFT)
    visitor.settle().keys(Keys.TAB, Keys.TAB).expect(":focus", "New")
    visitor.keys("\n", "ana\n", "f", "a", Keys.LEFT, "\nb\n", "a\nb\n", Keys.TAB, "a\na\n")
    expect_the_words_that_end_in_a(visitor)
