import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

GRAMMARS = Path(__file__).parents[2] / "examples" / "grammars"
SUMS = "E -> E + T | T\nT -> id"
NESTED = "S -> a S b | ε"


def tree(bench, part=":not(.faded)"):
    """The labels of the tree, in preorder."""
    return bench.card("Tree").locator(f".node{part}").all_text_contents()


def stack_and_input(bench):
    return bench.card("Parser").locator("dd").all_text_contents()


def go_to(bench, step):
    bench.field("Step").fill(str(step - 1))


def test_each_member_of_a_set_has_its_reason(bench):
    bench.open("parser", grammar="S -> aSb | ε")
    assert bench.texts("dd") == ["BNF; each letter is a symbol", "S", "S", "a b"]
    assert bench.rows("FIRST and FOLLOW") == [["S", "yes", "{a, ε}", "{b, $}"]]
    bench.click("Why b is in FOLLOW(S)")
    assert bench.texts(".why") == ["b is in FOLLOW(S) because in S → a S b, b comes right after S."]


def test_any_format_can_be_pasted(bench):
    bench.open("parser")
    for text, name, first in [
        ((GRAMMARS / "palindromes.jff").read_text(), "JFLAP", "S → a S a"),
        ((GRAMMARS / "arithmetic.ebnf").read_text(), "EBNF", "sum → product sum_rep"),
        ("e : e '<b>' | ;", "yacc", "e → e <b>"),
        ("list ::= 'a' (',' 'a')*", "EBNF", "list → a list_rep"),
        ("list ::= a { b c }", "BNF", "list → a { b c }"),
    ]:
        bench.type("Grammar", text)
        assert bench.texts("dd")[0].split(";")[0] == name
        assert bench.rows("Productions")[0] == ["1", first]
    assert bench.click("Read it as EBNF").rows("Productions")[0] == ["1", "list → a list_rep"]


def test_a_method_opens_its_table_and_states(bench):
    bench.open("parser", grammar=SUMS, tab="methods")
    assert [row[1] for row in bench.rows("Which methods fit")] == ["no"] * 2 + ["yes"] * 4
    bench.click("SLR(1) table")
    assert bench.texts(".grid th") == ["State", "+", "id", "$", "E", "T"]
    assert bench.rows("SLR(1) table")[:2] == [
        ["0", "", "s3", "", "1", "2"],
        ["1", "s4", "", "acc", "", ""],
    ]
    bench.tab("LR states").click("+ → I4")
    assert bench.lit("SLR(1) automaton: 6 states") == ["I4"]


def test_a_conflict_opens_into_two_trees(bench):
    bench.open("parser", grammar="E -> E + E | id", method="lalr1", tab="table")
    bench.click("Conflict in 4 on +: s3 or r1")
    expect(bench.card("A shift/reduce conflict in state 4, on +")).to_contain_text(
        "id + id • + id has two trees"
    )
    assert bench.texts(".tree > p") == ["shift in E → E • + E", "reduce E → E + E"]
    assert bench.tab("Ambiguity").texts(".notice.no code") == ["id + id + id"]
    assert bench.rows("Leftmost derivation 1") != bench.rows("Leftmost derivation 2")


def test_a_transformation_can_be_undone_and_redone(bench):
    grammar = bench.open("parser", grammar=SUMS, tab="transform").field("Grammar")
    expect(bench.button("Left-factor")).to_be_disabled()
    bench.click("Remove left recursion")
    rewritten = "E -> T E'\nE' -> + T E' | ε\nT -> id\n"
    assert grammar.input_value() == rewritten
    assert bench.rows("Steps")[0][2] == "E → E + T\nE → T"
    bench.type("Grammar", f"{rewritten}T -> x").click("Undo")
    assert grammar.input_value() == SUMS
    bench.click("Redo")
    assert grammar.input_value() == f"{rewritten}T -> x"


def test_the_tree_grows_from_either_end(bench):
    bench.open("parser", grammar=NESTED, text="ab", tab="parse")
    go_to(bench, 2)
    assert stack_and_input(bench) == ["a S b $", "a b $"]
    assert (tree(bench), tree(bench, ".lit")) == (["S", "a", "S", "b"], ["a"])
    assert bench.texts(".copy .marked") == ["a"]
    go_to(bench.choose("Method", "SLR(1)"), 3)
    assert stack_and_input(bench) == ["0 a 2 S 3", "b $"]
    assert tree(bench) == ["a", "S", "ε"]


def test_backtracking_takes_branches_back(bench):
    grammar = "S -> c A d\nA -> a b | a"
    bench.open("parser", grammar=grammar, text="cad", method="backtracking", tab="parse")
    assert tree(bench) == ["S", "c", "A", "a", "d"]
    go_to(bench, 5)
    assert (tree(bench), tree(bench, ".lit")) == (["S", "c", "A", "a", "b", "d"], ["b"])


