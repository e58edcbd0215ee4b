"""What a token may mean, given the rest of the regex: whether + can be union, or {0,1} a set.

Cost: linear.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from soapwort.subjects.automata.readers.classes import EPSILONS
from soapwort.subjects.automata.readers.regexes.parser import COUNT
from soapwort.subjects.automata.readers.regexes.tokens import (
    Convention,
    Role,
    Token,
    as_choice,
    printed,
)
from soapwort.text.charset import CharSet
from soapwort.text.machine_text import EMPTY_WORD_NAMES

_ENDS_AN_OPERAND = {Role.OPERAND, Role.CLOSE, Role.REPEAT, Role.PLUS}
_STARTS_AN_OPERAND = {Role.OPERAND, Role.OPEN}
_REPEATS = {Role.REPEAT, Role.PLUS}
_EDGE = Token(0, "", Role.BLANK)

_EMPTY_SIGNS = {"e", "&", "!"}
_UNION_WORDS = {"u", "v", "or", "ou", "OR"}
# In a regex with any of these, a lone e is a letter: the next of a run, or one more vowel.
LETTERS_NEAR_E = set("defioE")
_EXERCISE_LETTERS = set("abcxyz0123456789")
_BITS = re.compile(r"\{ *0 *, *1 *\}")
_ONCE_AT_MOST = re.compile(r"\{ *[01] *(?:, *[01] *)?\}")
_LEADING_ZERO = re.compile(r"\b0[0-9]")
_LONG_POWER = re.compile(r"\^\s*([0-9])([0-9]+)")


class Neighbours(NamedTuple):
    """A token that is not a blank, and the nearest others that are not."""

    before: Token
    token: Token
    after: Token

    @property
    def has_left_operand(self) -> bool:
        return self.before.role in _ENDS_AN_OPERAND

    @property
    def is_infix(self) -> bool:
        return self.has_left_operand and self.after.role in _STARTS_AN_OPERAND

    @property
    def is_spaced(self) -> bool:
        """Whether it stands between two operands, with a blank on either side."""
        start, end = self.token.span
        return self.is_infix and self.before.span.end < start and end < self.after.start

    @property
    def is_alone(self) -> bool:
        """Whether it can be the whole of one choice."""
        return _bounds_a_choice(self.before, Role.OPEN) and _bounds_a_choice(self.after, Role.CLOSE)


def _bounds_a_choice(token: Token, bracket: Role) -> bool:
    return token is _EDGE or token.role in (bracket, Role.UNION, Role.PLUS) or token.text == "U"


def with_neighbours(tokens: Sequence[Token]) -> Iterator[Neighbours]:
    solid = [_EDGE, *(token for token in tokens if token.role is not Role.BLANK), _EDGE]
    return map(Neighbours, solid, solid[1:], solid[2:])


def in_context(tokens: Sequence[Token], alphabet: CharSet | None, in_latex: bool) -> list[Token]:
    """The tokens, with the conventions that their neighbours allow.

    A letter of `alphabet` stands for itself.
    """
    evidence = _Evidence(tokens, alphabet, in_latex)
    tokens = _replaced(tokens, map(evidence.operand, with_neighbours(tokens)))
    return _replaced(tokens, map(evidence.operator, with_neighbours(tokens)))


def _replaced(tokens: Sequence[Token], solid: Iterator[Token]) -> list[Token]:
    return [token if token.role is Role.BLANK else next(solid) for token in tokens]


class _Evidence:
    """What the whole regex shows of its author's conventions."""

    def __init__(self, tokens: Sequence[Token], alphabet: CharSet | None, in_latex: bool) -> None:
        self.alphabet = alphabet
        self.in_latex = in_latex
        self.sets = {
            as_choice(place.token.text) for place in with_neighbours(tokens) if _is_set(place)
        }
        words = [place.token.text for place in with_neighbours(tokens) if _is_plain_word(place)]
        self.letters = {char for text in (*words, *self.sets) for char in text if char.isalnum()}
        self.has_capitals = any(map(str.isupper, self.letters))
        self.has_digits = any(map(str.isdigit, self.letters))
        self.has_bar = any(token.role is Role.UNION for token in tokens)

    def is_in_alphabet(self, token: Token) -> bool:
        return self.alphabet is not None and all(char in self.alphabet for char in token.text)

    def operand(self, place: Neighbours) -> Token:
        token = place.token
        if COUNT.fullmatch(token.text):
            return self.count_or_set(place)
        if token.role is Role.REPEAT and token.text.startswith("^"):
            return self.power(place)
        if _may_be_empty(place):
            return token if self.is_in_alphabet(token) else self.empty_word(token)
        return token

    def count_or_set(self, place: Neighbours) -> Token:
        token, choice = place.token, as_choice(place.token.text)
        if self.in_latex or choice in self.sets:
            return printed(token, Role.OPERAND, choice)
        symbols = self.letters | set("01") if self.letters <= set("01") else self.letters
        has_only_symbols = all(char in symbols for char in token.text if char.isdigit())
        is_among_sets = has_only_symbols and (self.sets or place.after.role is Role.REPEAT)
        if is_among_sets or (_BITS.fullmatch(token.text) and self.letters <= set("01")):
            return token._replace(convention=Convention.SET, in_books=choice)
        return token

    def power(self, place: Neighbours) -> Token:
        token = place.token
        if not place.has_left_operand or place.before.text in (r"\n", "$"):
            return Token(token.start, token.text)  # It is an anchor and what follows, as in ^0.
        if (long := _LONG_POWER.fullmatch(token.text)) and (self.has_digits or self.in_latex):
            return token._replace(
                convention=Convention.LONG_POWER, otherwise=f"{{{long[1]}}}{long[2]}"
            )
        return token

    def empty_word(self, token: Token) -> Token:
        if token.text.lower() in EMPTY_WORD_NAMES and self.letters <= _EXERCISE_LETTERS:
            return token._replace(convention=Convention.EVIDENT, in_books="ε")
        if token.text == "e" and self.letters & LETTERS_NEAR_E:
            return token
        # Among other punctuation, & and ! are punctuation too.
        if not token.text.isalpha() and not self.letters and self.alphabet is None:
            return token
        return token._replace(convention=Convention.EMPTY_WORD, in_books="ε")

    def operator(self, place: Neighbours) -> Token:
        token = place.token
        if token.text == "." and place.has_left_operand and place.after is _EDGE:
            return token._replace(convention=Convention.DOT)  # It may end a sentence.
        if not place.is_infix:
            return token
        if token.role is Role.PLUS:
            is_by_empty = _is_empty_word(place.before) or _is_empty_word(place.after)
            is_evident = place.is_spaced or is_by_empty or _is_star(place.before)
            return token._replace(
                convention=Convention.EVIDENT if is_evident else Convention.PLUS, in_books="|"
            )
        if token.text == "." and "." not in (place.before.text, place.after.text):
            return token._replace(convention=Convention.DOT)
        if convention := self.union_convention(place):
            return token._replace(convention=convention, in_books="|")
        return token

    def union_convention(self, place: Neighbours) -> Convention | None:
        """Without the union sign on their keyboards, people type U."""
        text = place.token.text
        if text not in ("U", "∨", *_UNION_WORDS) or self.is_in_alphabet(place.token):
            return None
        if place.is_spaced:
            is_evident = text not in _UNION_WORDS and not self.has_capitals
            return Convention.EVIDENT if is_evident else Convention.UNION_WORD
        if text in _UNION_WORDS or self.has_capitals or self.has_bar:
            return None
        return Convention.UNION_WORD


