"""Decide which words of BNF or EBNF rules are nonterminals, and which are several symbols."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from soapwort.base.source import Source
from soapwort.grammar.notation import EMPTY_WORDS, LETTER, Kind, Piece, WrittenRule, split_brackets
from soapwort.grammar.rules import Symbol


class Symbols(StrEnum):
    """Whether each character of a rule is a symbol (`letters`), or each word (`words`)."""

    LETTERS = "letters"
    WORDS = "words"


_CAPITAL = re.compile(r"[A-Z][₀-₉]*'*")
_NAME_LIKE = re.compile(r"[A-Z]([0-9₀-₉_]\w*|[a-z]{2,})?'*")


class Vocabulary:
    def __init__(
        self, source: Source, rules: Sequence[WrittenRule], symbols: Symbols | None, empty: str = ""
    ) -> None:
        self.source = source
        self.empty = empty
        self.heads = {rule.head.text: None for rule in rules}
        # Where the rules define <if>, a plain `if` is the keyword.
        self.plain_heads = {rule.head.text for rule in rules if rule.head.kind is Kind.WORD}
        self.symbols = symbols or self._likely_symbols(rules)
        longest_first = sorted(self.plain_heads, key=len, reverse=True)
        whole = (f"{re.escape(head)}(?!['₀-₉])" for head in longest_first)
        self._letter = "|".join([*whole, LETTER.pattern])

    def symbols_of(self, piece: Piece) -> list[Symbol]:
        if piece.kind is Kind.QUOTED:
            return [Symbol(piece.text, False)] if piece.text else []
        if piece.text == self.empty and piece.text not in self.heads:
            return []
        if self._is_comparison(piece):
            return [s for part in split_brackets(piece, self.source) for s in self.symbols_of(part)]
        if piece.kind is Kind.BRACKETED:
            is_empty = self._is_empty(piece.text)
            return [] if is_empty else [Symbol(piece.text, piece.text in self.heads)]
        split = self.symbols is Symbols.LETTERS and piece.text not in EMPTY_WORDS
        names = re.findall(self._letter, piece.text) if split else [piece.text]
        return [Symbol(n, n in self.plain_heads) for n in names if not self._is_empty(n)]

    def _likely_symbols(self, rules: Sequence[WrittenRule]) -> Symbols:
        capitals = all(_is_capital(rule.head) for rule in rules)
        joined = any(_holds_and_more(word, self.plain_heads) for word in _words(rules))
        return Symbols.LETTERS if capitals and joined and not _is_spaced(rules) else Symbols.WORDS

    def _is_empty(self, name: str) -> bool:
        return name in EMPTY_WORDS and name not in self.heads

    def _is_comparison(self, piece: Piece) -> bool:
        """Where no rule's head has brackets, `<` and `>` are terminals like any others."""
        return piece.kind is Kind.BRACKETED and len(self.plain_heads) == len(self.heads)


def head_of_letters(rules: Sequence[WrittenRule], symbols: Symbols | None) -> WrittenRule | None:
    """The first rule whose head is one word but several symbols, as in `CB -> BC`.

    Read as names, such heads leave some rule that nothing uses, though their letters are all used.
    """
    if symbols is Symbols.WORDS or not _is_capital(rules[0].head):
        return None
    words = {rules[0].head.text, *_words(rules)}
    letters = {letter for word in words for letter in LETTER.findall(word)}
    plain = [rule for rule in rules if rule.head.kind is Kind.WORD]
    heads = {rule.head.text for rule in plain}
    joined = any(_holds_and_more(word, heads) for word in words - heads)
    if heads <= words or not (symbols or (joined and not _is_spaced(rules))):
        return None
    for rule in plain:
        head = rule.head.text
        has_capital = head != head.lower()
        if has_capital and not _NAME_LIKE.fullmatch(head) and letters >= {*LETTER.findall(head)}:
            return rule
    return None


def is_written_in_letters(rules: Sequence[WrittenRule]) -> bool:
    """Whether `aSb` is three symbols, in a grammar whose heads may be several."""
    capitals = {rule.head.text for rule in rules if _is_capital(rule.head)}
    joined = any(_holds_and_more(word, capitals) for word in _words(rules))
    return bool(head_of_letters(rules, None)) or (joined and not _is_spaced(rules))


def _words(rules: Sequence[WrittenRule]) -> Iterator[str]:
    return (piece.text for rule in rules for piece in rule.body if piece.kind is Kind.WORD)


def _is_capital(piece: Piece) -> bool:
    return piece.kind is Kind.WORD and bool(_CAPITAL.fullmatch(piece.text))


def _holds_and_more(word: str, heads: set[str]) -> bool:
    letters = LETTER.findall(word)
    return len(letters) > 1 and not heads.isdisjoint(letters)


def _is_spaced(rules: Sequence[WrittenRule]) -> bool:
    return any(
        left.span.end < right.span.start and Kind.BAR not in (left.kind, right.kind)
        for rule in rules
        for left, right in pairwise(rule.body)
    )
