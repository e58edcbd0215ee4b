"""Which column of a table of processes is which, and that no other could change the schedule."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.offers import Edit, Offer, offering
from soapwort.base.source import Source, Span
from soapwort.subjects.scheduler.readers.headings import (
    Role,
    is_blocking,
    is_irrelevant,
    is_result,
    joined_headings,
    role_of,
    unit_of,
)
from soapwort.text.sheets import QUANTITY, TITLE_WORD, Delimiter, Row, is_number, read_number

HEADER_HINT = "name the columns in a first line, such as: name arrival burst"

_SERIAL_NAME = re.compile(r"\D++\d++")
_MAX_WARNINGS = 20


class Layout(NamedTuple):
    """A row has `width` columns. Those after the first `needed` are results, to be filled in."""

    columns: Mapping[Role, int]
    width: int
    needed: int
    warnings: Sequence[Diagnostic] = ()


def named_layout(source: Source, header: Row, rows: Sequence[Row]) -> Layout:
    header = _whole_headings(header, rows[0])
    width = len(header.cells)
    columns = _named_columns(source, header)
    rows = [row.fitted(width) for row in rows]
    numeric = {n for row in rows for n, cell in enumerate(row.cells) if QUANTITY.match(cell)}
    filled = {n for row in rows for n, cell in enumerate(row.cells) if cell.strip("-0")}
    if 0 not in columns.values() and (0 not in numeric or not re.search(r"\w", header.cells[0])):
        columns.setdefault("name", 0)
    warnings: list[Diagnostic] = []
    for column, heading in enumerate(header.cells):
        if column in columns.values():
            continue
        is_known = is_irrelevant(heading) or is_result(heading, has_arrival="arrival" in columns)
        is_index = column == 0 and not re.search(r"\w", heading)
        if column in filled and is_blocking(heading):
            message = f"the column {quoted(heading)} would change the schedule, but I/O is not read"
            raise source.invalid("table-header", message, header.span_of(column), "take it out")
        if column in numeric and not is_known and not is_index:
            message = f"the column {quoted(heading)} is not known, and may change the schedule"
            hint = "if it is the name, the arrival or the burst, call it so. Otherwise take it out"
            raise source.invalid("table-header", message, header.span_of(column), hint)
        if heading and len(warnings) < _MAX_WARNINGS:
            message = f"the column {quoted(heading)} is not used"
            hint = "the columns that count are name, arrival and burst"
            warnings.append(source.warning("unused-column", message, header.span_of(column), hint))
    inputs = (
        n for n, heading in enumerate(header.cells) if not is_result(heading, has_arrival=True)
    )
    return Layout(columns, width, max(inputs) + 1, warnings)


def _whole_headings(header: Row, first: Row) -> Row:
    """Blanks may have cut a heading into words."""
    width = len(first.cells)
    if len(header.cells) > width and header.delimiter is Delimiter.BLANK:
        return header._replace(cells=joined_headings(header.cells))
    return header.fitted(0) if header.cells[0] else header


def _named_columns(source: Source, header: Row) -> dict[Role, int]:
    columns: dict[Role, int] = {}
    for column, heading in enumerate(header.cells):
        if (role := role_of(heading)) in columns:
            both = f"{quoted(header.cells[columns[role]])} and {quoted(heading)}"
            raise _unclear(source, f"both {both} could be the {role}", header.span_of(column))
        if role:
            columns[role] = column
    if "burst" not in columns:
        raise _unclear(source, "no column is the burst", header.span)
    units = {unit_of(header.cells[column]) for role, column in columns.items() if role != "name"}
    if len(units - {None}) > 1:
        message = "the arrival and the burst are in different units"
        raise source.invalid("table-header", message, header.span, "give both in one unit")
    return columns


def unnamed_layout(source: Source, rows: Sequence[Row]) -> Layout:
    width = len(rows[0].cells)
    return Layout(_unnamed_columns(source, rows), width, width)


def _unnamed_columns(source: Source, rows: Sequence[Row]) -> Mapping[Role, int]:
    """Books put the arrival before the burst or after it. Only the arrival can be 0."""
    first, names = rows[0], [row.cells[0] for row in rows]
    width = len(first.cells)
    if width == 1:
        if len(rows) > 2 and names[0] == str(len(rows) - 1):
            raise _unclear(source, "this may be a burst, or the number of processes", first.span)
        return {"burst": 0}
    is_numbered = names == [str(n + 1) for n in range(len(rows))]
    # Processes that are numbered from 0 show it by a first arrival, since no burst is 0.
    if names == [str(n) for n in range(len(rows))] and first.cells[1] == "0":
        is_numbered = True
    if all(map(is_number, names)) and (width == 2 or not is_numbered):
        raise _unclear(source, "the first column may hold names, or times", first.span)
    _check_ends(source, rows)
    if width == 2:
        return {"name": 0, "burst": 1}
    if width == 3:
        full = [row for row in rows if len(row.cells) == 3]
        for arrival, burst in ((1, 2), (2, 1)):
            if any(read_number(source, row, arrival, "time") == 0 for row in full):
                return {"name": 0, "arrival": arrival, "burst": burst}
    message = "nothing says which column is the burst and which the arrival"
    offers = _heading_offers(source, first) if width == 3 else ()
    raise offering(_unclear(source, message, first.span), *offers)


def _heading_offers(source: Source, first: Row) -> Iterator[Offer]:
    """A line of headings goes above the row, with that row's separator."""
    line, _ = source.locate(first.span.start)
    row = source.text[first.span.start : first.span.end]
    found = re.search(r"[,;|\t]", row)
    edge = "|" if row.lstrip().startswith("|") else ""
    for second, third in permutations(("arrival", "burst")):
        headings = edge + (found[0] if found else " ").join(("name", second, third)) + edge
        yield Offer(f"with the {second} first", [Edit(line, 1, line, 1, f"{headings}\n")])


def _check_ends(source: Source, rows: Sequence[Row]) -> None:
    """Above or below P1 and P2, a line such as "Exercise 3" has the form of a process."""
    named = [row for row in rows if not _SERIAL_NAME.fullmatch(row.cells[0])]
    is_odd = len(named) == 1 and len(rows) > 2
    for row in (rows[0], rows[-1]):
        if TITLE_WORD.fullmatch(row.cells[0]) or (is_odd and row is named[0]):
            raise _unclear(source, "this line may be a process, or a remark", row.span)


def _unclear(source: Source, message: str, span: Span) -> InvalidInput:
    return source.invalid("table-header", message, span, HEADER_HINT)
