import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.subjects.lexer.operations.specs import LexerSpec
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.methods import TableMethod
from soapwort.subjects.parser.operations.parsing import DerivationOrder, ParsingMethod, parse
from soapwort.subjects.parser.operations.transforming import transform
from tests.support import limited

LL1, LALR1 = ParsingMethod.LL1, ParsingMethod.LALR1
SUMS = Grammar("E -> T R\nR -> + T R | ε\nT -> id | ( E )")
DANGLING_ELSE = Grammar("S -> if S X | go\nX -> ε | else S")


def bracketed(nodes, node=0):
    children = [bracketed(nodes, each.id) for each in nodes if each.parent == node]
    return nodes[node].text or f"{nodes[node].symbol}[{' '.join(children)}]"


@pytest.mark.parametrize("method", [each for each in ParsingMethod if each != "lr0"])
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
        error, *notes = result.diagnostics
        assert [note.code for note in notes] == (["converted-grammar"] if method == "cyk" else [])
        assert (result.accepted, result.expected) == (False, expected)
        assert (error.input, error.column) == ("text", column)
        assert message in error.message

    def test_either_derivation(self, method):
        left, right = (parse(Budget(), SUMS, method, "id", derivation=d) for d in DerivationOrder)
        assert (left.forms, right.forms) == (("E", "T R", "id R", "id"), ("E", "T R", "T", "id"))


@pytest.mark.parametrize("method", [each for each in ParsingMethod if each not in ("lr0", "cyk")])
class TestEveryMethodThatReadsFromLeftToRight:
    def test_a_trace_has_the_tokens_that_it_came_to(self, method):
        result = parse(Budget(), SUMS, method, "id+\n ? id id", trace=True)
        tokens = (("id", 1, 1, "id"), ("+", 1, 3, "+"), ("?", 2, 2, None))
        # LL(2) sees the error a token sooner.
        assert result.tokens == (tokens[:2] if method == "llk" else tokens)

    def test_deep_nesting_needs_no_recursion(self, method):
        text = "(" * 10_000 + "id" + ")" * 10_000
        assert len(parse(Budget(), SUMS, method, text).nodes) == 50_004

    def test_a_long_list_takes_linear_work(self, method):
        text = "+".join(["id"] * 5_000)
        assert len(parse(limited(work=1_000_000), SUMS, method, text).nodes) == 20_000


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


@pytest.mark.parametrize("method", TableMethod)
def test_else_joins_the_nearest_if_with_a_warning(method):
    result = parse(Budget(), DANGLING_ELSE, ParsingMethod(method), "if if go else go")
    assert bracketed(result.nodes) == "S[if S[if S[go] X[else S[go]]] X[]]"
    assert [each.code for each in result.diagnostics] == ["conflicts-settled"]


def steps(grammar, method, text, **options):
    result = parse(Budget(), Grammar(grammar), ParsingMethod(method), text, trace=True, **options)
    return [" | ".join(row) for row in result.report().parts[0].rows]


def test_an_ll_trace():
    assert steps("S -> aSb | ε", "ll1", "ab") == [
        "S $ | a b $ | predict S → a S b",
        "a S b $ | a b $ | match",
        "S b $ | b $ | predict S → ε",
        "b $ | b $ | match",
        "$ | $ | accept",
    ]


def test_an_lr_trace():
    assert steps("S -> aS | b", "lr0", "ab") == [
        "0 | a b $ | shift 2",
        "0 a 2 | b $ | shift 3",
        "0 a 2 b 3 | $ | reduce S → b",
        "0 a 2 S 4 | $ | reduce S → a S",
        "0 S 1 | $ | accept",
    ]


def test_a_backtracking_trace():
    assert steps("S -> cAd\nA -> ab | a", "backtracking", "cad")[2:7] == [
        "A d $ | a d $ | predict A → a b",
        "a b d $ | a d $ | match",
        "b d $ | d $ | backtrack",
        "A d $ | a d $ | predict A → a",
        "a d $ | a d $ | match",
    ]


