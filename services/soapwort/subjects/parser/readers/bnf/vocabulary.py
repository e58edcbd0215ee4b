"""Decide which symbols of BNF or EBNF rules are nonterminals."""

import re
from collections.abc import Iterator, Sequence

from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.rewritings import Symbol
from soapwort.subjects.parser.readers.bnf.empty_word import EMPTY_WORDS
from soapwort.subjects.parser.readers.bnf.letters import SHORT_NAME
from soapwort.subjects.parser.readers.bnf.misspelling import Speller
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.lexicon import is_name
from soapwort.subjects.parser.readers.pieces import Kind, Piece, WrittenRule

_LATIN_TWINS = str.maketrans("АВСЕНКМОРТХасеорху", "ABCEHKMOPTXaceopxy")


class Vocabulary:
    """For rules that have a piece for each symbol."""

    def __init__(self, source: Source, rules: Sequence[WrittenRule], forks: Forks) -> None:
        self.source, self.forks = source, forks
        self.heads = {rule.head.text: None for rule in rules}
        # Where the rules define <if>, a plain `if` is the keyword.
        self.plain_heads = {rule.head.text for rule in rules if rule.head.kind is Kind.WORD}
        self.short_heads = all(map(SHORT_NAME.fullmatch, self.heads))
        pieces = [piece for rule in rules for piece in rule.body]
        in_brackets = {piece.text for piece in pieces if piece.kind is Kind.BRACKETED}
        on_purpose = self.heads.keys() if self.plain_heads else in_brackets
        # Beside <a>, a plain `a` is a letter of the alphabet.
        letters = {name for name in on_purpose if len(name) == 1 and name.islower()}
        self.keywords = _named_for_their_keyword(rules) | letters
        unused = self.heads.keys() - {piece.text for piece in pieces} - {rules[0].head.text}
        self.speller = Speller(self.heads, unused)
        # Those that are written as this grammar writes nonterminals, but have no rule.
        self.ruleless = {p.text: p for p in reversed(pieces) if self._lacks_a_rule(p)}
        self.ruleless_are_nonterminals = True

    def symbols_of(self, piece: Piece) -> list[Symbol]:
        text = piece.text
        if piece.kind in (Kind.QUOTED, Kind.CLASS):
            return [Symbol(text, piece.kind is Kind.CLASS)] if text else []
        if text in self.plain_heads or (piece.kind is Kind.BRACKETED and text in self.heads):
            return [Symbol(text, True)]
        if text in EMPTY_WORDS:
            return []
        if text in self.ruleless and self._lacks_a_rule(piece):
            return [Symbol(text, self.ruleless_are_nonterminals)]
        if text in self.heads:
            is_keyword = text in self.keywords
            return [Symbol(text, not is_keyword and self._ask(Question.BRACKETS, piece))]
        meant = self._misspelt(piece)
        if meant and self._ask(Question.MISSPELT, piece):
            return [Symbol(meant, True)]
        return [Symbol(text, False)]

    def _lacks_a_rule(self, piece: Piece) -> bool:
        plain = piece.kind is Kind.WORD and self.plain_heads
        if piece.text in self.heads or not (plain or piece.kind is Kind.BRACKETED):
            return False
        is_capital = SHORT_NAME.fullmatch(piece.text) and not piece.text[1:2].islower()
        is_primed = piece.text.rstrip("'") in self.heads
        return is_primed or bool(is_capital and self.short_heads and "_" not in piece.text)

    def _misspelt(self, piece: Piece) -> str | None:
        if piece.kind is Kind.BRACKETED:
            return self.speller.nearest(piece.text)
        # Beside <bracketed> nonterminals, a plain word is plainly a terminal.
        meant = self.speller.meant(piece.text) if piece.kind is Kind.WORD else None
        return meant if meant in self.plain_heads else None

    def _ask(self, question: Question, piece: Piece) -> bool:
        return self.forks.ask(question, self.source, piece.span)


def without_comparisons(
    source: Source, rules: Sequence[WrittenRule], forks: Forks
) -> list[WrittenRule]:
    """Where no head has brackets, `<` and `>` may be terminals, as they are in `a < b > c`."""
    if any(rule.head.kind is Kind.BRACKETED for rule in rules):
        return list(rules)
    has_parentheses = any(piece.is_sign("(", "[") for rule in rules for piece in rule.body)

    def pieces(piece: Piece) -> Iterator[Piece]:
        written = source.text[slice(*piece.span)]
        is_plain = written[1:2].isspace() or (has_parentheses and piece.text.isupper())
        is_kept = piece.kind is not Kind.BRACKETED or forks.ask(
            Question.BRACKETS, source, piece.span, not is_plain, settled=is_plain
        )
        if is_kept:
            yield piece
            return
        for found in re.finditer(r"\w+'*|\S", written):
            kind = Kind.WORD if found[0][0].isalnum() else Kind.PUNCTUATION
            start = piece.span.start + found.start()
            yield Piece(kind, found[0], Span(start, start + len(found[0])))

    return [WrittenRule(r.left, [part for p in r.body for part in pieces(p)]) for r in rules]


def in_one_alphabet(source: Source, rules: list[WrittenRule], forks: Forks) -> list[WrittenRule]:
    """A keyboard left in Russian gives letters that look just like the grammar's Latin ones."""
    words = {p.text for rule in rules for p in (*rule.left, *rule.body) if p.kind is Kind.WORD}
    letters = {
        letter for word in words if not (word.isascii() and is_name(word)) for letter in word
    }
    # A grammar that lists the Russian alphabet means it.
    if {"б", "в", "г"} <= words:
        return rules
    has_both = any(
        ord(each) in _LATIN_TWINS and each.translate(_LATIN_TWINS) in letters for each in letters
    )

    def latin(piece: Piece) -> Piece:
        text = piece.text.translate(_LATIN_TWINS)
        may_be = piece.kind is Kind.WORD and text != piece.text and text.isascii()
        if may_be and forks.ask(
            Question.CYRILLIC, source, piece.span, has_both, settled=not has_both
        ):
            return piece._replace(text=text)
        return piece

    return [WrittenRule([*map(latin, r.left)], [*map(latin, r.body)]) for r in rules]


def _named_for_their_keyword(rules: Sequence[WrittenRule]) -> set[str]:
    """As in `<if> ::= if <test> then`, where `if` cannot be the nonterminal: it would never end."""
    others = {
        rule.head.text
        for rule in rules
        for each in rule.alternatives()
        if all(piece.text != rule.head.text for piece in each)
    }
    return {rule.head.text for rule in rules} - others
