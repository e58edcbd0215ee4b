"""What the two interpreters have in common: a memory, an output, and a way to be watched."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, NamedTuple, Self

from soapwort.base.budget import Budget
from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms.execution import (
    Cells,
    Execution,
    FinalValue,
    Halt,
    Overrun,
)
from soapwort.subjects.minijaja.algorithms.memory.heap import Block
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Quadruplet
from soapwort.subjects.minijaja.algorithms.memory.state import Memory
from soapwort.subjects.minijaja.algorithms.syntax import Type
from soapwort.subjects.minijaja.limits import DEPTH, HEAP_CELLS, OUTPUT_CHARS, STACK_ENTRIES, STEPS

STEPS_BETWEEN_CHECKS = 10_000  # Of the clock and of the height of the stack.
CELLS_PER_STEP = 16  # Clearing this many cells of a new array counts as one step.


class Point(NamedTuple):
    """A place at which a debugger can pause."""

    span: Span
    address: int | None = None
    # The instruction or declaration of the source that begins here, for breakpoints on its line.
    begins: Span | None = None
    # It is the first of a call, and the machine may have made no step in the caller before it.
    enters: bool = False


class Frame(NamedTuple):
    method: str
    called_at: Point


class Scopes(NamedTuple):
    """Whose the entries of the stack are."""

    # For each entry, the depth of the call that declared it, or 0 for no call. It is None if the
    # entry is anonymous, or its call has returned.
    calls: list[int | None]
    # So many of those at depth 0 are the class's, and the rest are main's. A listing has neither.
    class_entries: int | None


# A step's level is the number of calls in progress. Every command stops at a breakpoint, so the
# level of one is below all others.
BREAKPOINT_LEVEL = -1


class Alarm(NamedTuple):
    """A debugger sleeps until `step`, and from then on through the steps above `level`."""

    step: int
    level: int = sys.maxsize


class Watch(NamedTuple):
    """`wake` is given a step's number, its place and the number of calls in progress."""

    alarm: Alarm
    wake: Callable[[int, Point, int], Alarm]
    is_breakpoint: Callable[[Point], bool]


class Machine(ABC):
    """One run of one program."""

    def __init__(self, budget: Budget, omega_as_zero: bool) -> None:
        self.budget = budget
        self.memory = Memory(budget.allowed(HEAP_CELLS), omega_as_zero)
        self.steps_left = self._clock_due = budget.allowed(STEPS)
        # These are looked at in every call or step.
        self.max_depth = budget.allowed(DEPTH)
        self._max_stack = budget.allowed(STACK_ENTRIES)
        self._max_chars = budget.allowed(OUTPUT_CHARS)
        self._written: list[str] = []
        self._chars = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Free the arrays now. Closures tie them into cycles, and the collector ignores size."""
        for block in self.memory.heap.blocks:
            block.cells = []

    @abstractmethod
    def run(self) -> Execution:
        """A run that fails leaves the memory as it was at the failure."""

    @abstractmethod
    def frames(self) -> list[Frame]:
        """The calls in progress, outermost first."""

    @property
    def output(self) -> str:
        self._written = ["".join(self._written)]
        return self._written[0][: self._max_chars]

    def write(self, text: str) -> None:
        if text:
            self._written.append(text)
            self._chars += len(text)
        if self._chars > self._max_chars:
            raise Halt(Overrun.OUTPUT)

    def declare_array(self, name: str, length: int, sort: Type) -> None:
        self.memory.declare_array(name, length, sort)
        self.charge(length // CELLS_PER_STEP)

    def charge(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Halt(Overrun.STEPS)
        if len(self.memory.stack) > self._max_stack:
            raise Halt(Overrun.STACK)
        # Every new array comes here, and the processor's clock is slow to read.
        if self.steps_left <= self._clock_due:
            self._clock_due = self.steps_left - STEPS_BETWEEN_CHECKS
            if self.budget.seconds_left() < 0:
                raise Halt(Overrun.TIME)


def final_values(
    scope: Literal["class", "main"] | None, entries: Iterable[tuple[str, Quadruplet]]
) -> list[FinalValue]:
    shared = cache(cells_of)  # Names that share an array share its `Cells`.
    return [
        FinalValue(scope, name, shared(each.value) if isinstance(each.value, Block) else each.value)
        for name, each in entries
    ]


def cells_of(block: Block) -> Cells:
    return Cells(block.cells, len(block.cells), block.sort is Type.BOOLEAN)
