"""An adjacency matrix, with names above it, beside it, in both places or in neither."""

from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.formats.graph_draft import Draft
from soapwort.formats.sheets import Row, is_number, read_number, title_warnings

_INFINITE = frozenset(("∞", "+∞", "inf", "Inf", "INF", "infinity", "Infinity", "oo"))
_NO_EDGE = frozenset(("", "-", ".", "_", *_INFINITE))
_MOST_TITLES = 20
# A row of an edge list has no more cells than this.
_EDGE_CELLS = 3


class _Matrix(NamedTuple):
    titles: Sequence[Row]
    names: Sequence[str]
    rows: Sequence[Row]
    # 1 if each row starts with its name, and otherwise 0.
    margin: int


def looks_like_matrix(source: Source, rows: Sequence[Row], draft: Draft) -> bool:
    """A small square of numbers can also be an edge list, so that reading gets a warning."""
    if not rows or len(rows) > len(rows[-1].cells) + 1_000:
        return False
    if _named_twice(rows):
        return True
    titles, _, body, margin = _layout(rows)
    cells = [row.cells[margin:] for row in body]
    if not cells or not all(map(_is_entry, cells[0])):
        return False
    if len(cells[0]) > _EDGE_CELLS:
        return True
    if any(len(row) != len(cells) or not all(map(_is_entry, row)) for row in cells):
        return False
    is_matrix = all(row[n] == "0" or row[n] in _NO_EDGE for n, row in enumerate(cells))
    is_matrix |= all(cell in ("0", "1") for row in cells for cell in row)
    if len(cells) > 1 and not margin and len(titles) + len(body) == len(rows):
        message = f"these numbers were read as {'a matrix' if is_matrix else 'a list of edges'}"
        hint = "set the format to matrix or edges"
        draft.notes.append(source.warning("graph-format", message, body[0].span, hint))
    return is_matrix and len(cells) > 1


def read_matrix(source: Source, rows: Sequence[Row], draft: Draft) -> None:
    """0 is no edge, unless the matrix writes ∞ for that. Then it is an edge off the diagonal."""
    titles, names, body, margin = _named_twice(rows) or _layout(rows)
    draft.notes += title_warnings(source, titles)
    draft.from_both_ends = True
    for place, name in enumerate(names):
        if draft.node(name) != place:
            message = f"two nodes are named {quoted(name)}"
            raise source.invalid("node-name", message, rows[len(titles)].span)
    body = [row.fitted(margin + len(names)) for row in body]
    zero_is_edge = any(not _INFINITE.isdisjoint(row.cells) for row in body)
    skipped = _NO_EDGE if zero_is_edge else _NO_EDGE | {"0"}
    for name, row in zip(names, body, strict=True):
        _check_width(source, row, len(names), margin)
        for column, cell in enumerate(row.cells[margin:]):
            if cell not in skipped:
                weight = read_number(source, row, margin + column, "entry")
                if weight or (zero_is_edge and names[column] != name):
                    draft.edge(name, names[column], weight)
    if all(weight == 1 for _, _, weight in draft.edges):
        draft.edges = [(a, b, None) for a, b, _ in draft.edges]


def _named_twice(rows: Sequence[Row]) -> _Matrix | None:
    for top, header in enumerate(rows[: min(_MOST_TITLES, len(rows) - 2)]):
        body = rows[top + 1 :]
        cells = [cell for cell in header.cells if cell]
        if len(cells) == len(body) + 1 and not is_number(cells[0]):
            cells = cells[1:]
        if len(cells) != len(body) or cells != [row.cells[0] for row in body]:
            continue
        # "1 2", "1 3" and "2 3" are three edges.
        full = all(len(row.cells) > len(body) for row in body)
        if full or len(body) > _EDGE_CELLS or not header.cells[0]:
            return _Matrix(rows[:top], cells, body, 1)
    return None


def _layout(rows: Sequence[Row]) -> _Matrix:
    """The matrix starts at the first row of several entries."""
    top = next((n for n, row in enumerate(rows) if _is_entries(row)), 0)
    titles, body = rows[:top], rows[top:]
    if body and not _is_entry(body[0].cells[0]):
        return _Matrix(titles, [row.cells[0] for row in body], body, 1)
    if titles and len(titles[-1].cells) == len(body):
        return _Matrix(titles[:-1], titles[-1].cells, body, 0)
    return _Matrix(titles, [str(n + 1) for n in range(len(body))], body, 0)


def _is_entries(row: Row) -> bool:
    enough = len(row.cells) > (1 if _is_entry(row.cells[0]) else 2)
    return enough and all(map(_is_entry, row.cells[1:]))


def _is_entry(cell: str) -> bool:
    return cell in _NO_EDGE or is_number(cell)


def _check_width(source: Source, row: Row, size: int, margin: int) -> None:
    width = len(row.cells) - margin
    # A spreadsheet's row may end in empty cells.
    is_padded = row.text.rstrip(" ").endswith((",", ";", "\t", "|"))
    if width > size or (width < size and not is_padded):
        message = f"the matrix has {size} rows, so each needs {size} entries, but this has {width}"
        raise source.invalid("matrix-shape", message, row.span)
