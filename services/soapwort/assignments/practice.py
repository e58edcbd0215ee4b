"""The operations of the Assignment service. A call reads its sheet anew, and stores nothing.

Whatever is wrong with a sheet could quote its answers, so a caller and the log learn only that
something is.
"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from soapwort.assignments.checking import check_question
from soapwort.assignments.figures import given_figure, terms
from soapwort.assignments.marking import Examiner, points_of, shown_points
from soapwort.assignments.reader import read_sheet
from soapwort.assignments.sheets import Question, Sheet, variant_key
from soapwort.assignments.statements import as_html
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, did_you_mean, has_errors, quoted
from soapwort.base.errors import InvalidInput, LimitExceeded, invalid
from soapwort.base.wire import Help
from soapwort.contract.catalogue import ASSIGNMENTS_VARIABLE
from soapwort.contract.limits import all_limits
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Written
from soapwort.grading.marker import Verdict
from soapwort.reports.report import Report, counted
from soapwort.reports.tables import Table
from soapwort.text.files import Unreadable
from soapwort.text.visible import visible

log = logging.getLogger(__name__)

_Name = Annotated[str, Help("The sheet's name, which is its file's without .toml.")]
_Student = Annotated[
    str | None,
    Help("The student's name as the learning platform has it, for a question with variants."),
]


@dataclass(frozen=True, slots=True)
class OfferedSheet:
    """A sheet that can be opened."""

    name: str
    title: str


@dataclass(frozen=True, slots=True)
class ListSheetsResult:
    """The sheets on offer, by name. One whose file cannot be read is left out."""

    sheet_count: int
    sheets: tuple[OfferedSheet, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [[each.name, each.title] for each in self.sheets]
        title = counted(self.sheet_count, "sheet")
        return Report([Table(title, ["name", "title"], rows) if rows else f"{title}."])


def list_sheets(
    budget: Budget,
    prefix: Annotated[str | None, Help("List only those whose names begin with this.")] = None,
) -> ListSheetsResult:
    """List the sheets that are offered for practice.

    Example: soapwort assignment list-sheets
    """
    sheets = []
    for name, path in _offered().items():
        if name.startswith(prefix or ""):
            with suppress(InvalidInput):
                sheets.append(OfferedSheet(name, _sheet_at(path).title))
    return ListSheetsResult(len(sheets), tuple(sheets))


@dataclass(frozen=True, slots=True)
class ShownQuestion:
    """A question, as a student sees it."""

    id: str
    kind: Annotated[str, Help("What is asked for, such as regular or lr-table.")]
    statement: Annotated[str, Help("In Markdown.")]
    points: float
    statement_html: Annotated[str, Help("The statement as HTML, with MathML for formulas.")]
    needs_student: Annotated[bool, Help("Whether it has variants, and no `student` was given.")]
    terms: Annotated[tuple[str, ...], Help("What an answer must follow, as in 'Form: DFA'.")] = ()
    given: Annotated[str | None, Help("The machine, regex or grammar that it is about.")] = None
    picture: Annotated[str | None, Help("If that is a machine, its picture in SVG.")] = None

    def lines(self) -> list[str]:
        variant = ["Each student has a variant: give your name."] if self.needs_student else []
        head = f"Question {self.id} ({points_of(self.points)})"
        given = ["", *self.given.splitlines()] if self.given else []
        return ["", head, *self.statement.splitlines(), *self.terms, *variant, *given]


@dataclass(frozen=True, slots=True)
class ShowResult:
    """A sheet, without its answers."""

    title: str
    introduction: Annotated[str | None, Help("In Markdown.")] = None
    introduction_html: str | None = None
    has_variants: Annotated[bool, Help("Whether its questions depend on the student.")] = False
    questions: tuple[ShownQuestion, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        lines = (line for each in self.questions for line in each.lines())
        return Report([self.title, *(self.introduction or "").splitlines(), *lines])


def show(budget: Budget, name: _Name, student: _Student = None) -> ShowResult:
    """Give a sheet's questions.

    Example: soapwort assignment show 1-automata
    """
    sheet = _sheet(name)
    with _secretly(sheet.path):
        questions = tuple(_shown(each, student, budget) for each in sheet.questions)
    introduction = sheet.introduction or None
    html = introduction and as_html(introduction)
    return ShowResult(sheet.title, introduction, html, sheet.has_variants, questions)


def _shown(question: Question, student: str | None, budget: Budget) -> ShownQuestion:
    if student and variant_key(student):
        question = question.posed_to(student)
    given, picture = given_figure(question, PictureFormat.SVG, budget) or (None, None)
    return ShownQuestion(
        question.id,
        question.kind_name,
        question.statement,
        question.points,
        as_html(question.statement),
        question.variety is not None,
        tuple(terms(question)),
        given,
        picture,
    )


@dataclass(frozen=True, slots=True)
class AnswerResult:
    """An answer's mark, with as much feedback as its question allows."""

    verdict: Annotated[
        Verdict, Help("correct, wrong, invalid, limitExceeded or notGraded (send it again).")
    ]
    points: float
    max_points: float
    counterexample: Annotated[str | None, Help("A sentence that shows where it fails.")] = None
    hint: Annotated[str | None, Help("What would mend it.")] = None
    diagnostics: Annotated[tuple[Diagnostic, ...], Help("On the answer's own text and form.")] = ()

    def report(self) -> Report:
        points = f"{shown_points(self.points)} of {points_of(self.max_points)}"
        said = filter(None, [self.counterexample, self.hint])
        return Report([f"{self.verdict}: {points}", *said], yes=self.verdict == "correct")


