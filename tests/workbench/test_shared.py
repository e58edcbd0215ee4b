"""What every page gains from `bench/`: undoing, stopping, and choosing a reading."""

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.workbench.bench import Bench

pytestmark = pytest.mark.browser

REGEX = "Regex or automaton"
LONG = "# " + "a long comment " * 700 + "\nmine"
EXAMPLE = "Third letter from the end"
THIRD_LETTER = "(a|b)*a(a|b){2}"
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('full'); }"
UNION = "Read it with + as union"
TAKE_BACK = "Take the choice back"


def holds(bench, text, label=REGEX):
    expect(bench.field(label)).to_have_value(text)
    return bench.settle()


def first_words(bench):
    return bench.settle().page.get_by_text("Its first words").inner_text()


def named_example(bench):
    return bench.field("Examples").locator("option:checked").inner_text()


def hold_calls(bench):
    """Keeps back the page's calls. Gives a list of them."""
    held = []
    bench.page.route("**/soap/automata", lambda route: held.append(route))
    return held


@pytest.mark.parametrize("storage", ["", FULL_STORAGE], ids=["room", "full"])
def test_back_forward_and_reload_keep_a_text_too_long_for_an_address(bench, storage):
    bench.page.add_init_script(storage)
    bench.open("automata").type(REGEX, LONG).page.reload()
    holds(bench, LONG).choose("Examples", EXAMPLE)
    holds(bench, THIRD_LETTER).page.reload()
    holds(bench, THIRD_LETTER).page.go_back()
    holds(bench, LONG).page.go_forward()
    holds(bench, THIRD_LETTER).type(REGEX, f"{LONG}too").page.go_back()
    holds(bench, LONG).page.go_forward()
    holds(bench, f"{LONG}too")


def test_undo_brings_back_every_input_and_back_what_undo_replaced(bench):
    bench.open("automata", language="a", alphabet="xyz").type(REGEX, LONG)
    expect(bench.button("Undo the example")).to_be_hidden()
    bench.choose("Examples", EXAMPLE).type(REGEX, "later").click("Undo the example")
    holds(holds(bench, LONG), "xyz", "Alphabet Σ")
    expect(bench.button("Undo the example")).to_be_hidden()
    bench.page.go_back()
    holds(bench, "later")


def test_a_link_is_undone_with_the_typing_that_came_just_before_it(bench):
    follow = """([area, text]) => {
        area.value = text;
        area.dispatchEvent(new Event("input"));
        location.hash = "#automata?language=theirs";
    }"""
    bench.open("automata").page.evaluate(follow, [bench.field(REGEX).element_handle(), LONG])
    holds(bench, "theirs").page.go_back()
    holds(bench, LONG).open("automata", language="theirs")
    holds(bench, "theirs").click("Undo the link")
    holds(bench, LONG)


def test_a_link_to_a_page_last_seen_before_a_reload_is_undone(bench):
    bench.open("automata").type(REGEX, LONG).open("lexer").page.reload()
    bench.open("automata", language="theirs").click("Undo the link")
    holds(bench, LONG)


def test_a_result_loaded_into_the_editor_is_undone(bench):
    mine = LONG.replace("mine", "start p")
    bench.open("pushdown", machine="start p", grammar="S -> a", tab="from").type("Machine", mine)
    bench.click("Run this machine").click("Undo the change")
    holds(bench, mine, "Machine")


def test_the_menu_names_an_example_only_while_it_is_unchanged(bench):
    bench.open("automata").choose("Examples", EXAMPLE).tab("DFA")
    assert named_example(bench) == EXAMPLE
    assert named_example(bench.type(REGEX, "mine")) == "Examples…"
    assert named_example(holds(bench.choose("Examples", EXAMPLE), THIRD_LETTER)) == EXAMPLE
    assert named_example(bench.click("Undo the example")) == "Examples…"


def test_an_old_result_is_grey_while_the_new_one_is_awaited(bench):
    bench.open("automata", language="old")
    hold_calls(bench)
    bench.field(REGEX).fill("new")
    expect(bench.page.locator(".stale", has_text="It has 1 word: old")).to_be_visible()


def test_a_hidden_tab_is_grey_as_soon_as_its_input_changes(bench):
    bench.open("automata", language="old").tab("DFA").type(REGEX, "new")
    assert bench.page.locator("[role=tabpanel][hidden] .stale [aria-label^=NFA]").count() > 0
    assert bench.tab("NFA").page.locator(".stale").locator("visible=true").count() == 0


