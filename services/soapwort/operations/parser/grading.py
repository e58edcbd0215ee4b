"""Grading a class's grammars in one call."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded
from soapwort.grammar import model
from soapwort.grammar.comparison import Comparison, affordable_length, comparisons
from soapwort.grammar.pairs import Paired, paired
from soapwort.operations.batches import Ungraded, in_two_rounds, partial_score
from soapwort.operations.parser.comparing import (
    Counterexample,
    counterexample,
    length_to_check,
    split_differently,
    stopped_early,
)
from soapwort.operations.parser.grammars import Grammar, read
from soapwort.operations.parser.requirements import Requirement, unmet
from soapwort.operations.reports import Report, counted, remarks
from soapwort.render.tables import Table

# The reference may use one part in so many of a submission's work, which leaves room for a right
# answer that is clumsier. Unless a length is asked for, a whole class should fit in one call.
_PARTS_IF_ASKED, _PARTS_BY_DEFAULT = 5, 25


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's answer. `id` is returned with its grade."""

    id: str
    grammar: Grammar


@dataclass(frozen=True, slots=True)
class SubmissionGrade:
    """`verdict` is correct, wrong, invalid, limitExceeded or notGraded (send it again).

    Correct means that no sentence of up to `checkedLength` terminals tells it from the reference.
    In the counterexample the reference is left. `score`, from 0 to 1, measures the language alone:
    the right language in the wrong form is wrong, scores 1, and has an error with the code form.
    """

    id: str
    verdict: Literal["correct", "wrong", "invalid", "limitExceeded", "notGraded"]
    score: float
    checked_length: int | None = None
    counterexample: Counterexample | None = None
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class GradeResult:
    """A grade for each submission, in the order given. A correct one reached `checkedLength`."""

    correct_count: int
    checked_length: int
    grades: tuple[SubmissionGrade, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        header = ["id", "verdict", "score", "length", "counterexample", "mistake", "remarks"]
        title = f"{self.correct_count} of {counted(len(self.grades), 'submission')} correct"
        return Report([Table(title, header, [_row(each) for each in self.grades])])


def _row(grade: SubmissionGrade) -> list[str]:
    length = "" if grade.checked_length is None else str(grade.checked_length)
    mistake, said = _mistake(grade.counterexample), remarks(grade.diagnostics)
    return [grade.id, grade.verdict, f"{grade.score:g}", length, *mistake, said]


def _mistake(found: Counterexample | None) -> tuple[str, str]:
    if found is None:
        return "", ""
    mistake = "not derived" if found.derived_by == "left" else "wrongly derived"
    # In quotes, or a spreadsheet would take the sentence 1 / 2 for a date.
    return f'"{found.sentence}"' if found.sentence else "ε", mistake


def grade(
    budget: Budget,
    reference: Grammar,
    submissions: tuple[Submission, ...] = (),
    max_length: int | None = None,
    require: Requirement | None = None,
) -> GradeResult:
    """Compare each submission with a reference up to a length, each under a budget of its own.

    `maxLength` is at most 200, and by default 12 more than the length of the reference's shortest
    sentence. A costly reference lowers the length for everybody, with a warning. For each length,
    take the share of the sentences in either language that are in both. The score is the mean of
    those shares, and at most 0.99 for a wrong language. `require` also demands a form.

    Example: soapwort parser grade expression examples/class/grammars --require ll1
    """
    reading = read(reference, budget, "reference")
    rules, wanted = paired(reading.grammar), length_to_check(max_length, reading.grammar)
    parts = _PARTS_BY_DEFAULT if max_length is None else _PARTS_IF_ASKED
    longest = affordable_length(rules, wanted, replace(budget, work=budget.work // parts))
    marker = _Marker(rules, longest, require)
    outcomes = in_two_rounds(submissions, marker.grade, budget, "grammar")
    grades = tuple(map(_settled, submissions, outcomes))
    correct = sum(each.verdict == "correct" for each in grades)
    return GradeResult(correct, longest, grades, reading.warnings + stopped_early(longest, wanted))


def _settled(submission: Submission, outcome: SubmissionGrade | Ungraded) -> SubmissionGrade:
    if isinstance(outcome, Ungraded):
        return SubmissionGrade(submission.id, outcome.verdict, 0.0, diagnostics=outcome.diagnostics)
    return outcome


@dataclass(frozen=True, slots=True)
class _Marker:
    reference: Paired
    longest: int
    requirement: Requirement | None

    def grade(self, submission: Submission, budget: Budget, last_try: bool) -> SubmissionGrade:
        reading = read(submission.grammar, budget)
        ours, theirs = self.reference.grammar, reading.grammar
        errors: tuple[Diagnostic, ...] = ()
        if reason := self.requirement and unmet(self.requirement, theirs, budget):
            errors = (Diagnostic("error", "form", reason, "grammar"),)
        known = self._compared(theirs, budget, last_try)
        grade = SubmissionGrade(submission.id, "wrong" if errors else "correct", 1.0, known.length)
        if known.difference:
            found, score = counterexample(known.difference), partial_score(known.overlaps)
            grade = replace(grade, verdict="wrong", score=score, counterexample=found)
            errors += split_differently(theirs, ours, "grammar")
            errors += split_differently(ours, theirs, "reference")
        elif known.length < self.longest:
            grade = replace(grade, verdict="wrong" if errors else "limitExceeded", score=0.0)
            errors += stopped_early(known.length, self.longest)
        return replace(grade, diagnostics=errors + reading.warnings)

    def _compared(self, grammar: model.Grammar, budget: Budget, last_try: bool) -> Comparison:
        """On the last try, what was learnt before the budget ran out is kept."""
        known: list[Comparison] = []
        with suppress(*[LimitExceeded] * last_try):
            for each in comparisons(self.reference, paired(grammar), self.longest, budget):
                known.append(each)
        return known[-1]
