"""Are two languages the same?"""

from dataclasses import dataclass
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute
from soapwort.operations.automata.languages import Language, read_language
from soapwort.operations.automata.views import spelt
from soapwort.operations.reports import Report
from soapwort.regular.products import LEFT, Pair, first_difference, side_by_side
from soapwort.regular.subsets import LazyDfa


@dataclass(frozen=True, slots=True)
class Counterexample:
    """A word that only one side accepts. `acceptedBy` is left or right.

    It is the shortest, and among those the first: visible characters come before the others, and
    then code points decide.
    """

    word: Attribute[str]
    accepted_by: Attribute[Literal["left", "right"]]


@dataclass(frozen=True, slots=True)
class CompareResult:
    """Whether the languages are the same, with a counterexample if they are not."""

    equivalent: bool
    counterexample: Counterexample | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        if not (found := self.counterexample):
            return Report(["The languages are the same."])
        word = spelt(found.word) if found.word else "the empty word"
        return Report([f"They differ: only the {found.accepted_by} one accepts {word}"], yes=False)


def compare(budget: Budget, left: Language, right: Language) -> CompareResult:
    """Tell whether two languages are the same, or give the shortest word on which they differ.

    Example: soapwort automata compare '(a|b)*abb' '(a|b)*ab'
    """
    one, other = read_language(left, budget, "left"), read_language(right, budget, "right")
    nfas = one.nfa(), other.nfa()
    # The same text twice needs no DFA, however large that would be.
    found = None if nfas[0] == nfas[1] else counterexample(side_by_side(*nfas, budget))
    return CompareResult(found is None, found, one.warnings + other.warnings)


def counterexample(product: LazyDfa[Pair]) -> Counterexample | None:
    found = first_difference(product)
    return found and Counterexample(found.word, "left" if found.side == LEFT else "right")