def test_a_long_call_is_stopped_and_runs_again_only_when_asked(bench):
    bench.page.clock.install()
    bench.open("automata", language="old")
    held = hold_calls(bench)
    bench.field(REGEX).fill("new")
    expect(bench.button("Stop")).to_have_count(2)
    with bench.page.expect_event("requestfailed"):
        bench.button("Stop").first.press("Enter")
    expect(bench.button("Run again").first).to_be_focused()
    assert bench.settle().page.get_by_text("You stopped this").count() == 2
    bench.page.clock.run_for(60_000)
    bench.tab("NFA")
    assert len(held) == 2
    bench.page.unroute("**/soap/automata")
    bench.button("Run again").first.click()
    assert bench.settle().texts(".view p:has(code)") == ["It has 1 word: new"]
    expect(bench.button("Run again")).to_have_count(0)


def test_a_chosen_reading_lasts_through_typing_and_a_reload_until_taken_back(bench):
    bench.open("automata").type(REGEX, "(0+1)*00").click(UNION)
    assert "00, 000, 100" in first_words(holds(bench, "(0+1)*00"))
    bench.type(REGEX, "a*+b+c").page.reload()
    assert "ε, a, b, c" in first_words(holds(bench, "a*+b+c"))
    bench.click(TAKE_BACK).type(REGEX, "(0+1)*")
    expect(bench.button(UNION)).to_be_visible()
    expect(bench.button(TAKE_BACK)).to_have_count(0)


def test_a_choice_is_not_asked_again_and_a_link_reads_alike_for_everyone(bench, browser):
    bench.open("automata").type(REGEX, "(0+1)*00").click(UNION)
    bench.page = bench.page.context.new_page()
    bench.open("automata", language="(a+b)*")
    expect(bench.button(UNION)).to_be_visible()
    assert "ε, x, y" in first_words(bench.type(REGEX, "(x+y)*"))
    expect(bench.button(TAKE_BACK)).to_be_visible()
    with browser.new_context() as context:
        receiver = Bench(context.new_page(), bench.url)
        receiver.page.goto(bench.page.url)
        assert "ε, x, y" in first_words(holds(receiver, "(x+y)*"))


def test_a_choice_of_letters_holds_for_another_grammar(bench):
    bench.open("parser").type("Grammar", "S -> a S | bc")
    bench.click("Read it with 'bc' as several symbols")
    bench.page = bench.page.context.new_page()
    holds(bench.open("parser").type("Grammar", "S -> xy | S S"), "letters", "Symbols")


def test_a_reading_with_no_control_is_an_edit_that_can_be_undone(bench):
    text = "// 𝒜\nS -> aSb | e"
    bench.open("parser", grammar=text).click("Read it with 'e' as the empty word")
    holds(bench, "// 𝒜\nS -> aSb | ε", "Grammar").page.keyboard.press("Control+z")
    holds(bench, text, "Grammar")


def test_a_graph_s_direction_goes_to_its_control(bench):
    bench.open("graph", graph="a b 1\nb a 2").click("Read it as a directed graph")
    expect(bench.card("A directed graph of 2 nodes")).to_be_visible()


def test_an_answer_to_an_assignment_carries_the_choice_in_its_text(bench):
    answer = bench.open("assignment", sheet="1-automata").field("Your answer").first
    answer.fill("(a+b)*")
    bench.click(UNION)
    expect(answer).to_have_value("(a + b)*")
    expect(bench.button(UNION)).to_have_count(0)


MEALY = (
    "<structure><type>mealy</type><state id='0'><initial/></state><transition>"
    "<from>0</from><to>0</to><read>a</read><transout>x</transout></transition></structure>"
)
DFA = (ROOT / "examples/automata/even-as.jff").read_text("utf-8")


@pytest.mark.parametrize(
    ("page", "key", "text", "title", "target"),
    [
        ("automata", "language", MEALY, "Mealy and Moore", "transducer"),
        ("automata", "language", "start p\np a/x p", "Mealy and Moore", "transducer"),
        ("automata", "language", "S -> aSb | ab", "Parser", "parser"),
        ("turing", "machine", DFA, "Automata", "automata"),
    ],
    ids=["Mealy file", "Mealy table", "grammar", "automaton"],
)
def test_a_text_of_another_kind_is_taken_to_its_page(bench, page, key, text, title, target):
    bench.open(page, **{key: text})
    assert "service" not in " ".join(bench.texts(".notice"))
    bench.page.get_by_role("link", name=f"Open it on the page “{title}”").click()
    expect(bench.page.locator(f".page-{target} textarea").first).to_have_value(text)
    assert bench.settle().texts(".notice.error") == []
