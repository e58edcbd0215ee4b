"""Character classes and ranges, which EBNF grammars use for their words and numbers."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.grammars.rewritings import Symbol
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.rules import FreshNames, Rule, numbered
from soapwort.text.charset import CharSet

# A larger class would bury the grammar in productions.
MAX_MEMBERS = 256

CODE = r"#x[0-9a-fA-F]{1,6}+"
_NUMBER = rf"{CODE}|\\x[0-9a-fA-F]{{2}}|\\u[0-9a-fA-F]{{4}}"
_MEMBER = rf"(?:{_NUMBER}|\\.|.)"
# For the W3C a backslash is a member like any other, but its followers write \n too.
_W3C_MEMBER = rf"(?:{_NUMBER}|\\[][\\nrt^-]|.)"
_RANGE, _W3C_RANGE = (re.compile(rf"({m})(?:-({m}))?") for m in (_MEMBER, _W3C_MEMBER))
_ESCAPES = {r"\n": "\n", r"\r": "\r", r"\t": "\t"}


def class_ranges(inside: str, is_w3c: bool) -> list[tuple[str, str]]:
    """The first and last character of each range of a class, after any `^`."""
    found = (_W3C_RANGE if is_w3c else _RANGE).findall(inside)
    return [(character(first), character(last or first)) for first, last in found]


def with_classes(
    rules: Sequence[Rule], classes: Mapping[str, CharSet], start: str, budget: Budget
) -> Grammar:
    """Number the rules, and add some for each large class.

    A class derives those of its members that are terminals anyway. The rest are grouped by the
    classes that they are in, and each group is a new terminal. So no two terminals overlap.
    """
    names = dict.fromkeys(s.name for _, body in rules for s in body if not s.is_nonterminal)
    characters = [name for name in names if len(name) == 1] if classes else []
    alphabet = Alphabet([*classes.values(), *map(CharSet.of, characters)], Meter(budget))
    terminals = {symbol: c for c in characters for symbol in alphabet.symbols(CharSet.of(c))}
    fresh, groups, added = FreshNames(names), {}, []
    for name, members in classes.items():
        for symbol in alphabet.symbols(members):
            if symbol not in terminals:
                terminals[symbol] = fresh.take("other_character")
                groups[terminals[symbol]] = alphabet.characters([symbol])
            added.append(Rule(name, [Symbol(terminals[symbol], False)]))
        budget.check(
            GRAMMAR_SYMBOLS, len(added), "the grammar's classes need more than {} productions"
        )
    grammar = numbered([*rules, *added], start, budget)
    grouped = (each for each in grammar.terminals if grammar.names[each] in groups)
    return replace(grammar, classes={each: groups[grammar.names[each]] for each in grouped})


def range_members(first: str, last: str) -> list[str] | None:
    codes = range(ord(first), ord(last) + 1)
    return list(map(chr, codes)) if 0 < len(codes) <= MAX_MEMBERS else None


def character(written: str) -> str:
    if re.fullmatch(_NUMBER, written):
        return chr(min(int(written[2:], 16), sys.maxunicode))
    return _ESCAPES.get(written, written[-1])
