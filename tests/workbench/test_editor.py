"""The editor loses no text, indents, wraps and can be widened."""

import pytest
from playwright.sync_api import expect

from tests.workbench.editors import ALONE, MISPLACED, RAGGED

pytestmark = pytest.mark.browser

REGEX = "Regex or automaton"
LONG = "|".join(f"word{number}" for number in range(2000))
DROP = """(area, texts) => {
    const dataTransfer = new DataTransfer();
    for (const text of texts) dataTransfer.items.add(new File([text], "dropped.txt"));
    area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
SELECTION = "area => [area.selectionStart, area.selectionEnd]"


def alone(bench, text="", **options):
    """The textarea of an editor that stands alone, with the label Text."""
    bench.open("quilt").page.evaluate(ALONE, [text, options])
    return bench.field("Text")


def undone(field):
    """The texts that undoing goes through."""
    texts = [field.input_value()]
    while field.page.evaluate("editor.canUndo"):
        field.press("Control+z")
        texts.append(field.input_value())
    return texts[1:]


def test_an_example_can_be_undone_however_long_the_text_was(bench):
    field = bench.open("automata").field(REGEX)
    field.fill(LONG)
    bench.choose("Examples", "Third letter from the end")
    expect(field).not_to_have_value(LONG)
    example = field.input_value()
    for undo, redo in [("Control+z", "Control+Shift+z"), ("Meta+z", "Control+y")]:
        field.press(undo)
        expect(field).to_have_value(LONG)
        field.press(redo)
        expect(field).to_have_value(example)


def test_the_buttons_undo_a_link_and_the_results_follow(bench):
    bench.open("automata")
    expect(bench.button(f"Undo in {REGEX}")).to_be_disabled()
    bench.type(REGEX, "mine").open("automata", language="theirs")
    expect(bench.field(REGEX)).to_have_value("theirs")
    bench.click(f"Undo in {REGEX}")
    expect(bench.page.get_by_text("It has 1 word: mine")).to_be_visible()
    bench.click(f"Redo in {REGEX}")
    expect(bench.page.get_by_text("It has 1 word: theirs")).to_be_visible()
    expect(bench.button(f"Redo in {REGEX}")).to_be_disabled()


def test_an_opened_and_a_dropped_file_can_be_undone(bench):
    field = alone(bench, "mine")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"opened\r\n"}
    bench.page.locator("input[type=file]").set_input_files(file)
    expect(field).to_have_value("opened\n")
    field.evaluate(DROP, ["dropped"])
    expect(field).to_have_value("dropped")
    expect(field).to_be_focused()
    assert undone(field) == ["opened\n", "mine"]


def test_a_drop_of_several_files_is_refused(bench):
    field = alone(bench, "mine")
    field.evaluate(DROP, ["one", "two"])
    expect(bench.page.get_by_role("alert")).to_contain_text("None of the 2 files was opened")
    expect(field).to_have_value("mine")


def test_typing_is_undone_by_words_and_by_runs_of_deletions(bench):
    field = alone(bench)
    field.press_sequentially("aa bb\ncc")
    for key in ["Backspace", "Backspace", "Backspace", "Home", "x", "y", "Control+a", "z"]:
        field.press(key)
    assert undone(field) == ["xyaa bb", "aa bb", "aa bb\ncc", "aa bb\n", "aa ", ""]
    field.press("q")
    expect(bench.button("Redo in Text")).to_be_disabled()


def test_each_composition_is_one_step(bench):
    field = alone(bench)
    field.focus()
    method = bench.page.context.new_cdp_session(bench.page)
    for drafts, text in [(["n", "に", "にほ"], "日本"), (["g", "ご"], "語")]:
        for draft in drafts:
            caret = {"selectionStart": len(draft), "selectionEnd": len(draft)}
            method.send("Input.imeSetComposition", {"text": draft, **caret})
        method.send("Input.insertText", {"text": text})
    expect(field).to_have_value("日本語")
    assert undone(field) == ["日本", ""]


def test_the_browsers_own_commands_use_the_same_history(bench):
    field = alone(bench, "first")
    bench.page.evaluate("editor.value = 'second'; editor.replace('third')")
    field.click(position={"x": 9, "y": 15})
    assert field.evaluate(SELECTION) == [0, 0]
    menu = bench.page.context.new_cdp_session(bench.page)
    for command, text in [("undo", "second"), ("undo", "first"), ("redo", "second")]:
        menu.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "commands": [command]})
        expect(field).to_have_value(text)
    bench.page.evaluate("document.execCommand('redo')")
    assert bench.page.evaluate("told") == ["third", "second", "first", "second", "third"]


def test_a_forgotten_text_cannot_be_brought_back(bench):
    field = alone(bench, "secret")
    bench.page.evaluate("editor.value = ''; editor.forget()")
    field.press("Control+z")
    expect(field).to_have_value("")


def test_typing_the_missing_semicolon_keeps_the_brace(bench):
    bench.open("minijaja").type("Program", "class C { main { writeln(1)} }")
    bench.page.locator(".remarks button").first.click()
    bench.page.keyboard.type(";")
    expect(bench.field("Program")).to_have_value("class C { main { writeln(1);} }")


def test_a_place_is_outlined_and_brought_into_sight_but_not_selected(bench):
    field = alone(bench, "\n" * 50 + "-" * 200 + "here")
    bench.page.evaluate("editor.select({ line: 51, column: 201, endColumn: 205 })")
    expect(bench.page.locator(".pointed")).to_have_text("here")
    expect(bench.page.locator(".pointed")).to_be_in_viewport()
    bench.page.keyboard.type("t")
    assert field.input_value().endswith("-there")
    expect(bench.page.locator(".pointed")).to_have_count(0)


@pytest.mark.parametrize("press", ["click", "tap"])
def test_a_sign_is_typed_at_the_caret(toucher, press):
    field = alone(toucher, "S b", symbols="ε∅→")
    for key in ["Home", "ArrowRight", "Space"]:
        field.press(key)
    getattr(toucher.button("Type → in Text"), press)()
    toucher.page.keyboard.type("a")
    expect(field).to_have_value("S →a b")
    assert undone(field) == ["S → b", "S  b", "S b"]


def test_a_program_is_indented_as_it_is_typed(bench):
    field = alone(bench, program=True)
    field.press_sequentially('a {\nb {\nc("{"); // { d\n}\n}\n')
    field.press("Tab")
    expect(field).to_have_value('a {\n  b {\n    c("{"); // { d\n  }\n}\n  ')


def test_tab_indents_the_selected_lines_and_deletes_nothing(bench):
    field = alone(bench, "a\n\n\tb\nc", program=True)
    field.evaluate("area => area.setSelectionRange(0, 6)")
    field.press("Tab")
    expect(field).to_have_value("  a\n\n  \tb\nc")
    field.press("Shift+Tab")
    field.press("Shift+Tab")
    expect(field).to_have_value("a\n\nb\nc")
    assert undone(field) == ["a\n\n\tb\nc", "  a\n\n  \tb\nc", "a\n\n\tb\nc"]


@pytest.mark.parametrize(
    ("program", "keys"),
    [(True, ["Escape", "Tab"]), (True, ["Escape", "Shift+Tab"]), (False, ["Tab"])],
)
def test_the_keyboard_can_leave(bench, program, keys):
    field = alone(bench, "  a", program=program)
    for key in keys:
        field.press(key)
    expect(field).not_to_be_focused()
    expect(field).to_have_value("  a")


def test_wrapped_colours_and_numbers_lie_on_their_text(bench):
    field = alone(bench, RAGGED)
    bench.button("Wrap lines in Text").click()
    assert field.evaluate("area => area.scrollWidth === area.clientWidth")
    for width in [400, 263, 611]:
        assert bench.page.evaluate(MISPLACED, width) == []
        field.press_sequentially("more words " * 5)
    assert len(bench.texts(".copy > div")) <= 20


def test_wrapping_and_width_are_remembered(bench):
    field = bench.open("automata").type(REGEX, "abc" * 50).field(REGEX)
    narrow = field.bounding_box()["width"]
    divider = bench.page.get_by_role("separator", name="Width of the input")
    divider.hover()
    bench.page.mouse.down()
    bench.page.mouse.move(divider.bounding_box()["x"] + 206, 300)
    bench.page.mouse.up()
    bench.click(f"Wrap lines in {REGEX}").page.reload()
    assert field.bounding_box()["width"] == pytest.approx(narrow + 200, abs=2)
    expect(field).to_have_attribute("rows", "3")
    divider.press("End")
    expect(divider).to_have_attribute("aria-valuenow", "70")
    divider.press("Enter")
    assert field.bounding_box()["width"] == narrow


def test_the_program_beside_its_listing_can_be_widened(bench):
    field = bench.open("minijaja").field("Program")
    narrow = field.bounding_box()["width"]
    bench.page.get_by_role("separator", name="Width of the input").press("ArrowRight")
    assert field.bounding_box()["width"] > narrow + 50


@pytest.mark.parametrize(
    ("page", "values", "label", "key"),
    [
        ("lexer", {}, "Rules", "ArrowRight"),
        ("compiler", {}, "Program", "ArrowRight"),
        ("assignment", {"sheet": "1-automata"}, "Your answer", "ArrowLeft"),
    ],
)
def test_an_editor_in_any_layout_can_be_widened(bench, page, values, label, key):
    editor = bench.open(page, **values).field(label).first
    before = editor.bounding_box()["width"]
    bench.page.get_by_role("separator").first.press(key)
    assert editor.bounding_box()["width"] > before + 40
