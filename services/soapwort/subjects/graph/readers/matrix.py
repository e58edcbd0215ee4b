"""An adjacency matrix, with names above it, beside it, in both places or in neither."""

from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.offers import Offer, offering
from soapwort.base.source import Source
from soapwort.subjects.graph.readers.draft import Draft, unclear_direction
from soapwort.subjects.graph.readers.names import name_style, skip_titles
from soapwort.text.sheets import MAX_TITLES, Row, as_number, is_number, read_number

_INFINITE = frozenset(("∞", "+∞", "inf", "Inf", "INF", "infinity", "Infinity", "oo"))
_NO_EDGE = frozenset(("", "-", ".", "_", *_INFINITE))
# What programs write for no edge.
_NO_EDGE_NUMBERS = (-1, 999, 9_999, 99_999, 999_999, 10**9, 2**31 - 1)
_AS_WRITTEN = "start a title with #, or set the format to matrix"
# A row of an edge list has no more cells than this.
_EDGE_CELLS = 3
# A text with this many more rows than columns is not taken for a matrix, even a misshapen one.
_MAX_EXTRA_ROWS = 1_000


class _Matrix(NamedTuple):
    titles: Sequence[Row]
    names: Sequence[str]
    rows: Sequence[Row]
    # 1 if each row starts with its name, and otherwise 0.
    margin: int


def is_matrix(source: Source, rows: Sequence[Row]) -> bool:
    if not rows or len(rows) > len(rows[-1].cells) + _MAX_EXTRA_ROWS:
        return False
    if _with_names_on_both_sides(rows):
        return True
    titles, _, body, margin = _layout(rows)
    cells = [row.cells[margin:] for row in body]
    if not cells or not all(map(_is_entry, cells[0])) or len(cells[0]) < 2:
        return False
    if len(cells[0]) > _EDGE_CELLS:
        return True
    if any(len(row) != len(cells) or not all(map(_is_entry, row)) for row in cells):
        return False
    if margin or not all(is_number(cell) for row in cells for cell in row):
        return True
    size = str(len(cells))
    # The line just above may give the size, or the names.
    if titles and (titles[-1].cells == [size] or len(titles[-1].cells) == len(cells)):
        return _is_usual(cells)
    # Above a small square, a line with a number counts the edges, or is an edge itself.
    has_counts = any(is_number(row.cells[0]) and row.cells != [size, size] for row in titles)
    return not has_counts and _is_matrix_rather_than_edges(source, body)


def _is_usual(cells: Sequence[Sequence[str]]) -> bool:
    """Whether a matrix has no loops, or no weights."""
    no_loops = all(as_number(row[n]) == 0 for n, row in enumerate(cells))
    return no_loops or all(cell in ("0", "1") for row in cells for cell in row)


def _is_matrix_rather_than_edges(source: Source, rows: Sequence[Row]) -> bool:
    """Decide for a square of two or three rows. A usual list has no loop, and no edge twice."""
    cells = [row.cells for row in rows]
    pairs = {(row[0], row[1]) for row in cells if row[0] != row[1]}
    is_symmetric = [tuple(row) for row in cells] == list(zip(*cells, strict=True))
    is_usual_matrix = _is_usual(cells)
    is_usual_list = len(pairs) == len(cells)
    if is_usual_matrix and is_symmetric and len(cells) == _EDGE_CELLS:
        return True
    if is_usual_matrix == is_usual_list:
        message = f"these numbers may be a matrix of {len(rows)} nodes, or {len(rows)} edges"
        hint = "set the format to matrix or edges"
        raise offering(
            source.invalid("graph-format", message, rows[0].span, hint),
            Offer("as a matrix", setting="format=matrix"),
            Offer("as a list of edges", setting="format=edges"),
        )
    return is_usual_matrix


def read_matrix(source: Source, rows: Sequence[Row], draft: Draft, *, as_written: bool) -> None:
    """0 is no edge, unless the matrix writes ∞ for that. Then it is an edge off the diagonal."""
    matrix = _with_names_on_both_sides(rows) or _layout(rows)
    titles, names, body, margin = matrix
    draft.from_both_ends = True
    for number, name in enumerate(names):
        if draft.node(name) != number:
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
    if not as_written:
        _check_names(source, matrix, rows)
        _check_no_edge_numbers(source, matrix, draft)
    _check_triangle(matrix, draft)
    _check_titles(source, matrix, draft)
    if all(weight == 1 for _, _, weight in draft.edges):
        draft.edges = [(a, b, None) for a, b, _ in draft.edges]


