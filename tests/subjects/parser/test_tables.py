import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.tables import Markup
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.methods import TableMethod
from soapwort.subjects.parser.operations.tables import build_table
from tests.support import limited

LL1, LLK, LR0, SLR1, LALR1, LR1 = TableMethod
SUMS = Grammar("E -> T R\nR -> + T R | ε\nT -> id | ( E )")
DANGLING_ELSE = Grammar("S -> if S X | go\nX -> ε | else S")
ASSIGNMENT = Grammar("S -> L = R | R\nL -> * R | id\nR -> L")


def cells(result):
    return {(each.row, each.symbol): (each.action, each.target) for each in result.cells}


def test_an_ll_table():
    assert cells(build_table(Budget(), Grammar("S -> aSb | ε"), LL1)) == {
        ("S", "a"): ("predict", 1),
        ("S", "b"): ("predict", 2),
        ("S", "$"): ("predict", 2),
    }


def test_an_lr_table():
    result = build_table(Budget(), Grammar("S -> aS | b"), LALR1)
    assert result.item_sets[0].items == ("S' → • S, $", "S → • a S, $", "S → • b, $")
    assert cells(result) == {
        ("0", "S"): ("goto", 1),
        ("0", "a"): ("shift", 2),
        ("0", "b"): ("shift", 3),
        ("1", "$"): ("accept", None),
        ("2", "S"): ("goto", 4),
        ("2", "a"): ("shift", 2),
        ("2", "b"): ("shift", 3),
        ("3", "$"): ("reduce", 2),
        ("4", "$"): ("reduce", 1),
    }


@pytest.mark.parametrize(
    ("grammar", "counts"),
    [
        ("S -> L = R | R\nL -> * R | id\nR -> L", (10, 0, 0)),
        ("E -> E + E | E * E | id", (7, 4, 0)),
        ("S -> a A d | b B d | a B e | b A e\nA -> c\nB -> c", (13, 0, 2)),
        ("S -> A x | B x | C x | x\nA -> ε\nB -> ε\nC -> ε", (9, 1, 2)),
        ("S -> S | a", (3, 1, 0)),
    ],
)
def test_lalr_counts(grammar, counts):
    result = build_table(Budget(), Grammar(grammar), LALR1, summary_only=True)
    assert (result.state_count, result.shift_reduce, result.reduce_reduce) == counts
    assert (result.conflict_free, result.cells) == (counts[1:] == (0, 0), ())


@pytest.mark.parametrize(
    ("method", "grammar", "kind", "items"),
    [
        (LL1, DANGLING_ELSE, "firstFollow", ("X → else S", "X → ε")),
        (LL1, Grammar("S -> a | a b"), "firstFirst", ("S → a", "S → a b")),
        (LALR1, DANGLING_ELSE, "shiftReduce", ("X → • else S", "X → •")),
    ],
)
def test_a_conflict_names_what_competes(method, grammar, kind, items):
    (conflict,) = build_table(Budget(), grammar, method).conflicts
    assert (conflict.kind, conflict.items) == (kind, items)


def test_a_table_that_blows_up_names_its_limit():
    with pytest.raises(LimitExceeded, match="lrStates"):
        build_table(limited(lr_states=5), SUMS, LALR1)


@pytest.mark.parametrize(
    ("method", "states", "conflicts"), [(LR0, 10, 1), (SLR1, 10, 1), (LALR1, 10, 0), (LR1, 14, 0)]
)
def test_the_methods_differ_on_assignments(method, states, conflicts):
    result = build_table(Budget(), ASSIGNMENT, method)
    assert (result.state_count, result.shift_reduce) == (states, conflicts)


def test_states_are_numbered_as_in_the_textbook():
    grammar = Grammar("E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id")
    table = cells(build_table(Budget(), grammar, SLR1))
    targets = [table["0", symbol][1] for symbol in ("E", "T", "F", "(", "id")]
    assert (targets, table["8", ")"], table["9", "*"]) == (
        [1, 2, 3, 4, 5],
        ("shift", 11),
        ("shift", 7),
    )


def test_lr0_reduces_on_every_terminal():
    table = cells(build_table(Budget(), Grammar("S -> aS | b"), LR0))
    assert [table["3", symbol] for symbol in "ab$"] == [("reduce", 2)] * 3


