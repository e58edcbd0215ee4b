"""Read a grammar in BNF, and warn where its text reads two ways."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.grammar.analysis import productive_symbols, reachable_symbols
from soapwort.grammar.model import END_NAME, Grammar, Production
from soapwort.grammar.notation import (
    ARROWS,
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


class _Doubt(NamedTuple):
    message: str
    hint: str


_PUNCTUATION_HINTS = {
    **dict.fromkeys(ARROWS, "write one rule a line, or quote the arrow if it is a terminal"),
    "#": "a comment after a rule starts with //",
    "$": "the end of input is implied, so leave it out, or quote it if it is a terminal",
    "||": "put a blank between the bars for an empty alternative",
}
_EMPTY_WORDS = frozenset({"ε", "ϵ", "λ", "Λ", "epsilon"})
_LETTER = re.compile(r".'*")
_CAPITAL = re.compile(r"[A-Z]'*")


def read_grammar(
    source: Source, budget: Budget, symbols: Symbols | None = None, start: str | None = None
) -> Reading:
    rules, warnings = written_rules(source, budget)
    reader = _Reader(source, budget, rules, symbols)
    grammar = reader.grammar(start)
    warnings += [*reader.warnings(), *reader.useless_symbols(grammar)]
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
        self.terminals: dict[str, None] = {}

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
        letters = _LETTER.findall(piece.text) if piece.kind is Kind.WORD else []
        return len(letters) > 1 and not self.plain_heads.isdisjoint(letters)

    def grammar(self, start: str | None) -> Grammar:
        bodies = [(rule.head.text, body) for rule in self.rules for body in self.bodies(rule)]
        self.budget.check("grammar_symbols", sum(len(body) for _, body in bodies))
        self.terminals = {s.name: None for _, body in bodies for s in body if not s.is_nonterminal}
        symbols = [_Symbol(name, False) for name in self.terminals]
        symbols += [_Symbol(name, True) for name in self.heads]
        number = {symbol: count for count, symbol in enumerate(symbols, 1)}
        productions = (
            Production(number[_Symbol(head, True)], tuple(number[symbol] for symbol in body))
            for head, body in bodies
        )
        return Grammar(
            names=(END_NAME, *self.terminals, *self.heads),
            first_nonterminal=1 + len(self.terminals),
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
        split = self.symbols is Symbols.LETTERS and piece.text not in _EMPTY_WORDS
        names = self.letter.findall(piece.text) if split else [piece.text]
        return [_Symbol(n, n in self.plain_heads) for n in names if not self.is_empty(n)]

    def is_empty(self, name: str) -> bool:
        return name in _EMPTY_WORDS and name not in self.heads

    def is_comparison(self, piece: Piece) -> bool:
        """Where no rule's head has brackets, `<` and `>` are terminals like any others."""
        return piece.kind is Kind.BRACKETED and len(self.plain_heads) == len(self.heads)

    def warnings(self) -> Iterator[Diagnostic]:
        pieces = {(piece.kind, piece.text): piece for piece in reversed([*self.pieces()])}.values()
        words_with = Counter(
            c for piece in pieces if piece.kind is Kind.WORD for c in {*piece.text}
        )
        for piece in pieces:
            if doubt := self.doubt(piece) or self.doubt_of_word(piece, words_with):
                yield self.source.warning("grammar-reading", doubt.message, piece.span, doubt.hint)

    def doubt(self, piece: Piece) -> _Doubt | None:
        name = quoted(piece.text)
        if self.is_comparison(piece):
            written = quoted(self.source.text[slice(*piece.span)])
            hint = "for a nonterminal, write the same brackets in its rule's head"
            return _Doubt(f"the brackets of {written} are read as terminals", hint)
        if piece.kind is Kind.PUNCTUATION and piece.text in _PUNCTUATION_HINTS:
            return _Doubt(f"{name} is read as a terminal", _PUNCTUATION_HINTS[piece.text])
        if piece.text not in self.terminals or piece.text in self.plain_heads:
            return None
        if piece.kind is Kind.BRACKETED and piece.text not in self.heads:
            return _Doubt(f"{name} has no rule, so it is read as a terminal", "add a rule for it")
        if piece.kind is Kind.WORD and piece.text in self.heads:
            return _Doubt(f"{name} is read as a terminal", "put it in brackets for the nonterminal")
        return None

    def doubt_of_word(self, piece: Piece, words_with: Counter[str]) -> _Doubt | None:
        """Whether a word may be letters where it is read whole, or the reverse."""
        name, letters = quoted(piece.text), _LETTER.findall(piece.text)
        settled = piece.text in self.plain_heads or piece.text in _EMPTY_WORDS
        if piece.kind is not Kind.WORD or len(letters) == 1 or settled:
            return None
        if self.symbols is Symbols.LETTERS:
            # The letters of `id` are found in no other word, unlike those of `ab` beside `aSb`.
            if piece.text.islower() and all(words_with[char] == 1 for char in piece.text):
                return _Doubt(f"{name} is read as separate letters", "quote it if it is one symbol")
            return None
        known = all(each in self.terminals or each in self.plain_heads for each in letters)
        if known or (self.holds_nonterminal_and_more(piece) and not piece.text.isupper()):
            hint = "if it is several symbols, put blanks between them or set symbols to letters"
            return _Doubt(f"{name} is read as one terminal", hint)
        return None

    def useless_symbols(self, grammar: Grammar) -> Iterator[Diagnostic]:
        productive, reachable = productive_symbols(grammar), reachable_symbols(grammar)
        for symbol in grammar.nonterminals:
            name = grammar.names[symbol]
            span = self.heads[name].span
            if symbol not in productive:
                message = f"{quoted(name)} derives no string of terminals"
                yield self.source.warning("unproductive-symbol", message, span)
            if symbol not in reachable:
                message = f"{quoted(name)} cannot be reached from the start symbol"
                yield self.source.warning("unreachable-symbol", message, span)
