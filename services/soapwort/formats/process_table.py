"""A table of processes: a row for each, or a column for each, with or without headings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.formats.process_headings import Role, is_header, joined_headings, role_of
from soapwort.formats.sheets import (
    Row,
    content_lines,
    is_number,
    name_fault,
    read_number,
    rows_of,
    title_warnings,
)
from soapwort.models.scheduling.model import Process, ticks, time_fault

_HEADER_HINT = "name the columns in a first line, such as: name arrival burst"
_DIGIT = re.compile(r"\d")
_SUMMARY = re.compile(r"(?i)(totals?|sum|somme|mean|average|avg|moyenne) ?:?")
_MOST_TITLES = 20
_WORK_A_CELL = 35

Columns = Mapping[Role, int]


def read_processes(source: Source, budget: Budget) -> tuple[list[Process], list[Diagnostic]]:
    # The work is charged first, since counting is far quicker than reading.
    cells = len(source.text.split()) + sum(map(source.text.count, ",;|\t"))
    Meter(budget).spend(_WORK_A_CELL * cells)
    lines = content_lines(source)
    budget.check("schedule_slices", len(lines) - _MOST_TITLES)
    rows = rows_of(lines)
    top = max(
        (n for n, row in enumerate(rows[:_MOST_TITLES]) if is_header(row.cells)), default=None
    )
    if top is None:
        titles = list(takewhile(lambda row: not _DIGIT.search(row.text), rows))
        rows = rows[len(titles) :]
        if turned := _turned(source, titles, rows):
            titles, rows, top = *turned, 0
    else:
        titles, rows = rows[:top], rows[top:]
    notes = title_warnings(source, titles)
    # Before the columns are worked out, which a row of sums would mislead.
    while len(rows) > 1 + (top is not None) and any(map(_SUMMARY.fullmatch, rows[-1].cells)):
        notes.append(_summary_warning(source, rows.pop()))
    if len(rows) <= (top is not None):
        raise invalid("no-processes", "the table has no process, such as: P1 24", source.name)
    if top is None:
        rows = [row.fitted(0) for row in rows]
        columns, width = _unnamed_columns(source, rows), len(rows[0].cells)
        notes += _doubts(source, rows, columns)
    else:
        header, rows = _whole_headings(rows[0], rows[1]), rows[1:]
        columns, width = _named_columns(source, header), len(header.cells)
        notes += _unused(source, header, columns)
    return list(_processes(source, rows, columns, width)), notes


def _summary_warning(source: Source, row: Row) -> Diagnostic:
    message = "this row was taken for a summary, and is not scheduled"
    hint = "if it is a process, give it another name"
    return source.warning("summary-row", message, row.span, hint)


def _turned(
    source: Source, titles: list[Row], rows: list[Row]
) -> tuple[list[Row], list[Row]] | None:
    """The titles and rows of a table whose headings run down its left side, if it is one."""
    if titles and role_of(titles[-1].cells[0]) == "name":
        titles, rows = titles[:-1], [titles[-1], *rows]
    if not 0 < len(rows) <= _MOST_TITLES:
        return None
    # The headings may have several words, so the processes are counted on the row of bursts.
    bursts = next((row for row in rows if _is_bursts(row)), None)
    if bursts is None:
        return None
    count = sum(map(is_number, bursts.cells))
    lines = [row.fitted(0).cells for row in rows]
    headings = [" ".join(cells[:-count]) for cells in lines]
    for row, heading in zip(rows, headings, strict=True):
        if not heading or is_number(heading.split()[-1]):
            message = f"this row needs a heading and {count} values, one for each burst"
            raise source.invalid("table-syntax", message, row.span)
    whole = source.text[rows[0].start : rows[-1].span.end]
    columns = [headings, *zip(*(cells[-count:] for cells in lines), strict=True)]
    return titles, [Row(cells, whole, rows[0].start) for cells in columns]


def _is_bursts(row: Row) -> bool:
    words = " ".join(takewhile(lambda cell: not is_number(cell), row.cells))
    named = role_of(words) == "burst" and not _DIGIT.search(words)
    # With fewer numbers, this could be a process that is called "run".
    return named and sum(map(is_number, row.cells)) > (0 if "burst" in words.lower() else 2)


def _whole_headings(header: Row, first: Row) -> Row:
    """Blanks may have cut a heading into words."""
    width = len(first.cells)
    if len(header.cells) > width and list(header.cells) == header.text.split():
        return header._replace(cells=joined_headings(header.cells))
    return header if header.cells[0] == "" else header.fitted(0 if "\t" in header.text else width)


def _named_columns(source: Source, header: Row) -> Columns:
    columns: dict[Role, int] = {}
    for column, heading in enumerate(header.cells):
        if (role := role_of(heading)) in columns:
            both = f"{quoted(header.cells[columns[role]])} and {quoted(heading)}"
            message = f"both {both} could be the {role}"
            raise source.invalid("table-header", message, header.span_of(column), _HEADER_HINT)
        if role:
            columns[role] = column
    if 0 not in columns.values():
        columns.setdefault("name", 0)
    return columns


def _unused(source: Source, header: Row, columns: Columns) -> Iterator[Diagnostic]:
    for column, heading in enumerate(header.cells[:_MOST_TITLES]):
        if heading and column not in columns.values():
            message = f"the column {quoted(heading)} is not used"
            hint = "the columns that count are name, arrival and burst"
            yield source.warning("unused-column", message, header.span_of(column), hint)


def _unnamed_columns(source: Source, rows: Sequence[Row]) -> Columns:
    """Books put the arrival before the burst or after it. Only the arrival can be 0."""
    first = rows[0]
    if len(first.cells) <= 2:
        return {"name": 0, "burst": 1} if len(first.cells) == 2 else {"burst": 0}
    if len(first.cells) == 3:
        full = [row for row in rows if len(row.cells) == 3]
        for arrival, burst in ((1, 2), (2, 1)):
            if not all(read_number(source, row, arrival, "time") for row in full):
                return {"name": 0, "arrival": arrival, "burst": burst}
    message = "nothing says which column is the burst and which the arrival"
    raise source.invalid("table-header", message, first.span, _HEADER_HINT)


def _doubts(source: Source, rows: Sequence[Row], columns: Columns) -> Iterator[Diagnostic]:
    if len(columns) == 2 and all(is_number(cell) for row in rows for cell in row.cells[:1]):
        message = "the columns were read as a name and a burst"
        yield source.warning("table-header", message, rows[0].span, _HEADER_HINT)


def _processes(
    source: Source, rows: Sequence[Row], columns: Columns, width: int
) -> Iterator[Process]:
    names: set[str] = set()
    for row in rows:
        row = row.fitted(width)
        if len(row.cells) > width:
            message = f"this row has {len(row.cells)} cells, but the table has {width} columns"
            hint = "a name with a blank in it goes in quotes"
            raise source.invalid("table-syntax", message, row.span, hint)
        row = row._replace(cells=[*row.cells, *[""] * (max(columns.values()) + 1 - len(row.cells))])
        name = row.cells[columns["name"]] if "name" in columns else f"P{len(names) + 1}"
        if fault := name_fault(name) or (
            name in names and f"two processes are named {quoted(name)}"
        ):
            raise source.invalid("process-name", fault, row.span_of(columns["name"]))
        names.add(name)
        arrival = _time(source, row, columns["arrival"], "arrival") if "arrival" in columns else 0
        yield Process(name, _time(source, row, columns["burst"], "burst"), arrival)


def _time(source: Source, row: Row, column: int, role: Role) -> int:
    if not row.cells[column]:
        raise source.invalid("table-syntax", f"this row has no {role}", row.span)
    time = read_number(source, row, column, role)
    if fault := time_fault(time, positive=role == "burst"):
        raise source.invalid("time", f"the {role} {fault}", row.span_of(column))
    return ticks(time)
