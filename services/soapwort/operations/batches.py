"""Work through a class's submissions, so that one that blows up costs only its own grade."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded

Item = TypeVar("Item")
Grade = TypeVar("Grade")

# Every submission first gets this fraction of the budget, so that if time runs out, it is the
# costly ones that are left.
FIRST_ROUND = 100


def in_two_rounds(
    items: Sequence[Item], grade: Callable[[Item, Budget, bool], Grade], budget: Budget
) -> list[Grade | InvalidInput | LimitExceeded | None]:
    """Each item's grade or refusal, or None if time ran out. `grade` is told of its last try."""
    small = replace(
        budget, work=budget.work // FIRST_ROUND, nfa_states=budget.nfa_states // FIRST_ROUND
    )
    outcomes: list[Grade | InvalidInput | LimitExceeded | None] = [None] * len(items)
    for share in (small, budget):
        for place, item in enumerate(items):
            if outcomes[place] is not None or budget.seconds_left() < 0:
                continue
            # A fresh exception, since the one that was raised keeps all that the attempt built.
            try:
                outcomes[place] = grade(item, share, share is budget)
            except InvalidInput as error:
                outcomes[place] = replace(error)
            except LimitExceeded as error:
                outcomes[place] = replace(error) if share is budget else None
    return outcomes
