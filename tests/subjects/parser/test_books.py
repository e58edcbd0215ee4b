"""Random grammars, printed as each book prints them, come back the same or are refused."""

import random
from contextlib import suppress
from typing import NamedTuple

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.operations.grammars import Grammar, read, readings
from soapwort.subjects.parser.readers.writer import write_grammar

pytestmark = pytest.mark.slow

LONGEST = 4
CAPITALS, PRIMED, NUMBERED = ["S", "A", "B"], ["E", "E'", "T"], ["S", "S1", "S2"]
NAMES = ["list", "item", "tail"]
LETTERS, BITS, TOKENS = ["a", "b", "c"], ["0", "1"], ["id", "num", "+", "(", ")"]


class Book(NamedTuple):
    heads: list[str]
    terminals: list[str]
    rule: str = "{} -> {}"
    bar: str = " | "
    gap: str = ""
    empty: str = "ε"
    nonterminal: str = "{}"
    terminal: str = "{}"
    between: str = "\n"
    whole: str = "{}"


BOOKS = {
    "Sipser": Book(["S0", "A", "B"], BITS, "{} → {}"),
    "Hopcroft": Book(CAPITALS, BITS, "{} → {}", empty="ϵ"),
    "Linz": Book(NUMBERED, LETTERS, "{} → {}", "|", empty="λ", between=",\n", whole="{}."),
    "Martin": Book(CAPITALS, LETTERS, "{} → {}", empty="Λ", between="    "),
    "Lewis": Book(CAPITALS, LETTERS, empty="e"),
    "Aho": Book(PRIMED, TOKENS, "{} → {}", gap=" "),
    "Aho, typed": Book(PRIMED, ["id", "+", "*"], "{}->{}", "|", empty="eps"),
    "numbers and bits": Book(NUMBERED, BITS),
    "slashes": Book(CAPITALS, LETTERS, bar="/", empty="^"),
    "Grammophone": Book(CAPITALS, LETTERS, "{} -> {} .", gap=" ", empty=""),
    "Backus": Book(NAMES, TOKENS, "{} ::= {}", gap=" ", empty="<empty>", nonterminal="<{}>"),
    "words": Book(NAMES, ["if", "x", "%", ";"], gap=" ", empty="epsilon"),
    "Wirth": Book(NAMES, TOKENS, "{} = {} .", gap=" ", empty="", terminal='"{}"'),
    "ISO": Book(NAMES, TOKENS, "{} = {} ;", gap=", ", empty="", terminal="'{}'"),
    "yacc": Book(NAMES, LETTERS, "{} : {} ;", gap=" ", empty="/* empty */", terminal="'{}'"),
    "LaTeX": Book(CAPITALS, LETTERS, r"${} \to {}$", r" \mid ", empty=r"\varepsilon"),
    "align": Book(
        ["S", "S_1", "S_2"],
        ["0", "1", "id"],
        r"{} &\rightarrow {}",
        r" \;|\; ",
        empty=r"\epsilon",
        terminal=r"\texttt{{{}}}",
        between=" \\\\\n",
        whole="\\begin{{align*}}\n{}\n\\end{{align*}}",
    ),
}
# These often print what does read two ways: a lone `e` or `^`, `++`, `0S1`, or a last `;`.
OFTEN_DOUBTFUL = ("Lewis", "slashes", "Aho, typed", "numbers and bits", "words")


def random_rules(dice, book):
    """Each nonterminal leads to the next and can end, as in a grammar that someone would write."""
    # Beside S1 and the terminal 1, nobody could tell that a body's `S1` was meant as two symbols.
    heads = book.heads[1:] if book == BOOKS["numbers and bits"] else book.heads
    symbols, rules = [*heads, *book.terminals, *book.terminals], {}
    for head, following in zip(book.heads, [*book.heads[1:], book.heads[-1]], strict=True):
        leading = dice.sample([following, *dice.choices(symbols, k=2)], 3)
        ending = dice.choices(book.terminals, k=dice.randint(0, 2))
        rules[head] = dice.sample([leading, ending], 2)
    return rules


def printed(rules, book):
    def symbol(name):
        return (book.nonterminal if name in rules else book.terminal).format(name)

    def alternatives(bodies):
        return book.bar.join(book.gap.join(map(symbol, body)) or book.empty for body in bodies)

    lines = (book.rule.format(symbol(head), alternatives(some)) for head, some in rules.items())
    return book.whole.format(book.between.join(lines))


def sentences(rules, start):
    found = {head: set() for head in rules}
    size = -1
    while size != (size := sum(map(len, found.values()))):
        for head, bodies in rules.items():
            for body in bodies:
                phrases = {()}
                for name in body:
                    ends = found.get(name, {(name,)})
                    phrases = {u + v for u in phrases for v in ends if len(u + v) <= LONGEST}
                found[head] |= phrases
    return found[start]


def language(grammar):
    rules = {name: [] for name in grammar.named(grammar.nonterminals)}
    for head, body in grammar.productions:
        rules[grammar.names[head]].append(grammar.named(body))
    return sentences(rules, grammar.names[grammar.start])


@pytest.mark.parametrize("name", BOOKS)
def test_a_printed_grammar_is_never_read_as_another_language(name):
    book, dice, loaded = BOOKS[name], random.Random(name), 0
    for _ in range(100):
        rules = random_rules(dice, book)
        text, meant = printed(rules, book), sentences(rules, book.heads[0])
        with suppress(InvalidInput):
            grammar = read(Grammar(text), Budget()).grammar
            loaded += 1
            assert language(grammar) == meant, text
            assert readings(Grammar(text), Budget())[0].grammar == grammar
            assert language(read(Grammar(write_grammar(grammar)), Budget()).grammar) == meant
    # Refusing everything would pass too.
    assert loaded >= (20 if name in OFTEN_DOUBTFUL else 90)
