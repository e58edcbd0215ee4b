import random
from dataclasses import replace

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.lexer.operations.specs import LexerSpec
from soapwort.subjects.minijaja.readers import lexicon
from soapwort.subjects.minijaja.readers import parser as by_hand
from soapwort.subjects.parser.operations.classifying import classify
from soapwort.subjects.parser.operations.grammars import BUILTINS, Grammar, format_of, read
from soapwort.subjects.parser.operations.parsing import ParsingMethod, parse
from soapwort.subjects.parser.readers.forks import Symbols
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
PROGRAMS = sorted((ROOT / "tests/subjects/minijaja/programs").glob("*.mjj"))


def jflap(*rules):
    rows = "".join(
        "\n<production><left>{}</left><right>{}</right></production>".format(*rule.split(">"))
        for rule in rules
    )
    return Grammar(f"<structure><type>grammar</type>{rows}</structure>")


def conflict_free(result):
    return [each.method for each in result.methods if each.verdict == "yes"]


@pytest.mark.parametrize(
    ("name", "number", "methods"),
    [
        ("anbncn.bnf", 1, []),
        ("arithmetic.ebnf", 2, ["ll1", "llk", "slr1", "lalr1", "lr1"]),
        ("calculator.y", 2, ["slr1", "lalr1", "lr1"]),
        ("palindromes.jff", 2, []),
        ("statements.bnf", 2, []),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_the_examples_are_read_by_their_names_or_their_content(name, number, methods, named):
    text = (EXAMPLES / "grammars" / name).read_text("utf-8")
    result = classify(Budget(), Grammar.from_text(text, name if named else "-"))
    assert (result.chomsky_type, result.diagnostics) == (number, ())
    assert [method for method in conflict_free(result) if method != "lr0"] == methods


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("e : e '+' t | t ; /* (sums) */\nt : NUM ;", "yacc"),
        ("%token NUM\ne: NUM;", "yacc"),
        ("// sums\ne\n  : e '+' NUM { $$ = add($1->value, $3); }\n  | NUM ;", "yacc"),
        ("list: item (',' item)*\nitem: 'a'", "ebnf"),
        ("list: item { ',' item }", "ebnf"),
        ("Exercise 1:\nS -> { S ; } | a", "bnf"),
        ("G: S -> a", "bnf"),
        ("S ::= a : b", "bnf"),
    ],
)
def test_a_pasted_text_needs_no_format(text, expected):
    assert format_of(Grammar(text)) == expected


def test_jflap_has_capitals_for_variables_and_lambda_for_nothing():
    reading = read(
        replace(jflap("S>aSB", "S>λ", ">", "S>", "S>a b"), symbols=Symbols.LETTERS), Budget()
    )
    grammar = reading.grammar
    assert [grammar.show(n) for n in range(4)] == ["S → a S B", "S → ε", "S → ε", "S → a   b"]
    assert grammar.named(grammar.nonterminals) == ("S", "B")
    assert [(each.line, each.message) for each in reading.warnings] == [(2, "'B' has no rule")]


def test_a_jflap_row_that_is_typed_as_bnf_reads_two_ways():
    with pytest.raises(InvalidInput, match=r"line 2, .* 'S → a S' or as 'S → a S \| λ'"):
        read(jflap("S>aS|λ"), Budget())


def test_only_classify_reads_an_unrestricted_jflap_grammar():
    grammar = jflap("A>a", "S>aAB", "AB>b")
    result = classify(Budget(), grammar)
    assert (result.chomsky_type, result.start) == (0, "S")
    with pytest.raises(InvalidInput, match=r"line 4, .* exactly one symbol"):
        read(grammar, Budget())


@pytest.mark.parametrize(
    ("grammar", "message"),
    [
        (jflap(), "no rules"),
        (jflap("a>b"), "no nonterminal"),
        (Grammar("<structure><type>fa</type></structure>"), "a finite automaton, not a grammar"),
        (Grammar(builtin="cobol"), "no built-in grammar 'cobol'"),
        (Grammar("S -> a", builtin="json"), "not both"),
    ],
)
def test_what_is_no_grammar_is_refused(grammar, message):
    with pytest.raises(InvalidInput, match=message):
        read(grammar, Budget())


@pytest.mark.parametrize("name", BUILTINS)
def test_a_built_in_grammar_is_lalr1(name):
    result = classify(Budget(), Grammar.from_text(name, None))
    assert "lalr1" in conflict_free(result)
    assert result.diagnostics == ()


def accepts(name, lexer, text):
    grammar = Grammar(builtin=name)
    return parse(Budget(), grammar, ParsingMethod.LALR1, text, lexer=lexer).accepted


@pytest.mark.parametrize(
    ("text", "accepted"), [('{"a": [1, -2e3, true, null, {}], "true": []}', True), ("[1,]", False)]
)
def test_json_goes_with_the_example_lexer(text, accepted):
    assert accepts("json", LexerSpec(text=(EXAMPLES / "json.lex").read_text()), text) == accepted


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_minijaja_agrees_with_the_parser_of_the_compiler(program):
    dice, lexer, text = random.Random(0), LexerSpec("minijaja"), program.read_text("utf-8")
    assert accepts("minijaja", lexer, text)
    # The compiler checks the argument of `length` as it parses, where the grammar sees a call.
    tokens = lexicon.tokens(Source(text.replace("length", "size"), "source"), Budget())
    words = [token.text for token in tokens]
    for _ in range(15):
        at = dice.randrange(len(words))
        changed = " ".join([*words[:at], dice.choice(words), *words[at + dice.randrange(2) :]])
        tree, _ = by_hand.parse(Source(changed, "source"), Budget())
        assert accepts("minijaja", lexer, changed) == (tree is not None), changed
