"""Limits that algorithms count against, so that a call stops at the same point on every machine.

The limits here serve several subjects. A subject declares its own in its `limits.py`.
"""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from soapwort.base.errors import LimitExceeded


class Limit(NamedTuple):
    name: str  # As callers write it.
    default: int
    excess: str  # A sentence that says what was too large, with {} for the number allowed.
    note: str = ""  # For the reference.

    def exceeded(self, allowed: int, excess: str | None = None) -> LimitExceeded:
        """`excess` stands in for the limit's own sentence, where something else was counted."""
        error = LimitExceeded(self.name, allowed)
        sentence = (excess or self.excess).format(f"{allowed:,}")
        error.message = f"{sentence} (the limit '{self.name}')"
        return error


WORK = Limit(
    "work",
    25_000_000,
    "the answer needs more than {} steps of work",
    "The elementary steps of one construction, match or parse: a few seconds' worth.",
)
NESTING = Limit(
    "nesting",
    1_000,
    "the text is nested more than {} levels deep",
    "Parentheses, blocks and stacked operators each add a level.",
)
PROGRAM_TOKENS = Limit(
    "programTokens",
    400_000,
    "the program has more than {} tokens",
    "In MiniJaJa, the calculator, Quilt or Umple.",
)
TRACE_STEPS = Limit("traceSteps", 100_000, "the trace has more than {} steps")
REPLY_ITEMS = Limit(
    "replyItems",
    1_000_000,
    "the reply would list more than {} items",
    "Tokens, nodes, cells or states.",
)
REPLY_CHARS = Limit("replyChars", 40_000_000, "the reply would have more than {} characters")
DEADLINE_SECONDS = Limit("deadlineSeconds", 30, "the call needs more than {} s of processor time")

# The rest of the time is kept for the reply, and for work that cannot watch the clock.
_WORKING_SHARE = 0.8


@dataclass(frozen=True, slots=True)
class Budget:
    """What one call may use: each limit's default, unless it is among those that are `changed`."""

    changed: Mapping[Limit, int] = field(default_factory=dict)
    # A server kills a call at its deadline after this moment. Both are in processor time, so that a
    # call gets as far on a busy server as on an idle one.
    started: float = math.inf

    def allowed(self, limit: Limit) -> int:
        return self.changed.get(limit, limit.default)

    def check(self, limit: Limit, amount: int, excess: str | None = None) -> None:
        if amount > self.changed.get(limit, limit.default):
            raise self.exceeded(limit, excess)

    def exceeded(self, limit: Limit, excess: str | None = None) -> LimitExceeded:
        return limit.exceeded(self.allowed(limit), excess)

    def seconds_left(self) -> float:
        return self.started + _WORKING_SHARE * self.allowed(DEADLINE_SECONDS) - time.process_time()

    def with_limit(self, limit: Limit, allowed: int) -> "Budget":
        return replace(self, changed={**self.changed, limit: allowed})

    def at_most(self, limit: Limit, allowed: int) -> "Budget":
        return self.with_limit(limit, min(allowed, self.allowed(limit)))

    def divided(self, limit: Limit, parts: int) -> "Budget":
        return self.with_limit(limit, self.allowed(limit) // parts)


DEFAULT_BUDGET = Budget()


class Meter:
    """A running count of one algorithm's elementary steps, against the limit `work`."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._left = budget.allowed(WORK)

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise self.budget.exceeded(WORK)
