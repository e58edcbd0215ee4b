"""A graph as text: a list of edges, in rows or with arrows, or an adjacency matrix."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.formats.graph_arrows import ArrowReader, is_drawn
from soapwort.formats.graph_draft import Draft
from soapwort.formats.graph_matrix import looks_like_matrix, read_matrix
from soapwort.formats.graph_sets import Line, read_sets
from soapwort.formats.sheets import Row, content_lines, read_number, rows_of, title_warnings

_MOST_TITLES = 20
_DIRECTION = re.compile(r"\s*+(un)?directed(?: graph)?[\s,;:]*+", re.IGNORECASE)
_DOT = re.compile(r'\s*+(?:strict\s++)?(?:di)?graph\b[\w\s"]*+\{')
_HYPHENATED = re.compile(r"\s*+(?:\w++-\w++(?:[\s:]++-?[0-9.]++(?![\w-]))?[\s,;]*+)++")
_HEADINGS = {
    "source": "source|src|from|origin|tail|start|node ?1|de|origine|départ",
    "target": "target|dst|dest|destination|to|head|end|node ?2|vers|à|arrivée|extrémité",
    "weight": "weight|cost|distance|length|poids|coût|longueur",
}
_HEADING = re.compile(
    "(?:"
    + "|".join(f"(?P<{role}>{words})" for role, words in _HEADINGS.items())
    + r")(?:[ _(].*)?",
    re.IGNORECASE,
)


class GraphFormat(StrEnum):
    """What a text holds: a list of edges, or an adjacency matrix."""

    EDGES = "edges"
    MATRIX = "matrix"


def read_graph_text(source: Source, format: GraphFormat | None, draft: Draft) -> None:
    lines = content_lines(source)
    if len(lines) > draft.budget.graph_edges + draft.budget.graph_nodes:
        raise draft.budget.exceeded("graph_edges")
    for place, (text, _) in enumerate(lines[:_MOST_TITLES]):
        if found := _DIRECTION.fullmatch(text):
            draft.declared = not found[1]
            del lines[place]
            break
    _refuse_dot(source, lines)
    if sets := read_sets(lines):
        lines = sets.groups
        format = format or (GraphFormat.EDGES if sets.are_edges else None)
        for name in sets.nodes:
            draft.node(name)
    rows = rows_of(lines)
    top = next((n for n, row in enumerate(rows[:_MOST_TITLES]) if _columns(row)), None)
    if format is GraphFormat.MATRIX:
        read_matrix(source, rows, draft)
    elif top is not None:
        draft.notes += title_warnings(source, rows[:top])
        _read_columns(source, rows[top], rows[top + 1 :], draft)
    elif format is None and looks_like_matrix(source, rows, draft):
        read_matrix(source, rows, draft)
    elif all(_HYPHENATED.fullmatch(row.text) for row in rows):
        _read_hyphenated(source, rows, draft)
    else:
        _read_lines(source, _without_counts(source, rows, draft), draft)


def _refuse_dot(source: Source, lines: Sequence[Line]) -> None:
    if lines and (found := _DOT.match(lines[0][0])):
        span = Span(lines[0][1], lines[0][1] + found.end())
        hint = "keep only the edges, as a -> b, or as a -> b: 3 with a weight"
        raise source.invalid("graph-syntax", "Graphviz's DOT language is not read", span, hint)


def _columns(header: Row) -> dict[str, int] | None:
    columns: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if (found := _HEADING.fullmatch(cell)) and found.lastgroup:
            columns.setdefault(found.lastgroup, column)
    # These two are as likely to be the ends of a first edge.
    is_edge = [cell.lower() for cell in header.cells[:2]] == ["start", "end"]
    is_header = "source" in columns and "target" in columns and not is_drawn(header.text)
    return columns if is_header and (not is_edge or "weight" in columns) else None


def _read_columns(source: Source, header: Row, rows: Sequence[Row], draft: Draft) -> None:
    header = header.fitted(0) if header.cells[0] and "\t" in header.text else header
    columns, width = _columns(header) or {}, len(header.cells)
    for column, heading in enumerate(header.cells[:_MOST_TITLES]):
        if heading and column not in columns.values():
            message = f"the column {quoted(heading)} is not used"
            hint = "the columns that count are source, target and weight"
            draft.notes.append(
                source.warning("unused-column", message, header.span_of(column), hint)
            )
    places = (columns["source"], columns["target"], columns.get("weight", width))
    for row in rows:
        _read_row(source, row.fitted(width), width, places, draft)


def _read_hyphenated(source: Source, rows: Sequence[Row], draft: Draft) -> None:
    """Where every line is like `a-b 3`, the hyphen is an edge, and no part of a name."""
    reader = ArrowReader(source, draft)
    for row in rows:
        reader.read(re.sub(r"(?<=\w)-", "─", row.text), row.start)


def _without_counts(source: Source, rows: Sequence[Row], draft: Draft) -> Sequence[Row]:
    """Programming exercises start with the numbers of nodes and of edges."""
    if len(rows[0].cells) != 2 or rows[0].cells[1] != str(len(rows) - 1) or len(rows) < 3:
        return rows
    cells = [cell for row in rows for cell in row.cells[:2]]
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return rows
    size, _, *ends = map(int, cells)
    first = 0 if 0 in ends else 1
    if max(ends) >= first + size:
        return rows
    message = "this line was read as the numbers of nodes and of edges"
    hint = "if it is an edge, write it with -> or --"
    draft.notes.append(source.warning("graph-counts", message, rows[0].span, hint))
    for node in range(first, first + size):
        draft.node(str(node))
    return rows[1:]


def _read_lines(source: Source, rows: Sequence[Row], draft: Draft) -> None:
    drawn = [is_drawn(row.text) for row in rows]
    titles = list(takewhile(lambda row: len(row.cells) > 1 and not is_drawn(row.text), rows))
    after = zip(rows[len(titles) :], drawn[len(titles) :], strict=True)
    # Above nothing but arrows, words with no arrow are a title.
    if len(titles) == len(rows) or not all(each or len(row.cells) == 1 for row, each in after):
        titles = []
    draft.notes += title_warnings(source, titles)
    reader = ArrowReader(source, draft)
    for row, has_links in zip(rows[len(titles) :], drawn[len(titles) :], strict=True):
        if has_links:
            reader.read(row.text, row.start)
        else:
            _read_row(source, row.fitted(0), 3, (0, 1, 2), draft)


def _read_row(source: Source, row: Row, width: int, places: Sequence[int], draft: Draft) -> None:
    """row = source [ target [ weight ] ]"""
    cells = row.cells
    if len(cells) > width:
        message = f"this row has {len(cells)} cells, but an edge has at most {width}"
        hint = "list neighbours as a: b c d, quote a name with a blank, and start a title with #"
        raise source.invalid("graph-syntax", message, row.span, hint)
    first, second, weight = [cells[place] if place < len(cells) else "" for place in places]
    if not first or (weight and not second):
        raise source.invalid("graph-syntax", "an end of this edge is missing", row.span)
    if second:
        draft.edge(first, second, read_number(source, row, places[2], "weight") if weight else None)
    else:
        draft.node(first)
