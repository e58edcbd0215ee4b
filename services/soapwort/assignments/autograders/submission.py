"""One student's files, marked as a class's are, with only what that student may be told."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from soapwort.assignments.classwork import Outcome, grade_class
from soapwort.assignments.downloads.archives import HOW_TO_GO_ON
from soapwort.assignments.downloads.reading import read_one_student
from soapwort.assignments.downloads.suffixes import why_not_text
from soapwort.assignments.marking import VERDICTS
from soapwort.assignments.sheets import Question, Sheet, variant_key
from soapwort.assignments.students import VARIANT_FILE, Download, Student
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.text.files import Unreadable
from soapwort.text.visible import visible

_MAX_FILES_LISTED = 20


@dataclass(frozen=True, slots=True)
class Result:
    """`feedback` is plain text, for the student."""

    question: Question
    points: float
    feedback: str
    is_judged: bool  # False if there was no answer that could be read.


@dataclass(frozen=True, slots=True)
class Submission:
    results: tuple[Result, ...]
    remarks: str
    variant_name: str

    @property
    def total(self) -> float:
        return round(sum(each.points for each in self.results), 2)


def mark_submission(sheet: Sheet, folder: Path, names: Sequence[str], budget: Budget) -> Submission:
    """`names` are those whose variants it may answer. The first is the default."""
    try:
        download = read_one_student(folder, [each.id for each in sheet.questions])
        remarks = list(_unmatched(download, sheet))
    except Unreadable as error:
        download = Download((Student("", "", "", {}),))
        cause = str(error).removesuffix(HOW_TO_GO_ON)  # That is advice to a teacher.
        remarks = [f"Your files could not be read: {cause}."]
    (found,) = download.students
    name = _variant_name(found.variant_name, names)
    if sheet.has_variants and found.variant_name not in ("", name):
        other = f"{VARIANT_FILE} names {quoted(found.variant_name)}, and was ignored."
        remarks.append(f"{other} Open the sheet as {quoted(name)}, and answer those variants.")
    student = replace(found, name=name, variant_name="")
    results = (_result(_outcome(sheet, each, student, budget)) for each in sheet.questions)
    return Submission(tuple(results), _text(remarks), name)


def _variant_name(asked_for: str, names: Sequence[str]) -> str:
    """A teacher's trial run has no student, so it may ask for anybody's variants."""
    if not names:
        return asked_for or "Example"
    return asked_for if variant_key(asked_for) in map(variant_key, names) else names[0]


def _unmatched(download: Download, sheet: Sheet) -> Iterator[str]:
    for each in download.unmatched[:_MAX_FILES_LISTED]:
        # The reason that is given for a PDF or a photograph is advice to the teacher.
        reason = "it is not a text file" if why_not_text(each.path) else each.reason
        yield f"{each.path} was not marked: {reason}."
    if unlisted := download.unmatched[_MAX_FILES_LISTED:]:
        yield f"Other files that were not marked: {len(unlisted):,}."
    if download.unmatched:
        yield f"Name each answer's file after its question, as in {sheet.questions[0].id}.txt."


def _outcome(sheet: Sheet, question: Question, student: Student, budget: Budget) -> Outcome:
    """A long sheet at once would start a process for each core, in one container's memory."""
    (script,) = grade_class(replace(sheet, questions=(question,)), Download((student,)), budget)
    return script.outcomes[0]


def _result(outcome: Outcome) -> Result:
    verdicts = {each.assessment.verdict for each in outcome.copies}
    is_judged = outcome.points is not None and bool(verdicts - {"invalid"})
    return Result(outcome.question, outcome.points or 0.0, _text(_feedback(outcome)), is_judged)


def _feedback(outcome: Outcome) -> list[str]:
    if not outcome.copies:
        return ["No answer was found."]
    copy, assessment = outcome.copies[0]
    told = assessment.told(outcome.question.feedback)
    lines = [f"{copy.path}: {VERDICTS[told.verdict]}.", *told.sentences()]
    if len(outcome.copies) == 1:
        return lines
    paths = ", ".join(each.copy.path for each in outcome.copies[:_MAX_FILES_LISTED])
    rivals = f"Several files answer this question: {paths}."
    if outcome.points is None:  # To say which is best would turn one attempt into many.
        return [rivals, "None of them counts. Hand in again, with only one."]
    return [f"{rivals} They earn the same.", *lines]


def _text(lines: Iterable[str]) -> str:
    return "\n".join(map(visible, lines))
