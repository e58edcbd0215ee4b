import pytest
from playwright.sync_api import expect

from tests.support import ROOT

pytestmark = pytest.mark.browser


def test_tokens_are_coloured_in_place(bench):
    bench.open("lexer").type("Text", "😀 if iffy\n\t1.5")
    assert bench.texts(".copy .token") == ["if", "iffy", "1.5"]
    assert bench.texts(".underline-error") == ["😀"]
    assert bench.rows("3 tokens")[1] == ["NAME", "iffy", "1", "6"]
    bench.click("iffy")
    assert bench.texts(".pointed") == ["iffy"]
    expect(bench.field("Text")).to_be_focused()


def test_a_bad_rule_is_underlined_among_the_rules(bench):
    bench.open("lexer").type("Rules", "A a\nB [b")
    assert bench.texts(".underline-error") == ["[b"]


def test_a_flex_file_can_be_opened(bench):
    bench.open("lexer", text="let x # note\n= 1")
    bench.page.locator("input[type=file]").first.set_input_files(ROOT / "examples/sums.l")
    expect(bench.card("6 tokens")).to_be_visible()
    assert bench.rows("6 tokens")[0] == ["LET", "let", "1", "1", "token"]
    bench.field("Draw the scanner's DFA").check()
    expect(bench.card("Scanner: 16 states")).to_be_visible()


def test_what_a_flex_action_may_not_do_is_underlined(bench):
    bench.open("lexer").type("Rules", "%%\na { REJECT; }")
    assert bench.texts(".underline-error") == ["REJECT"]


def test_the_scanner_is_drawn(bench):
    bench.open("lexer", lexer="A a+", text="aa").field("Draw the scanner's DFA").check()
    expect(bench.card("Scanner: 2 states")).to_be_visible()


def test_a_hundred_thousand_tokens_are_paged(bench, tmp_path):
    (tmp_path / "long.txt").write_text("if a 1 + b\n" * 20_000)
    editor = bench.open("lexer").page.locator(".editor").filter(has=bench.field("Text"))
    picker = editor.locator("input[type=file]")
    picker.set_input_files(tmp_path / "long.txt")
    bench.card("100,000 tokens").get_by_label("Page", exact=True).fill("1000")
    bench.page.keyboard.press("Enter")
    assert bench.rows("tokens")[-1] == ["NAME", "b", "20000", "10"]
    assert bench.page.locator("*").count() < 2000


LOOK = """token => {
    const { color, backgroundColor, backgroundImage, boxShadow } = getComputedStyle(token);
    return [color, backgroundColor, backgroundImage, boxShadow].join();
}"""


def looks(bench):
    return [token.evaluate(LOOK) for token in bench.page.locator(".copy .token").all()]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_ninety_kinds_have_ninety_looks(bench, theme):
    bench.page.emulate_media(color_scheme=theme)
    rules = "".join(f"K{n} k{n}\n" for n in range(90)) + "skip BLANK \\s+"
    bench.open("lexer", lexer=rules, text=" ".join(f"k{n}" for n in range(90)))
    before = looks(bench)
    assert len(set(before)) == 90
    assert looks(bench.type("Text", "k50 k3")) == [before[50], before[3]]


def test_rules_that_cannot_be_read_leave_no_colours(bench):
    assert bench.open("lexer").type("Rules", "A [a").texts(".copy .token") == []


def test_a_csv_has_the_whole_of_a_token(bench):
    bench.open("lexer", lexer="A a+", text="a" * 2500)
    assert "a" * 2500 in bench.download(bench.button("Download CSV"))


def test_two_lexers_are_compared(bench):
    bench.open("lexer").choose("Examples", "Two lexers: a keyword that comes too late")
    assert bench.rows("By this page's rules") == [["let", "LET"]]
    assert bench.rows("By the other rules") == [["let", "NAME"]]
    bench.field("Ignore the kinds' names").check()
    assert "✓They give the same tokens for every text." in bench.settle().texts(".notice")