def _is_plain_word(place: Neighbours) -> bool:
    """Whether it stands for its own letters, however the regex is read."""
    token = place.token
    if token.convention or not token.text.isalnum() or token.text in EPSILONS:
        return False
    if token.text == "U":
        return not place.is_infix
    return not _may_be_empty(place)


def _may_be_empty(place: Neighbours) -> bool:
    text = place.token.text
    if text == "^":  # It is typed for Λ, in a sum.
        return place.is_alone and place.before.role is Role.PLUS
    return (text in _EMPTY_SIGNS or text.lower() in EMPTY_WORD_NAMES) and place.is_alone


def _is_set(place: Neighbours) -> bool:
    """Whether what looks like a count would repeat nothing, or would be a pointless one."""
    text = place.token.text
    if not COUNT.fullmatch(text):
        return False
    if not place.has_left_operand or _LEADING_ZERO.search(text):
        return True
    is_by_a_repeat = place.before.role in _REPEATS or place.after.role in _REPEATS
    return is_by_a_repeat and _ONCE_AT_MOST.fullmatch(text) is not None


def _is_star(token: Token) -> bool:
    """To repeat a star again would add nothing."""
    return token.role is Role.REPEAT and "*" in (token.text, token.in_books)


def _is_empty_word(token: Token) -> bool:
    return token.text in EPSILONS or token.in_books == "ε"