def test_an_earley_trace():
    assert steps("S -> a", "earley", "a") == [
        "0 | S' → • S, 0 | a $ | predict",
        "0 | S → • a, 0 | a $ | predict",
        "1 | S → a •, 0 | $ | scan",
        "1 | S' → S •, 0 | $ | complete",
        "1 | S' → S •, 0 | $ | accept",
    ]


def test_a_trace_shows_only_the_top_of_a_deep_stack_and_has_a_limit():
    text = "(" * 500 + "id" + ")" * 500
    assert max(map(len, steps(SUMS.text, "lalr1", text))) < 500
    with pytest.raises(LimitExceeded, match="traceSteps"):
        parse(limited(trace_steps=100), SUMS, LL1, text, trace=True)


@pytest.mark.parametrize(
    "grammar", ["E -> a | E + a", "S -> A S b | c\nA -> ε", "S -> A\nA -> S a | b"]
)
def test_backtracking_names_left_recursion(grammar):
    with pytest.raises(InvalidInput, match="is left-recursive, by '"):
        parse(Budget(), Grammar(grammar), ParsingMethod.BACKTRACKING, "a")


@pytest.mark.parametrize(
    ("limits", "options", "excess"),
    [
        ({"reply_items": 2}, {}, "the text has more than 2 tokens"),
        ({"reply_items": 5}, {}, "the tree has more than 5 nodes"),
        ({"reply_chars": 9}, {"trace": True}, "the trace would have more than 9 characters"),
        ({"reply_chars": 9}, {"derivation": DerivationOrder.LEFTMOST}, "the derivation would"),
    ],
)
def test_a_limit_says_what_was_too_large(limits, options, excess):
    with pytest.raises(LimitExceeded, match=excess):
        parse(limited(**limits), SUMS, LL1, "id + id", **options)


def test_endless_backtracking_meets_its_limit():
    grammar = Grammar("S -> a S b | a S c | ε")
    with pytest.raises(LimitExceeded, match="work"):
        parse(limited(work=100_000), grammar, ParsingMethod.BACKTRACKING, "a" * 40)


def test_panic_mode_skips_to_follow_and_reports_each_error_once():
    result = parse(Budget(), SUMS, LL1, "id + ? id + (id id) + (id", recover=True, trace=True)
    assert [each.column for each in result.diagnostics] == [6, 17, 26]
    repairs = [each.action for each in result.steps if each.action in ("skip", "pop")]
    assert repairs == ["skip", "skip", "pop", "skip", "pop", "pop"]
    assert (result.accepted, result.nodes[0].symbol) == (False, "E")


@pytest.mark.parametrize("method", [LL1, ParsingMethod.LLK])
def test_panic_mode_does_not_give_up_the_last_nonterminal(method):
    grammar = Grammar("L -> S L | ε\nS -> go to id ;")
    result = parse(Budget(), grammar, method, "; go to id ; to go to ; go to id ;", recover=True)
    assert [each.column for each in result.diagnostics] == [1, 14, 23]
    assert [each.symbol for each in result.nodes].count("S") == 3


STATEMENTS = Grammar("L -> ε | L S\nS -> id = id ; | error ;")


@pytest.mark.parametrize(
    ("text", "columns", "tree"),
    [
        ("= ; id = id ;", [1], "L[L[L[] S[error[] ;]] S[id = id ;]]"),
        ("id id ; id = id ; id ;", [4, 22], "L[L[L[L[] S[error[] ;]] S[id = id ;]] S[error[] ;]]"),
        ("id ; ; id = id ;", [4], "L[L[L[L[] S[error[] ;]] S[error[] ;]] S[id = id ;]]"),
        ("id = ? id", [6], None),
    ],
)
def test_lr_recovers_by_the_error_terminal(text, columns, tree):
    result = parse(Budget(), STATEMENTS, LALR1, text, recover=True)
    assert ([each.column for each in result.diagnostics], result.accepted) == (columns, False)
    assert (bracketed(result.nodes) if result.nodes else None) == tree
    assert "error" not in result.expected


