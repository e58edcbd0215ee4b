import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.operations.analysing import analyze
from soapwort.subjects.parser.operations.grammars import Grammar, GrammarFormat
from soapwort.subjects.parser.readers.forks import Symbols


def read(text, **options):
    return analyze(Budget(), Grammar(text, **options))


def shown(result):
    return "; ".join(" ".join([f"{p.head}:", *p.body]) for p in result.productions)


@pytest.mark.parametrize(
    "text",
    [
        "S -> a S b | ε",
        "S→aSb|λ",
        "S \uf0e0 aSb | \uf065",
        "S ::= aSb | epsilon",
        "S -> a S b |",
        "S ==> a S b | \\epsilon",
        "S -> aSb | %empty",
        "S -> aSb | ɛ",
        "S -> a S b\nS ->",
        "\ufeffS -> a S b\r\n\r\n   | ε\r\n",
        "S\u00a0->\u00a0a\tS b |\n  ε",
        "<S> ::= a< S >b | ε",
        "〈S〉 ::= a〈S〉b | ''",
        "S -> 'a'S'b' | \"\"",
        "S -> “a” S ‘b’ | ε",
        "# anbn\n// two rules\nS -> a S b // more\n/* or\nnothing */ | ε",
        "1. S -> a S b\n(2) S -> ε",
    ],
)
def test_one_grammar_as_people_write_it(text):
    result = read(text)
    assert (shown(result), result.diagnostics) == ("S: a S b; S:", ())


@pytest.mark.parametrize(
    ("text", "symbols", "expected"),
    [
        ("S -> 0S1 | 01", "letters", "S: 0 S 1; S: 0 1"),
        ("E -> E+id | id", "words", "E: E + id; E: id"),
        ("E -> aE’\nE' -> bE′ | ε", "letters", "E: a E'; E': b E'; E':"),
        ("E -> E == E | f((x,y));", "words", "E: E == E; E: f ( ( x , y ) ) ;"),
        ("E -> E < E | E <= E | a", "words", "E: E < E; E: E <= E; E: a"),
        ("<e> ::= <t><e’>\n<e'> ::= +<e> | ε\n<t> ::= x", "words", "e: t e'; e': + e; e':; t: x"),
        ("<a list> ::= x '|' <a  list> | x", "words", "a list: x | a list; a list: x"),
    ],
)
def test_words_or_letters(text, symbols, expected):
    result = read(text)
    assert (result.symbols, shown(result), result.diagnostics) == (symbols, expected, ())


def test_the_caller_can_choose_the_reading_and_the_start():
    result = read("<A> ::= <B>ab\n<B> ::= <A> | c", symbols=Symbols.LETTERS, start="<B>")
    assert (result.start, shown(result)) == ("B", "A: B a b; B: A; B: c")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("<s> ::= <token> x", "'token' has no rule"),
        ("S -> a\nT -> b", "'T' cannot be reached"),
        ("S -> aSB | a", "'B' has no rule"),
        ("S -> a '–' S | b", "'–' is read as it stands"),
        ("S -> a S", "'S' derives no string"),
    ],
)
def test_a_part_that_may_be_unwanted_gets_a_warning(text, warning):
    (diagnostic,) = read(text).diagnostics
    assert (diagnostic.severity, diagnostic.input) == ("warning", "grammar")
    assert warning in diagnostic.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rules"),
        ("S -> a\nT = b", "line 2, column 1: this line has no arrow"),
        ("S -> a\na S -> b", "line 2, column 1: .* exactly one symbol"),
        ("| a", "line 1, column 1"),
        ("S -> a /* b", "column 8: this comment is never closed"),
    ],
)
def test_an_unreadable_grammar_is_refused_with_its_place(text, message):
    with pytest.raises(InvalidInput, match=message):
        read(text)


def test_an_unknown_start_is_refused():
    with pytest.raises(InvalidInput, match="'T' has no rule"):
        read("S -> a", start="T")


def test_first_and_follow_look_past_nullable_symbols():
    result = read("S -> A B c | A\nA -> a | ε\nB -> A A | b")
    assert [(n.name, n.nullable, {*n.first}, {*n.follow}) for n in result.nonterminals] == [
        ("S", True, {"a", "b", "c", "ε"}, {"$"}),
        ("A", True, {"a", "ε"}, {"a", "b", "c", "$"}),
        ("B", True, {"a", "b", "ε"}, {"c"}),
    ]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("expr -> exrp + x | x", "expr"),
        ("list -> x | statment list\nstatement -> y list", "statement"),
        ("Term -> x | x Factr\nFactor -> y", "Factor"),
        ("term -> x | x * Term", "term"),
        ("<expr> ::= <exr> + x | x", "expr"),
    ],
)
def test_a_misspelt_nonterminal_is_named(text, meant):
    with pytest.raises(InvalidInput, match=rf"misspelt.* it reads as '\w+ →[^']* {meant}\b"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "args -> arg | args , arg",
        "number -> NUMBER | - number",
        "While -> while While | x",
        "tree -> true | ( tree )",
        "term1 -> term2 | - term1",
        "<print> ::= prints <print> | x",
    ],
)
def test_a_keyword_near_a_nonterminal_is_no_misspelling(text):
    assert read(text).diagnostics == ()


def test_ebnf_with_arrows_needs_no_format_if_it_quotes_its_terminals():
    assert read("list ::= 'x' { ',' 'x' }").format == "ebnf"


def test_a_head_of_letters_is_refused_unless_it_is_said_to_be_a_word():
    text = "S -> aSBc | abc\ncB -> Bc"
    with pytest.raises(InvalidInput, match=r"line 2, column 1: .* exactly one symbol"):
        read(text)
    assert shown(read(text, symbols=Symbols.WORDS)) == "S: aSBc; S: abc; cB: Bc"


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("S → aA, A → b | ε, S → c", "S: a A; A: b; A:; S: c"),
        ("S -> aA; A -> b", "S: a A; A: b"),
        ("S -> SS    S -> (S)\tS -> ()", "S: S S; S: ( S ); S: ( )"),
        ("<s> ::= x <t> <t> ::= y", "s: x t; t: y"),
        ("<s> -> x <t>\v<t> -> y", "s: x t; t: y"),
        ("T -> T -> T | ( T -> T ) | t", "T: T -> T; T: ( T -> T ); T: t"),
    ],
)
def test_rules_that_share_a_line(text, rules):
    result = read(text)
    assert (shown(result), result.diagnostics) == (rules, ())


def test_a_subscript_belongs_to_its_capital():
    result = read("S → S₁S₂\nS₁ → 0S₁1 | ε\nS₂ → 1")
    assert (shown(result), result.diagnostics) == ("S: S₁ S₂; S₁: 0 S₁ 1; S₁:; S₂: 1", ())


@pytest.mark.parametrize(
    ("text", "hint"), [("s : a s\n  | b ;", "yacc or ebnf"), ("Exercise 4\nS -> a", "a title")]
)
def test_a_line_without_an_arrow_gets_its_likely_cause(text, hint):
    with pytest.raises(InvalidInput) as refusal:
        read(text, format=GrammarFormat.BNF)
    assert hint in refusal.value.diagnostics[0].hint
