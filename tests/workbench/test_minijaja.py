import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

ENDLESS = "class C { main { int i = 0;\nwhile (true) { i++; };\n} }"


def caption(bench):
    return bench.settle().texts(".state .notice > div")[-1]


def press(bench, *keys):
    """The step that the keys lead to, and its line."""
    for key in keys:
        bench.page.keyboard.press(key)
    return tuple(map(int, re.match(r"Step (\d+): before line (\d+)", caption(bench)).groups()))


def output(bench):
    return bench.card("Output").locator("pre").text_content()


def requests_of(bench):
    sent = []
    bench.page.on("request", lambda request: request.post_data and sent.append(request.post_data))
    return sent


def test_it_opens_at_a_breakpoint_with_the_last_change_marked(bench):
    assert press(bench.open("minijaja")) == (20, 11)
    assert bench.texts(".compiled .copy .matched") == ["load(i) ", "aload(t) ", "inc(sum) "]
    assert bench.texts(".state mark") == ["Popped: n", "29"]  # Cell 2 holds 9.
    assert bench.rows("Variables") == [["t", "[1, 4, 9, 0, 0]"], ["i", "2"], ["sum", "5"]]
    assert output(bench) == "1\n5\n"
    sent = requests_of(bench)
    assert bench.click("Step in").rows("Stack")[0] == ["sum", "14", "var", "entier", "was 5"]
    assert sent == []
    assert output(bench.click("Run")) == "1\n5\n14\n30\n55\n"
    assert bench.rows("Variables")[-1] == ["main", "sum", "55"]


def test_keys_step_both_ways_and_a_reload_keeps_the_place(bench):
    bench.open("minijaja")
    assert press(bench, "Shift+N") == (18, 10)
    assert press(bench, "s") == (19, 4)
    assert press(bench, "o") == (20, 11)
    assert press(bench, "n", "n", "n", "n", "n") == (26, 11)
    assert press(bench, "Shift+S", "Shift+O") == (24, 10)
    assert press(bench, "c", "c") == (32, 11)
    assert press(bench, "Shift+C") == (26, 11)
    bench.page.reload()
    expect(bench.page.get_by_text("Step 26: before line 11.")).to_be_visible()
    assert caption(bench.click("Continue").click("Continue")) == "Step 37: the program has ended."


def test_a_breakpoint_follows_its_line_and_typing_ends_the_pause(bench):
    bench.open("minijaja").page.locator("[data-line='4']").first.click()
    bench.field("Program").press("Control+Home")
    bench.page.keyboard.type("// notes\n")
    assert caption(bench) == "The program ran to its end."
    assert bench.texts(".margin .breakpoint") == ["5", "12"]
    assert press(bench, "Escape", "c") == (7, 5)


def test_jajacode_has_its_own_breakpoints_and_lights_its_source(bench):
    bench.open("minijaja", source="class C { main {\nwriteln(6 * 7);\n} }")
    bench.field("JajaCode").press("ArrowDown")
    assert bench.texts(".origin") == ["6"]
    for key in ("ArrowDown", "ArrowDown", "F9", "c"):
        bench.page.keyboard.press(key)
    assert caption(bench).startswith("Step 3: before line 2, address 4.")
    assert [row[1::3] for row in bench.rows("Stack")] == [["7", "new"], ["6", ""]]
    bench.field("Program").focus()
    bench.field("JajaCode").click(position={"x": 20, "y": 58})
    assert bench.texts(".origin") == ["7"]


def test_typing_gets_a_small_budget_and_run_the_full_one(bench):
    sent = requests_of(bench.open("minijaja"))
    bench.type("Program", ENDLESS)
    assert caption(bench).startswith("Stopped early: a run made as you type has a small budget.")
    bench.choose("Examples", "A long run: press Run")
    assert caption(bench).startswith("Stopped early")
    assert bench.texts(".notice.error") == []
    assert all("<steps>20000000<" in each for each in sent if "<Compile" not in each)
    assert caption(bench.click("Run")) == "The program ran to its end, on the full budget."
    assert "<limits" not in sent[-1]
    assert caption(bench.type("Program", ENDLESS)).startswith("Stopped early")


def test_errors_are_underlined_and_a_failed_run_steps_back(bench):
    bench.open("minijaja").choose("Examples", "A mistake at run time")
    assert caption(bench) == "Line 7, column 7: the index 3 is outside 't', whose length is 3"
    assert bench.click("Step in backwards").rows("Variables") == [["t", "[1, 2, 3]"], ["i", "3"]]
    bench.type("Program", "class C { main { writeln(1 != 2); } }")
    assert bench.texts(".underline-error") == ["!="]
    assert bench.click("Step in").texts(".underline-error") == ["!="]


def test_the_heap_shows_sharing_and_freeing(bench):
    bench.open("minijaja").choose("Examples", "The heap: shared and freed arrays")
    assert bench.texts(".heap mark") == ["freed", "2 references"]
    assert press(bench, "s", "s", "s", "s") == (9, 7)
    assert bench.texts(".block b") == ["@0 seen: ", "@3 a, b: "]


def test_a_listing_runs_and_steps(bench):
    bench.open("minijaja").choose("Examples", "A JajaCode listing")
    assert bench.click("Step in").rows("Stack")[0][1] == "42"
    assert output(bench.click("Run")) == "42\n"


def test_a_deep_stack_and_a_long_array_are_shown_in_part(bench):
    source = "class C { int t[5000]; void f(int n) { t[500] = n; f(n + 1); }; main { f(0); } }"
    bench.open("minijaja", source=source, step="10005")
    assert bench.texts("mark.cell") == ["5005000"]
    assert "5,001 calls" in caption(bench)
    assert bench.page.locator("*").count() < 2000
