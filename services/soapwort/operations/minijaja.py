"""Checking and running MiniJaJa programs."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, has_errors
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Long
from soapwort.minijaja import checker, parser
from soapwort.minijaja.execution import Limit
from soapwort.minijaja.wasm.engine import run_native

Status = Literal["ok", "syntaxError", "typeError", "runtimeError", "limitExceeded"]


class Engine(StrEnum):
    """What runs a program: `native` compiles it to WebAssembly."""

    NATIVE = "native"


@dataclass(frozen=True, slots=True)
class Limits:
    """Limits on one run. They can only lower the server's own.

    `steps` counts WebAssembly instructions, `depth` calls in progress, `heapCells` the cells of
    the live arrays, and `outputChars` code points.
    """

    steps: Long | None = None
    depth: Long | None = None
    heap_cells: Long | None = None
    output_chars: Long | None = None


@dataclass(frozen=True, slots=True)
class CheckResult:
    """Whether the program has no errors. A valid program may still have warnings."""

    valid: bool
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Variable:
    """A variable as it stands when main ends. `scope` is class or main.

    `value` is text: 42, true, ω for no value, or [1, 2]. An array shows its first 1,000 cells,
    then ….
    """

    scope: Literal["class", "main"] | None = None
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class RunResult:
    """How a run ended: `status` is ok, syntaxError, typeError, runtimeError or limitExceeded.

    `output` is what the program wrote, even if it then failed. Only a run that is ok has variables.
    """

    status: Status
    output: Attribute[str]
    variables: tuple[Variable, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def check(budget: Budget, source: str) -> CheckResult:
    """Find a program's syntax errors, or else its type errors, without running it."""
    analysis = _analyze(Source(source, "source"), budget)
    return CheckResult(analysis.status == "ok", analysis.diagnostics)


def run(
    budget: Budget, source: str, engine: Engine = Engine.NATIVE, limits: Limits | None = None
) -> RunResult:
    """Check a program and run it. A wrong or endless program is a result, not a fault."""
    budget, text = _lowered(budget, limits or Limits()), Source(source, "source")
    try:
        return _run(text, budget)
    except LimitExceeded as exceeded:
        stopped = Diagnostic("error", "limit-exceeded", str(exceeded), text.name)
        return RunResult("limitExceeded", "", (), (stopped,))


def _run(source: Source, budget: Budget) -> RunResult:
    status, checked, diagnostics = _analyze(source, budget)
    if checked is None:
        return RunResult(status, "", (), diagnostics)
    execution = run_native(checked, budget)
    if failure := execution.failure:
        status = "limitExceeded" if isinstance(failure.cause, Limit) else "runtimeError"
        diagnostics = (failure.diagnostic(source, budget), *diagnostics)
    variables = (Variable(scope=v.scope, name=v.name, value=v.value) for v in execution.values)
    return RunResult(status, execution.output, tuple(variables), diagnostics)


class _Analysis(NamedTuple):
    status: Status
    checked: checker.Checked | None
    diagnostics: tuple[Diagnostic, ...]


def _analyze(source: Source, budget: Budget) -> _Analysis:
    program, of_syntax = parser.parse(source, budget)
    if program is None:
        return _Analysis("syntaxError", None, of_syntax)
    checked, of_types = checker.check(program, source, budget)
    if has_errors(of_types):
        return _Analysis("typeError", None, (*of_types, *of_syntax))
    return _Analysis("ok", checked, (*of_syntax, *of_types))


def _lowered(budget: Budget, limits: Limits) -> Budget:
    asked = {name: value for name, value in asdict(limits).items() if value is not None}
    if any(value < 0 for value in asked.values()):
        raise invalid("limits", "a limit cannot be negative", "limits")
    return replace(budget, **{name: min(n, getattr(budget, name)) for name, n in asked.items()})
