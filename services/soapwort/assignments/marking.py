"""Marking one answer to a question. A browser, a terminal and an autograder all come here."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from soapwort.assignments.kinds import marking_for
from soapwort.assignments.sheets import Feedback, Question
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.grading.kinds import Finding, Written
from soapwort.grading.marker import Mark, Verdict, attempt
from soapwort.reports.report import as_sentence, counted, remarks

# These are about the answer alone, though they have no place in it.
_OWN_CODES = ("form", "states", "limit", "reading", "empty-word", "accept-by")
_SMALLEST_POINTS = 0.01
_COPIED = "this is the language that the question gives, so it earns nothing"

VERDICTS = {
    "correct": "Correct",
    "wrong": "Wrong",
    "invalid": "Unreadable",
    "limitExceeded": "Too costly to judge",
    "notGraded": "Not graded",
}


@dataclass(frozen=True, slots=True)
class Assessment:
    """All that is known of an answer. `told` gives what its author may see."""

    verdict: Verdict
    points: float = 0.0
    diagnostics: tuple[Diagnostic, ...] = ()  # On the answer's own text and form.
    counterexample: str = ""
    hint: str = ""
    language: Hashable = None

    def told(self, feedback: Feedback) -> "Assessment":
        counterexample = "" if feedback is Feedback.VERDICT else self.counterexample
        hint = self.hint if feedback is Feedback.HINT else ""
        return replace(self, counterexample=counterexample, hint=hint, language=None)

    def sentences(self) -> list[str]:
        said = [_sentence(each) for each in self.diagnostics]
        return [*filter(None, [self.counterexample]), *said, *filter(None, [self.hint])]


class Examiner:
    """Making one raises `InvalidInput` or `LimitExceeded` if the question is at fault."""

    def __init__(self, question: Question, budget: Budget) -> None:
        self._question, self._budget = question, budget
        self._marking = marking_for(question.kind, question.task(), budget)

    def assess(self, answer: Written) -> Assessment:
        if not answer.text.strip():
            return refused("the answer is empty")
        mark = self._capped(attempt(self._marking, answer, self._budget))
        found = mark.evidence or Finding()
        own = tuple(each for each in mark.diagnostics if _is_own(each, mark.verdict))
        if mark.verdict == "correct":
            return Assessment("correct", self._question.points, own)
        hints = [found.hint, *(_sentence(each) for each in mark.diagnostics if each not in own)]
        hint, points = " ".join(filter(None, hints)), self._points(mark.score)
        if found.fault:
            own += (Diagnostic("error", "form", found.fault),)
        if points and found.language is not None and found.language == self._given_language:
            points, own = 0.0, (*own, Diagnostic("error", "form", _COPIED))
        return Assessment(mark.verdict, points, own, found.counterexample, hint, found.language)

    @cached_property
    def _given_language(self) -> Hashable:
        """A machine that is to be mended or complemented is near the answer before any work."""
        if not (self._question.given and self._question.reference):
            return None
        found = attempt(self._marking, self._question.given, self._budget).evidence
        return found and found.language

    def _capped(self, mark: Mark[Finding]) -> Mark[Finding]:
        maximum = self._question.max_states
        if maximum is None or mark.evidence is None:
            return mark
        states = mark.evidence.states
        if states is not None and states <= maximum:
            return mark
        if states is None and any(each.code == "form" for each in mark.diagnostics):
            return mark  # It has been told that a machine is wanted.
        fault = "this is no machine" if states is None else f"it has {counted(states, 'state')}"
        message = f"{fault}, and the question asks for one of at most {counted(maximum, 'state')}"
        others = tuple(each for each in mark.diagnostics if each.code != "one-edit")
        return Mark("wrong", 0.0, mark.evidence, (Diagnostic("error", "states", message), *others))

    def _points(self, score: float) -> float:
        """An answer that is not correct never looks so, even once its points are rounded."""
        points = self._question.points
        if not self._question.partial_credit:
            return 0.0
        return max(0.0, round(min(points * score, points - _SMALLEST_POINTS), 2))


def refused(cause: str, verdict: Verdict = "invalid") -> Assessment:
    return Assessment(verdict, diagnostics=(Diagnostic("error", "unreadable", cause),))


def _is_own(diagnostic: Diagnostic, verdict: Verdict) -> bool:
    """Whatever is not known to be about the answer alone might give the model away."""
    if diagnostic.input == "reference":
        return False
    if diagnostic.code in _OWN_CODES or verdict == "invalid":
        return True
    return diagnostic.severity != "note" and diagnostic.line is not None


def _sentence(diagnostic: Diagnostic) -> str:
    return as_sentence(remarks([diagnostic]) + (f" ({diagnostic.hint})" if diagnostic.hint else ""))


def shown_points(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def points_of(points: float) -> str:
    return "1 point" if points == 1 else f"{shown_points(points)} points"
