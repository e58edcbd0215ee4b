"""Grading a class's grammars in one call."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Help
from soapwort.grading.marker import Mark, Verdict, mark_class
from soapwort.reports.report import Report, counted, remarks
from soapwort.reports.tables import Table
from soapwort.subjects.parser.operations.comparing import Compared, Counterexample, counterexample
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.language_marker import LanguageMarker
from soapwort.subjects.parser.operations.requirements import Requirement, unmet
from soapwort.subjects.parser.operations.sides import Side, possible_sides, reference_side


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's answer."""

    id: Annotated[str, Help("It is returned with the grade.")]
    grammar: Annotated[Grammar, Help("The student's grammar.")]


@dataclass(frozen=True, slots=True)
class SubmissionGrade:
    """The grade of one submission.

    Correct means that no sentence of up to `checkedLength` terminals tells it from the reference,
    and none of the longer ones that were tried.
    """

    id: str
    verdict: Annotated[
        Verdict, Help("correct, wrong, invalid, limitExceeded or notGraded (send it again).")
    ]
    score: Annotated[
        float,
        Help(
            "From 0 to 1, and 1 only if it is correct. A grammar that is not in the required form "
            "scores 0, and has an error with the code form."
        ),
    ]
    checked_length: int | None = None
    counterexample: Annotated[
        Counterexample | None, Help("In it, left is the reference and right is the submission.")
    ] = None
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class GradeResult:
    """A grade for each submission, in the order given."""

    correct_count: int
    checked_length: Annotated[
        int, Help("The length that every correct submission was checked up to.")
    ]
    grades: tuple[SubmissionGrade, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        header = ["id", "verdict", "score", "length", "counterexample", "mistake", "remarks"]
        title = f"{self.correct_count} of {counted(len(self.grades), 'submission')} correct"
        return Report([Table(title, header, [_row(each) for each in self.grades])])


def _row(grade: SubmissionGrade) -> list[str]:
    length = "" if grade.checked_length is None else str(grade.checked_length)
    mistake = _mistake(grade.counterexample)
    return [
        grade.id,
        grade.verdict,
        f"{grade.score:g}",
        length,
        *mistake,
        remarks(grade.diagnostics),
    ]


def _mistake(found: Counterexample | None) -> tuple[str, str]:
    if found is None:
        return "", ""
    mistake = "not derived" if found.derived_by == "left" else "wrongly derived"
    # In quotes, or a spreadsheet would take the sentence 1 / 2 for a date.
    return f'"{found.sentence}"' if found.sentence else "ε", mistake


def grade(
    budget: Budget,
    reference: Annotated[
        Grammar,
        Help(
            "A correct grammar. It is refused if it can be read in two ways, has an undefined "
            "nonterminal or derives nothing."
        ),
    ],
    submissions: Annotated[tuple[Submission, ...], Help("The students' grammars.")] = (),
    max_length: Annotated[
        int | None,
        Help(
            "Try every sentence of up to this many terminals: at most 200, and by default 12 more "
            "than the length of the reference's shortest sentence. A costly reference lowers it "
            "for everybody, with a warning."
        ),
    ] = None,
    require: Annotated[
        Requirement | None, Help("A form that each submission must also have.")
    ] = None,
) -> GradeResult:
    """Compare each submission with a reference grammar, and score it.

    They are compared as Compare does it, each under a budget of its own. A wrong language scores at
    most 0.99, and 0 if it has every sentence or none.

    Example: soapwort parser grade expression examples/class/grammars --require ll1
    """
    marker = GrammarMarker(reference, budget, max_length, require)
    marks = mark_class(marker, [each.grammar for each in submissions], budget)
    grades = tuple(map(_graded, submissions, marks))
    correct = sum(1 for each in grades if each.verdict == "correct")
    return GradeResult(correct, marker.longest, grades, marker.warnings)


class Evidence(NamedTuple):
    checked_length: int
    counterexample: Counterexample | None


def _graded(submission: Submission, mark: Mark[Evidence]) -> SubmissionGrade:
    length, found = mark.evidence or (None, None)
    return SubmissionGrade(submission.id, mark.verdict, mark.score, length, found, mark.diagnostics)


class GrammarMarker:
    """Marks grammars against a reference, on every sentence of up to `longest` terminals."""

    def __init__(
        self,
        reference: Grammar,
        budget: Budget,
        max_length: int | None = None,
        require: Requirement | None = None,
    ) -> None:
        self._marker = LanguageMarker([reference_side(reference, budget)], budget, max_length)
        self._requirement = require
        self.longest, self.warnings = self._marker.longest, self._marker.warnings

    def mark(self, answer: Grammar, budget: Budget) -> Mark[Evidence]:
        mark, compared = self.best_mark(answer, budget)
        finding = compared.finding
        found = counterexample(finding.difference) if finding.difference else None
        return replace(mark, evidence=Evidence(finding.length, found))

    def best_mark(self, answer: Grammar, budget: Budget) -> tuple[Mark[Any], Compared]:
        sides = possible_sides(answer, budget, "grammar")
        check = partial(form_error, self._requirement, self.longest)
        return self._marker.best_mark(sides, check, budget)


def form_error(
    requirement: Requirement | None, longest: int, answer: Side, budget: Budget
) -> Diagnostic | None:
    fault = unmet(requirement, answer.written, longest, budget) if requirement else None
    return Diagnostic("error", "form", fault, "grammar") if fault else None
