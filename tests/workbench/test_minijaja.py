import re
from pathlib import Path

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
    assert bench.rows("Variables") == [
        ["class", "t", "[1, 4, 9, 0, 0]"],
        ["main", "i", "2"],
        ["main", "sum", "5"],
    ]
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
    assert bench.click("Step in backwards").rows("Variables") == [
        ["class", "t", "[1, 2, 3]"],
        ["main", "i", "3"],
    ]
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


SHADOWS = """class C {
  int n = 7;
  int t[2];
  int down(int n) {
    int u[1];
    u = t;
    u[0] = n;
    if (n > 1) { n = down(n - 1); };
    return n;
  };
  int peek() {
    return n;
  };
  main {
    int n = 5;
    int a = down(2);
    a = peek();
  }
}"""
GAPS = """// A comment.
class C {

  int f(int n) {
    if (n > 0) {
      return 1;
    } else {
      return 2;
    };
  };
  main {
    /* Another. */
    write(f(0));
    write(f(1));
  }
}
"""
DIVIDES = """class C {
  int share(int n) {
    return 6 / n;
  };
  int twice(int n) { return 2 * share(n); };
  main {
    writeln(twice(0));
  }
}"""


def breakpoints(bench):
    return bench.texts(".desk > .editor .margin .breakpoint")


def notes(bench):
    return " ".join(bench.settle().texts(".breakpoint-notes .notice > div"))


def caret(bench):
    """What follows the caret on its line, if the program has the focus."""
    return bench.page.evaluate(
        "() => { const { value, selectionStart } = document.activeElement;"
        " return value.slice(selectionStart).split('\\n')[0]; }"
    )


@pytest.mark.parametrize("engine", ["tree", "jajacode"])
def test_variables_are_the_current_call_s_and_each_caller_s_are_apart(bench, engine):
    bench.open("minijaja", source=SHADOWS, lines="9 12", engine=engine).click("Continue")
    assert bench.rows("Variables") == [
        ["class", "t", "[1, 0]"],
        ["down #2", "n", "1"],
        ["down #2", "u", "[1, 0]"],
    ]
    assert bench.rows("Out of scope") == [
        ["down #1", "n = 2, u = [1, 0]"],
        ["main", "n = 5"],
        ["class", "n = 7"],
    ]
    bench.click("Continue").click("Continue")
    assert bench.rows("Variables") == [["class", "n", "7"], ["class", "t", "[1, 0]"]]
    assert bench.rows("Out of scope") == [["main", "n = 5, a = 1"]]


def test_a_listing_s_variables_are_parted_by_call_too(bench):
    source = """push(9)
        new(g,entier,var,0)
        push(6)
        new(f,void,meth,0)
        goto(8)
        new(p,entier,var,1)
        return
        push(1)
        invoke(f)
        push(2)
        invoke(f)
        jcstop"""
    bench.open("minijaja", source=source, lines="7").click("Continue").click("Continue")
    assert bench.rows("Variables") == [["global", "g", "9"], ["f #1", "p", "2"]]
    assert bench.rows("Out of scope") == [["an ended call", "p = 1"]]


@pytest.mark.parametrize("engine", ["Source", "JajaCode"])
def test_every_example_that_can_end_ends_in_the_debugger(bench, engine):
    endings = {}
    for name in bench.open("minijaja").field("Examples").locator("option").all_text_contents()[1:]:
        if name == "Mistakes of syntax":
            continue
        bench.choose("Examples", name).choose("Step by", engine)
        for line in breakpoints(bench):
            bench.page.locator(f"[data-line='{line}']").first.click()
        bench.click("Step in").click("Continue")
        endings[name] = re.sub(r"^Step [\d,]+: ", "", caption(bench))
    long_run = endings.pop("A long run: press Run")
    assert long_run.startswith("the debugger has reached its limit, and the program has not ended")
    assert "Press Run" in long_run
    assert "the index 3 is outside" in endings.pop("A mistake at run time")
    assert {"Fibonacci", "A sieve of primes"} < set(endings)
    assert set(endings.values()) == {"the program has ended."}


def test_a_limit_is_a_warning_in_the_page_s_words(bench):
    bench.open("minijaja", source="class C { void f() { f(); }; main { f(); } }").click("Run")
    assert "stopped at a limit, as the program has more than 12,000 calls" in caption(bench)
    assert not re.search("endless|'depth'", caption(bench))
    assert bench.texts(".notice.error, .underline-error") == []


@pytest.mark.parametrize("engine", ["tree", "jajacode"])
def test_every_breakpoint_that_is_kept_is_hit(bench, engine):
    everywhere = " ".join(map(str, range(30)))
    bench.open("minijaja", source=GAPS, lines=everywhere, engine=engine)
    assert notes(bench).startswith("No run can stop on line 0, so its breakpoint moved to line 2.")
    hit = set()
    while found := re.search(r"before line (\d+)", caption(bench.click("Continue"))):
        hit.add(found[1])
    assert sorted(hit, key=int) == breakpoints(bench) == ["2", "4", "5", "6", "8", "13", "14", "15"]


