"""Grading a class's pushdown automata in one call."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, WORK, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.wire import Help
from soapwort.grading.marker import Mark, Verdict, mark_class
from soapwort.reports.report import Report, counted, remarks
from soapwort.reports.tables import Table
from soapwort.subjects.automata.operations.views import visible_word
from soapwort.subjects.parser.algorithms.parsing.differences import find_difference
from soapwort.subjects.parser.operations.comparing import Compared
from soapwort.subjects.parser.operations.language_marker import LanguageMarker
from soapwort.subjects.parser.operations.sides import Side
from soapwort.subjects.pushdown.algorithms.determinism import competing_moves
from soapwort.subjects.pushdown.algorithms.model import AcceptBy
from soapwort.subjects.pushdown.operations.inspecting import why_not_deterministic
from soapwort.subjects.pushdown.operations.languages import (
    MODE_NAMES,
    MachineOrGrammar,
    MachineSide,
    machine_side,
    possible_sides,
    reference_sides,
)
from soapwort.subjects.pushdown.operations.machines import Machine
from soapwort.subjects.pushdown.operations.proofs import SeparatingWord, separating_word

# A whole class's proofs travel in one reply.
_MAX_PROOF_STEPS, _MAX_PROOF_CHARS, _MAX_PROOF_WORK = 1_000, 100_000, 2_000_000
_FIELD = "answer"


class AnswerForm(StrEnum):
    """A `machine` is any pushdown automaton. In a `deterministic` one, no two moves compete."""

    MACHINE = "machine"
    DETERMINISTIC = "deterministic"
    GRAMMAR = "grammar"


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's answer."""

    id: Annotated[str, Help("It is returned with the grade.")]
    answer: Annotated[MachineOrGrammar, Help("The student's machine or grammar.")]


@dataclass(frozen=True, slots=True)
class SubmissionGrade:
    """The grade of one submission.

    Correct means that no word of up to `checkedLength` characters tells it from the reference, and
    none of the longer ones that were tried.
    """

    id: str
    verdict: Annotated[
        Verdict, Help("correct, wrong, invalid, limitExceeded or notGraded (send it again).")
    ]
    score: Annotated[
        float,
        Help(
            "From 0 to 1, and 1 only if it is correct. An answer that is not in the required form "
            "scores 0, and has an error with the code form."
        ),
    ]
    checked_length: int | None = None
    counterexample: Annotated[
        SeparatingWord | None, Help("In it, left is the reference and right is the submission.")
    ] = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def row(self) -> list[str]:
        length = "" if self.checked_length is None else str(self.checked_length)
        word = mistake = ""
        if found := self.counterexample:
            # In quotes, or a spreadsheet would take the word 0011 for a number.
            word = f'"{visible_word(found.word)}"' if found.word else "ε"
            mistake = "wrongly rejected" if found.accepted_by == "left" else "wrongly accepted"
        score = f"{self.score:g}"
        return [self.id, self.verdict, score, length, word, mistake, remarks(self.diagnostics)]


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
        return Report([Table(title, header, [each.row() for each in self.grades])])


def grade(
    budget: Budget,
    reference: Annotated[
        MachineOrGrammar,
        Help("A correct machine or grammar. It is refused if it reads two ways or has no word."),
    ],
    submissions: Annotated[tuple[Submission, ...], Help("The students' answers.")] = (),
    accept_by: Annotated[
        AcceptBy | None,
        Help(
            "How every machine must accept. If this is left out, it is `finalState`, but a "
            "submission with no accepting state accepts by empty stack."
        ),
    ] = None,
    reference_accept_by: Annotated[
        AcceptBy | None, Help("How the reference accepts, if not as `acceptBy` says.")
    ] = None,
    max_length: Annotated[
        int | None,
        Help(
            "Try every word of up to this many characters: at most 200, and by default 12 more "
            "than the length of the reference's shortest word. A costly reference lowers it for "
            "everybody, with a warning."
        ),
    ] = None,
    require: Annotated[AnswerForm, Help("What each submission must be.")] = AnswerForm.MACHINE,
) -> GradeResult:
    """Compare each submission with a reference machine or grammar, and score it.

    They are compared as Compare does it, each under a budget of its own. A wrong language scores at
    most 0.99, and 0 if it has every word or none.

    Example: soapwort pushdown grade 'S -> aSb | ab' examples/class/pushdown --require deterministic
    """
    marker = PushdownMarker(reference, budget, accept_by, reference_accept_by, max_length, require)
    marks = mark_class(marker, [each.answer for each in submissions], budget)
    grades = tuple(map(_graded, submissions, marks))
    correct = sum(each.verdict == "correct" for each in grades)
    return GradeResult(correct, marker.longest, grades, marker.warnings)


