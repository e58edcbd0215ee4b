"""Find the students and their grades' cells in a Moodle worksheet or a Canvas export.

Headings are in the teacher's language, so columns are known by their order and their contents.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from soapwort.assignments.gradebook_names import spellings, words
from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import LINE_BREAK, UNDECODED, Source, Span
from soapwort.text.sheets import Cell, Delimiter, Line, split

Cells = Sequence[Cell]

WHERE_TO_DOWNLOAD = (
    "give the CSV file from Download grading worksheet in the Moodle assignment, "
    "or from Export in Canvas's gradebook"
)
# Stricter than `grid_lines`, as a student's typed answer may hold anything between its quotes.
_RECORD = re.compile(r'(?:(?<![^,;\t\r\n])"(?:[^"]|"")*+"|[^\r\n])++')
_NO_ROW = re.compile(r'[\s,;"]*|"?sep=.[\s,;"]*')
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_NUMBER = re.compile(r"([0-9]+)(?:[.,٫]([0-9]+))?")
_PARTICIPANT = re.compile(r"\D+([0-9]+)")
_TITLE_AND_ID = re.compile(r"(.*) \([0-9]+\)", re.DOTALL)
# Only a remark depends on these. In another language the cell is filled, and Moodle skips it.
_NO = words(
    "no non nein nee nej nei não nie ne nem nu ei ez hayır tidak không нет ні не όχι "
    "否 いいえ 아니오 لا خیر לא"
)
_CANVAS_BARS = {"EX": "excused", "N/A": "not assigned, or anonymous"}


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    name: str  # Under blind marking it is empty, or the status.
    grade: Cell
    bar: str = ""  # Why the grade must stay as it is, if it must.
    alias: str = ""  # Moodle's word for a participant, which stands for any name in a blind zip.
    near_grade: tuple[str, ...] = ()  # The cells of which one may be Moodle's Group.


@dataclass(frozen=True, slots=True)
class GradeColumn:
    platform: Literal["Moodle", "Canvas"]
    heading: str
    maximum: Decimal
    has_decimal_comma: bool
    delimiter: Delimiter
    rows: tuple[Row, ...]


def grade_column(source: Source, title: str, column: str | None) -> GradeColumn:
    lines = [
        Line(_ESCAPED_BYTE.sub(UNDECODED, found[0]), found.start())
        for found in _RECORD.finditer(source.text)
        if not _NO_ROW.fullmatch(found[0])
    ]
    if len(lines) < 2:
        raise invalid("not-a-gradebook", "the file has no students", source.name, WHERE_TO_DOWNLOAD)
    delimiters = (Delimiter.COMMA, Delimiter.SEMICOLON, Delimiter.TAB)
    delimiter = max(delimiters, key=lambda each: len(split(lines[0], each)))
    header, *rows = (split(line, delimiter) for line in lines)
    if all(row[-1].text == "#" for row in rows):
        message = "this is a Brightspace export, whose ids are not those in its download"
        hint = "leave out --gradebook, and copy the totals from the grades' CSV file"
        raise invalid("not-a-gradebook", message, source.name, hint)
    if _PARTICIPANT.fullmatch(rows[0][0].text):
        return _moodle(source, delimiter, [header, *rows], column)
    # Canvas's Points Possible row has a label and no id. The posting row above it has neither.
    for number, row in enumerate(rows[:2]):
        if row[0].text and _texts(row[1:3]) == ["", ""]:
            return _canvas(source, delimiter, [header, *rows[number:]], title, column)
    message = "this is neither a Moodle grading worksheet nor a Canvas gradebook export"
    raise source.invalid("not-a-gradebook", message, lines[0].span, WHERE_TO_DOWNLOAD)


def number_in(text: str) -> Decimal | None:
    """Neither platform marks thousands, so 100,000 is a hundred."""
    found = _NUMBER.fullmatch(text)
    return Decimal(f"{found[1]}.{found[2] or 0}") if found else None


def _moodle(
    source: Source, delimiter: Delimiter, table: Sequence[Cells], column: str | None
) -> GradeColumn:
    """Identifier, [Full name, identity fields], Status, [Group], [Marker], Grade, Maximum Grade."""
    header, *rows = table
    for row in rows:
        if not _PARTICIPANT.fullmatch(row[0].text):
            message = f"{quoted(row[0].text)} is not an identifier like {quoted(rows[0][0].text)}"
            raise source.invalid("bad-row", message, row[0].span, "download the worksheet again")
    # An ID number or a group can look like the maximum, but nothing to its right can.
    width = min(map(len, table))
    grade = max((n for n in range(2, width - 2) if _is_moodle_grade(rows, n)), default=None)
    if grade is None:
        message = "no column of grades is followed by one with the same maximum in every row"
        hint = "grade the Moodle assignment in points, and give its worksheet as it was downloaded"
        raise invalid("no-maximum", message, source.name, hint)
    top = rows[0][grade + 1]
    if LINE_BREAK.search(top.text):
        message = "the assignment is graded on a scale, and not in points"
        hint = "set its type of grade to Point in Moodle, and download the worksheet again"
        raise source.invalid("graded-on-a-scale", message, header[grade + 1].span, hint)
    if column is not None:
        _chosen(source, {grade: header[grade].text}, column)
    found = tuple(_moodle_row(row, grade) for row in rows)
    maximum = _maximum(source, header[grade], top)
    return GradeColumn("Moodle", header[grade].text, maximum, "," in top.text, delimiter, found)


def _is_moodle_grade(rows: Sequence[Cells], column: int) -> bool:
    """Grades, then one maximum or scale for all, then a word such as Yes, which no date is."""
    grades, tops, states = ({row[column + n].text for row in rows} for n in range(3))
    top = min(tops)
    if len(tops) > 1 or not all(words(each) and not re.search(r"\d", each) for each in states):
        return False
    if LINE_BREAK.search(top):
        return True
    return number_in(top) is not None and any(not g or number_in(g) is not None for g in grades)


def _moodle_row(cells: Cells, grade: int) -> Row:
    texts = _texts(cells)
    alias = texts[0].rstrip("0123456789")
    # The state of the marking workflow may come before Grade can be changed.
    is_locked = any(" ".join(words(each)) in _NO for each in texts[grade + 2 : grade + 4])
    return Row(
        id=texts[0].removeprefix(alias),
        name=texts[1] if grade > 2 else "",
        grade=cells[grade],
        bar="locked" if is_locked else "",
        alias=alias,
        near_grade=tuple(texts[2:grade][-2:]),
    )


def _canvas(
    source: Source, delimiter: Delimiter, table: Sequence[Cells], title: str, column: str | None
) -> GradeColumn:
    """Student or LastName and FirstName, ID, other ids, Section, then Title (id) and totals."""
    header, points, *rows = table
    # A total's heading may end in a year, like Final Score (2027), but it is marked (read only).
    choices = {
        n: heading.text
        for n, (heading, top) in enumerate(zip(header, points, strict=False))
        if _TITLE_AND_ID.fullmatch(heading.text) and not top.text.startswith(("(", "（"))
    }
    if not choices or not rows:
        message = f"the export has no {'students' if choices else 'assignments'}"
        hint = "publish the assignment in Canvas, and export the entire gradebook again"
        raise invalid("not-a-gradebook", message, source.name, hint)
    if column is None and len(choices) == 1:
        grade = min(choices)
    else:
        grade = _chosen(source, choices, title if column is None else column, column is not None)
    for row in rows:
        if len(row) <= grade or any(_texts(row[len(header) :])):
            message = f"this row has {len(row)} cells, and the headings are {len(header)}"
            span = Span(row[0].span.start, row[-1].span.end)
            raise source.invalid("bad-row", message, span, "export the gradebook again")
    id_column = 1 if any(row[1].text.isdigit() for row in rows) else 2
    found = tuple(_canvas_row(row, id_column, grade) for row in rows)
    top = points[grade]
    maximum = _maximum(source, header[grade], top)
    return GradeColumn("Canvas", choices[grade], maximum, "," in top.text, delimiter, found)


def _canvas_row(cells: Cells, id_column: int, grade: int) -> Row:
    bar = _CANVAS_BARS.get(cells[grade].text.upper(), "")
    return Row(cells[id_column].text, ", ".join(_texts(cells[:id_column])), cells[grade], bar)


def _chosen(source: Source, choices: Mapping[int, str], wanted: str, by_number: bool = True) -> int:
    keys = spellings(wanted)
    found = {
        n: heading
        for n, heading in choices.items()
        if keys & {words(heading), words(_TITLE_AND_ID.sub(r"\1", heading))}
        or (by_number and wanted.strip() == str(n + 1))
    }
    if len(found) == 1:
        return min(found)
    message = f"{'more than one' if found else 'no'} column of grades is called {quoted(wanted)}"
    listed = one_of([f"{n + 1} for {quoted(each)}" for n, each in (found or choices).items()])
    raise invalid("which-column", message, source.name, f"give --column {listed}")


def _maximum(source: Source, heading: Cell, top: Cell) -> Decimal:
    if maximum := number_in(top.text):
        return maximum
    message = f"the maximum of {quoted(heading.text)} is {quoted(top.text)}, so no grade fits"
    hint = "give the assignment its points, and download the file again"
    raise source.invalid("no-maximum", message, top.span, hint)


def _texts(cells: Cells) -> list[str]:
    return [cell.text for cell in cells]