def test_a_click_on_a_line_that_never_runs_moves_or_is_refused(bench):
    bench.open("minijaja", source=GAPS).page.locator("[data-line='12']").first.click()
    assert notes(bench) == "No run can stop on line 12, so its breakpoint moved to line 13."
    bench.page.locator("[data-line='16']").first.click()
    assert notes(bench) == "No run can stop on line 16, so its breakpoint was removed."
    assert breakpoints(bench) == ["13"]
    bench.page.locator("[data-line='13']").first.click()
    assert (notes(bench), breakpoints(bench)) == ("", [])


def test_a_breakpoint_leaves_a_line_that_becomes_a_comment(bench):
    bench.open("minijaja", source=GAPS, lines="13")
    bench.type("Program", GAPS.replace("write(f(0))", "/ write(f(0))"))
    assert (breakpoints(bench), bench.page.locator(".unchecked").count()) == (["13"], 1)
    bench.type("Program", GAPS.replace("write(f(0))", "// write(f(0))"))
    assert notes(bench) == "No run can stop on line 13, so its breakpoint moved to line 14."
    assert press(bench.click("Continue"))[1] == 14


def test_breakpoints_in_jajacode_are_checked_too(bench):
    bench.open("minijaja", source="init\n// A comment.\ngoto(4)\nnop\njcstop", lines="2 4")
    assert (breakpoints(bench), notes(bench).count("moved")) == (["3", "5"], 2)
    bench.open("minijaja", source=GAPS, engine="jajacode", addresses="3 999")
    assert notes(bench) == "No run can stop at address 999, so its breakpoint was removed."
    assert "Stepping by Source cannot stop at address 3" in notes(bench.choose("Step by", "Source"))
    assert bench.texts(".margin .breakpoint") == []


def test_an_error_and_the_calls_that_led_to_it_are_links(bench):
    bench.open("minijaja", source=DIVIDES)
    for _ in ("in the run", "in the debugger"):
        assert caret(bench.click("Line 3, column 14")) == "/ n;"
        assert caret(bench.click("share (line 5)")) == "share(n); };"
        assert caret(bench.click("twice (line 7)")) == "twice(0));"
        if bench.button("Debug at the error").count():
            bench.click("Debug at the error")
    assert bench.rows("Variables") == [["share #2", "n", "0"]]


def test_tab_indents_and_after_esc_it_leaves_either_way(bench):
    program = bench.open("minijaja", source="class C { main { } }").field("Program")
    program.press("Control+Home")
    program.press("Tab")
    expect(program).to_have_value("  class C { main { } }")
    for key, side in (("Tab", "FOLLOWING"), ("Shift+Tab", "PRECEDING")):
        program.press("Escape")
        bench.page.keyboard.press(key)
        position = "area.compareDocumentPosition(document.activeElement)"
        assert program.evaluate(f"area => {position} === Node.DOCUMENT_POSITION_{side}")


def test_a_program_is_checked_and_its_tree_drawn(bench):
    bench.open("minijaja", source="class C { main { int x = 1; } }", tab="tree")
    assert {"classe", "ident: x", "nbre: 1"} <= set(bench.texts(".outcome svg text"))
    assert bench.tab("Check").texts(".outcome .notice > div") == [
        "The syntax and the types are right."
    ]
    bench.type("Program", "class C { main { int x = true; y++; } }")
    assert bench.texts(".outcome .notice > div")[0] == "2 errors."
    assert caption(bench.type("Program", GAPS).click("Step in")).startswith("Step 0")


def test_methods_are_tested_by_calls(bench):
    bench.open("minijaja").tab("Test methods").type("Calls", "square(3) = 9\n\nsquare(2) = 5")
    assert bench.rows("Results") == [
        ["square(3)", "correct", ""],
        ["square(2)", "wrong", "square(2) returns 4, not 5"],
    ]
    bench.type("Calls", "square(3)")
    assert "Line 1 of the calls must say what it gives" in bench.texts(".outcome .notice")[0]
    source = "class C { void two() { writeln(1); writeln(2); }; main { } }"
    bench.type("Program", source).type("Calls", r'two() writes "1\n2\n"')
    assert bench.rows("Results") == [["two()", "correct", ""]]
    source = "class C {\nint f(int n) { return 1 / n; }; main { } }"
    bench.type("Program", source).type("Calls", "f(0) = 1").click("line 2")
    expect(bench.field("Program")).to_be_focused()


def test_a_class_is_graded_by_main_or_by_calls(bench):
    folder = Path("examples/class/factorials")
    bench.open("minijaja", source=(folder / "loop.mjj").read_text(), calls="fact(0)\nfact(5)")
    bench.tab("Grade a class")
    for count, name in enumerate(("prints-120.mjj", "no-zero.mjj"), 1):
        bench.page.get_by_label("Choose files").set_input_files(folder / name)
        expect(bench.card("Grades").locator("tbody tr")).to_have_count(count)
    assert [row[1] for row in bench.rows("Grades")] == ["correct", "correct"]
    assert bench.choose("Grade by", "The calls of Test methods").rows("Grades") == [
        ["no-zero.mjj", "wrong", "0.5", "fact(0) returns 0, not 1"],
        ["prints-120.mjj", "wrong", "0", "there is no method fact(int)"],
    ]
    bench.choose("Grade by", "Running main").type("Program", "class C { main { writeln(12); } }")
    assert bench.rows("Grades")[0][3] == "line 1 of the output: expected 12↵, but found 120↵"
