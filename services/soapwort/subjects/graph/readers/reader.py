"""A graph as text: which notation it is in, and so which reader it goes to."""

import re
from collections.abc import Sequence
from enum import StrEnum

from soapwort.base.source import Source
from soapwort.subjects.graph.limits import GRAPH_EDGES, GRAPH_NODES
from soapwort.subjects.graph.readers.columns import is_header, read_columns
from soapwort.subjects.graph.readers.counts import Counted, evident_counts, stated_counts
from soapwort.subjects.graph.readers.dot import is_dot, read_dot
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.matrix import is_matrix, read_matrix
from soapwort.subjects.graph.readers.names import check_spellings, skip_titles, suggested_direction
from soapwort.subjects.graph.readers.networkx_files import (
    is_edge_list,
    is_xml,
    read_edge_list,
    read_graphml,
)
from soapwort.subjects.graph.readers.other_formats import refuse_other_formats, refuse_tgf
from soapwort.subjects.graph.readers.rows import read_row, read_rows
from soapwort.subjects.graph.readers.sets import Sets, read_sets, read_tuples
from soapwort.text.sheets import MAX_TITLES, Line, Row, content_lines, rows_of
from soapwort.text.tidied import tidied

_DIRECTION = re.compile(r"\s*+(un)?directed(?: graph)?[\s,;:]*+", re.IGNORECASE)


class GraphFormat(StrEnum):
    """edges is a list of edges, with every name taken as it is written, and matrix is an adjacency
    matrix. counted is a list of edges that starts with the numbers of its nodes and edges.
    """

    EDGES = "edges"
    MATRIX = "matrix"
    COUNTED = "counted"


def read_graph_text(source: Source, format: GraphFormat | None, draft: Draft) -> None:
    if is_dot(source):
        read_dot(source, draft)
    elif is_xml(source):
        read_graphml(source, draft)
    else:
        _read_plain(tidied(source), format, draft)


def _read_plain(source: Source, format: GraphFormat | None, draft: Draft) -> None:
    refuse_other_formats(source)
    lines = content_lines(source)
    if len(lines) > draft.budget.allowed(GRAPH_EDGES) + draft.budget.allowed(GRAPH_NODES):
        raise draft.budget.exceeded(
            GRAPH_EDGES, "the text has too many lines for a graph of {} edges"
        )
    lines = _without_direction(source, lines, draft)
    if not lines:
        return
    if sets := read_sets(source, lines):
        _read_groups(source, sets, format, draft)
    elif is_edge_list(lines):
        read_edge_list(source, lines, draft)
    else:
        if format is None:
            refuse_tgf(source, lines)
        _read_table(source, rows_of(lines), format, draft)
        if format is None:
            check_spellings(source, draft.nodes)


def _without_direction(source: Source, lines: Sequence[Line], draft: Draft) -> list[Line]:
    """Take the direction from a line `directed`, or a comment at the top, as in SNAP's files."""
    comments = source.text[: lines[0].start] if lines else ""
    for comment in comments.splitlines():
        if (direction := suggested_direction(comment)) is not None:
            draft.suggested = direction
    kept = []
    for line in lines:
        if not (found := _DIRECTION.fullmatch(line.text)):
            kept.append(line)
        elif draft.declared is None:
            draft.declared = not found[1]
        else:
            raise source.invalid("graph-syntax", "the direction is already given", line.span)
    return kept


def _read_groups(source: Source, sets: Sets, format: GraphFormat | None, draft: Draft) -> None:
    rows = rows_of(sets.groups)
    may_be_matrix = format is None and not sets.are_edges
    if format is GraphFormat.MATRIX or (may_be_matrix and is_matrix(source, rows)):
        read_matrix(source, rows, draft, as_written=format is not None)
    else:
        read_tuples(source, sets, rows, draft)


def _read_table(
    source: Source, rows: Sequence[Row], format: GraphFormat | None, draft: Draft
) -> None:
    top = next((n for n, row in enumerate(rows[:MAX_TITLES]) if is_header(row)), None)
    if format is GraphFormat.MATRIX:
        read_matrix(source, rows, draft, as_written=True)
    elif format is GraphFormat.COUNTED:
        _read_counted(source, stated_counts(source, rows), draft)
    elif top is not None:
        read_columns(source, rows[top], rows[top + 1 :], draft)
        skip_titles(source, rows[:top], draft)
    elif format is GraphFormat.EDGES:
        read_rows(source, rows, draft, as_written=True)
    elif is_matrix(source, rows):
        read_matrix(source, rows, draft, as_written=False)
    elif counted := evident_counts(source, rows):
        _read_counted(source, counted, draft)
    else:
        read_rows(source, rows, draft, as_written=False)


def _read_counted(source: Source, counted: Counted, draft: Draft) -> None:
    draft.budget.check(GRAPH_NODES, counted.size)
    for node in counted.nodes():
        draft.node(str(node))
    for row in counted.edges:
        read_row(source, row.fitted(0), draft)