class Evidence(NamedTuple):
    checked_length: int
    counterexample: SeparatingWord | None


def _graded(submission: Submission, mark: Mark[Evidence]) -> SubmissionGrade:
    length, found = mark.evidence or (None, None)
    return SubmissionGrade(submission.id, mark.verdict, mark.score, length, found, mark.diagnostics)


class PushdownMarker:
    """Marks machines and grammars, on every word of up to `longest` characters."""

    def __init__(
        self,
        reference: MachineOrGrammar,
        budget: Budget,
        accept_by: AcceptBy | None = None,
        reference_accept_by: AcceptBy | None = None,
        max_length: int | None = None,
        require: AnswerForm = AnswerForm.MACHINE,
    ) -> None:
        given, mode = reference.given("reference"), reference_accept_by or accept_by
        references = reference_sides(given, mode, budget, "reference")
        self._marker = LanguageMarker(references, budget, max_length)
        self._letters = references[-1].alphabet
        self._accept_by, self._form = accept_by, require
        self.longest, self.warnings = self._marker.longest, self._marker.warnings

    def mark(self, answer: MachineOrGrammar, budget: Budget) -> Mark[Evidence]:
        return self.best_mark(answer, budget)[0]

    def best_mark(
        self, answer: MachineOrGrammar, budget: Budget
    ) -> tuple[Mark[Evidence], Compared]:
        given = answer.given(_FIELD)
        sides = possible_sides(given, self._accept_by, self._letters, budget, _FIELD)
        mark, compared = self._marker.best_mark(sides, partial(form_error, self._form), budget)
        found, unproved = separating_word(compared, _for_a_proof(budget))
        notes: tuple[Diagnostic, ...] = ()
        if isinstance(given, Machine) and found:
            notes = self._other_mode(given, compared, budget)
        proved = replace(
            mark,
            evidence=Evidence(compared.finding.length, found),
            diagnostics=mark.diagnostics + notes + unproved,
            provisional=mark.provisional or bool(unproved),
        )
        return proved, compared

    def _other_mode(
        self, machine: Machine, compared: Compared, budget: Budget
    ) -> tuple[Diagnostic, ...]:
        """A file does not say how its machine accepts, so tell if another mode would be right."""
        reference, side = compared.left, compared.right
        assert isinstance(side, MachineSide)
        for mode in (each for each in AcceptBy if each is not side.accept_by):
            try:
                other = machine_side(machine, mode, budget, _FIELD).language
            except (InvalidInput, LimitExceeded):
                continue
            finding = find_difference(reference.language, other, self.longest, budget)
            if not finding.difference and finding.length == self.longest:
                marked, right = MODE_NAMES[side.accept_by], MODE_NAMES[mode]
                message = f"it was marked by {marked}, but has the right words by {right}"
                return (Diagnostic("note", "other-mode", message, _FIELD),)
        return ()


def form_error(form: AnswerForm, answer: Side, budget: Budget) -> Diagnostic | None:
    fault = _unmet(form, answer, budget)
    return Diagnostic("error", "form", fault, _FIELD) if fault else None


def _unmet(form: AnswerForm, answer: Side, budget: Budget) -> str | None:
    if not isinstance(answer, MachineSide):
        return None if form is AnswerForm.GRAMMAR else "a machine is required, not a grammar"
    if form is AnswerForm.GRAMMAR:
        return "a grammar is required, not a machine"
    if form is AnswerForm.DETERMINISTIC and (rivals := competing_moves(answer.pda, budget)):
        return f"this machine is not deterministic: {why_not_deterministic(answer.pda, rivals)}"
    return None


def _for_a_proof(budget: Budget) -> Budget:
    budget = budget.at_most(REPLY_ITEMS, _MAX_PROOF_STEPS).at_most(REPLY_CHARS, _MAX_PROOF_CHARS)
    return budget.at_most(WORK, _MAX_PROOF_WORK)
