"""What a marker is, and how one works through a class.

A marker is made from the reference. Making it raises `InvalidInput` if the reference is unreadable
or reads two ways, so that no answer is marked against a guess.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, Protocol, TypeVar

from soapwort.base.budget import WORK, Budget, Limit
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded

Answer_contra = TypeVar("Answer_contra", contravariant=True)
Evidence_co = TypeVar("Evidence_co", covariant=True)
Answer = TypeVar("Answer")
Evidence = TypeVar("Evidence")

Verdict = Literal["correct", "wrong", "invalid", "limitExceeded", "notGraded"]

# Every answer first gets one part in so many of the budget.
FIRST_ROUND = 100


@dataclass(frozen=True, slots=True)
class Mark(Generic[Evidence_co]):
    """`evidence` backs the verdict, as a counterexample does.

    A mark is `provisional` if the budget cut the work short, so that a larger one might change it.
    """

    verdict: Verdict
    score: float = 0.0
    evidence: Evidence_co | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    provisional: bool = False

    def with_evidence(self, evidence: Evidence) -> "Mark[Evidence]":
        return Mark(self.verdict, self.score, evidence, self.diagnostics, self.provisional)


class Marker(Protocol[Answer_contra, Evidence_co]):
    def mark(self, answer: Answer_contra, budget: Budget) -> Mark[Evidence_co]:
        """Mark one answer. This may raise `InvalidInput` or `LimitExceeded`."""


def mark_class(
    marker: Marker[Answer, Evidence],
    answers: Sequence[Answer],
    budget: Budget,
    costly: Sequence[Limit] = (WORK,),
) -> list[Mark[Evidence]]:
    """A mark for each answer. One that blows up costs only its own.

    The first round has a small share of the `costly` limits, so that if time runs out, it is the
    costly answers that are left as notGraded. Only the second round's provisional marks stand, so a
    mark never depends on the other answers.
    """
    marks: list[Mark[Evidence]] = [Mark("notGraded")] * len(answers)
    first_share = budget
    for limit in costly:
        first_share = first_share.divided(limit, FIRST_ROUND)
    for share in (first_share, budget):
        for place, answer in enumerate(answers):
            if marks[place].verdict == "notGraded" and budget.seconds_left() >= 0:
                mark = attempt(marker.mark, answer, share)
                if share is budget or not mark.provisional:
                    marks[place] = mark
    return marks


def attempt(
    mark: Callable[[Answer, Budget], Mark[Evidence]], answer: Answer, budget: Budget
) -> Mark[Evidence]:
    """An answer that is unreadable or too costly gets a mark too."""
    try:
        return mark(answer, budget)
    except InvalidInput as error:
        return Mark("invalid", diagnostics=error.diagnostics)
    except LimitExceeded as error:
        cause = Diagnostic("error", "limit", str(error))
        return Mark("limitExceeded", diagnostics=(cause,), provisional=True)
