"""A table of edges under a header, such as from,to,weight."""

import re
from collections.abc import Mapping, Sequence

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.graph.readers.arrows import has_link_or_list
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.weights import IS_DIRECTED, TRUTH, WEIGHT, Link, add_links
from soapwort.text.sheets import Delimiter, Row

_NUMBERED = r"(?:node|vertex|id|city|sommet)[ _]?"
_REST = r"(?:[ _(].*|node(?:id)?|id)?"
_SOURCE = re.compile(
    rf"(?:source|src|from|origin|tail|start|{_NUMBERED}1|de|origine|départ){_REST}|u|parent", re.I
)
_TARGET = re.compile(
    rf"(?:target|dst|dest|destination|to|head|end|{_NUMBERED}2|vers|à|arrivée|extrémité){_REST}"
    r"|v|child",
    re.IGNORECASE,
)
# These are as likely to be the ends of a first edge, unless a heading follows them.
_ALSO_NAMES = (["start", "end"], ["u", "v"])
_DIRECTION = re.compile(r"(?:is.?)?(?:un|bi)?direct(?:ed|ion|ional)|(?:one|two).?way|sens", re.I)


def is_header(row: Row) -> bool:
    if [cell.lower() for cell in row.cells[:2]] in _ALSO_NAMES:
        return any(map(WEIGHT.fullmatch, row.cells[2:]))
    has_ends = any(map(_SOURCE.fullmatch, row.cells)) and any(map(_TARGET.fullmatch, row.cells))
    return has_ends and not has_link_or_list(row.text)


def read_columns(source: Source, header: Row, rows: Sequence[Row], draft: Draft) -> None:
    if header.cells[0]:
        header = header.fitted(0)
    width = len(header.cells)
    ends = _column(source, header, _SOURCE), _column(source, header, _TARGET)
    _check_header(source, header)
    links = []
    for row in (each.fitted(width) for each in rows):
        _check_row(source, header, row, ends)
        tail, head = row.at(ends[0]), row.at(ends[1])
        others = (column for column in range(len(row.cells)) if column not in ends)
        values = {header.cells[column]: row.cells[column] for column in others}
        draft.node(tail)
        if head:
            draft.node(head)
            links.append(Link(tail, head, values, row.span, _is_directed(source, row, values)))
        elif any(text for name, text in values.items() if WEIGHT.fullmatch(name)):
            raise source.invalid("graph-syntax", "an end of this edge is missing", row.span)
    add_links(source, links, draft)
    empty = [link for link, edge in zip(links, draft.edges, strict=True) if edge[2] is None]
    if 0 < len(empty) < len(links):
        message = "this edge's cell is empty, so its weight may be 0, 1 or unknown"
        draft.weight_ambiguity = source.warning(
            "unclear-weight", message, empty[0].span, "fill it in"
        )


def _column(source: Source, header: Row, pattern: re.Pattern[str]) -> int:
    """The one column that the pattern names. Beside `source`, `source_label` does not count."""
    first, *others = sorted(
        (column for column, cell in enumerate(header.cells) if pattern.fullmatch(cell)),
        key=lambda column: len(header.cells[column]),
    )
    name = header.cells[first]
    for other in others:
        if header.cells[other] == name or not header.cells[other].startswith(name):
            message = f"both {quoted(name)} and {quoted(header.cells[other])} could be this end"
            hint = "name the ends of an edge from and to, and the other columns otherwise"
            raise source.invalid("table-header", message, header.span_of(other), hint)
    return first


def _check_header(source: Source, header: Row) -> None:
    columns: dict[str, int] = {}
    for column, name in enumerate(header.cells):
        if name and columns.setdefault(name, column) != column:
            message = f"two columns are named {quoted(name)}"
            raise source.invalid("table-header", message, header.span_of(column))


def _check_row(source: Source, header: Row, row: Row, ends: Sequence[int]) -> None:
    width, cells = len(header.cells), len(row.cells)
    hint = "quote a name with a blank, and start a remark with #"
    is_delimited = header.delimiter in (Delimiter.COMMA, Delimiter.SEMICOLON, Delimiter.BAR)
    if cells > width:
        message = f"this row has {cells} cells, but the header has {width}"
    elif is_delimited and row.delimiter is not header.delimiter and cells > 1:
        message = f"this row has no '{header.delimiter}', so it may be a node, an edge or a remark"
    elif not row.at(ends[0]):
        message = "an end of this edge is missing"
    elif any(row.at(end) in (header.cells[ends[0]], header.cells[ends[1]]) for end in ends):
        message = "a node has the name of a heading, so that line may be a header or an edge"
        hint = "give the table one header, such as from,to, with words that name no node"
    else:
        return
    raise source.invalid("graph-syntax", message, row.span, hint)


def _is_directed(source: Source, row: Row, values: Mapping[str, str]) -> bool | None:
    """Gephi has a column Type, with Directed or Undirected."""
    for name, text in values.items():
        if text.lower() in IS_DIRECTED:
            return IS_DIRECTED[text.lower()]
        if text and _DIRECTION.fullmatch(name):
            if name.lower() == "directed" and text.lower() in TRUTH:
                return TRUTH[text.lower()]
            message = f"the column {quoted(name)} may give this edge a direction"
            hint = "write directed or undirected in it, or take it out"
            raise source.invalid("unclear-edge", message, row.span, hint)
    return None
