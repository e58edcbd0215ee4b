"""Do two grammars derive the same sentences, up to a length?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.wire import Attribute
from soapwort.grammar import model
from soapwort.grammar.comparison import Difference, comparisons
from soapwort.grammar.pairs import paired
from soapwort.grammar.shortest import shortest
from soapwort.operations.parser.grammars import Grammar, read
from soapwort.operations.reports import Report

LENGTHS_PAST_SHORTEST = 12
# This also bounds the depth of recursion in a comparison.
LONGEST_COMPARED = 200


@dataclass(frozen=True, slots=True)
class Counterexample:
    """A sentence that only one grammar derives. `derivedBy` is left or right.

    Its terminals are separated by spaces, and the empty sentence is an empty string. It is the
    shortest, and among those the first by the terminals' names.
    """

    sentence: Attribute[str]
    derived_by: Attribute[Literal["left", "right"]]


@dataclass(frozen=True, slots=True)
class CompareResult:
    """Whether a difference was found among the sentences of up to `checkedLength` terminals.

    If none was, the grammars may still differ on longer sentences.
    """

    found: bool
    checked_length: int
    counterexample: Counterexample | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        if not (found := self.counterexample):
            agreed = f"No difference up to length {self.checked_length}."
            return Report([f"{agreed} Longer sentences were not compared."])
        sentence = found.sentence or "the empty sentence"
        return Report([f"They differ: only the {found.derived_by} one derives {sentence}"], False)


def compare(
    budget: Budget, left: Grammar, right: Grammar, max_length: int | None = None
) -> CompareResult:
    """Look for the shortest sentence that only one of two grammars derives.

    Terminals are matched by name. `maxLength` is at most 200, and by default 12 more than the
    length of the shortest sentence. If the budget runs out first, the reply has the length that was
    reached, and a warning. Finding no difference does not prove the grammars equivalent.

    Example: soapwort parser compare 'S -> (S)S | ε' 'S -> (S) | ε'
    """
    one, other = read(left, budget, "left"), read(right, budget, "right")
    longest = length_to_check(max_length, one.grammar, other.grammar)
    warnings = one.warnings + other.warnings
    warnings += split_differently(one.grammar, other.grammar, "left")
    warnings += split_differently(other.grammar, one.grammar, "right")
    reached = 0
    with suppress(LimitExceeded):
        for known in comparisons(paired(one.grammar), paired(other.grammar), longest, budget):
            reached = known.length
            if known.difference:
                return CompareResult(True, reached, counterexample(known.difference), warnings)
    return CompareResult(False, reached, None, warnings + stopped_early(reached, longest))


def length_to_check(asked: int | None, *grammars: model.Grammar) -> int:
    if asked is None:
        least = max(shortest(each).length.get(each.start, 0) for each in grammars)
        return min(least + LENGTHS_PAST_SHORTEST, LONGEST_COMPARED)
    if not 0 <= asked <= LONGEST_COMPARED:
        raise invalid("max-length", f"the length must be from 0 to {LONGEST_COMPARED}", "maxLength")
    return asked


def counterexample(difference: Difference) -> Counterexample:
    return Counterexample(" ".join(difference.sentence), "left" if difference.in_left else "right")


def stopped_early(reached: int, longest: int) -> tuple[Diagnostic, ...]:
    message = f"the budget was enough for sentences up to length {reached}, not {longest}"
    return (Diagnostic("warning", "length-not-reached", message),) if reached < longest else ()


def split_differently(
    grammar: model.Grammar, other: model.Grammar, field: str
) -> tuple[Diagnostic, ...]:
    """Warn of terminals that the other grammar has only letter by letter."""
    return abridged(_split_warnings(grammar, set(other.named(other.terminals)), field))


def _split_warnings(grammar: model.Grammar, theirs: set[str], field: str) -> Iterator[Diagnostic]:
    hint = "set symbols to letters or to words for both, or put blanks between the symbols"
    for name in grammar.named(grammar.terminals):
        if name not in theirs and theirs.issuperset(name):
            message = (
                f"{quoted(name)} is one terminal in one grammar, "
                f"but the other has only {quoted(' '.join(name))}"
            )
            yield Diagnostic("warning", "symbols-differ", message, field, hint=hint)
