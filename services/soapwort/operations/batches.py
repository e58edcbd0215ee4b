"""Work through a class's submissions, so that one that blows up costs only its own grade."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, TypeVar

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded

Item = TypeVar("Item")
Grade = TypeVar("Grade")

# Every submission first gets this fraction of the budget, so that if time runs out, it is the
# costly ones that are left.
FIRST_ROUND = 100
# A wrong language never looks right, even once its score is rounded.
BEST_WRONG_SCORE = 0.99


@dataclass(frozen=True, slots=True)
class Ungraded:
    """Why a submission has no grade."""

    verdict: Literal["invalid", "limitExceeded", "notGraded"]
    diagnostics: tuple[Diagnostic, ...] = ()


_WAITING = Ungraded("notGraded")


def in_two_rounds(
    items: Sequence[Item], grade: Callable[[Item, Budget, bool], Grade], budget: Budget, field: str
) -> list[Grade | Ungraded]:
    """`grade` is told of its last try. `field` names the answer within a submission."""
    small = replace(
        budget, work=budget.work // FIRST_ROUND, nfa_states=budget.nfa_states // FIRST_ROUND
    )
    outcomes: list[Grade | Ungraded] = [_WAITING] * len(items)
    for share in (small, budget):
        for place, item in enumerate(items):
            if outcomes[place] is not _WAITING or budget.seconds_left() < 0:
                continue
            try:
                outcomes[place] = grade(item, share, share is budget)
            except InvalidInput as error:
                outcomes[place] = Ungraded("invalid", error.diagnostics)
            except LimitExceeded as error:
                if share is budget:
                    cause = Diagnostic("error", "limit", str(error), field)
                    outcomes[place] = Ungraded("limitExceeded", (cause,))
    return outcomes


def partial_score(shares: Sequence[float]) -> float:
    """A wrong language's score, from the share that it has right at each length."""
    return min(round(fmean(shares), 3), BEST_WRONG_SCORE) if shares else 0.0
