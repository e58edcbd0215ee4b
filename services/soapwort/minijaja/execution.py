"""How a run ends. These are the words of the language, not of any one engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source, Span

MOST_CELLS_SHOWN = 1_000
OMEGA = "ω"


class Problem(Enum):
    """A runtime error, with its message."""

    DIVISION_BY_ZERO = "division by zero"
    OMEGA_READ = "'{name}' is read before it has a value"
    INDEX_OUT_OF_RANGE = "the index {value} is outside '{name}', whose length is {length}"
    NEGATIVE_SIZE = "the size of '{name}' is negative: {value}"
    CONSTANT_REASSIGNED = "the constant '{name}' already has its value"
    NO_RESULT = "'{name}' reached its end without a return, so it has no result"
    NOT_YET_DECLARED = "'{name}' is used before its declaration has run"


class Limit(Enum):
    """A limit that can stop a run: its name in the budget, and what usually lies behind it."""

    STEPS = "steps", "is there an endless loop?"
    DEPTH = "depth", "is there an endless recursion?"
    HEAP = "heap_cells", None
    OUTPUT = "output_chars", None


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Problem | Limit
    span: Span | None
    name: str = ""
    value: int = 0
    length: int = 0

    def diagnostic(self, source: Source, budget: Budget) -> Diagnostic:
        hint = None
        if isinstance(self.cause, Limit):
            limit, hint = self.cause.value
            code, message = "limit-exceeded", str(budget.exceeded(limit))
        else:
            code = self.cause.name.lower().replace("_", "-")
            message = self.cause.value.format(name=self.name, value=self.value, length=self.length)
        if self.span is None:
            return Diagnostic("error", code, message, source.name, hint=hint)
        return source.error(code, message, self.span, hint)


@dataclass(frozen=True, slots=True)
class FinalValue:
    scope: Literal["class", "main"]
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Execution:
    """A run that failed has its output so far, and no final values."""

    output: str
    values: tuple[FinalValue, ...] = ()
    failure: Failure | None = None


def show_scalar(value: int | bool | None) -> str:
    return OMEGA if value is None else str(value).lower()


def show_array(first_cells: Sequence[int | bool], length: int) -> str:
    shown = [show_scalar(cell) for cell in first_cells[:MOST_CELLS_SHOWN]]
    return f"[{', '.join(shown + ['…'] * (length > MOST_CELLS_SHOWN))}]"
