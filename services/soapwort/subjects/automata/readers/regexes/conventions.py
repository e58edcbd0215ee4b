"""The habits that a regex's author may have had, by its stated syntax or else by what it holds.

docs/text.md gives these rules as a table.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from soapwort.subjects.automata.readers.regexes.neighbours import places
from soapwort.subjects.automata.readers.regexes.tokens import Habit, Role, Token
from soapwort.text.charset import CharSet

Habits = frozenset[Habit]
# Whether the author may have a habit.
_Answers = tuple[bool, ...]
_Options = dict[Habit, _Answers]

_YES: _Answers = (True,)
_NO: _Answers = (False,)
_EITHER: _Answers = (True, False)
_BOOK: _Options = dict.fromkeys(Habit, _EITHER) | {Habit.PRINTED: _YES, Habit.EVIDENT: _YES}
_PROGRAM: _Options = dict.fromkeys(Habit, _NO) | {Habit.PASTED: _EITHER}
_TEXTBOOK = _BOOK | {Habit.BLANKS: _YES, Habit.PLUS: _YES}
_COURSE = _PROGRAM | {Habit.PRINTED: _YES, Habit.BLANKS: _YES, Habit.LONG_POWER: _EITHER}
_NAMED_AT_MOST = 500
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


class Terms(NamedTuple):
    """What is known beside the text.

    An answer is read `every_way`, the unlikely ones too: one that gives the reference's language
    is hardly an accident.
    """

    alphabet: CharSet | None = None
    every_way: bool = False

    @property
    def has_blanks(self) -> bool:
        """Whether the alphabet names the blank, rather than taking in almost everything."""
        return bool(self.alphabet and " " in self.alphabet and len(self.alphabet) < _NAMED_AT_MOST)


def likely_habits(
    tokens: Sequence[Token], syntax: Syntax | None, terms: Terms, in_latex: bool
) -> list[Habits]:
    """Each set of habits under which the regex could have been written, the likeliest first."""
    present = {token.habit for token in tokens if token.habit}
    if syntax:
        return _combinations(_COURSE if syntax is Syntax.COURSE else _TEXTBOOK, present)
    if not is_from_a_program(tokens) or in_latex or any(map(_is_power, tokens)):
        likely = _combinations(_book_options(tokens, terms, in_latex), present)
    elif _is_from_a_book(tokens):
        likely = [*_combinations(_book_options(tokens, terms, in_latex), present), frozenset()]
    else:
        letters = _NO if terms.alphabet is None else _EITHER
        options = _PROGRAM | {Habit.EMPTY_WORD: letters, Habit.UNION_WORD: letters}
        likely = _combinations(options, present)
    if terms.every_way:
        has_blank = terms.alphabet is not None and " " in terms.alphabet
        likely += _combinations(_BOOK | {Habit.BLANKS: _EITHER if has_blank else _YES}, present)
    return list(dict.fromkeys(likely))


def _book_options(tokens: Sequence[Token], terms: Terms, in_latex: bool) -> _Options:
    ignores_blanks = in_latex or (_has_layout(tokens) and not terms.has_blanks)
    blanks = _YES if ignores_blanks else _EITHER
    return _BOOK | {Habit.BLANKS: blanks, Habit.PLUS: _plus_options(tokens, in_latex)}


def _combinations(options: _Options, present: set[Habit]) -> list[Habits]:
    habits = [habit for habit in Habit if habit in present]
    return [
        frozenset(habit for habit, is_held in zip(habits, answers, strict=True) if is_held)
        for answers in product(*(options[habit] for habit in habits))
    ]


def is_from_a_program(tokens: Sequence[Token]) -> bool:
    return any(map(_is_practical, tokens))


def _is_practical(token: Token) -> bool:
    """Whether it is a class, an escape, ?, a count, a dot or an anchor."""
    if token.habit not in (None, Habit.DOT, Habit.PASTED):
        return False
    return token.text[0] in "[\\?.^$" or (token.text[0] == "{" and token.role is Role.REPEAT)


def _is_power(token: Token) -> bool:
    return token.role is Role.REPEAT and token.text.startswith("^")


def _is_from_a_book(tokens: Sequence[Token]) -> bool:
    """Whether it has signs that weigh as much as a programmer's."""
    if any(token.habit in (Habit.PRINTED, Habit.EVIDENT, Habit.LONG_POWER) for token in tokens):
        return True
    if any(place.token.role is Role.UNION and place.is_spaced for place in places(tokens)):
        return True
    has_only_dots = {token.habit for token in filter(_is_practical, tokens)} == {Habit.DOT}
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
    """For each + that stands between two operands, and is not evidently a union."""
    pluses = {token.habit for token in tokens if token.role is Role.PLUS}
    has_other_union = any(
        token.role is Role.UNION or (token.in_books == "|" and token.role is not Role.PLUS)
        for token in tokens
    )
    # Whoever raises a star or a plus above the line would have raised this one too.
    raises_signs = in_latex or any(t.in_books == "+" or _is_power(t) for t in tokens)
    is_book_sum = _has(_STARRED_SUM, tokens) and any(t.habit is Habit.PRINTED for t in tokens)
    for_union = Habit.EVIDENT in pluses or raises_signs or is_book_sum
    for_repetition = None in pluses or has_other_union
    if for_union and not for_repetition:
        return _YES
    if for_repetition and not for_union and not _has(_STARRED_SUM, tokens):
        return _NO
    return _EITHER
