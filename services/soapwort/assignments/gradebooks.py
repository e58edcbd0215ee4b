"""Fill in a teacher's own Moodle grading worksheet or Canvas gradebook export.

Invariant: only the cells of grades are replaced. Every other byte stays, in whatever encoding.
A row is filled only if it is one student's or one team's for certain.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal
from math import isclose

import webencodings

from soapwort.assignments.gradebook_files import (
    WHERE_TO_DOWNLOAD,
    GradeColumn,
    Row,
    grade_column,
    number_in,
)
from soapwort.assignments.gradebook_names import Words, could_be_one_person, spellings, words
from soapwort.assignments.students import Student
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.reports.report import counted
from soapwort.text.sheets import Delimiter

# A byte of a Windows code page is not UTF-8. This carries it through the text and back.
_LOSSLESS = "surrogateescape"
_HUNDREDTH = Decimal("0.01")
# Moodle drops these from the name of a group's folder.
_NOT_IN_ZIP = str.maketrans("", "", '&<>"`|:/\\')
_OTHER_FILES = {
    b"PK\x03\x04": "a workbook (.xlsx or .ods) or a zip",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"%PDF": "a PDF",
}
_STALE_GRADES = (
    "Moodle may skip a grade that replaces another, unless you allow the upload to update "
    "records that have been modified more recently."
)


@dataclass(frozen=True, slots=True)
class Filled:
    data: bytes
    count: int  # Of the cells that were filled.
    remarks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Match:
    """A student's rows. With a `doubt`, they may be someone else's and are not filled."""

    rows: Sequence[Row] = ()
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Gradebook:
    source: Source
    encoding: str
    byte_order_mark: bytes
    column: GradeColumn

    def filled(self, totals: Sequence[tuple[Student, float | None]], maximum: float) -> Filled:
        """A total of None is not settled. Refuses a gradebook that has none of the students."""
        if maximum <= 0:
            hint = "give its questions points, or leave out --gradebook"
            raise invalid("no-maximum", "the sheet has no points to scale", hint=hint)
        matches = _matches([student for student, _ in totals], self.column.rows)
        if totals and all(match.doubt for match in matches):
            example = f"{totals[0][0].label}: {matches[0].doubt}"
            message = f"none of the students is in this file ({example})"
            hint = "download it and the submissions from one and the same assignment"
            raise invalid("no-students", message, self.source.name, hint)
        grades: dict[Row, Decimal] = {}
        left: dict[str, list[str]] = defaultdict(list)
        for (student, total), match in zip(totals, matches, strict=True):
            if match.doubt or total is None:
                left[match.doubt or "the mark is not settled"].append(student.label)
                continue
            for row in match.rows:
                if row.bar:
                    left[row.bar].append(_called(row))
                else:
                    grades[row] = _scaled(total, maximum, self.column.maximum)
        remarks = [f"Not filled ({why}): {'; '.join(who)}." for why, who in left.items()]
        remarks += self._remarks(grades, matches, maximum)
        return Filled(self._written(grades), len(grades), tuple(remarks))

    def _remarks(
        self, grades: Mapping[Row, Decimal], matches: Sequence[_Match], maximum: float
    ) -> Iterator[str]:
        if grades and not isclose(maximum, self.column.maximum):
            top = float(self.column.maximum)
            yield f"The grades were scaled from {maximum:g} to {top:g} points."
        replaced = [
            f"{_called(row)} ({row.grade.text} by {self._number(grade)})"
            for row, grade in grades.items()
            if row.grade.text and number_in(row.grade.text) != grade
        ]
        if replaced:
            yield f"Replaced {counted(len(replaced), 'grade')}: {'; '.join(replaced)}."
            if self.column.platform == "Moodle":
                yield _STALE_GRADES
        claimed = {row for match in matches for row in match.rows}
        # Canvas adds this student for the teacher's Student View.
        others = sum(row not in claimed and row.name != "Student, Test" for row in self.column.rows)
        if others:
            yield f"Left alone: {counted(others, 'row')} with no submission."

    def _number(self, grade: Decimal) -> str:
        """Moodle reads a point in any language, but a comma only in one that writes it."""
        return str(grade).replace(".", ",") if self.column.has_decimal_comma else str(grade)

    def _written(self, grades: Mapping[Row, Decimal]) -> bytes:
        text, pieces, position = self.source.text, [], 0
        for row in filter(grades.__contains__, self.column.rows):
            number = self._number(grades[row])
            if row.grade.is_quoted or ("," in number and self.column.delimiter is Delimiter.COMMA):
                number = f'"{number}"'
            pieces += [text[position : row.grade.written.start], number]
            position = row.grade.written.end
        pieces.append(text[position:])
        return self.byte_order_mark + "".join(pieces).encode(self.encoding, _LOSSLESS)


def read_gradebook(data: bytes, name: str, title: str, column: str | None = None) -> Gradebook:
    """`column` is a heading, a Canvas title or a number from 1. It outranks the sheet's `title`."""
    for signature, kind in _OTHER_FILES.items():
        if data.startswith(signature):
            raise invalid("not-csv", f"this is {kind}, and not CSV", name, WHERE_TO_DOWNLOAD)
    message = "this is binary, or UTF-16 that is damaged or has no byte-order mark"
    not_text = invalid("not-csv", message, name, WHERE_TO_DOWNLOAD)
    try:
        text, encoding = webencodings.decode(data, "utf-8", _LOSSLESS)
        source = Source(text, name)
        mark = data.removesuffix(source.text.encode(encoding.name, _LOSSLESS))
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return Gradebook(source, encoding.name, mark, grade_column(source, title, column))


