"""Read a grammar in BNF: decide which words are nonterminals, and which are several symbols."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.grammar.doubts import doubts
from soapwort.grammar.model import END_NAME, Grammar, Production
from soapwort.grammar.notation import (
    EMPTY_WORDS,
    LETTER,
    Kind,
    Piece,
    WrittenRule,
    split_brackets,
    written_rules,
)


class Symbols(StrEnum):
    """Whether each character of a rule is a symbol (`letters`), or each word (`words`)."""

    LETTERS = "letters"
    WORDS = "words"


@dataclass(frozen=True, slots=True)
class Reading:
    grammar: Grammar
    symbols: Symbols
    warnings: tuple[Diagnostic, ...]


class _Symbol(NamedTuple):
    name: str
    is_nonterminal: bool


_CAPITAL = re.compile(r"[A-Z]'*")


def read_grammar(
    source: Source, budget: Budget, symbols: Symbols | None = None, start: str | None = None
) -> Reading:
    rules, warnings = written_rules(source, budget)
    reader = _Reader(source, budget, rules, symbols)
    grammar = reader.grammar(start)
    warnings += doubts(source, rules, grammar, reader.symbols is Symbols.LETTERS)
    warnings.sort(key=lambda warning: (warning.line or 0, warning.column or 0))
    return Reading(grammar, reader.symbols, abridged(warnings))


class _Reader:
    def __init__(
        self, source: Source, budget: Budget, rules: Sequence[WrittenRule], symbols: Symbols | None
    ) -> None:
        self.source = source
        self.budget = budget
        self.rules = rules
        self.heads: dict[str, Piece] = {}
        for rule in rules:
            self.heads.setdefault(rule.head.text, rule.head)
        # Where the rules define <if>, a plain `if` is the keyword.
        self.plain_heads = {rule.head.text for rule in rules if rule.head.kind is Kind.WORD}
        self.symbols = symbols or self.likely_symbols()
        longest_first = sorted(self.plain_heads, key=len, reverse=True)
        self.letter = re.compile(
            "|".join([*(f"{re.escape(h)}(?!')" for h in longest_first), ".'*"])
        )

    def pieces(self) -> Iterator[Piece]:
        return (piece for rule in self.rules for piece in rule.body)

    def likely_symbols(self) -> Symbols:
        capitals = all(
            rule.head.kind is Kind.WORD and _CAPITAL.fullmatch(rule.head.text)
            for rule in self.rules
        )
        spaced = any(
            left.span.end < right.span.start and Kind.BAR not in (left.kind, right.kind)
            for rule in self.rules
            for left, right in pairwise(rule.body)
        )
        joined = any(map(self.holds_nonterminal_and_more, self.pieces()))
        return Symbols.LETTERS if capitals and joined and not spaced else Symbols.WORDS

    def holds_nonterminal_and_more(self, piece: Piece) -> bool:
        letters = LETTER.findall(piece.text) if piece.kind is Kind.WORD else []
        return len(letters) > 1 and not self.plain_heads.isdisjoint(letters)

    def grammar(self, start: str | None) -> Grammar:
        bodies = [(rule.head.text, body) for rule in self.rules for body in self.bodies(rule)]
        self.budget.check("grammar_symbols", sum(len(body) for _, body in bodies))
        terminals = {s.name: None for _, body in bodies for s in body if not s.is_nonterminal}
        symbols = [_Symbol(name, False) for name in terminals]
        symbols += [_Symbol(name, True) for name in self.heads]
        number = {symbol: count for count, symbol in enumerate(symbols, 1)}
        productions = (
            Production(number[_Symbol(head, True)], tuple(number[symbol] for symbol in body))
            for head, body in bodies
        )
        return Grammar(
            names=(END_NAME, *terminals, *self.heads),
            first_nonterminal=1 + len(terminals),
            productions=tuple(productions),
            start=number[_Symbol(self.start(start), True)],
        )

    def start(self, wanted: str | None) -> str:
        name = (wanted or "").strip(" <>〈〉⟨⟩").replace("’", "'") or self.rules[0].head.text
        if name not in self.heads:
            raise invalid("grammar-start", f"the start symbol {quoted(name)} has no rule", "start")
        return name

    def bodies(self, rule: WrittenRule) -> list[list[_Symbol]]:
        bodies: list[list[_Symbol]] = [[]]
        for piece in rule.body:
            if piece.kind is Kind.BAR:
                bodies.append([])
            else:
                bodies[-1] += self.symbols_of(piece)
        return bodies

    def symbols_of(self, piece: Piece) -> list[_Symbol]:
        if piece.kind is Kind.QUOTED:
            return [_Symbol(piece.text, False)] if piece.text else []
        if self.is_comparison(piece):
            return [s for part in split_brackets(piece, self.source) for s in self.symbols_of(part)]
        if piece.kind is Kind.BRACKETED:
            return (
                [] if self.is_empty(piece.text) else [_Symbol(piece.text, piece.text in self.heads)]
            )
        split = self.symbols is Symbols.LETTERS and piece.text not in EMPTY_WORDS
        names = self.letter.findall(piece.text) if split else [piece.text]
        return [_Symbol(n, n in self.plain_heads) for n in names if not self.is_empty(n)]

    def is_empty(self, name: str) -> bool:
        return name in EMPTY_WORDS and name not in self.heads

    def is_comparison(self, piece: Piece) -> bool:
        """Where no rule's head has brackets, `<` and `>` are terminals like any others."""
        return piece.kind is Kind.BRACKETED and len(self.plain_heads) == len(self.heads)
