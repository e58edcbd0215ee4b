"""Read a roster: a name on each line, or a table as a course site or a spreadsheet saves it.

An account's name depends on its own row alone, so a longer roster gives the others the same names.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, one_of, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source, Span
from soapwort.text import sheets
from soapwort.text.sheets import Cell, Delimiter, Line

# What a column holds, by its heading in lower case, with no accents, blanks or signs.
_HEADINGS = {
    "login": "username|userid|login|loginid|sisloginid|account|netid|nomdutilisateur|anmeldename"
    "|benutzername|nombredeusuario",
    "email": "e?mail(address|adresse)?|adresse(de)?(courriel|e?mail)|courriel"
    "|(direccionde)?correo(electronico)?",
    "first": "firstname|givenname|forename|prenom|vorname|nombre",
    "last": "lastname|surname|familyname|nomdefamille|nachname|apellidos?",
    "name": "(full|student)?names?|students?|nom|nomcomplet|vollstandigername|nombrecompleto",
}
_DELIMITERS = (Delimiter.TAB, Delimiter.SEMICOLON, Delimiter.COMMA, Delimiter.BAR)
_EMAIL = re.compile(r"(?:[^<>@]*<)?(?P<address>(?P<local>[^\s<>@]+)@[\w.-]+)>?")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")
_CANVAS_LAST_HEADING = "Points Possible"
_BRIGHTSPACE_HEADING = "End-of-Line Indicator"
_NAME_THE_COLUMNS = "give --column, or add a line of headings such as: Last name,First name,Email"

_Row = Sequence[Cell]


class Student(NamedTuple):
    """`name` and `email` are as the roster has them, or empty."""

    account: str
    name: str
    email: str


class Roster(NamedTuple):
    """`columns` are the headings of those that the accounts are named after."""

    students: list[Student]
    columns: list[str]
    warnings: list[Diagnostic]


def read_roster(source: Source, column: str | None = None) -> Roster:
    """`column` is the heading, or the number from 1, of the column to name the accounts after."""
    source.refuse_undecoded()
    lines = [line for line in sheets.grid_lines(source) if not _is_comment(line)]
    titles, header, rows = _table(lines, column)
    if not rows:
        raise invalid("roster", "there is no student in it", source.name)
    chosen = _chosen_columns(source, header, rows, column)
    students: dict[str, tuple[Student, Span]] = {}
    for row in rows:
        student, span = _student(source, header, row, chosen)
        if earlier := students.get(student.account.casefold()):
            line, _ = source.locate(earlier[1].start)
            message = f"this and line {line} would share the account {quoted(student.account)}"
            hint = "change one of them, or give another --column"
            raise source.invalid("roster", message, span, hint)
        students[student.account.casefold()] = student, span
    skipped = "this is above the headings, and was skipped"
    return Roster(
        [student for student, _ in students.values()],
        [header[n].text for n in chosen if n < len(header)],
        [source.warning("title-skipped", skipped, title.span) for title in titles],
    )


def _is_comment(line: Line) -> bool:
    """Brightspace starts each row with #, and ends it with one too. A heading may be # alone."""
    text = line.text.strip()
    is_row = len(text) > 1 and (text.endswith("#") or text[1] in _DELIMITERS)
    return text.startswith("#") and not is_row


def _table(lines: Sequence[Line], column: str | None) -> tuple[Sequence[Line], _Row, list[_Row]]:
    """The lines above the header, the header if there is one, and the students' rows."""
    if found := _header_of_columns(lines[: sheets.MAX_TITLES], column):
        at, delimiter = found
        header, *rows = sheets.split_grid(lines[at:], delimiter)
        return lines[:at], header, _without_headings(header, rows)
    if lines and _is_heading(sheets.unquoted(lines[0].text.strip()), column):
        # The heading has no comma, so a comma under it is part of a name.
        header, *rows = sheets.split_grid(lines, Delimiter.TAB)
        return [], header, _without_headings(header, rows)
    text = "".join(line.text for line in lines)
    delimiter = next((each for each in _DELIMITERS if each in text), Delimiter.TAB)
    return [], [], list(sheets.split_grid(lines, delimiter))


def _header_of_columns(lines: Sequence[Line], column: str | None) -> tuple[int, Delimiter] | None:
    """The first line and delimiter that give the most headings."""
    best, best_count = None, 0
    for delimiter in _DELIMITERS:
        rows = [tuple(_texts(sheets.split(line, delimiter))) for line in lines]
        # A word that several rows have in one column is a value, as the role "student" is.
        uses = Counter(cell for row in set(rows) for cell in enumerate(row))
        for at, row in enumerate(rows):
            count = sum(
                uses[n, text] == 1 and _is_heading(text, column) for n, text in enumerate(row)
            )
            if len(row) > 1 and count > best_count and not any(map(_EMAIL.fullmatch, row)):
                best, best_count = (at, delimiter), count
    return best


def _is_heading(text: str, column: str | None) -> bool:
    return bool(_kind(text)) or _is_called(text, column)


def _without_headings(header: _Row, rows: Sequence[_Row]) -> list[_Row]:
    """Canvas has up to two more rows of headings, and rosters that were joined repeat theirs."""
    firsts = [row[0].text for row in rows[:2]]
    start = firsts.index(_CANVAS_LAST_HEADING) + 1 if _CANVAS_LAST_HEADING in firsts else 0
    return [row for row in rows[start:] if _texts(row) != _texts(header)]


