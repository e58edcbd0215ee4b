"""Marking one MiniJaJa program or JajaCode listing. It is right or wrong, so it scores 1 or 0."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.grading.marker import Mark
from soapwort.subjects.minijaja.algorithms.execution import Overrun, Problem
from soapwort.subjects.minijaja.algorithms.jajacode.graded_machine import GradedMachine
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS, STEPS
from soapwort.subjects.minijaja.operations.differences import (
    Difference,
    Expectation,
    output_difference,
    variable_difference,
)
from soapwort.subjects.minijaja.operations.engines import Engine
from soapwort.subjects.minijaja.operations.fields import (
    Limits,
)
from soapwort.subjects.minijaja.operations.programs import Status, lowered
from soapwort.subjects.minijaja.operations.running import Attempt, attempt, attempt_listing
from soapwort.subjects.minijaja.operations.targets import Target, from_expectation, from_run
from soapwort.subjects.minijaja.readers.listings import is_listing

# Unless the caller says otherwise, a program gets one part in so many of the steps of `Run`.
SHARE = 10


@dataclass(frozen=True, slots=True)
class Reference:
    """A correct solution, whose output every submission must match."""

    source: Annotated[str, Help("A MiniJaJa program or a JajaCode listing.")]
    variables: Annotated[
        tuple[str, ...],
        Help(
            "The name of a variable that must end as it does in the reference. If none is named"
            " and the reference writes nothing, all its variables must."
        ),
    ] = ()


class Evidence(NamedTuple):
    status: Status
    difference: Difference | None = None


class ProgramMarker:
    """`warnings` are the reference's."""

    def __init__(
        self,
        right: Reference | Expectation,
        budget: Budget,
        engine: Engine = Engine.NATIVE,
        limits: Limits | None = None,
        omega_as_zero: bool = False,
    ) -> None:
        self._engine, self._limits, self._omega_as_zero = engine, limits, omega_as_zero
        self._share = 1 if limits and limits.steps is not None else SHARE
        self.warnings: tuple[Diagnostic, ...] = ()
        lowered(
            budget, budget.allowed(STEPS), limits
        )  # Bad limits are the caller's fault, not an answer's.
        if isinstance(right, Reference):
            self._target = self._run_reference(right, budget)
        elif right == Expectation():
            raise invalid("grade", "give either the expected output or variables", "expected")
        else:
            self._target = from_expectation(right)

    def mark(self, answer: str, budget: Budget) -> Mark[Evidence]:
        done = self._run(Source(answer, "source"), budget, whole_arrays=bool(self._target.values))
        status, diagnostics, execution = done
        if _cause(done) is Overrun.TIME:
            return Mark("notGraded")
        if status == "limitExceeded":
            return Mark("limitExceeded", 0.0, Evidence(status), diagnostics, provisional=True)
        if status in ("syntaxError", "typeError"):
            return Mark("invalid", 0.0, Evidence(status), diagnostics)
        output, values = self._target
        difference = None if output is None else output_difference(output, execution.output)
        if status == "ok":
            difference = difference or variable_difference(values, execution.values)
        if status == "ok" and difference is None:
            return Mark("correct", 1.0, Evidence(status), diagnostics)
        return Mark("wrong", 0.0, Evidence(status, difference), diagnostics)

    def _run_reference(self, reference: Reference, budget: Budget) -> Target:
        source = Source(reference.source, "reference")
        done = self._run(source, budget, whole_arrays=True)
        if _cause(done) is Overrun.STEPS and self._share != 1 and not is_listing(source):
            self._share = 1
            done = self._run(source, budget, whole_arrays=True)
        if isinstance(cause := _cause(done), Overrun):
            raise self._allowed(source, budget).exceeded(cause.limit)
        if done.status != "ok":
            raise InvalidInput(done.diagnostics)
        self.warnings = done.diagnostics
        return from_run(done.execution, reference.variables)

    def _run(self, source: Source, budget: Budget, *, whole_arrays: bool) -> Attempt:
        budget = self._allowed(source, budget)
        if is_listing(source):
            return attempt_listing(source, GradedMachine, budget, self._omega_as_zero)
        return attempt(source, self._engine, budget, self._omega_as_zero, whole_arrays)

    def _allowed(self, source: Source, budget: Budget) -> Budget:
        """A listing has all its steps, as a reference on another engine says nothing of them."""
        if is_listing(source):
            return lowered(budget, budget.allowed(INTERPRETER_STEPS), self._limits)
        return lowered(budget, self._engine.steps(budget) // self._share, self._limits)


def _cause(done: Attempt) -> Problem | Overrun | None:
    failure = done.execution.failure
    return failure.cause if failure else None
