"""Which answers can be drawn, and that a drawn one is marked."""

import pytest
from playwright.sync_api import expect

from tests.workbench.drawer import Drawer
from tests.workbench.sheets import EXAMPLES, check, editor, feedback, question, sheet, write

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("kind", "model", "label"),
    [
        ("regular", "ab", "Regex or automaton"),
        ("transducer", "start s\ns a/b s", "Machine"),
        ("pushdown", "S -> ab", "Machine"),
        ("turing", "start s\naccept t\ns a -> t a R", "Machine"),
    ],
)
def test_a_machine_is_drawn_as_it_is_typed_and_opens_on_its_page(
    bench, own_sheet, kind, model, label
):
    write(own_sheet, "1", kind=kind, answer=model)
    text = editor(sheet(bench, "own"), "1").get_attribute("placeholder")
    bench.type("Your answer", text)
    assert bench.texts(".state > text:not(.remark)") == ["p", "q"]
    with bench.page.context.expect_page() as opened:
        bench.page.get_by_role("link", name="Try it out").click()
    expect(opened.value.get_by_label(label, exact=True)).to_have_value(text)
    bench.type("Your answer", f"{text}\nq ->")
    assert bench.texts(".underline-error")


@pytest.mark.parametrize(
    ("kind", "model", "label"),
    [
        ("regular", "a", "a"),
        ("transducer", "states s t\nstart s\ns a/b t", "a/b"),
        ("pushdown", "S -> a", "a, ε → ε"),
        ("turing", "start s\naccept t\nalphabet a\ns a -> t a R", "a → R"),
    ],
)
def test_a_question_is_answered_by_drawing(bench, own_sheet, kind, model, label):
    write(own_sheet, "1", kind=kind, answer=model)
    drawer = Drawer(sheet(bench, "own"), question(bench, "1"))
    drawer.press("+ State").connect("q0", (300, 150), label).keys("f")
    drawn = drawer.parts
    bench.page.reload()
    expect(drawer.part("q1")).to_be_visible()
    assert drawer.parts == drawn
    expect(feedback(bench.click("Check"), "1")).to_contain_text("Correct")


@pytest.mark.parametrize("form", ["regex", "grammar", "rightLinear", "leftLinear"])
def test_a_question_that_wants_no_machine_has_no_drawing(bench, own_sheet, form):
    write(own_sheet, "1", more=f"require = '{form}'")
    expect(question(sheet(bench, "own"), "1").get_by_role("application")).to_have_count(0)


def test_a_grammar_for_a_pushdown_question_is_not_read_as_a_machine(bench, own_sheet):
    write(own_sheet, "1", kind="pushdown", answer="S -> ab", more="require = 'grammar'")
    assert "Correct" in check(sheet(bench, "own"), "1", "S -> a b")
    assert bench.texts(".notice.error") == []


def test_a_jflap_file_is_an_answer(bench):
    (path,) = EXAMPLES.glob("1-automata-answers/*/A_L01_q01a.jff")
    question(sheet(bench), "1a").locator("input[type=file]").set_input_files(path)
    expect(question(bench, "1a").locator(".state")).to_have_count(4)
    question(bench, "1a").get_by_role("button", name="Check").click()
    expect(feedback(bench, "1a")).to_contain_text("Correct")
