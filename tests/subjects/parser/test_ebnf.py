import random
import re
from itertools import product

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.parser.operations.grammars import Grammar, GrammarFormat, read
from soapwort.subjects.parser.operations.methods import TableMethod, conflict_count


def reading(text):
    return read(Grammar(text, format=GrammarFormat.EBNF), Budget())


def shown(text):
    result = reading(text)
    assert result.warnings == ()
    return "; ".join(map(result.grammar.show, range(len(result.grammar.productions))))


@pytest.mark.parametrize(
    "text",
    [
        'list = "x", { ",", "x" } ;',
        '(* ISO *) list\n  = "x" ,\n    {",", "x"};\n',
        'list = "x" { "," "x" } .',
        "list = 'x' {',' 'x'}",
        "list = x { , x }",
        "list -> x { , x }",
        "<list> ::= x {, x}",
        "[1] list ::= 'x' (',' 'x')* /* W3C */ [ WFC: None ]",
        "list ::= 'x' ( ',' 'x' ) * ;",
        "list ::= #x78 (#x2C #x78)*",
        "# Python's\r\nlist: x (',' x)*\r\n",
        "\ufefflist → “x” { “,” “x” }*",
    ],
)
def test_one_grammar_in_each_style(text):
    assert shown(text) == "list → x list_rep; list_rep → , x list_rep; list_rep → ε"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("s = [a] b", "s → a_opt b; a_opt → a; a_opt → ε"),
        ("E -> E + x | x", "E → E + x; E → x"),
        ("F -> ( F ) | x", "F → ( F ); F → x"),
        ("E -> E // x | x // an operand", "E → E // x; E → x"),
        ("s ::= [a-e]-[bd]", "s → a; s → c; s → e"),
        ("s ::= T\n@terminals\nT ::= 'a'", "s → T; T → a"),
        ("s -> a+", "s → a a_rep; a_rep → a a_rep; a_rep → ε"),
        ("s -> {a}+", "s → a a_rep; a_rep → a a_rep; a_rep → ε"),
        ("s = {'a'}-;", "s → a a_rep; a_rep → a a_rep; a_rep → ε"),
        ("s -> a? | b a?", "s → a_opt; s → b a_opt; a_opt → a; a_opt → ε"),
        ("s -> a? a_opt", "s → a_opt2 a_opt; a_opt2 → a; a_opt2 → ε"),
        ("t -> f (*|/) f", "t → f t_group f; t_group → *; t_group → /"),
        ("S -> aSb? | c", "S → a S b_opt; S → c; b_opt → b; b_opt → ε"),
        ("s = 3 * 'a', 'b';", "s → a a a b"),
        ("s = ? any letter ?, 'b';", "s → any letter b"),
        ("s = odd digit, 'b'; odd digit = '1';", "s → odd digit b; odd digit → 1"),
        ("s ::= [a-c_]", "s → a; s → b; s → c; s → _"),
        ("s ::= [eE] | [+-]", "s → e; s → E; s → +; s → -"),
        (
            "s ::= [sign] 'x'\nsign ::= '-'",
            "s → sign_opt x; sign_opt → sign; sign_opt → ε; sign → -",
        ),
        ("s = 'a'..'c'.", "s → a; s → b; s → c"),
        ("d -> 0 | 1 | … | 3", "d → 0; d → 1; d → 2; d → 3"),
        ('s ::= #xA | \'\\\' | "\\""', 's → \\n; s → \\; s → "'),
        ("s -> id = e ; |\n  id := e\ne -> n", "s → id = e ;; s → id := e; e → n"),
        ("E -> T E’\nE' -> '+'T'-' | ε\nT -> x", "E → T E'; E' → + T -; E' → ε; T → x"),
    ],
)
def test_operators_become_plain_rules(text, expected):
    assert shown(text) == expected


def test_only_a_rule_that_was_written_is_called_useless():
    (diagnostic,) = reading("s = 'a'; t = {'b'};").warnings
    assert "'t' cannot be reached" in diagnostic.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(* nothing *)", "no rules"),
        ("a b", "a rule must start here"),
        ("s = { a", "column 5: this '{' is never closed"),
        ("s = ( a ]", r"column 9: this '\]' closes nothing: '\)' must come first"),
        ("s = 'a", "column 5: this quote is never closed"),
        ("s = a (* b", "column 7: this comment is never closed"),
        ("s = letter - 'q';", "column 12: an exception"),
        ("s ::= [z-a]", "ranges that go upwards"),
        ("s ::= 'a'+ [SEMI]", "a class of characters or an optional part"),
        ("s -> id ( a b )", "a group or terminals"),
        ("s ::= 'a'\n@pass", "'@' has no meaning"),
        ("s = 'z'..'a';", "must go upwards"),
    ],
)
def test_unreadable_ebnf_is_refused_with_its_place(text, message):
    with pytest.raises(InvalidInput, match=message):
        reading(text)


@pytest.mark.parametrize(
    ("text", "excess"),
    [
        ("s = " + "(" * 5000, "nested more than .*'nesting'"),
        ("s = 999 * (999 * (999 * 'a'));", "repetitions have more than .*'grammarSymbols'"),
        ("s ::= " + "[!-~a-z]" * 999, "rules have more than .*'grammarSymbols'"),
    ],
    ids=["brackets", "counts", "classes"],
)
def test_a_grammar_that_swells_reaches_a_limit(text, excess):
    with pytest.raises(LimitExceeded, match=excess):
        reading(text)


def test_ll1_stays_ll1():
    text = "s = (id | num)+ [',' s] ';' | '(' {s} ')'"
    assert conflict_count(reading(text).grammar, TableMethod.LL1, None, Budget()) == 0


def random_expression(dice, depth):
    """The same language in EBNF and as a regex."""
    if depth == 0:
        letter = dice.choice(["a", "b", "a", "b", ""])
        return f"'{letter}'", letter
    (x, x_regex), (y, y_regex) = (random_expression(dice, dice.randrange(depth)) for _ in "xy")
    ebnf, regex = dice.choice(
        [
            ("({0} {1})", "{0}{1}"),
            ("({0} | {1})", "{0}|{1}"),
            ("([ {0} ])", "({0})?"),
            ("({{ {0} | {1} }})", "({0}|{1})*"),
            *((f"{{0}}{sign}", f"({{0}}){sign}") for sign in "*+?"),
        ]
    )
    return ebnf.format(x, y), f"({regex.format(x_regex, y_regex)})"


def sentences(grammar, longest):
    found = [{name} if grammar.is_terminal(s) else set() for s, name in enumerate(grammar.names)]
    size = -1
    while size != (size := sum(map(len, found))):
        for head, body in grammar.productions:
            words = {""}
            for symbol in body:
                words = {u + v for u in words for v in found[symbol] if len(u + v) <= longest}
            found[head] |= words
    return found[grammar.start]


@pytest.mark.parametrize("seed", range(100))
def test_plain_rules_derive_what_the_operators_match(seed):
    ebnf, regex = random_expression(random.Random(seed), 5)
    words = ("".join(word) for length in range(5) for word in product("ab", repeat=length))
    expected = {word for word in words if re.fullmatch(regex, word)}
    assert sentences(reading(f"s = {ebnf};").grammar, 4) == expected