def _chosen_columns(
    source: Source, header: _Row, rows: Sequence[_Row], column: str | None
) -> list[int]:
    if column and column.isdecimal() and int(column) > 0:
        return [int(column) - 1]
    if column:
        called = [n for n, cell in enumerate(header) if _is_called(cell.text, column)]
        if not called:
            known = f": give {one_of([quoted(c.text) for c in header])}" if header else ""
            raise invalid("roster", f"no column is called {quoted(column)}{known}", source.name)
        return _one_column(source, header, called)
    if not header:
        if wide := next((row for row in rows if len(row) > 1), None):
            message = "there are several columns, and no heading says which has the names"
            raise source.invalid("roster", message, _span(wide), _NAME_THE_COLUMNS)
        return [0]
    for kind in ("login", "email"):
        # A course site writes a column that the teacher may not see, and leaves it empty.
        if filled := [n for n in _columns(header, kind) if any(_at(row, n) for row in rows)]:
            return _one_column(source, header, filled)
    if named := _name_columns(header):
        return [n for each in named for n in _one_column(source, header, each)]
    message = "no column has logins, e-mail addresses or names"
    raise source.invalid("roster", message, _span(header), _NAME_THE_COLUMNS)


def _one_column(source: Source, header: _Row, columns: list[int]) -> list[int]:
    if len(columns) > 1:
        choices = one_of([f"{n + 1} for {quoted(header[n].text)}" for n in columns])
        message = "several columns could name the accounts"
        raise source.invalid("roster", message, _span(header), f"give --column {choices}")
    return columns


def _name_columns(header: _Row) -> list[list[int]]:
    """The columns that may hold each part of a name. Beside a first name, a "Name" is the last."""
    first, last, name = (_columns(header, kind) for kind in ("first", "last", "name"))
    parts = [first, last or name] if first else [name or last]
    return [each for each in parts if each]


def _student(
    source: Source, header: _Row, row: _Row, chosen: Sequence[int]
) -> tuple[Student, Span]:
    """With the place of the text that the account is named after."""
    if header and len(row) > len(header):
        hint = "a cell with a comma or a semicolon in it goes in double quotes"
        raise source.invalid("roster", "this row has more cells than headings", _span(row), hint)
    text = _joined(row, chosen)
    if not text:
        where = quoted(header[chosen[0]].text) if chosen[0] < len(header) else chosen[0] + 1
        hint = "fill it in, remove the row, or give another --column"
        raise source.invalid("roster", f"the column {where} is empty here", _span(row), hint)
    span = _span([row[n] for n in sorted(chosen) if n < len(row)])
    if _BRIGHTSPACE_HEADING in _texts(header):
        text = text.removeprefix("#")
    if _ROUNDED.fullmatch(text):
        message = f"a spreadsheet has rounded this number to {text}"
        raise source.invalid("roster", message, span, "format the column as text, and save again")
    if fault := sheets.name_fault(text):
        raise source.invalid("roster", fault, span)
    account = _account_name(text)
    if not account or (not header and _kind(text)):
        message = f"{quoted(text)} is not a login, an e-mail address or a person's name"
        raise source.invalid("roster", message, span, "a title or a remark starts with #")
    name = _joined(row, [each[0] for each in _name_columns(header)])
    email = _joined(row, _columns(header, "email")[:1])
    if found := _EMAIL.fullmatch(text):
        return Student(account, name, email or found["address"]), span
    return Student(account, name or text, email), span


def _account_name(text: str) -> str | None:
    """Anyone can read an account's name, so it is never a whole e-mail address."""
    if found := _EMAIL.fullmatch(text):
        text = found["local"]
    elif " " in text:
        if not _has_only(text, "LM", " .,'’-"):
            return None
        words = re.findall(r"[^ .,]+", re.sub("['’]", "", _unaccented(text.lower())))
        text = ".".join(words)
    return text if text[:1].isalnum() and _has_only(text, "LMN", "._+'-") else None


def _has_only(text: str, categories: str, signs: str) -> bool:
    return all(unicodedata.category(char)[0] in categories or char in signs for char in text)


def _unaccented(text: str) -> str:
    """Only Latin letters lose their accents. In other scripts, a mark may be a vowel."""
    return "".join(
        unicodedata.normalize("NFD", char).encode("ascii", "ignore").decode() or char
        for char in text
    )


def _kind(heading: str) -> str | None:
    if "@" in heading:
        return None
    letters = "".join(filter(str.isalnum, _unaccented(heading.lower())))
    return next((kind for kind, known in _HEADINGS.items() if re.fullmatch(known, letters)), None)


def _is_called(heading: str, column: str | None) -> bool:
    if not column or column.isdecimal():
        return False
    return _tidied(heading).casefold() == _tidied(column).casefold()


def _columns(header: _Row, kind: str) -> list[int]:
    return [n for n, cell in enumerate(header) if _kind(cell.text) == kind]


def _joined(row: _Row, columns: Sequence[int]) -> str:
    return _tidied(" ".join(_at(row, n) for n in columns))


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _at(row: _Row, column: int) -> str:
    return row[column].text if column < len(row) else ""


def _texts(row: _Row) -> list[str]:
    return [cell.text for cell in row]


def _span(cells: _Row) -> Span:
    return Span(cells[0].span.start, cells[-1].span.end)
