"""Cut a student's FIRST and FOLLOW sets, or LL(1) table, into cells.

A text holds statements, such as FIRST(E) = {(, id} and M[E, id] = E -> T E', or grids with tabs or
bars between their cells. What a cell says is left to formats/answer_cells.py.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source, Span


class Written(NamedTuple):
    """A structured answer has no places."""

    text: str
    span: Span | None = None


class Cell(NamedTuple):
    """`column` is a terminal, or FIRST or FOLLOW."""

    row: Written
    column: Written
    value: Written


class Notation(NamedTuple):
    statements: Callable[[Source, Span], list[Cell]]
    example: str
    # A table has one grid only, since a row of its bodies can look like a header.
    several_grids: bool


# Reading and checking one line or cell, in units of `work`.
PIECE_COST = 100

_LINE = re.compile(r"[^\r\n]+")
_COMMENT = re.compile(r"\s*+(//|#) ")
_TITLE = re.compile(r"[\w ()]++:\s*+")
_SET = re.compile(
    r"\b(?P<column>first|follow)_?[1₁]?\s*+[(\[](?P<row>.{1,90}?)[)\]]\s*+(:?=|:)", re.IGNORECASE
)
_ENTRY = re.compile(
    r"\s*+\w*+\s*+[(\[](?P<row>[^,\]]{1,90}+)(,|\]\s*+\[)\s*+(?P<column>.{1,90}?)[)\]]\s*+(:?=|:)"
)
_RULER = re.compile(r"[-=+:|\s─-╿]*+")
_FENCE = re.compile(r"\s*+```\w*+\s*+")
_STROKE = re.compile(r"[-=─━═]{3}")
_TAB = re.compile(r"\t")
_QUOTED = re.compile(r'"[^"]*+"')
_QUOTED_LIST = re.compile(r'"[^",]++,[^"]++"')
_BAR = re.compile(r"""(?<!\\)(?!(?<=')\|'|(?<=")\|")[|│┃]""")


def _set_statements(source: Source, line: Span) -> list[Cell]:
    """A line may hold several, and in FIRST(E) = FIRST(T) = {id} both have the last value."""
    cells: list[Cell] = []
    end = line.end
    for head in reversed(list(_SET.finditer(source.text, *line))):
        value = _written(source, head.end(), end)
        cells.append(_cell(source, head, cells[-1].value if cells and not value.text else value))
        end = head.start()
    return cells[::-1]


def _table_statements(source: Source, line: Span) -> list[Cell]:
    head = _ENTRY.match(source.text, *line)
    return [_cell(source, head, _written(source, head.end(), line.end))] if head else []


SETS = Notation(_set_statements, "FIRST(E) = {(, id}", several_grids=True)
TABLE = Notation(_table_statements, "M[E, id] = E -> T E'", several_grids=False)


def read_cells(
    source: Source, notation: Notation, is_column: Callable[[str], bool], meter: Meter
) -> Iterator[Cell | Diagnostic]:
    """The cells, and an error for each line that cannot be read."""
    header: list[Written] = []
    for found in _LINE.finditer(source.text):
        line, span = found[0], Span(*found.span())
        meter.spend(PIECE_COST + 10 * len(line))
        # A line of signs may also be the header of a grid for + and -.
        is_ruler = _RULER.fullmatch(line) and (header or line.isspace() or _STROKE.search(line))
        if is_ruler or _FENCE.fullmatch(line) or (not header and _COMMENT.match(line)):
            continue
        if cells := notation.statements(source, span):
            yield from cells
        elif len(row := _split(source, span)) == 1:
            if not (_COMMENT.match(line) or _TITLE.fullmatch(line)):
                hint = f"write {notation.example}, or a grid with tabs or bars between its cells"
                yield source.error("answer-syntax", "this line cannot be read", span, hint)
        elif (notation.several_grids or not header) and any(is_column(c.text) for c in row):
            header = row
        elif header:
            yield from _grid_row(source, header, row, is_column)
        else:
            hint = f"write {notation.example}, or start a grid with the names of its columns"
            yield source.error("answer-syntax", "this line cannot be read", span, hint)


def _grid_row(
    source: Source, header: list[Written], row: list[Written], is_column: Callable[[str], bool]
) -> Iterator[Cell | Diagnostic]:
    # A bar at the start of a line leaves an empty cell before the row's name.
    indent = next(place for place, each in enumerate(row) if each.text)
    # Copying often loses the header's empty corner.
    has_corner = not any(is_column(each.text) for each in header[: indent + 1])
    start, values = indent + has_corner, row[indent + 1 :]
    for column, value in zip_longest(header[start : start + len(values)], values):
        if column and column.text:
            yield Cell(row[indent], column, value)
        elif value.text and value.span:
            hint = "put a bar that is a terminal in quotes: '|'"
            yield source.error("answer-syntax", "this cell is in no column", value.span, hint)


def _split(source: Source, line: Span) -> list[Written]:
    text = source.text[slice(*line)]
    # Where a line starts with a bar, its tabs only line the bars up.
    is_tabbed = "\t" in text and not text.lstrip(" ").startswith(("|", "│", "┃"))
    cuts = [found.start() for found in (_TAB if is_tabbed else _BAR).finditer(source.text, *line)]
    bounds = pairwise([line.start - 1, *cuts, line.end])
    row = [_written(source, before + 1, end) for before, end in bounds]
    return _unquoted(source, row) if is_tabbed else row


def _unquoted(source: Source, row: list[Written]) -> list[Written]:
    """A spreadsheet quotes every cell, or those that hold a list. Other quotes mark a terminal."""
    quotes = _QUOTED if all(_QUOTED.fullmatch(cell.text) for cell in row) else _QUOTED_LIST
    return [
        _written(source, cell.span.start + 1, cell.span.end - 1)
        if cell.span and quotes.fullmatch(cell.text)
        else cell
        for cell in row
    ]


def _cell(source: Source, head: re.Match[str], value: Written) -> Cell:
    return Cell(_written(source, *head.span("row")), _written(source, *head.span("column")), value)


def _written(source: Source, start: int, end: int) -> Written:
    text = source.text[start:end].lstrip()
    start = end - len(text)
    text = text.rstrip()
    return Written(text, Span(start, start + len(text)))
