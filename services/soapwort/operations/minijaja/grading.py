"""Grading a class's programs in one call."""

from dataclasses import dataclass, replace
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.minijaja.execution import Limit
from soapwort.operations.minijaja.differences import (
    Difference,
    Expectation,
    output_difference,
    variable_difference,
)
from soapwort.operations.minijaja.engines import Engine
from soapwort.operations.minijaja.programs import Limits, Status, lowered
from soapwort.operations.minijaja.running import RunResult, attempt

# Unless the caller says otherwise, a submission gets this fraction of the steps that `Run` allows.
SHARE = 10
# Every submission first gets this fraction of its steps, so that if time runs out, it is the
# endless ones that are left.
FIRST_ROUND = 100


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's program. `id` is returned with its grade."""

    id: str
    source: str


@dataclass(frozen=True, slots=True)
class Reference:
    """A right program. Submissions must match its output and the variables named.

    If it writes nothing and no variable is named, they must match all its variables.
    """

    source: str
    variables: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SubmissionGrade:
    """`verdict` is correct, wrong, invalid, limitExceeded or notGraded; `status` is as for Run.

    A syntax or type error is invalid, and a runtime error is wrong. A submission is notGraded if
    the call ran out of time before it: send it again.
    """

    id: str
    verdict: Literal["correct", "wrong", "invalid", "limitExceeded", "notGraded"]
    status: Status | None = None
    difference: Difference | None = None
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class GradeResult:
    """A grade for each submission, in the order given."""

    correct_count: int
    grades: tuple[SubmissionGrade, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def grade(
    budget: Budget,
    submissions: tuple[Submission, ...] = (),
    expected: Expectation | None = None,
    reference: Reference | None = None,
    engine: Engine = Engine.NATIVE,
    limits: Limits | None = None,
    omega_as_zero: bool = False,
) -> GradeResult:
    """Run each submission, and compare it with what is `expected` or with a `reference` program.

    `limits` hold for each run by itself. Unless they give the steps, it has a tenth of Run's.
    """
    asked_steps = limits is not None and limits.steps is not None
    budget = lowered(budget, engine.steps(budget) // (1 if asked_steps else SHARE), limits)
    wanted = _expectation(expected, reference, engine, budget, omega_as_zero)
    grades = [SubmissionGrade(each.id, "notGraded") for each in submissions]
    for steps in (budget.steps // FIRST_ROUND, budget.steps):
        for place, submission in enumerate(submissions):
            if grades[place].verdict != "notGraded" or budget.seconds_left() < 0:
                continue
            source = Source(submission.source, "source")
            result, cause = attempt(source, engine, replace(budget, steps=steps), omega_as_zero)
            if cause is not Limit.TIME and (cause is not Limit.STEPS or steps == budget.steps):
                grades[place] = _judge(submission.id, result, wanted)
    return GradeResult(sum(each.verdict == "correct" for each in grades), tuple(grades))


def _expectation(
    expected: Expectation | None,
    reference: Reference | None,
    engine: Engine,
    budget: Budget,
    omega_as_zero: bool,
) -> Expectation:
    if reference and not expected:
        result, cause = attempt(
            Source(reference.source, "reference"), engine, budget, omega_as_zero
        )
        if isinstance(cause, Limit):
            raise budget.exceeded(cause.value[0])
        return _from_reference(reference, result)
    if reference or not expected or expected == Expectation():
        raise invalid("grade", "give either the expected output or variables, or a reference")
    if wrong := [each for each in expected.variables if each.scope not in ("class", "main", None)]:
        message = f"the scope of {quoted(wrong[0].name)} must be class or main, or be left out"
        raise invalid("grade", message, "expected")
    return expected


def _from_reference(reference: Reference, result: RunResult) -> Expectation:
    if result.status != "ok":
        raise InvalidInput(result.diagnostics)
    if not (reference.variables or result.output):
        return Expectation("", result.variables)
    by_name = {each.name: replace(each, scope=None) for each in result.variables}
    if missing := [name for name in reference.variables if name not in by_name]:
        raise invalid("grade", f"the reference has no variable {quoted(missing[0])}", "reference")
    return Expectation(result.output, tuple(by_name[name] for name in reference.variables))


def _judge(id: str, result: RunResult, wanted: Expectation) -> SubmissionGrade:
    status, diagnostics = result.status, result.diagnostics
    if status in ("syntaxError", "typeError"):
        return SubmissionGrade(id, "invalid", status, None, diagnostics)
    if status == "limitExceeded":
        return SubmissionGrade(id, "limitExceeded", status, None, diagnostics)
    difference = None if wanted.output is None else output_difference(wanted.output, result.output)
    if status == "ok":
        difference = difference or variable_difference(wanted.variables, result.variables)
    correct = status == "ok" and difference is None
    return SubmissionGrade(id, "correct" if correct else "wrong", status, difference, diagnostics)