def _scaled(total: float, maximum: float, top: Decimal) -> Decimal:
    # A sum of floats may miss the maximum by a rounding error alone.
    if total >= maximum or isclose(total, maximum):
        return top.quantize(_HUNDREDTH, ROUND_DOWN)
    exact = Decimal(f"{max(0.0, total):.12g}") * top / Decimal(f"{maximum:.12g}")
    nearly_full = top.quantize(_HUNDREDTH, ROUND_UP) - _HUNDREDTH
    return min(exact.quantize(_HUNDREDTH, ROUND_HALF_UP), nearly_full)


def _matches(students: Sequence[Student], rows: Sequence[Row]) -> list[_Match]:
    matches = _as_individuals(students, rows)
    by_name = _index(rows, lambda row: row.name)
    # A team's id may equal a participant's by chance, so it is names that show a zip of teams.
    most = sum(words(student.name) in by_name for student in students)
    for position in range(len(rows[0].near_grade)):
        teams = _as_teams(students, rows, position)
        if (count := sum(bool(team.rows) for team in teams)) > most:
            matches, most = teams, count
    claims = Counter(row for match in matches if not match.doubt for row in match.rows)
    return [
        _Match(match.rows, "two submissions fit one row")
        if not match.doubt and any(claims[row] > 1 for row in match.rows)
        else match
        for match in matches
    ]


def _as_individuals(students: Sequence[Student], rows: Sequence[Row]) -> list[_Match]:
    by_id = {row.id: row for row in rows}
    by_name = _index(rows, lambda row: " ".join(sorted(words(row.name))))
    # Under blind marking all have one name, which need not be in the worksheet's language.
    are_hidden = len(students) > 1 and len({student.name for student in students}) == 1
    return [
        _by_id(student, by_id.get(student.id), are_hidden)
        if student.id
        else _by_name(student, by_name)
        for student in students
    ]


def _by_id(student: Student, row: Row | None, is_hidden: bool) -> _Match:
    if row is None:
        return _Match(doubt="no row has their id")
    is_hidden = is_hidden or words(student.name) in (words(row.alias), words(row.alias + row.id))
    if is_hidden or could_be_one_person(student.name, row.name):
        return _Match([row])
    return _Match(doubt=f"the row with their id is for {quoted(row.name)}")


def _by_name(student: Student, index: Mapping[Words, Sequence[Row]]) -> _Match:
    keys = {tuple(sorted(key)) for key in spellings(student.name)}
    rows = [row for key in keys for row in index.get(key, ())]
    if len(rows) > 1:
        return _Match(rows, "several rows have their name")
    return _Match(rows, "" if rows else "no row has their name")


def _as_teams(students: Sequence[Student], rows: Sequence[Row], position: int) -> list[_Match]:
    by_group = _index(rows, lambda row: row.near_grade[position].translate(_NOT_IN_ZIP))
    matches = []
    for team in students:
        members = [row for key in spellings(team.name) for row in by_group.get(key, ())]
        if len({row.near_grade[position] for row in members}) > 1:
            matches.append(_Match(members, "several groups have their name"))
        else:
            matches.append(_Match(members, "" if members else "no row is in their group"))
    return matches


def _index(rows: Iterable[Row], text_of: Callable[[Row], str]) -> dict[Words, list[Row]]:
    index: dict[Words, list[Row]] = {}
    for row in rows:
        index.setdefault(words(text_of(row)), []).append(row)
    return index


def _called(row: Row) -> str:
    identifier = row.alias + row.id if row.alias else ""
    return ", ".join(filter(None, (identifier, row.name)))
