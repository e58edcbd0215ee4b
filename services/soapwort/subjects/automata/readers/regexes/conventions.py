"""The conventions that a regex may follow, by its stated syntax or else by what it holds.

docs/subjects/automata.md gives these rules as a table.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from soapwort.subjects.automata.readers.regexes.neighbours import with_neighbours
from soapwort.subjects.automata.readers.regexes.tokens import Convention, Role, Token
from soapwort.text.charset import CharSet

Conventions = frozenset[Convention]
# The possible answers to whether the author follows a convention.
_Answers = tuple[bool, ...]
_Options = dict[Convention, _Answers]

_YES: _Answers = (True,)
_NO: _Answers = (False,)
_EITHER: _Answers = (True, False)
_BOOK: _Options = dict.fromkeys(Convention, _EITHER) | {
    Convention.PRINTED: _YES,
    Convention.EVIDENT: _YES,
}
_PROGRAM: _Options = dict.fromkeys(Convention, _NO) | {Convention.PASTED: _EITHER}
_TEXTBOOK = _BOOK | {Convention.BLANKS: _YES, Convention.PLUS: _YES}
_COURSE = _PROGRAM | {
    Convention.PRINTED: _YES,
    Convention.BLANKS: _YES,
    Convention.LONG_POWER: _EITHER,
}
# A larger alphabet comes from a class such as [^a], whose blank nobody chose.
_MAX_CHOSEN_SYMBOLS = 500
# Those between two symbols, and those that are the whole regex.
_BLANKS_THAT_MAY_BE_SYMBOLS = ((Role.OPERAND, Role.OPERAND), (None, None))
# The way in which books write an alphabet. Nobody means (0+1)* to repeat the 0.
_STARRED_SUM = re.compile(r"\(\w(?:\+\w)++\)[*∗+^]")
_SUM_OF_WORDS = re.compile(r"\(\w++(?:\+\w++)++\)")


class Syntax(StrEnum):
    """`practical` is the syntax of programming languages.

    `course` is the same with blanks ignored, and with the signs that books print, such as λ. In
    `textbook`, + is also union, and ⁺ or ^+ repeats. In `jflap`, + is union, * is the only
    repetition and ! is the empty word.
    """

    PRACTICAL = "practical"
    COURSE = "course"
    JFLAP = "jflap"
    TEXTBOOK = "textbook"


class Context(NamedTuple):
    """What a reader knows besides the text.

    `every_way` asks for the unlikely readings too. A student's answer is read so, since a reading
    that gives the reference's language is hardly an accident.
    """

    alphabet: CharSet | None = None
    every_way: bool = False

    @property
    def has_blanks(self) -> bool:
        """Whether the alphabet names the blank, rather than taking in almost everything."""
        if self.alphabet is None:
            return False
        return " " in self.alphabet and len(self.alphabet) < _MAX_CHOSEN_SYMBOLS


def likely_conventions(
    tokens: Sequence[Token], syntax: Syntax | None, context: Context, in_latex: bool
) -> list[Conventions]:
    """Each set of conventions that the regex may follow, the likeliest first."""
    present = {token.convention for token in tokens if token.convention}
    if syntax:
        return _combinations(_COURSE if syntax is Syntax.COURSE else _TEXTBOOK, present)
    if not is_from_a_program(tokens) or in_latex or any(map(_is_power, tokens)):
        likely = _combinations(_book_options(tokens, context, in_latex), present)
    elif _is_from_a_book(tokens):
        likely = [*_combinations(_book_options(tokens, context, in_latex), present), frozenset()]
    else:
        letters = _NO if context.alphabet is None else _EITHER
        options = _PROGRAM | {Convention.EMPTY_WORD: letters, Convention.UNION_WORD: letters}
        likely = _combinations(options, present)
    if context.every_way:
        has_blank = context.alphabet is not None and " " in context.alphabet
        likely += _combinations(
            _BOOK | {Convention.BLANKS: _EITHER if has_blank else _YES}, present
        )
    return list(dict.fromkeys(likely))


def _book_options(tokens: Sequence[Token], context: Context, in_latex: bool) -> _Options:
    ignores_blanks = in_latex or (_has_layout(tokens) and not context.has_blanks)
    blanks = _YES if ignores_blanks else _EITHER
    return _BOOK | {Convention.BLANKS: blanks, Convention.PLUS: _plus_options(tokens, in_latex)}


def _combinations(options: _Options, present: set[Convention]) -> list[Conventions]:
    conventions = [convention for convention in Convention if convention in present]
    return [
        frozenset(
            convention
            for convention, is_followed in zip(conventions, answers, strict=True)
            if is_followed
        )
        for answers in product(*(options[convention] for convention in conventions))
    ]


def is_from_a_program(tokens: Sequence[Token]) -> bool:
    return any(map(_is_practical, tokens))


def _is_practical(token: Token) -> bool:
    """Whether it is a class, an escape, ?, a count, a dot or an anchor."""
    if token.convention not in (None, Convention.DOT, Convention.PASTED):
        return False
    return token.text[0] in "[\\?.^$" or (token.text[0] == "{" and token.role is Role.REPEAT)


def _is_power(token: Token) -> bool:
    return token.role is Role.REPEAT and token.text.startswith("^")


def _is_from_a_book(tokens: Sequence[Token]) -> bool:
    """Whether it has a sign that points to a book as strongly as a class does to a program."""
    if any(
        token.convention in (Convention.PRINTED, Convention.EVIDENT, Convention.LONG_POWER)
        for token in tokens
    ):
        return True
    if any(place.token.role is Role.UNION and place.is_spaced for place in with_neighbours(tokens)):
        return True
    has_only_dots = {token.convention for token in filter(_is_practical, tokens)} == {
        Convention.DOT
    }
    return _has(_STARRED_SUM, tokens) or (has_only_dots and _has(_SUM_OF_WORDS, tokens))


def _has(pattern: re.Pattern[str], tokens: Sequence[Token]) -> bool:
    solid = "".join(token.text for token in tokens if token.role is not Role.BLANK)
    return pattern.search(solid) is not None


def _has_layout(tokens: Sequence[Token]) -> bool:
    """Whether it has a book's sign, or a blank beside an operator or a bracket or at an end."""
    roles = [None, *(token.role for token in tokens), None]
    return _is_from_a_book(tokens) or any(
        role is Role.BLANK and (before, after) not in _BLANKS_THAT_MAY_BE_SYMBOLS
        for before, role, after in zip(roles, roles[1:], roles[2:], strict=False)
    )


def _plus_options(tokens: Sequence[Token], in_latex: bool) -> _Answers:
    """Whether + may be union, where it stands between two operands and is not evidently one."""
    pluses = {token.convention for token in tokens if token.role is Role.PLUS}
    has_other_union = any(
        token.role is Role.UNION or (token.in_books == "|" and token.role is not Role.PLUS)
        for token in tokens
    )
    # Whoever raises a star or a plus above the line would have raised this one too.
    raises_signs = in_latex or any(t.in_books == "+" or _is_power(t) for t in tokens)
    is_book_sum = _has(_STARRED_SUM, tokens) and any(
        t.convention is Convention.PRINTED for t in tokens
    )
    for_union = Convention.EVIDENT in pluses or raises_signs or is_book_sum
    for_repetition = None in pluses or has_other_union
    if for_union and not for_repetition:
        return _YES
    if for_repetition and not for_union and not _has(_STARRED_SUM, tokens):
        return _NO
    return _EITHER
