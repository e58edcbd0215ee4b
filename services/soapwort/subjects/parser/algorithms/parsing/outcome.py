"""What a parse gives: a tree, the tokens that did not fit, and its steps if they are wanted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from soapwort.base.budget import REPLY_CHARS, TRACE_STEPS, Budget
from soapwort.subjects.parser.algorithms.parsing.tokens import Token

# A step shows this much of the stack, or a trace would take quadratic room.
_MAX_STACK_SHOWN = 60

Action = Literal[
    "predict", "match", "shift", "reduce", "accept", "error", "skip", "pop", "backtrack",
    "scan", "complete",
]  # fmt: skip


class Tree(NamedTuple):
    """A leaf has its token. An inner node has its production, and no children if that is empty.

    A symbol that recovery gave up on has neither.
    """

    symbol: int
    production: int | None
    children: Sequence["Tree"]
    token: Token | None = None


@dataclass(frozen=True, slots=True)
class Rejection:
    token: Token
    expected: int  # A bitset of terminals.


@dataclass(frozen=True, slots=True)
class Outcome:
    """There are both a tree and errors where the parser recovered."""

    tree: Tree | None
    errors: Sequence[Rejection] = ()
    ambiguous: bool = False


class Step(NamedTuple):
    """The stack and the number of tokens read, before the action."""

    stack: str
    position: int
    action: Action
    production: int | None = None
    state: int | None = None


class Trace:
    def __init__(self, budget: Budget, *, is_whole: bool = False) -> None:
        self.steps: list[Step] = []
        self.is_whole = is_whole
        self._budget = budget
        self._size = 0

    def clear(self) -> None:
        self.steps, self._size = [], 0

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self._size += len(step.stack)
        self._budget.check(TRACE_STEPS, len(self.steps))
        self._budget.check(REPLY_CHARS, self._size, "the trace would have more than {} characters")

    def shown(self, from_the_top: Iterable[str]) -> list[str]:
        """The entries of a stack that a step lists."""
        if self.is_whole:
            return list(from_the_top)
        entries = list(islice(from_the_top, _MAX_STACK_SHOWN + 1))
        return entries if len(entries) <= _MAX_STACK_SHOWN else [*entries[:-1], "…"]
