"""Checking and running programs and listings."""

import re
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute
from soapwort.reports.report import Report
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import Execution, show_value
from soapwort.subjects.minijaja.algorithms.jajacode.compiler import compile_program
from soapwort.subjects.minijaja.algorithms.jajacode.machine import StackMachine
from soapwort.subjects.minijaja.algorithms.tree import TreeInterpreter
from soapwort.subjects.minijaja.algorithms.wasm.engine import run_native
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS
from soapwort.subjects.minijaja.operations.engines import Engine
from soapwort.subjects.minijaja.operations.programs import (
    Limits,
    Status,
    analyze,
    lowered,
    status_of,
    stopped,
)
from soapwort.subjects.minijaja.readers.listings import read_listing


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


class Attempt(NamedTuple):
    """A run, or the reason why there was none."""

    status: Status
    diagnostics: tuple[Diagnostic, ...]
    execution: Execution = Execution("")

    def variables(self) -> tuple[Variable, ...]:
        values = self.execution.values
        return tuple(
            Variable(scope=v.scope, name=v.name, value=show_value(v.value)) for v in values
        )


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
    done = attempt(Source(source, "source"), engine, budget, omega_as_zero)
    return RunResult(done.status, done.execution.output, done.variables(), done.diagnostics)


def run_jaja_code(
    budget: Budget, code: str, limits: Limits | None = None, omega_as_zero: bool = False
) -> RunJajaCodeResult:
    """Run a JajaCode listing, with or without addresses, as any usual compiler prints it.

    Example: soapwort minijaja run-jaja-code examples/answer.jjc
    """
    budget = lowered(budget, budget.allowed(INTERPRETER_STEPS), limits)
    done = attempt_listing(Source(code, "code"), StackMachine, budget, omega_as_zero)
    return RunJajaCodeResult(done.status, done.execution.output, done.variables(), done.diagnostics)


def attempt(
    source: Source, engine: Engine, budget: Budget, omega_as_zero: bool, whole_arrays: bool = False
) -> Attempt:
    try:
        status, checked, diagnostics = analyze(source, budget)
        if checked is None:
            return Attempt(status, diagnostics)
        execution = _execute(checked, engine, budget, omega_as_zero, whole_arrays)
    except LimitExceeded as exceeded:
        return Attempt("limitExceeded", stopped(exceeded, source))
    return _ended(execution, source, budget, diagnostics)


def attempt_listing(
    source: Source, kind: type[StackMachine], budget: Budget, omega_as_zero: bool
) -> Attempt:
    try:
        listing, diagnostics = read_listing(source, budget)
    except LimitExceeded as exceeded:
        return Attempt("limitExceeded", stopped(exceeded, source))
    if listing is None:
        return Attempt("syntaxError", diagnostics)
    with kind(listing, budget, omega_as_zero) as machine:
        return _ended(machine.run(), source, budget, diagnostics)


def _execute(
    checked: Checked, engine: Engine, budget: Budget, omega_as_zero: bool, whole_arrays: bool
) -> Execution:
    match engine:
        case Engine.NATIVE:
            return run_native(checked, budget, omega_as_zero, whole_arrays)
        case Engine.TREE:
            with TreeInterpreter(checked, budget, omega_as_zero) as interpreter:
                return interpreter.run()
        case Engine.JAJACODE:
            with StackMachine(compile_program(checked), budget, omega_as_zero) as machine:
                return machine.run()


def _ended(
    execution: Execution, source: Source, budget: Budget, warnings: tuple[Diagnostic, ...]
) -> Attempt:
    failure = execution.failure
    errors = (failure.diagnostic(source, budget),) if failure else ()
    return Attempt(status_of(failure), errors + warnings, execution)