def _check_names(source: Source, matrix: _Matrix, rows: Sequence[Row]) -> None:
    titles, names, body, margin = matrix
    if margin:
        return
    firsts = [row.cells[0] for row in body]
    numberings = (names, [str(n) for n in range(len(body))])
    if len(titles) + len(body) < len(rows):
        if len(set(map(name_style, names))) > 1:
            message = "this line may name the nodes, or be a title"
            raise source.invalid("unclear-line", message, rows[len(titles)].span, _AS_WRITTEN)
    elif len(body) > _EDGE_CELLS and firsts in numberings:
        message = "the first column may be a part of the matrix, or number the nodes"
        hint = "write 1: 2 3 for neighbours, leave a corner empty, or set the format to matrix"
        raise source.invalid("graph-format", message, body[0].span, hint)


def _check_no_edge_numbers(source: Source, matrix: _Matrix, draft: Draft) -> None:
    """If every two nodes have an edge, a weight such as -1 or 999 may stand for no edge."""
    size = len(matrix.names)
    weights = [weight for a, b, weight in draft.edges if a != b and weight is not None]
    if weights and len(weights) == size * (size - 1):
        for weight in (min(weights), max(weights)):
            if weight in _NO_EDGE_NUMBERS:
                message = f"{weight:.0f} may be a weight, or stand for no edge"
                hint = "write ∞ for no edge, or set the format to matrix"
                raise source.invalid("graph-format", message, matrix.rows[0].span, hint)


def _check_triangle(matrix: _Matrix, draft: Draft) -> None:
    """A table of distances is often filled in on one side of its diagonal only."""
    filled_halves = {
        "upper" if column > number else "lower"
        for number, row in enumerate(matrix.rows)
        for column, cell in enumerate(row.cells[matrix.margin :])
        if cell not in ("", "-") and column != number
    }
    if len(filled_halves) == 1 and len(matrix.names) > 2:
        message = "half of the matrix is empty, so its edges may lead one way, or both"
        draft.direction_ambiguity = unclear_direction(message, draft.field)


def _check_titles(source: Source, matrix: _Matrix, draft: Draft) -> None:
    size = len(matrix.names)
    counts = ([str(size)], [str(size), str(size)])
    titles = [row for row in matrix.titles if row.cells not in counts]
    if titles:
        row = titles[-1]
        headings = [cell for cell in row.cells if cell]
        if len(headings) in (size, size + 1) and len(set(map(name_style, headings[-size:]))) == 1:
            message = "these columns are not named as the rows are"
            hint = "give both the same names in the same order, or start a title with #"
            raise source.invalid("matrix-shape", message, row.span, hint)
    skip_titles(source, titles, draft)


def _with_names_on_both_sides(rows: Sequence[Row]) -> _Matrix | None:
    for top, header in enumerate(rows[: min(MAX_TITLES, len(rows) - 2)]):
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
    """The matrix starts at the first row of several entries, unless that gives its size."""
    top = next((n for n, row in enumerate(rows) if _has_entries(row)), 0)
    size = len(rows) - 1
    if size > 2 and rows[0].cells == [str(size)] * 2 and len(rows[1].cells) == size:
        top = 1
    titles, body = rows[:top], rows[top:]
    if body and not _is_entry(body[0].cells[0]):
        return _Matrix(titles, [row.cells[0] for row in body], body, 1)
    if titles and len(titles[-1].cells) == len(body):
        return _Matrix(titles[:-1], titles[-1].cells, body, 0)
    return _Matrix(titles, [str(n + 1) for n in range(len(body))], body, 0)


def _has_entries(row: Row) -> bool:
    """Whether the row is two entries or more, after any name."""
    entries = row.cells if _is_entry(row.cells[0]) else row.cells[1:]
    return len(entries) >= 2 and all(map(_is_entry, entries))


def _is_entry(cell: str) -> bool:
    return cell in _NO_EDGE or is_number(cell)


def _check_width(source: Source, row: Row, size: int, margin: int) -> None:
    width = len(row.cells) - margin
    # A spreadsheet's row may end in empty cells.
    is_padded = row.text.rstrip(" ").endswith((",", ";", "\t", "|"))
    if width > size or (width < size and not is_padded):
        message = f"the matrix has {size} rows, so each needs {size} entries, but this has {width}"
        hint = "for edges, name the columns, as in from,to,weight; for neighbours, write 1: 2 3 4"
        raise source.invalid("matrix-shape", message, row.span, hint)