@pytest.mark.parametrize("method", ParsingMethod)
@pytest.mark.parametrize("lexer", [None, LexerSpec(text="error [a-z]+")])
def test_no_text_matches_the_error_terminal(method, lexer):
    result = parse(Budget(), Grammar("S -> 1 ; | error ;"), method, "error;", lexer=lexer)
    assert (result.accepted, result.expected) == (False, ("1",))
    assert "for recovery" in result.diagnostics[0].hint


@pytest.mark.parametrize(
    "text",
    [
        "S -> 'error' ;",
        'S = "error", ";" ;',
        "%%\ns: \"error\" ';' | error '.' ;",
        "%token FAIL \"error\"\n%%\ns: FAIL ';' | error '.' ;",
    ],
)
def test_error_in_quotes_is_a_keyword(text):
    assert parse(Budget(), Grammar(text), LALR1, "error ;").accepted


@pytest.mark.parametrize("text", ["S -> 'error' ;\n", "S -> error ;\n"])
def test_a_transformation_keeps_what_error_means(text):
    assert transform(Budget(), Grammar(text)).text == text


def test_recovery_says_when_it_cannot_be_done():
    for method in (LALR1, ParsingMethod.EARLEY):
        result = parse(Budget(), SUMS, method, "id", recover=True)
        assert [each.code for each in result.diagnostics] == ["no-recovery"]


OPERATORS = Grammar(
    "%nonassoc '<'\n%left '-'\n%right '^'\n%%\ne: e '<' e | e '-' e | e '^' e | 'n';"
)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("n-n-n", "e[e[e[n] - e[n]] - e[n]]"),
        ("n^n^n", "e[e[n] ^ e[e[n] ^ e[n]]]"),
        ("n^n-n", "e[e[e[n] ^ e[n]] - e[n]]"),
        ("n<n<n", None),
    ],
)
def test_precedence_shapes_the_tree(text, tree):
    result = parse(Budget(), OPERATORS, LALR1, text)
    assert (bracketed(result.nodes) if result.accepted else None) == tree


WORDS = LexerSpec(text="NAME [a-z]+\nNUMBER [0-9]+\nskip BLANK [ ]+")


def test_a_lexer_gives_named_tokens_and_the_grammar_its_keywords():
    grammar = Grammar("S -> let NAME := NUMBER")
    result = parse(Budget(), grammar, LL1, "let letter := 12", lexer=WORDS)
    leaves = [(each.symbol, each.text) for each in result.nodes[1:]]
    assert leaves == [("let", "let"), ("NAME", "letter"), (":=", ":="), ("NUMBER", "12")]


@pytest.mark.parametrize(
    ("grammar", "lexer", "text", "hint"),
    [("S -> NUM", WORDS, "12", "calls this 'NUMBER'"), ("S -> id", None, "x", "without a lexer")],
)
def test_text_that_is_no_terminal_gets_a_hint(grammar, lexer, text, hint):
    (error,) = parse(Budget(), Grammar(grammar), LL1, text, lexer=lexer).diagnostics
    assert hint in error.hint


def test_a_tree_is_drawn_with_its_empty_leaves():
    assert "ε" in parse(Budget(), SUMS, LL1, "id", export=PictureFormat.SVG).picture


@pytest.mark.parametrize("method", [LL1, LALR1, ParsingMethod.BACKTRACKING])
def test_whole_steps_shorten_no_stack_and_no_input(method):
    grammar, text = Grammar("S -> a S b | c"), "a" * 70 + "c" + "b" * 70
    short, whole = (
        parse(Budget(), grammar, method, text, trace=True, whole_steps=each).steps
        for each in (False, True)
    )
    assert any("…" in step.stack for step in short)
    assert not any("…" in step.stack + step.input for step in whole)
    assert whole[0].input == " ".join(text + "$")
