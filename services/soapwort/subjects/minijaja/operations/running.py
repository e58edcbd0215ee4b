"""Checking and running programs and listings."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Report
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import Execution, show_value
from soapwort.subjects.minijaja.algorithms.jajacode.compiler import compile_program
from soapwort.subjects.minijaja.algorithms.jajacode.graded_machine import GradedMachine
from soapwort.subjects.minijaja.algorithms.jajacode.machine import StackMachine
from soapwort.subjects.minijaja.algorithms.tree import TreeInterpreter
from soapwort.subjects.minijaja.algorithms.wasm.engine import run_native
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS
from soapwort.subjects.minijaja.operations.engines import Engine
from soapwort.subjects.minijaja.operations.fields import (
    ENGINE_HELP,
    OmegaAsZero,
    ProgramText,
    RunLimits,
)
from soapwort.subjects.minijaja.operations.programs import (
    Status,
    analyze,
    limit_diagnostics,
    run_budget,
    status_of,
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
    """A variable as it stands when main ends."""

    scope: Annotated[
        Literal["class", "main"] | None,
        Help("Where it is declared: class or main. A listing's variables have no scope."),
    ] = None
    name: Annotated[str, Help("The variable's name.")]
    value: Annotated[
        str,
        Help(
            "Its value as text: 42, true, ω for no value, or [1, 2]. In a reply, an array shows its"
            " first 1,000 cells, then …."
        ),
    ]

    @classmethod
    def from_word(cls, word: str) -> Self:
        """Write each as x=3 or 'main.t=[1, 2]'."""
        found = re.fullmatch(r"\s*(?:(class|main)\.)?(\w+)\s*=(.+)", word)
        if not found:
            raise invalid("variable", f"{quoted(word)} is not a name and a value, such as x=3")
        scope: Any = found[1]
        return cls(scope=scope, name=found[2], value=found[3].strip())


@dataclass(frozen=True, slots=True)
class RunResult:
    """How a run ended."""

    status: Annotated[Status, Help("ok, syntaxError, typeError, runtimeError or limitExceeded.")]
    output: Annotated[Attribute[str], Help("What the program wrote, even if it then failed.")]
    variables: Annotated[
        tuple[Variable, ...],
        Help(
            "The final values, if the status is ok. For a listing, they are the named entries left"
            " at jcstop, unless `beforeCleanup` is set."
        ),
    ] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(yes=self.status == "ok", document=self.output)


@dataclass(frozen=True, slots=True)
class RunJajaCodeResult(RunResult):
    """How a listing's run ended, as for Run."""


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


def check(budget: Budget, source: ProgramText) -> CheckResult:
    """Find a program's syntax errors, or else its type errors, without running it.

    Example: soapwort minijaja check examples/mistakes.mjj
    """
    analysis = analyze(Source(source, "source"), budget)
    return CheckResult(analysis.status == "ok", analysis.diagnostics)


def run(
    budget: Budget,
    source: ProgramText,
    engine: Annotated[Engine, Help(ENGINE_HELP)] = Engine.NATIVE,
    limits: RunLimits = None,
    omega_as_zero: OmegaAsZero = False,
) -> RunResult:
    """Check a program and run it.

    If the program has an error or meets a limit, the status says so: the call does not fail.

    Example: soapwort minijaja run 'class C { main { writeln(6 * 7); } }' --engine tree
    """
    budget = run_budget(budget, engine.steps(budget), limits)
    outcome = attempt(Source(source, "source"), engine, budget, omega_as_zero)
    return RunResult(
        outcome.status, outcome.execution.output, outcome.variables(), outcome.diagnostics
    )


def run_jaja_code(
    budget: Budget,
    code: Annotated[
        str, Help("A JajaCode listing, with or without addresses, as any usual compiler prints it.")
    ],
    limits: RunLimits = None,
    omega_as_zero: OmegaAsZero = False,
    before_cleanup: Annotated[
        bool,
        Help(
            "Give the variables as they stood before the closing swap and pop instructions, with"
            " x@main as x. A compiled listing leaves none otherwise."
        ),
    ] = False,
) -> RunJajaCodeResult:
    """Run a JajaCode listing on the stack machine.

    Example: soapwort minijaja run-jaja-code examples/answer.jjc
    """
    budget = run_budget(budget, budget.allowed(INTERPRETER_STEPS), limits)
    machine = GradedMachine if before_cleanup else StackMachine
    outcome = attempt_listing(Source(code, "code"), machine, budget, omega_as_zero)
    return RunJajaCodeResult(
        outcome.status, outcome.execution.output, outcome.variables(), outcome.diagnostics
    )


def attempt(
    source: Source, engine: Engine, budget: Budget, omega_as_zero: bool, whole_arrays: bool = False
) -> Attempt:
    try:
        status, checked, diagnostics = analyze(source, budget)
        if checked is None:
            return Attempt(status, diagnostics)
        execution = execute(checked, engine, budget, omega_as_zero, whole_arrays)
    except LimitExceeded as exceeded:
        return Attempt("limitExceeded", limit_diagnostics(exceeded, source))
    return _attempt_of(execution, source, budget, diagnostics)


def attempt_listing(
    source: Source, kind: type[StackMachine], budget: Budget, omega_as_zero: bool
) -> Attempt:
    try:
        listing, diagnostics = read_listing(source, budget)
    except LimitExceeded as exceeded:
        return Attempt("limitExceeded", limit_diagnostics(exceeded, source))
    if listing is None:
        return Attempt("syntaxError", diagnostics)
    with kind(listing, budget, omega_as_zero) as machine:
        return _attempt_of(machine.run(), source, budget, diagnostics)


def execute(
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


def _attempt_of(
    execution: Execution, source: Source, budget: Budget, warnings: tuple[Diagnostic, ...]
) -> Attempt:
    failure = execution.failure
    errors = (failure.diagnostic(source, budget),) if failure else ()
    return Attempt(status_of(failure), errors + warnings, execution)
