import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.operations.parser.grammars import Grammar
from soapwort.operations.parser.parsing import parse
from soapwort.operations.parser.tables import ParsingMethod, build_table

LL1, LALR1 = ParsingMethod.LL1, ParsingMethod.LALR1
SUMS = Grammar("E -> T R\nR -> + T R | ε\nT -> id | ( E )")
DANGLING_ELSE = Grammar("S -> if S X | go\nX -> ε | else S")


def bracketed(nodes, node=0):
    children = [bracketed(nodes, each.id) for each in nodes if each.parent == node]
    return nodes[node].text or f"{nodes[node].symbol}[{' '.join(children)}]"


@pytest.mark.parametrize("method", ParsingMethod)
class TestEveryMethod:
    def test_tree(self, method):
        result = parse(Budget(), SUMS, method, "id+\n (id)")
        assert bracketed(result.nodes) == "E[T[id] R[+ T[( E[T[id] R[]] )] R[]]]"
        places = [(node.line, node.column) for node in result.nodes if node.text]
        assert places == [(1, 1), (1, 3), (2, 2), (2, 3), (2, 5)]
        assert [node.production for node in result.nodes if not node.text] == [
            1,
            4,
            2,
            5,
            1,
            4,
            3,
            3,
        ]

    @pytest.mark.parametrize(
        ("text", "column", "expected", "message"),
        [
            ("id id", 4, ("+", "$"), "expected '+' or the end of the text, but found 'id'"),
            ("(id  ", 4, ("+", ")"), "expected '+' or ')', but found the end of the text"),
            ("id)", 3, ("+", "$"), "but found ')'"),
            ("id + ?", 6, ("id", "("), "but found '?'"),
            ("", 1, ("id", "("), "but found the end"),
        ],
    )
    def test_an_error_says_what_was_expected(self, method, text, column, expected, message):
        result = parse(Budget(), SUMS, method, text)
        (error,) = result.diagnostics
        assert (result.accepted, result.expected) == (False, expected)
        assert (error.input, error.column) == ("text", column)
        assert message in error.message

    def test_else_joins_the_nearest_if_with_a_warning(self, method):
        result = parse(Budget(), DANGLING_ELSE, method, "if if go else go")
        assert bracketed(result.nodes) == "S[if S[if S[go] X[else S[go]]] X[]]"
        assert [each.code for each in result.diagnostics] == ["conflicts-settled"]

    def test_deep_nesting_needs_no_recursion(self, method):
        assert (
            len(parse(Budget(), SUMS, method, "(" * 10_000 + "id" + ")" * 10_000).nodes) == 50_004
        )


@pytest.mark.parametrize(
    ("method", "grammar", "text"),
    [
        (LL1, "E -> E + a | a", "a"),
        (LL1, "S -> A S b | c\nA -> ε", "c b"),
        (LALR1, "S -> X\nB -> A\nA -> B | a\nX -> A", "a"),
        (LALR1, "S -> A S b | C\nA -> ε\nC -> ε", "b"),
    ],
)
def test_a_parse_that_would_loop_is_refused(method, grammar, text):
    with pytest.raises(InvalidInput, match="for ever"):
        parse(Budget(), Grammar(grammar), method, text)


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
    assert result.item_sets[0].items == ("S' → • S", "S → • a S", "S → • b")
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
        build_table(Budget(lr_states=5), SUMS, LALR1)