def test_a_production_that_derives_nothing_makes_no_states():
    assert build_table(Budget(), Grammar("S -> a | b X\nX -> c X"), LALR1).state_count == 3


def test_full_llk_keeps_contexts_apart():
    result = build_table(Budget(), Grammar("S -> a A a a | b A b a\nA -> b | ε"), LLK, k=2)
    assert result.conflict_free
    assert {each.row: each.follow for each in result.contexts} == {
        "S": ("$",),
        "A[1]": ("a a",),
        "A[2]": ("b a",),
    }
    assert (cells(result)["A[1]", "b a"], cells(result)["A[2]", "b a"]) == (
        ("predict", 3),
        ("predict", 4),
    )


@pytest.mark.parametrize(("k", "free"), [(1, False), (2, False), (3, True)])
def test_more_lookahead_settles_more(k, free):
    assert build_table(Budget(), Grammar("S -> a a b | a a c"), LLK, k).conflict_free == free


@pytest.mark.parametrize(
    ("k", "error", "message"),
    [(0, InvalidInput, "k must be at least 1"), (17, LimitExceeded, "the limit 'lookahead'")],
)
def test_k_has_bounds(k, error, message):
    with pytest.raises(error, match=message):
        build_table(Budget(), SUMS, LLK, k)


@pytest.mark.parametrize(
    ("method", "prefix", "symbols"),
    [(LL1, "if if go", "if if S"), (LALR1, "if go", "if S"), (LR1, "if if go", "if if S")],
)
def test_a_conflict_has_a_shortest_prefix_even_in_a_summary(method, prefix, symbols):
    (conflict,) = build_table(Budget(), DANGLING_ELSE, method, summary_only=True).conflicts
    assert (conflict.prefix, conflict.symbols, conflict.example) == (prefix, symbols, None)


def test_a_conflict_that_nothing_reaches_has_no_prefix():
    (conflict,) = build_table(Budget(), Grammar("S -> a\nX -> b | b c"), LL1).conflicts
    assert conflict.prefix is None


@pytest.mark.parametrize("method", [LL1, LLK, LALR1, LR1])
def test_a_conflict_is_explained_on_request(method):
    conflict = build_table(Budget(), DANGLING_ELSE, method, explain=True).conflicts[0]
    assert conflict.example.sentence.startswith("if if ")
    assert len({each.forms for each in conflict.example.derivations}) == 2


@pytest.mark.parametrize(
    ("declaration", "outcome", "conflicts"),
    [
        ("left", ["reduce"], 0),
        ("right", ["shift"], 0),
        ("nonassoc", ["error"], 0),
        ("precedence", [], 1),
    ],
)
def test_associativity_settles_a_tie(declaration, outcome, conflicts):
    result = build_table(Budget(), Grammar(f"%{declaration} '+'\n%%\ne: e '+' e | 'n';"), LALR1)
    assert ([each.outcome for each in result.resolutions], result.shift_reduce) == (
        outcome,
        conflicts,
    )


def test_states_that_precedence_cuts_off_are_dropped():
    text = "%left 'a'\n%%\ns: x 'a' | 'a' 'b' 'c';\nx: %prec 'a';"
    assert build_table(Budget(), Grammar(text), LALR1).state_count == 4


def test_the_automaton_is_drawn_and_the_table_written():
    result = build_table(
        Budget(), Grammar("S -> aS | b"), SLR1, export=PictureFormat.DOT, handout=Markup.MARKDOWN
    )
    assert "S → a • S" in result.picture
    assert "| 0 | s2 | s3 |  | 1 |" in result.handout
    with pytest.raises(InvalidInput, match="no automaton"):
        build_table(Budget(), SUMS, LL1, export=PictureFormat.SVG)


@pytest.mark.parametrize("method", [LL1, LALR1])
def test_a_dollar_of_the_grammar_has_a_column_apart_from_the_end(method):
    result = build_table(Budget(), Grammar("S -> '$' S | ε"), method)
    assert len(cells(result)) == len(result.cells)
    assert {"$", "'$'"} <= {each.symbol for each in result.cells}


@pytest.mark.parametrize(("method", "k", "warned"), [(LR1, 2, 1), (LL1, 1, 0), (LLK, 3, 0)])
def test_a_lookahead_that_is_ignored_gets_a_warning(method, k, warned):
    result = build_table(Budget(), SUMS, method, k)
    assert [each.code for each in result.diagnostics] == ["lookahead"] * warned