def test_recovery_with_a_lexer(bench):
    values = {"grammar": "S -> n ; | error ;", "lexer": "n [0-9]+", "lexing": "on", "recover": "on"}
    bench.open("parser", **values, text="12;", method="lalr1", tab="parse")
    assert tree(bench) == ["S", "n: 12", ";"]
    bench.type("Text", "12x;")
    assert (tree(bench), bench.texts(".underline-error")) == (["S", "error", ";"], ["x"])


def test_a_rejected_text_offers_sentences(bench):
    bench.open("parser", grammar=NESTED, text="aab", tab="parse")
    assert bench.texts(".outcome .badge") == ["Rejected"]
    assert bench.click("a a b b").texts(".outcome .badge") == ["Accepted"]


def test_cyk_shows_its_triangle_and_the_grammar_that_it_is_for(bench):
    bench.open("parser", grammar="S -> a b", text="ab", method="cyk", tab="parse")
    assert bench.rows("Chomsky normal form")[0] == ["1", "S → T_a T_b"]
    assert bench.rows("CYK table") == [["1", "T_a", "T_b"], ["2", "S", ""]]
    assert tree(bench) == ["S", "a", "b"]


def test_cyk_says_how_each_cell_is_filled(bench):
    bench.open("parser", grammar="S -> A B\nA -> a\nB -> b", text="ab", method="cyk", tab="parse")
    assert bench.rows("How each cell is filled")[-1] == ["1", "2", "S → A B", "a • b"]


def test_steps_and_history_go_with_their_grammar(bench):
    bench.open("parser", grammar=SUMS, tab="transform").click("Remove left recursion")
    rewritten = bench.field("Grammar").input_value()
    assert bench.type("Grammar", f"{rewritten}T -> x").card("Steps").count() == 0
    assert bench.button("Undo").is_enabled()
    assert bench.type("Grammar", rewritten).card("Steps").count() == 1
    assert bench.type("Grammar", NESTED).card("Steps").count() == 0
    assert bench.button("Undo").is_disabled()


def test_a_chosen_conflict_and_start_go_with_their_grammar(bench):
    bench.open("parser", grammar="E -> E + E | id", method="lalr1", tab="table", start="E")
    assert bench.click("Explain").card("conflict in state 4").count() == 1
    bench.type("Grammar", "S -> S + S | num")
    assert bench.card("conflict in state").count() == 0
    assert bench.rows("Conflicts")[0][1:3] == ["4", "+"]


@pytest.mark.parametrize(
    ("grammar", "cause", "remedy"),
    [
        (SUMS, "direct left recursion", "Remove left recursion"),
        ("S -> A a | b\nA -> S c | d", "indirect left recursion", "Remove left recursion"),
        ("S -> N S a | b\nN -> n | ε", "hidden left recursion", "Remove left recursion"),
        ("S -> a b c | a b d", "a common prefix", "Left-factor"),
    ],
)
def test_an_ll_conflict_names_its_cause_and_offers_the_remedy(bench, grammar, cause, remedy):
    bench.open("parser", grammar=grammar, tab="table")
    assert f"The grammar has {cause}." in bench.texts(".notice.no")[0]
    expect(bench.click("Explain").card("conflict in row")).to_contain_text(f"It is {cause}.")
    assert bench.click(remedy).field("Grammar").input_value() != grammar
    assert cause not in bench.page.inner_text(".row .notice")
    assert bench.click("Undo").field("Grammar").input_value() == grammar


def test_a_conflict_is_not_blamed_on_left_recursion_elsewhere(bench):
    bench.open("parser", grammar="S -> A | B | L\nA -> a\nB -> a\nL -> L x | y", tab="table")
    bench.click("Conflict in S on a: S → A or S → B")
    assert "recursion" not in bench.card("conflict in row S").inner_text()


def test_a_traces_csv_has_the_whole_stack_and_input(bench):
    text = "a" * 130 + "b" * 130
    bench.open("parser", grammar=NESTED, text=text, tab="parse")
    assert bench.card("Trace").inner_text().count("…") > 0
    csv = bench.download(bench.card("Trace").get_by_role("button", name="CSV"))
    assert " ".join(text) in csv
    assert "…" not in csv


def test_an_empty_language_is_told_in_words(bench):
    bench.open("parser", grammar="S -> a S | S b | S", text="a", other="S -> S")
    for title in bench.page.get_by_role("tab").all_text_contents():
        assert not re.search("null\\b|undefined|NaN", bench.tab(title).page.inner_text("main"))


def test_two_grammars_are_compared(bench):
    bench.open("parser").choose("Examples", "Two grammars: one has no brackets")
    assert bench.texts(".notice") == ["✗They differ: only this page's grammar derives ( id )."]
    bench.type("Longest sentence to try", "5").type("Other grammar", "expression")
    assert "agree on every sentence of up to 5 terminals" in bench.texts(".notice")[0]
