"""Grading a class's programs in one call."""

from dataclasses import dataclass

from soapwort.base.budget import WORK, Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.wire import Attribute
from soapwort.grading.marker import Mark, Verdict, mark_class
from soapwort.reports.report import Report
from soapwort.reports.tables import Table
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS, STEPS
from soapwort.subjects.minijaja.operations.differences import Difference, Expectation
from soapwort.subjects.minijaja.operations.engines import Engine
from soapwort.subjects.minijaja.operations.marking import Evidence, ProgramMarker, Reference
from soapwort.subjects.minijaja.operations.programs import Limits, Status


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's MiniJaJa program or JajaCode listing. `id` is returned with its grade."""

    id: str
    source: str


@dataclass(frozen=True, slots=True)
class SubmissionGrade:
    """`verdict` is correct, wrong, invalid, limitExceeded or notGraded; `status` is as for Run.

    A syntax or type error is invalid, and a runtime error is wrong. A submission is notGraded if
    the call ran out of time before it: send it again. `score` is 1 if it is correct, or else 0.
    """

    id: str
    verdict: Verdict
    status: Status | None = None
    difference: Difference | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    score: Attribute[float | None] = None


@dataclass(frozen=True, slots=True)
class GradeResult:
    """A grade for each submission, in the order given."""

    correct_count: int
    grades: tuple[SubmissionGrade, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [
            (each.id, each.verdict, f"{each.score or 0:g}", each.status or "", _remark(each))
            for each in self.grades
        ]
        return Report([Table("Grades", ("id", "verdict", "score", "status", "remarks"), rows)])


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

    `limits` hold for each run by itself. Unless they give the steps, a program has a tenth of
    Run's, or all of them if the reference needs more. A listing runs as in RunJajaCode.

    Example: soapwort minijaja grade examples/class/programs --reference examples/fib.mjj
    """
    right = reference or expected
    if right is None or (reference and expected):
        raise invalid("grade", "give either the expected output or variables, or a reference")
    marker = ProgramMarker(right, budget, engine, limits, omega_as_zero)
    marks = mark_class(
        marker, [each.source for each in submissions], budget, (WORK, STEPS, INTERPRETER_STEPS)
    )
    grades = tuple(map(_grade, submissions, marks))
    return GradeResult(sum(each.verdict == "correct" for each in grades), grades, marker.warnings)


def _grade(submission: Submission, mark: Mark[Evidence]) -> SubmissionGrade:
    status, difference = mark.evidence or (None, None)
    return SubmissionGrade(
        submission.id, mark.verdict, status, difference, mark.diagnostics, mark.score
    )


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
