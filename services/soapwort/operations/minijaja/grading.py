"""Grading a class's programs in one call."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import LINE_BREAK, Source
from soapwort.minijaja.execution import MOST_CELLS_SHOWN, Limit
from soapwort.operations.minijaja.differences import (
    Difference,
    Expectation,
    cells,
    output_difference,
    variable_difference,
)
from soapwort.operations.minijaja.engines import Engine
from soapwort.operations.minijaja.programs import Limits, Status, lowered
from soapwort.operations.minijaja.running import RunResult, Variable, attempt
from soapwort.operations.reports import Report
from soapwort.render.tables import Table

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

    def report(self) -> Report:
        rows = [(each.id, each.verdict, each.status or "", _remark(each)) for each in self.grades]
        return Report([Table("Grades", ("id", "verdict", "status", "remarks"), rows)])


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

    `limits` hold for each run by itself. Unless they give the steps, it has a tenth of Run's,
    or all of them if the reference needs more.

    Example: soapwort minijaja grade examples/class/programs --reference examples/fib.mjj
    """
    budget = lowered(budget, engine.steps(budget), limits)
    share = (
        budget
        if limits and limits.steps is not None
        else replace(budget, steps=budget.steps // SHARE)
    )
    if reference and not expected:
        run_reference = partial(attempt, Source(reference.source, "reference"), engine)
        result, cause = run_reference(share, omega_as_zero)
        if cause is Limit.STEPS and share is not budget:
            share = budget
            result, cause = run_reference(share, omega_as_zero)
        if isinstance(cause, Limit):
            raise budget.exceeded(cause.value[0])
        wanted = _from_reference(reference, result)
    else:
        wanted = _checked(None if reference else expected)
    grades = _grade_all(submissions, wanted, engine, share, omega_as_zero)
    warnings = abridged(_too_long(each) for each in wanted.variables if "…" in cells(each.value))
    return GradeResult(sum(each.verdict == "correct" for each in grades), grades, warnings)


def _grade_all(
    submissions: tuple[Submission, ...],
    wanted: Expectation,
    engine: Engine,
    budget: Budget,
    omega_as_zero: bool,
) -> tuple[SubmissionGrade, ...]:
    grades = [SubmissionGrade(each.id, "notGraded") for each in submissions]
    for steps in (budget.steps // FIRST_ROUND, budget.steps):
        for place, submission in enumerate(submissions):
            if grades[place].verdict != "notGraded" or budget.seconds_left() < 0:
                continue
            source = Source(submission.source, "source")
            result, cause = attempt(source, engine, replace(budget, steps=steps), omega_as_zero)
            if cause is not Limit.TIME and (cause is not Limit.STEPS or steps == budget.steps):
                grades[place] = _judge(submission.id, result, wanted)
    return tuple(grades)


def _too_long(array: Variable) -> Diagnostic:
    message = f"only the first {MOST_CELLS_SHOWN} cells of {quoted(array.name)} are compared"
    return Diagnostic("warning", "array-cut-short", message, hint="have the program write the rest")


def _checked(expected: Expectation | None) -> Expectation:
    if not expected or expected == Expectation():
        raise invalid("grade", "give either the expected output or variables, or a reference")
    if wrong := [each for each in expected.variables if each.scope not in ("class", "main", None)]:
        message = f"the scope of {quoted(wrong[0].name)} must be class or main, or be left out"
        raise invalid("grade", message, "expected")
    if expected.output is None:
        return expected
    output = Source(expected.output, "expected")
    output.refuse_undecoded()
    return replace(expected, output=LINE_BREAK.sub("\n", output.text))


def _from_reference(reference: Reference, result: RunResult) -> Expectation:
    if result.status != "ok":
        raise InvalidInput(result.diagnostics)
    if not (result.variables or result.output):
        raise invalid(
            "grade", "the reference has no output and no variables to compare", "reference"
        )
    if not (reference.variables or result.output):
        # A scope matters only where the reference has the same name in both.
        uses = Counter(each.name for each in result.variables)
        unscoped = (v if uses[v.name] > 1 else replace(v, scope=None) for v in result.variables)
        return Expectation("", tuple(unscoped))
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


def _remark(grade: SubmissionGrade) -> str:
    """The first error, which explains any difference, or else the difference."""
    if error := next((each for each in grade.diagnostics if each.severity == "error"), None):
        return f"line {error.line}: {error.message}" if error.line else error.message
    if (found := grade.difference) is None:
        return ""
    cell = "" if found.index is None else f"[{found.index}]"
    place = f"{found.name}{cell}" if found.name else f"output line {found.line}"
    expected, actual = (
        "nothing" if t is None else quoted(t) for t in (found.expected, found.actual)
    )
    return f"{place}: expected {expected}, but found {actual}"
