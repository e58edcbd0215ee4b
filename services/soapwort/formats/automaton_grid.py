"""Read the textbook's transition grid: a header of labels, then a row for each state."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.formats.automaton_draft import Draft
from soapwort.formats.machine_text import Field, plain_lines, state_fields
from soapwort.formats.table_labels import is_label
from soapwort.regular.automata import NamedNfa

_RULE = re.compile(r"[\s|:+]*+[-=][-=\s|:+]*+")
_MARKS = re.compile(r"[\s|→>*]*+")
_BETWEEN_BLANKS = re.compile(r"[^\s|,]++(?: ?, *+[^\s|,]++)*+|,")
_MARKDOWN_CELL = re.compile(r"\|((?:\\.|[^|\\])*+)")
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_CORNER = re.compile(r"[A-ZqδΔ/\\]")


class _Row(NamedTuple):
    marks: str
    name: Field
    cells: Sequence[Field]


class _Grid(NamedTuple):
    labels: Sequence[Field]
    rows: Sequence[_Row]


def is_grid(source: Source, lines: Sequence[Field]) -> bool:
    return any(_is_start(_marks(line)) for line in lines[1:]) or bool(_markdown_lines(source))


def read_grid(source: Source, lines: Sequence[Field], budget: Budget) -> NamedNfa:
    markdown = [_markdown_cells(*line) for line in _markdown_lines(source)]
    grid = _grid_of_cells(markdown) if markdown else _typed_grid(source, lines)
    draft = Draft(source, budget)
    for number, row in enumerate(grid.rows):
        _check_row(source, row, len(grid.labels))
        if draft.state(row.name) != number:
            message = f"the state {quoted(row.name.text)} already has a row"
            raise source.invalid("table-syntax", message, row.name.span)
    draft.starts += [n for n, row in enumerate(grid.rows) if _is_start(row.marks)]
    draft.accepting += [n for n, row in enumerate(grid.rows) if "*" in row.marks]
    if grid.rows and not draft.starts:
        raise source.invalid("no-start", "no row is marked with ->", grid.rows[0].name.span)
    columns = [draft.labels(label) for label in _checked_labels(source, grid.labels)]
    spellings = {row.name.text for row in grid.rows}
    for number, row in enumerate(grid.rows):
        for labels, cell in zip(columns, row.cells, strict=False):
            targets = state_fields(cell, spellings)
            draft.add_moves(number, labels, [draft.known_state(t, "has no row") for t in targets])
    return draft.finished()


def _check_row(source: Source, row: _Row, width: int) -> None:
    if not row.name.text:
        raise source.invalid("table-syntax", "this row names no state", row.name.span)
    if len(row.cells) > width:
        message = f"this row has more cells than the header has labels ({width})"
        hint = r"write several states as {q1, q2}, and the label # as \#"
        raise source.invalid("table-syntax", message, row.cells[width].span, hint)


def _checked_labels(source: Source, labels: Sequence[Field]) -> Sequence[Field]:
    for label in labels:
        if not label.text:
            raise source.invalid("table-syntax", "this column has no label", label.span)
    return labels


def _is_start(marks: str) -> bool:
    return "→" in marks or ">" in marks


def _marks(field: Field) -> str:
    found = _MARKS.match(field.mask)
    return found[0] if found else ""


def _markdown_lines(source: Source) -> list[tuple[str, int]]:
    """A table within bars, with a rule under its header. The text around it is passed over."""
    lines = [(text, start) for text, start in plain_lines(source) if text.lstrip()[:1] == "|"]
    if len(lines) < 2 or not _RULE.fullmatch(lines[1][0]):
        return []
    return [lines[0], *lines[2:]]


def _markdown_cells(line: str, start: int) -> list[Field]:
    cells = []
    for found in _MARKDOWN_CELL.finditer(line):
        text = _MARKDOWN_ESCAPE.sub(r"\1", found[1])
        # A cell holds no comment, so whatever follows a # is put back.
        cell = Field.of(text, start + found.start(1))
        cells.append(Field(text, cell.mask.ljust(len(text), "_"), cell.start).stripped())
    return cells


def _typed_grid(source: Source, lines: Sequence[Field]) -> _Grid:
    """Blanks part the cells, unless that leaves a row short and there are bars or tabs to go by."""
    header, *body = [line for line in lines if not _RULE.fullmatch(line.text)]
    rows = [_row_of_words(line) for line in body]
    labels = _without_corner(header.parts(_BETWEEN_BLANKS), rows)
    uneven = [row for row in rows if len(row.cells) != len(labels)]
    separator = "|" if "|" in header.mask else "\t"
    if uneven and separator in header.mask:
        cells = [_split(line, separator) for line in (header, *body)]
        if all(len(cell.parts(_BETWEEN_BLANKS)) <= 1 for cell in cells[0][1:]):
            return _grid_of_cells(cells)
    if uneven and len(uneven[0].cells) < len(labels):
        name, cells_given = uneven[0].name, len(uneven[0].cells)
        message = f"the row {quoted(name.text)} fills {cells_given} of {len(labels)} columns"
        raise source.invalid("table-syntax", message, name.span, "write - where there is no move")
    return _Grid(labels, rows)


def _row_of_words(line: Field) -> _Row:
    marks = _marks(line)
    rest = line.part(len(marks))
    name, *cells = rest.parts(_BETWEEN_BLANKS) or [rest]
    return _Row(marks, name, cells)


def _split(line: Field, separator: str) -> list[Field]:
    cells, start = [], 0
    for piece in line.mask.split(separator):
        cells.append(line.part(start, start + len(piece)).stripped())
        start += len(piece) + 1
    return cells


def _grid_of_cells(lines: Sequence[list[Field]]) -> _Grid:
    """The marks may have columns of their own, before the names."""
    header, *body = [_trimmed(cells) for cells in lines]
    column = min((_name_column(cells) for cells in body), default=0)
    rows = []
    for cells in body:
        first = cells[column]
        marks = "".join(map(_marks, cells[: column + 1]))
        rows.append(_Row(marks, first.part(len(_marks(first))), cells[column + 1 :]))
    return _Grid(_without_corner(header[column:], rows), rows)


def _trimmed(cells: list[Field]) -> list[Field]:
    filled = [number for number, cell in enumerate(cells) if cell.text]
    return cells[: max(filled, default=0) + 1]


def _name_column(cells: Sequence[Field]) -> int:
    named = (n for n, cell in enumerate(cells) if len(_marks(cell)) < len(cell.mask))
    return next(named, len(cells) - 1)


def _without_corner(header: Sequence[Field], rows: Sequence[_Row]) -> Sequence[Field]:
    """The header may have a word or a letter, such as δ, above the names."""
    if not header or not is_label(header[0].text):
        return header[1:]
    spare = all(len(row.cells) < len(header) for row in rows)
    return header[1:] if spare and _CORNER.fullmatch(header[0].text) else header
