"""Parse takes the tokens that Tokenize gave."""

from dataclasses import replace

import pytest
import zeep
from zeep.helpers import serialize_object

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.lexer.operations.scanning import Token, tokenize
from soapwort.subjects.lexer.operations.specs import LexerSpec
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.parsing import ParsingMethod, parse
from soapwort_client.stubs import common
from tests.support import HELLO, limited

LALR1 = ParsingMethod.LALR1
RULES = 'NAME [a-zA-Z]+\nNUMBER [0-9]+\nSTRING \\"[^"]*\\"\nSIGN [-+=;]|<=\nskip \\s+'
LEXER = LexerSpec(text=RULES)
STATEMENTS = Grammar("S -> T ; S | ε\nT -> print V | NAME = V\nV -> NAME | NUMBER | STRING")
ALIASED = Grammar('%token LE "<=" NUMBER "number" END 0\n%%\ns : NUMBER "<=" NUMBER END ;')


def lexed(text, lexer=LEXER):
    return tokenize(Budget(), lexer, text).tokens


def assert_as_with_the_lexer(grammar, method, text):
    options = {"trace": True, "recover": method != "earley"}
    direct = parse(Budget(), grammar, method, text, lexer=LEXER, **options)
    renamed = (replace(d, input="tokens") if d.input == "text" else d for d in direct.diagnostics)
    chained = parse(Budget(), grammar, method, tokens=lexed(text), **options)
    assert chained == replace(direct, diagnostics=tuple(renamed))
    return chained.accepted


@pytest.mark.parametrize("method", ["ll1", "lalr1", "earley"])
@pytest.mark.parametrize(
    ("text", "accepted"),
    [
        ("x=1;\r\n\n\tprint   x ;", True),
        ('x = "two\r\n🌼 lines"; print printer;', True),
        ("NUMBER = 1; number = NUMBER;", True),
        ("print = 1;", False),
        ("x = 1 + 2;\n y y;", False),
        ('\n x = "open\n end"  \n', False),
        ('x "a\nb" ;', False),
    ],
)
def test_the_tree_the_trace_and_the_errors_are_those_of_the_text(method, text, accepted):
    assert assert_as_with_the_lexer(STATEMENTS, ParsingMethod(method), text) is accepted


@pytest.mark.parametrize(("text", "accepted"), [("1 <= 2", True), ("1 <= number", False)])
def test_aliases_and_the_end_marker_match_as_for_a_text(text, accepted):
    assert assert_as_with_the_lexer(ALIASED, LALR1, text) is accepted


@pytest.mark.parametrize(
    ("rules", "grammar", "text"),
    [
        (RULES, "S -> NAME = NUMBER", "x = NUMBER"),
        ("id [a-z]+\nnum [0-9]+\nis =\nskip \\s+", "S -> id = num", "x = num"),
    ],
)
def test_a_name_that_is_spelt_like_a_kind_needs_the_lexer(rules, grammar, text):
    lexer = LexerSpec(text=rules)
    tokens = lexed(text, lexer)
    with pytest.raises(InvalidInput, match=r"column 5: the terminal .* keyword, or a kind"):
        parse(Budget(), Grammar(grammar), LALR1, tokens=tokens)
    assert not parse(Budget(), Grammar(grammar), LALR1, tokens=tokens, lexer=lexer).accepted


def test_a_token_with_no_text_is_not_the_end():
    tokens = (Token("NAME", "x", 3, 1), Token("INDENT", "", 4, 2), Token("NAME", "y", 4, 2))
    assert parse(Budget(), Grammar("S -> NAME INDENT NAME"), LALR1, tokens=tokens).accepted
    (error,) = parse(Budget(), Grammar("S -> NAME NAME"), LALR1, tokens=tokens).diagnostics
    assert (error.line, error.column) == (4, 2)
    assert error.message == "expected 'NAME', but found 'INDENT'"


def test_a_text_beside_tokens_is_refused_unless_it_is_empty():
    with pytest.raises(InvalidInput, match="not both"):
        parse(Budget(), STATEMENTS, LALR1, "x = 1;", tokens=lexed("y = 2;"))
    assert parse(Budget(), STATEMENTS, LALR1, "", tokens=lexed("y = 2;")).nodes[2].text == "y"


@pytest.mark.parametrize("text", [" ", "@"])
def test_no_tokens_are_not_taken_for_the_empty_text(text):
    with pytest.raises(InvalidInput, match="no text and no token"):
        parse(Budget(), STATEMENTS, LALR1, tokens=lexed(text))
    assert parse(Budget(), STATEMENTS, LALR1, "").accepted


@pytest.mark.parametrize(("line", "column"), [(0, 1), (1, -1), (1, 2**31 - 1)])
def test_a_place_that_no_text_has_is_refused(line, column):
    with pytest.raises(InvalidInput, match="token 1 needs a line and a column"):
        parse(Budget(), STATEMENTS, LALR1, tokens=(Token("NAME", "x", line, column),))


@pytest.mark.parametrize(("text", "column"), [("@x = 1;", 1), ("x = @ 1;", 5), ("x = 1; @", 8)])
def test_the_tokens_of_a_text_with_a_stray_character_are_refused(text, column):
    with pytest.raises(InvalidInput, match=f"line 1, column {column}: no token starts with '@'"):
        parse(Budget(), STATEMENTS, LALR1, tokens=lexed(text))


def test_tokens_are_counted():
    with pytest.raises(LimitExceeded, match="more than 50 tokens"):
        parse(limited(reply_items=50), STATEMENTS, LALR1, tokens=lexed("x = 1;" * 20))


@pytest.mark.slow
def test_the_stubs_pass_tokens_on(platform):
    tokens = platform.lexer.tokenize(common.LexerSpec(builtin="minijaja"), HELLO).tokens
    result = platform.parser.parse(common.Grammar(builtin="minijaja"), "lalr1", tokens=tokens)
    assert [node.text for node in result.nodes if node.text] == [each.text for each in tokens]


@pytest.mark.parametrize("passed", [list, serialize_object], ids=["objects", "dicts"])
def test_a_stock_client_passes_tokens_on(stock_client, passed):
    lexer, parser = (stock_client(f"/soap/{name}").service for name in ("lexer", "parser"))
    tokens = passed(lexer.Tokenize({"text": RULES}, 'print\n  " a\r\n\tb ";').tokens)
    leaves = parser.Parse({"text": STATEMENTS.text}, "lalr1", tokens=tokens).nodes
    assert [(each.text, each.line, each.column) for each in leaves if each.text] == [
        ("print", 1, 1),
        ('" a\r\n\tb "', 2, 3),
        (";", 3, 5),
    ]
    with pytest.raises(zeep.exceptions.Fault, match="not both"):
        parser.Parse({"text": STATEMENTS.text}, "lalr1", "x = 1;", tokens=tokens)
