"""Are two languages the same?"""

from dataclasses import dataclass
from typing import Annotated, Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Report
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.algorithms.products import (
    LEFT,
    Difference,
    first_difference,
    side_by_side,
)
from soapwort.subjects.automata.operations.languages import Language, alphabet_of, read_language
from soapwort.subjects.automata.operations.views import visible_word
from soapwort.subjects.automata.readers.empty_signs import SIGNS
from soapwort.subjects.automata.readers.readings import Reading


@dataclass(frozen=True, slots=True)
class Counterexample:
    """A word that only one side accepts.

    It is the shortest, and among those the first: visible characters come before the others, and
    then code points decide.
    """

    word: Attribute[str]
    accepted_by: Annotated[
        Attribute[Literal["left", "right"]], Help("The side that accepts it: left or right.")
    ]


@dataclass(frozen=True, slots=True)
class CompareResult:
    """Whether the languages are the same, with a counterexample if they are not."""

    equivalent: bool
    counterexample: Counterexample | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        if not (found := self.counterexample):
            return Report(["The languages are the same."])
        word = visible_word(found.word) if found.word else "the empty word"
        return Report([f"They differ: only the {found.accepted_by} one accepts {word}"], yes=False)


def compare(
    budget: Budget,
    left: Annotated[Language, Help("The first language.")],
    right: Annotated[Language, Help("The second language.")],
) -> CompareResult:
    """Tell whether two languages are the same, or give the shortest word on which they differ.

    Example: soapwort automata compare '(a|b)*abb' '(a|b)*ab'
    """
    one, other = _read_both(left, right, budget)
    left_nfa, right_nfa = one.nfa(), other.nfa()
    warnings = one.warnings + other.warnings
    # The same text twice needs no DFA, however large that would be.
    if left_nfa == right_nfa:
        return CompareResult(True, None, warnings)
    found = first_difference(side_by_side(left_nfa, right_nfa, budget))
    return CompareResult(found is None, counterexample(found) if found else None, warnings)


def counterexample(found: Difference) -> Counterexample:
    return Counterexample(found.word, "left" if found.side == LEFT else "right")


def _read_both(left: Language, right: Language, budget: Budget) -> tuple[Reading, Reading]:
    """Each side is read with the other's symbols, which say what Σ is, or whether e is a letter."""
    one, other = _read_alone(left, budget, "left"), _read_alone(right, budget, "right")
    left_symbols = alphabet_of(left, one, "left") if one else None
    right_symbols = alphabet_of(right, other, "right") if other else None
    return (
        _if_unambiguous(one) or read_language(left, budget, "left", right_symbols),
        _if_unambiguous(other) or read_language(right, budget, "right", left_symbols),
    )


def _read_alone(language: Language, budget: Budget, field: str) -> Reading | None:
    try:
        return read_language(language, budget, field)
    except InvalidInput:
        return None


def _if_unambiguous(reading: Reading | None) -> Reading | None:
    """The reading, if it is an automaton whose labels the other side's symbols cannot change."""
    if not reading or not isinstance(reading.form, NamedNfa) or reading.warnings:
        return None
    symbols = reading.symbols()
    return None if any(sign in symbols for sign in SIGNS) else reading
