"""Checking and running programs and listings."""

import re
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute
from soapwort.minijaja.checker import Checked
from soapwort.minijaja.execution import Execution, Limit, Problem
from soapwort.minijaja.jajacode.compiler import compile_program
from soapwort.minijaja.jajacode.machine import StackMachine
from soapwort.minijaja.jajacode.reader import read_listing
from soapwort.minijaja.tree import TreeInterpreter
from soapwort.minijaja.wasm.engine import run_native
from soapwort.operations.minijaja.engines import Engine
from soapwort.operations.minijaja.programs import (
    Limits,
    Status,
    analyze,
    lowered,
    status_of,
    stopped,
)
from soapwort.operations.reports import Report


@dataclass(frozen=True, slots=True)
class CheckResult:
    """Whether the program has no errors. A valid program may still have warnings."""

    valid: bool
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(["The program has no errors."] if self.valid else [], yes=self.valid)


@dataclass(frozen=True, slots=True, kw_only=True)
class Variable:
    """A variable as it stands when main ends. `scope` is class or main; a listing's have none.

    `value` is text: 42, true, ω for no value, or [1, 2]. An array shows its first 1,000 cells,
    then ….
    """

    scope: Literal["class", "main"] | None = None
    name: str
    value: str

    @classmethod
    def from_word(cls, word: str) -> Self:
        """A variable and the value that it must end with, such as x=3 or 'main.t=[1, 2]'."""
        found = re.fullmatch(r"\s*(?:(class|main)\.)?(\w+)\s*=(.+)", word)
        if not found:
            raise invalid("variable", f"{quoted(word)} is not a name and a value, such as x=3")
        scope: Any = found[1]
        return cls(scope=scope, name=found[2], value=found[3].strip())


@dataclass(frozen=True, slots=True)
class RunResult:
    """How a run ended: `status` is ok, syntaxError, typeError, runtimeError or limitExceeded.

    `output` is what the program wrote, even if it then failed. Only a run that is ok has variables.
    """

    status: Status
    output: Attribute[str]
    variables: tuple[Variable, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(yes=self.status == "ok", document=self.output)


@dataclass(frozen=True, slots=True)
class RunJajaCodeResult(RunResult):
    """How a listing's run ended, as for Run. `variables` are the named entries left at jcstop."""


R = TypeVar("R", bound=RunResult)


def check(budget: Budget, source: str) -> CheckResult:
    """Find a program's syntax errors, or else its type errors, without running it.

    Example: soapwort minijaja check examples/mistakes.mjj
    """
    analysis = analyze(Source(source, "source"), budget)
    return CheckResult(analysis.status == "ok", analysis.diagnostics)


def run(
    budget: Budget,
    source: str,
    engine: Engine = Engine.NATIVE,
    limits: Limits | None = None,
    omega_as_zero: bool = False,
) -> RunResult:
    """Check a program and run it. A wrong or endless program is a result, not a fault.

    With `omegaAsZero`, a variable that has no value reads as 0 or false rather than as an error.

    Example: soapwort minijaja run 'class C { main { writeln(6 * 7); } }' --engine tree
    """
    budget = lowered(budget, engine.steps(budget), limits)
    return attempt(Source(source, "source"), engine, budget, omega_as_zero)[0]


def run_jaja_code(
    budget: Budget, code: str, limits: Limits | None = None, omega_as_zero: bool = False
) -> RunJajaCodeResult:
    """Run a JajaCode listing, with or without addresses, as any usual compiler prints it.

    Example: soapwort minijaja run-jaja-code examples/answer.jjc
    """
    budget, source = lowered(budget, budget.interpreter_steps, limits), Source(code, "code")
    try:
        listing, diagnostics = read_listing(source, budget)
    except LimitExceeded as exceeded:
        return RunJajaCodeResult("limitExceeded", "", (), stopped(exceeded, source))
    if listing is None:
        return RunJajaCodeResult("syntaxError", "", (), diagnostics)
    with StackMachine(listing, budget, omega_as_zero) as machine:
        execution = machine.run()
    return _result(RunJajaCodeResult, execution, source, budget, diagnostics)


def attempt(
    source: Source, engine: Engine, budget: Budget, omega_as_zero: bool
) -> tuple[RunResult, Problem | Limit | None]:
    """The result of a run, and what cut it short if anything did."""
    try:
        status, checked, diagnostics = analyze(source, budget)
        if checked is None:
            return RunResult(status, "", (), diagnostics), None
        execution = _execute(checked, engine, budget, omega_as_zero)
    except LimitExceeded as exceeded:
        return RunResult("limitExceeded", "", (), stopped(exceeded, source)), None
    cause = execution.failure.cause if execution.failure else None
    return _result(RunResult, execution, source, budget, diagnostics), cause


def _execute(checked: Checked, engine: Engine, budget: Budget, omega_as_zero: bool) -> Execution:
    match engine:
        case Engine.NATIVE:
            return run_native(checked, budget, omega_as_zero)
        case Engine.TREE:
            with TreeInterpreter(checked, budget, omega_as_zero) as interpreter:
                return interpreter.run()
        case Engine.JAJACODE:
            with StackMachine(compile_program(checked), budget, omega_as_zero) as machine:
                return machine.run()


def _result(
    kind: type[R],
    execution: Execution,
    source: Source,
    budget: Budget,
    warnings: tuple[Diagnostic, ...],
) -> R:
    failure = execution.failure
    errors = (failure.diagnostic(source, budget),) if failure else ()
    variables = (Variable(scope=v.scope, name=v.name, value=v.value) for v in execution.values)
    return kind(status_of(failure), execution.output, tuple(variables), errors + warnings)
