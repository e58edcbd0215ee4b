"""Grading a class's regexes and automata in one call."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.operations.automata.comparing import Counterexample, counterexample
from soapwort.operations.automata.languages import Given, Language, read_language
from soapwort.operations.automata.views import spelt
from soapwort.operations.batches import Ungraded, in_two_rounds, partial_score
from soapwort.operations.reports import Report, counted, remarks
from soapwort.regular.automata import NamedNfa, Nfa
from soapwort.regular.products import Pair, side_by_side
from soapwort.regular.properties import shortest_length, why_not_deterministic, why_not_minimal
from soapwort.regular.reader import Syntax
from soapwort.regular.scoring import LENGTHS_PAST_SHORTEST, overlaps
from soapwort.regular.subsets import LazyDfa
from soapwort.render.tables import Table


class Requirement(StrEnum):
    """The form that an answer must have. `nfa` is any automaton, and a DFA may lack moves."""

    REGEX = "regex"
    NFA = "nfa"
    DFA = "dfa"
    MINIMAL = "minimal"


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's answer. `id` is returned with its grade."""

    id: str
    language: Language


@dataclass(frozen=True, slots=True)
class SubmissionGrade:
    """`verdict` is correct, wrong, invalid, limitExceeded or notGraded (send it again).

    In the counterexample the reference is left. `score`, from 0 to 1, measures the language alone:
    the right language in the wrong form is wrong, scores 1, and has an error with the code form.
    """

    id: str
    verdict: Literal["correct", "wrong", "invalid", "limitExceeded", "notGraded"]
    score: float
    counterexample: Counterexample | None = None
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class GradeResult:
    """A grade for each submission, in the order given."""

    correct_count: int
    grades: tuple[SubmissionGrade, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [
            [g.id, g.verdict, f"{g.score:g}", *_mistake(g.counterexample), remarks(g.diagnostics)]
            for g in self.grades
        ]
        header = ["id", "verdict", "score", "counterexample", "mistake", "remarks"]
        title = f"{self.correct_count} of {counted(len(rows), 'submission')} correct"
        return Report([Table(title, header, rows)])


def _mistake(found: Counterexample | None) -> tuple[str, str]:
    if found is None:
        return "", ""
    mistake = "wrongly rejected" if found.accepted_by == "left" else "wrongly accepted"
    # In quotes, or a spreadsheet would turn the word 0011 into the number 11.
    return f'"{spelt(found.word)}"' if found.word else "ε", mistake


def grade(
    budget: Budget,
    reference: Language,
    submissions: tuple[Submission, ...] = (),
    require: Requirement | None = None,
) -> GradeResult:
    """Compare each submission with a reference, each under a budget of its own.

    For each length up to 12 past the reference's shortest word, take the share of the words in
    either language that are in both. The score is the mean of those shares, and at most 0.99 for a
    wrong language. `require` also demands a form.

    Example: soapwort automata grade '(a|b)*abb' examples/class/automata --out grades.csv
    """
    given = read_language(reference, budget, "reference")
    nfa = given.nfa()
    marker = _Marker(nfa, (shortest_length(nfa) or 0) + LENGTHS_PAST_SHORTEST, require)
    outcomes = in_two_rounds(submissions, marker.grade, budget, "language")
    grades = tuple(map(_settled, submissions, outcomes))
    return GradeResult(sum(each.verdict == "correct" for each in grades), grades, given.warnings)


def _settled(submission: Submission, outcome: SubmissionGrade | Ungraded) -> SubmissionGrade:
    if isinstance(outcome, Ungraded):
        return SubmissionGrade(submission.id, outcome.verdict, 0.0, None, outcome.diagnostics)
    return outcome


@dataclass(frozen=True, slots=True)
class _Marker:
    reference: Nfa
    longest: int
    requirement: Requirement | None

    def grade(self, submission: Submission, budget: Budget, last_try: bool) -> SubmissionGrade:
        given = read_language(submission.language, budget)
        nfa, grade = given.nfa(), SubmissionGrade(submission.id, "correct", 1.0)
        doubts = given.warnings
        if nfa != self.reference:
            product = side_by_side(self.reference, nfa, budget)
            if found := counterexample(product):
                score = partial_score(self._overlaps(product, last_try))
                grade = SubmissionGrade(submission.id, "wrong", score, found)
                if not isinstance(given.form, NamedNfa):
                    doubts += tuple(self._other_readings(submission.language, budget))
        if reason := self.requirement and _unmet(self.requirement, given):
            error = Diagnostic("error", "form", reason, "language")
            return replace(grade, verdict="wrong", diagnostics=(error, *doubts))
        return replace(grade, diagnostics=doubts)

    def _other_readings(self, language: Language, budget: Budget) -> Iterator[Diagnostic]:
        """A student may have followed another book's notation, which the teacher should know."""
        text = (language.regex or language.text or "").strip()
        for habit, is_likely, reading in (
            ("its blanks are ignored", " " in text, Language(text, Syntax.COURSE)),
            ("+ is union", "+" in text, Language(text.replace(" ", ""), Syntax.JFLAP)),
        ):
            if is_likely and self._is_right(reading, budget):
                message = f"this regex is right if {habit}, as in the syntax {reading.syntax}"
                yield Diagnostic("note", "regex-reading", message, "language")
                return

    def _is_right(self, language: Language, budget: Budget) -> bool:
        with suppress(InvalidInput, LimitExceeded):
            nfa = read_language(language, budget).nfa()
            return not counterexample(side_by_side(self.reference, nfa, budget))
        return False

    def _overlaps(self, product: LazyDfa[Pair], last_try: bool) -> list[float]:
        """An answer that is known to be wrong stays so, with a score from the lengths reached."""
        shares: list[float] = []
        with suppress(*[LimitExceeded] * last_try):
            for share in overlaps(product, self.longest):
                shares.append(share)
        return shares


def _unmet(requirement: Requirement, given: Given) -> str | None:
    automaton = given.form
    if not isinstance(automaton, NamedNfa):
        return None if requirement is Requirement.REGEX else "this is a regex, not an automaton"
    if requirement is Requirement.REGEX:
        return "this is an automaton, not a regex"
    if requirement is not Requirement.NFA and (reason := why_not_deterministic(automaton)):
        return f"this is not a DFA: {reason}"
    if requirement is Requirement.MINIMAL and (reason := why_not_minimal(automaton, given.budget)):
        return f"this DFA is not minimal: {reason}"
    return None
