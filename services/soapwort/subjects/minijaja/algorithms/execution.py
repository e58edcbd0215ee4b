"""What all the engines share: how a run ends, and the arithmetic and printing of values."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from soapwort.base.budget import DEADLINE_SECONDS, Budget, Limit
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source, Span
from soapwort.subjects.minijaja import limits

MAX_CELLS_SHOWN = 1_000
OMEGA = "ω"
_UNFINISHED = "it may only need longer: give it less work, or check the conditions of its loops"


class Problem(Enum):
    """A runtime error, with its message."""

    DIVISION_BY_ZERO = "division by zero"
    OMEGA_READ = "'{name}' is read before it has a value"
    INDEX_OUT_OF_RANGE = "the index {value} is outside '{name}', whose length is {length}"
    NEGATIVE_SIZE = "the size of '{name}' is negative: {value}"
    CONSTANT_REASSIGNED = "the constant '{name}' already has its value"
    NO_RESULT = "'{name}' reached its end without a return, so it has no result"
    NOT_YET_DECLARED = "'{name}' is used before its declaration has run"

    # Only JajaCode that was not compiled from a checked program can meet the rest.
    EMPTY_STACK = "the stack is empty"
    SWAP_NEEDS_TWO = "swap needs two entries on the stack"
    NO_SUCH_ENTRY = "there is no entry {value} places under the top to name '{name}'"
    ALREADY_NAMED = "that entry already has the name '{name}'"
    WRONG_SORT = "'{name}' cannot take this value"
    WRONG_OPERAND = "this instruction needs {name} on top of the stack"
    NOT_A_VALUE = "'{name}' is a method, not a value"
    NOT_AN_ARRAY = "'{name}' is not an array"
    NOT_A_METHOD = "'{name}' is not a method"
    NO_SUCH_ADDRESS = "there is no instruction at the address {value}"
    NO_JCSTOP = "the listing ends without jcstop"


class Overrun(Enum):
    """A limit that can stop a run, with what to do. None tells whether the run would have ended."""

    STEPS = limits.STEPS, _UNFINISHED
    DEPTH = limits.DEPTH, "check the recursion's base case, or use a loop if it must go this deep"
    HEAP = limits.HEAP_CELLS, None
    OUTPUT = limits.OUTPUT_CHARS, None
    STACK = limits.STACK_ENTRIES, None
    TIME = DEADLINE_SECONDS, _UNFINISHED

    def __init__(self, limit: Limit, hint: str | None) -> None:
        self.limit, self.hint = limit, hint


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Problem | Overrun
    span: Span | None
    name: str = ""
    value: int = 0
    length: int = 0

    def diagnostic(self, source: Source, budget: Budget) -> Diagnostic:
        hint = None
        if isinstance(self.cause, Overrun):
            code, hint = "limit-exceeded", self.cause.hint
            message = str(budget.exceeded(self.cause.limit))
        else:
            code = self.cause.name.lower().replace("_", "-")
            message = self.cause.value.format(name=self.name, value=self.value, length=self.length)
        if self.span is None:
            return Diagnostic("error", code, message, source.name, hint=hint)
        return source.error(code, message, self.span, hint)


@dataclass(eq=False)
class Halt(Exception):
    """Stops an interpreter. The memory knows the cause, and the interpreter adds the place."""

    cause: Problem | Overrun
    name: str = ""
    value: int = 0
    length: int = 0
    span: Span | None = None

    def at(self, span: Span) -> "Halt":
        self.span = self.span or span
        return self

    def failure(self, name: str) -> Failure:
        return Failure(self.cause, self.span, name, self.value, self.length)


@dataclass(frozen=True, slots=True, eq=False)
class Cells:
    """An array. `values` has at least the cells that are shown, and for grading, all of them."""

    values: Sequence[int]
    length: int
    is_boolean: bool

    def cell_text(self, index: int) -> str:
        value = self.values[index]
        return show_scalar(bool(value) if self.is_boolean else value)


@dataclass(frozen=True, slots=True)
class FinalValue:
    scope: Literal["class", "main"] | None
    name: str
    value: int | bool | Cells | None


@dataclass(frozen=True, slots=True)
class Execution:
    """A run that failed has its output so far, and no final values."""

    output: str
    values: tuple[FinalValue, ...] = ()
    failure: Failure | None = None


def wrap(value: int) -> int:
    """Reduce to 32 bits, in two's complement. Inner loops test the range first, to save a call."""
    return (value + 0x8000_0000) % 0x1_0000_0000 - 0x8000_0000


def divide(dividend: int, divisor: int) -> int:
    """Division truncates toward zero, where Python's rounds down."""
    if dividend >= 0 and divisor > 0:
        return dividend // divisor
    if divisor == 0:
        raise Halt(Problem.DIVISION_BY_ZERO)
    quotient = abs(dividend) // abs(divisor)
    return wrap(quotient if (dividend < 0) == (divisor < 0) else -quotient)


def show_scalar(value: int | bool | None) -> str:
    return OMEGA if value is None else str(value).lower()


def show_value(value: int | bool | Cells | None) -> str:
    if not isinstance(value, Cells):
        return show_scalar(value)
    texts = [value.cell_text(index) for index in range(min(value.length, MAX_CELLS_SHOWN))]
    if value.length > MAX_CELLS_SHOWN:
        texts.append("…")
    return f"[{', '.join(texts)}]"
