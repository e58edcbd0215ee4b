"""What a teacher needs to know of a marked class: its grades, loose ends and common mistakes."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from soapwort.assignments.classwork import Marked, Outcome, Script
from soapwort.assignments.gradebook_names import Words, words
from soapwort.assignments.marking import VERDICTS, shown_points
from soapwort.assignments.sheets import Sheet, variant_key
from soapwort.assignments.students import Download, Student
from soapwort.base.diagnostics import one_of, quoted
from soapwort.reports.tables import Table

_FORM_CODES = ("form", "states")


def grades_table(sheet: Sheet, scripts: Sequence[Script]) -> Table:
    """A cell that the teacher has yet to settle is empty."""
    rows = [
        [
            script.student.label,
            *("" if each.points is None else shown_points(each.points) for each in script.outcomes),
            shown_points(script.total),
        ]
        for script in scripts
    ]
    return Table("", ["student", *(each.id for each in sheet.questions), "total"], rows)


def loose_ends(download: Download, scripts: Sequence[Script]) -> list[Table]:
    """The tables that have rows, the most pressing first."""
    unmatched = [[each.student, each.path, each.reason] for each in download.unmatched]
    tables = [
        Table("Marks to settle", ["student", "question", "why"], [*_unsettled(scripts)]),
        Table("Files that were not matched", ["student", "file", "why"], unmatched),
        Table("Missing answers", ["student", "questions"], [*_missing(scripts)]),
        Table("Worth a look", ["student", "why"], [*_doubtful(scripts)]),
    ]
    return [each for each in tables if each.rows]


def overrides_to_copy(download: Download, scripts: Sequence[Script]) -> str:
    """A line for each file that the teacher may want to place, as a comment. Empty if none."""
    choices = {each.path: "ignore" for each in download.unmatched}
    for outcome in (each for script in scripts for each in script.outcomes):
        if outcome.points is None and len(outcome.copies) > 1:
            choices |= {each.copy.path: outcome.question.id for each in outcome.copies}
    # A JSON string is a TOML string too.
    lines = [f'# {json.dumps(path, ensure_ascii=False)} = "{id}"' for path, id in choices.items()]
    return "\n".join(["[files]", *lines]) if lines else ""


def _unsettled(scripts: Sequence[Script]) -> Iterator[list[str]]:
    for script in scripts:
        for outcome in script.outcomes:
            if outcome.points is None:
                why = one_of([f"{each.copy.path} ({_earning(each)})" for each in outcome.copies])
                why = f"{outcome.doubt}: {why}" if outcome.doubt else why
                yield [script.student.label, outcome.question.id, why]


def _earning(marked: Marked) -> str:
    if marked.assessment.verdict == "notGraded":
        return " ".join(marked.assessment.sentences()) or "not graded"
    return f"earns {shown_points(marked.assessment.points)}"


def _missing(scripts: Sequence[Script]) -> Iterator[list[str]]:
    for script in scripts:
        if ids := [each.question.id for each in script.outcomes if each.is_missing]:
            yield [script.student.label, ", ".join(ids)]


def _doubtful(scripts: Sequence[Script]) -> Iterator[list[str]]:
    by_words = {words(each.student.name): each.student for each in scripts}
    for script in scripts:
        student = script.student
        if student.is_late:
            yield [student.label, "handed in late, and marked in full"]
        if student.variant_name and variant_key(student.variant_name) != variant_key(student.name):
            yield [student.label, f"answered the variants for {quoted(student.variant_name)}"]
        if other := _namesake(student, by_words):
            yield [student.label, f"may be the same student as {other.label}"]
        for outcome in (each for each in script.outcomes if each.by_hand is None):
            verdicts = {each.assessment.verdict for each in outcome.copies}
            for verdict in filter(verdicts.__contains__, ("invalid", "limitExceeded")):
                state = VERDICTS[verdict].lower()
                yield [student.label, f"the answer to {outcome.question.id} is {state}"]


def _namesake(student: Student, by_words: Mapping[Words, Student]) -> Student | None:
    """In a plain folder, Bo_q1 and Bo_q2_evens make two students, Bo and Bo evens."""
    name = words(student.name)
    parts = (part for cut in range(1, len(name)) for part in (name[:cut], name[cut:]))
    others = (by_words[part] for part in parts if part in by_words and not student.id)
    return next((each for each in others if not each.answers.keys() & student.answers), None)


class Mistake(NamedTuple):
    """Answers to one question that go wrong alike."""

    example: Marked
    students: list[str]
    points: list[float]


def mistakes(scripts: Sequence[Script], number: int) -> list[Mistake]:
    """Those of the question with that number, the commonest first."""
    groups: dict[Hashable, list[tuple[str, Marked]]] = defaultdict(list)
    for script in scripts:
        outcome = script.outcomes[number]
        if outcome.copies and outcome.points is not None:
            marked = outcome.copies[0]
            if marked.assessment.verdict != "correct":
                groups[_likeness(outcome, marked)].append((script.student.label, marked))
    found = [
        Mistake(
            min((marked for _, marked in group), key=lambda each: len(each.copy.text)),
            [label for label, _ in group],
            [marked.assessment.points for _, marked in group],
        )
        for group in groups.values()
    ]
    return sorted(found, key=lambda each: -len(each.students))


def _likeness(outcome: Outcome, marked: Marked) -> Hashable:
    assessment, given = marked.assessment, outcome.question.given
    if assessment.counterexample:
        language = assessment.language or (assessment.counterexample, assessment.hint)
        return given and given.text, language
    # The language is right or unknown, so it is the kind of error that they share.
    errors = [each for each in assessment.diagnostics if each.severity == "error"]
    causes = (e.message.partition(":")[0] if e.code in _FORM_CODES else e.code for e in errors[:1])
    return assessment.verdict, *causes, "" if errors else assessment.hint