def answer(
    budget: Budget,
    name: _Name,
    question: Annotated[str, Help("The question's id.")],
    text: Annotated[str, Help("The answer, as it was typed or saved.")],
    student: _Student = None,
) -> AnswerResult:
    """Mark an answer to one question, as the teacher's grading will.

    Example: soapwort assignment answer 1-automata 1a '(a|b)*ab'
    """
    sheet = _sheet(name)
    asked = _question(sheet, question, student)
    with _secretly(sheet.path):
        _refuse_errors(check_question(sheet, asked, budget))
        examiner = Examiner(asked, budget)
    told = examiner.assess(Written(text)).told(asked.feedback)
    diagnostics = tuple(replace(each, input="text") for each in told.diagnostics)
    counterexample, hint = visible(told.counterexample) or None, visible(told.hint) or None
    return AnswerResult(told.verdict, told.points, asked.points, counterexample, hint, diagnostics)


def _question(sheet: Sheet, id: str, student: str | None) -> Question:
    by_id = {each.id: each for each in sheet.questions}
    if id not in by_id:
        hint = did_you_mean(id, by_id)
        raise invalid("question", f"the sheet has no question {quoted(id)}", "question", hint)
    if by_id[id].variety and not variant_key(student or ""):
        raise invalid("student", "each student has a variant: give your name", "student")
    return by_id[id].posed_to(student or "")


def _offered() -> dict[str, Path]:
    """A name is looked up here, and never made into a path."""
    folder = os.environ.get(ASSIGNMENTS_VARIABLE)
    paths = Path(folder).glob("*.toml") if folder else ()
    names = {path.stem: path for path in paths if path.stem.isprintable()}
    return {name: names[name] for name in sorted(names) if not name.startswith(".")}


def _sheet(name: str) -> Sheet:
    offered = _offered()
    if name in offered:
        return _sheet_at(offered[name])
    hint = did_you_mean(name, offered)
    if not offered:
        hint = f"none is offered: give serve --assignments, or set {ASSIGNMENTS_VARIABLE}"
    raise invalid("sheet", f"there is no sheet {quoted(name)}", "name", hint)


def _sheet_at(path: Path) -> Sheet:
    with _secretly(path):
        sheet = read_sheet(path)
        _refuse_errors(sheet.diagnostics)
        return sheet


def _refuse_errors(diagnostics: Sequence[Diagnostic]) -> None:
    if has_errors(diagnostics):
        raise InvalidInput(tuple(diagnostics))


@contextmanager
def _secretly(path: Path) -> Iterator[None]:
    try:
        yield
    except LimitExceeded as error:
        raise all_limits()[error.limit].exceeded(error.allowed) from None
    except (InvalidInput, Unreadable):
        advice = f"soapwort assignment check {path.name}"
        log.warning("the sheet %s has a mistake: run %s", path.stem, advice)
        message = f"the sheet {quoted(path.stem)} has a mistake, which its teacher must mend"
        raise invalid("broken-sheet", message, "name", f"the teacher can run: {advice}") from None
