"""The numbers of nodes and edges, with which the input of a programming exercise starts."""

from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.errors import InvalidInput
from soapwort.base.offers import Offer, offering
from soapwort.base.source import Source
from soapwort.text.sheets import Row

_HINT = "set the format to counted for counts, or to edges for an edge or a node"
_MAX_DIGITS = 9


class Counted(NamedTuple):
    """`size` is the number of nodes. `edge_count` is None if only the nodes are counted."""

    size: int
    edge_count: int | None
    edges: Sequence[Row]

    def ends(self) -> set[str]:
        return {cell for row in self.edges for cell in row.cells[:2]}

    def nodes(self) -> range:
        first = 0 if "0" in self.ends() else 1
        return range(first, first + self.size)

    def has_ends_in_range(self) -> bool:
        nodes = self.nodes()
        return all(_is_count(end) and int(end) in nodes for end in self.ends())

    def is_consistent(self) -> bool:
        return self.edge_count in (None, len(self.edges)) and self.has_ends_in_range()


def stated_counts(source: Source, rows: Sequence[Row]) -> Counted:
    counted = _counted(rows)
    if counted is None or not counted.is_consistent():
        message = "the text must start with the numbers of its nodes and edges"
        hint = "nodes are numbered from 0 or from 1, and each edge has a line"
        raise source.invalid("graph-counts", message, rows[0].span, hint)
    return counted


def evident_counts(source: Source, rows: Sequence[Row]) -> Counted | None:
    """The counts, or None if the first line is not counts. It is an error if it may be either."""
    counted = _counted(rows)
    if counted is None or not counted.edges:
        return None
    if len(rows[0].cells) == 1:
        return _on_lines_of_their_own(source, rows, counted)
    size, edge_count = counted.size, counted.edge_count or 0
    are_weighted = all(len(row.cells) == 3 for row in counted.edges)
    is_dense = edge_count >= size > 2
    if counted.is_consistent():
        is_repeated = any({*row.cells[:2]} == {*rows[0].cells} for row in counted.edges)
        if are_weighted or is_dense or (is_repeated and size > 2):
            return counted
        raise _ambiguity(source, rows[0], "an edge")
    # A query or a last 0 may follow the edges, or the count may be a little out.
    is_near = size > 3 and edge_count - 1 <= len(counted.edges) <= edge_count + 2
    if is_dense and is_near and counted.has_ends_in_range():
        raise _ambiguity(source, rows[0], "an edge", f", though {len(counted.edges)} lines follow")
    return None


def _on_lines_of_their_own(source: Source, rows: Sequence[Row], counted: Counted) -> Counted | None:
    if len(counted.edges[0].cells) == 1:
        return None
    lone = {row.cells[0] for row in rows[: len(rows) - len(counted.edges)]}
    if counted.ends() <= lone:
        return None
    if counted.edge_count is not None and counted.is_consistent():
        return counted
    raise _ambiguity(source, rows[0], "a node")


def _counted(rows: Sequence[Row]) -> Counted | None:
    top = 2 if len(rows) > 1 and len(rows[0].cells) == len(rows[1].cells) == 1 else 1
    cells = [cell for row in rows[:top] for cell in row.cells]
    if len(cells) > 2 or not all(map(_is_count, cells)):
        return None
    return Counted(int(cells[0]), int(cells[1]) if len(cells) == 2 else None, rows[top:])


def _is_count(cell: str) -> bool:
    is_digits = cell.isascii() and cell.isdecimal()
    return is_digits and len(cell) <= _MAX_DIGITS and cell == str(int(cell))


def _ambiguity(source: Source, row: Row, reading: str, remark: str = "") -> InvalidInput:
    message = f"this line may be {reading}, or count the nodes and edges{remark}"
    return offering(
        source.invalid("graph-counts", message, row.span, _HINT),
        Offer("with that line as counts", setting="format=counted"),
        Offer(f"with that line as {reading}", setting="format=edges"),
    )
