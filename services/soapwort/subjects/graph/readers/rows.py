"""Edges with no header above them: written with arrows, or a row each, as in `a b 3`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.graph.readers.arrows import (
    HYPHENATED,
    NO_NAME,
    ArrowReader,
    has_link_or_list,
    with_dashes,
)
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.names import (
    AS_WRITTEN,
    is_heading,
    name_style,
    skip_titles,
    unclear_name,
)
from soapwort.text.sheets import TITLE_WORD, Delimiter, Row, is_number, read_number

# Other notations' signs, and two letters or numbers that stand in one cell.
_NOT_IN_A_NAME = re.compile(r"^[*%@!/;<(\[{]|[,;:={}<>]|^\W++$|^\w\d*+ ++\w\d*+$")
_NUMBERED = re.compile(rf"{TITLE_WORD.pattern}|graphe?|case|test|total|nodes|vertices|edges", re.I)
_BRACKET = re.compile(r"[()\[\]]")
_HINT = "list neighbours as a: b c d, quote an unusual name, and start a title with #"


def read_rows(source: Source, rows: Sequence[Row], draft: Draft, *, as_written: bool) -> None:
    reader = ArrowReader(source, draft, as_written=as_written)
    if _are_hyphenated(source, rows, as_written):
        for row in rows:
            reader.read(with_dashes(row.text), row.start)
        return
    linked = [has_link_or_list(row.text) for row in rows]
    titles = _titles(rows, linked)
    plain = []
    for row, has_links in zip(rows[len(titles) :], linked[len(titles) :], strict=True):
        if has_links:
            reader.read(row.text, row.start)
        else:
            plain.append(row.fitted(0))
            read_row(source, plain[-1], draft)
    skip_titles(source, titles, draft)
    if not as_written:
        reader.check_heads()
        _check_strays(source, plain, draft)
        _check_numbers(source, plain)
        if plain and plain[0].start == rows[len(titles)].start:
            _check_first(source, plain, draft)


def read_row(source: Source, row: Row, draft: Draft) -> None:
    """row = source [ target [ weight ] ]"""
    if len(row.cells) > 3:
        message = f"this row has {len(row.cells)} cells, but an edge has at most 3"
        raise source.invalid("graph-syntax", message, row.span, _HINT)
    for column, name in enumerate(row.cells[:2]):
        if not name:
            raise source.invalid("graph-syntax", "an end of this edge is missing", row.span)
        if name not in draft.nodes and _cannot_be_name(row, column):
            message = f"{quoted(name)} is not a node's name"
            raise source.invalid("graph-syntax", message, row.span_of(column), _HINT)
    if len(row.cells) == 1:
        draft.node(row.cells[0])
    else:
        weight = read_number(source, row, 2, "weight") if len(row.cells) == 3 else None
        draft.edge(row.cells[0], row.cells[1], weight)


def _cannot_be_name(row: Row, column: int) -> bool:
    name = row.cells[column]
    has_bracket = row.delimiter is Delimiter.BLANK and _BRACKET.search(name)
    is_odd = has_bracket or _NOT_IN_A_NAME.search(name) or NO_NAME.fullmatch(name) or name == "to"
    return bool(is_odd) and not row.placed(column).is_quoted


def _titles(rows: Sequence[Row], linked: Sequence[bool]) -> Sequence[Row]:
    """The first lines of plain words are titles, if only arrows and lone nodes follow them."""

    def is_words(row: Row) -> bool:
        return len(row.text.split()) > 1 and not has_link_or_list(row.text)

    titles = list(takewhile(is_words, rows))
    after = zip(rows[len(titles) :], linked[len(titles) :], strict=True)
    if any(linked) and all(each or len(row.cells) == 1 for row, each in after):
        return titles
    return []


def _are_hyphenated(source: Source, rows: Sequence[Row], as_written: bool) -> bool:
    """Whether every line is like `a-b 3`, where the hyphen is an edge, and no part of a name."""
    if not all(HYPHENATED.fullmatch(row.text) for row in rows):
        return False
    if not all(len(row.cells) > 1 and "-" in row.cells[1][1:] for row in rows):
        return True
    if any("-" in row.at(2)[1:] for row in rows):
        return True
    styles = {
        name_style(part) for row in rows for cell in row.cells[:2] for part in cell.split("-")
    }
    if styles in ({"letter"}, {"number"}):
        return True
    if as_written:
        return False
    name = rows[0].cells[0]
    raise unclear_name(source, name, f"{quoted(name)} may be an edge, or a name", "write a -- b")


def _check_first(source: Source, rows: Sequence[Row], draft: Draft) -> None:
    """A first line that has nothing in common with the others may be a heading."""
    first, names = rows[0], list(draft.nodes)
    edges = draft.edges[1:] if len(first.cells) > 1 else draft.edges
    others = {names[end] for edge in edges for end in edge[:2]}
    others.update(row.cells[0] for row in rows[1:])
    widths = {len(row.cells) for row in rows[1:]}
    is_odd = len(rows) > 2 and widths in ({2}, {3}) and len(first.cells) not in (1, *widths)
    if is_heading(first.cells[:2], others) or (is_odd and all(map(is_number, first.cells))):
        reading = "a node" if len(first.cells) == 1 else "an edge"
        message = f"this line may be {reading}, or a heading"
        hint = f"start a title with #, name columns from, to and weight, {AS_WRITTEN}"
        raise source.invalid("unclear-line", message, first.span, hint)


def _check_strays(source: Source, rows: Sequence[Row], draft: Draft) -> None:
    """Lines that are not written as the others are, and nodes that look like something else."""
    ends = Counter(end for edge in draft.edges for end in edge[:2])
    styles = {name_style(name) for name, node in draft.nodes.items() if node in ends}
    among_arrows = sum(1 for row in rows if len(row.cells) > 1) < len(draft.edges)
    is_delimited = any(row.delimiter in (Delimiter.COMMA, Delimiter.SEMICOLON) for row in rows)
    for row in rows:
        name = row.cells[0]
        if len(row.cells) > 1:
            is_unlike = among_arrows or (is_delimited and row.delimiter is Delimiter.BLANK)
            is_stray = is_unlike and any(ends[draft.nodes[end]] == 1 for end in row.cells[:2])
            is_stray = is_stray or _is_remark(row, ends[draft.nodes[name]])
        else:
            is_odd = "-" in name or " " in name or (bool(ends) and name_style(name) not in styles)
            is_stray = draft.nodes[name] not in ends and is_odd and not row.placed(0).is_quoted
        if is_stray:
            message = "this line is unlike the others, so it may not be a part of the graph"
            hint = f"start a remark with #, write every edge in one way, {AS_WRITTEN}"
            raise source.invalid("unclear-line", message, row.span, hint)


def _is_remark(row: Row, degree: int) -> bool:
    """Such as "Exercise 1" or "Total 12", or the -1 -1 that ends a program's input."""
    is_numbered = degree == 1 and _NUMBERED.fullmatch(row.cells[0]) and is_number(row.cells[1])
    return bool(is_numbered) or row.cells[:2] == ["-1", "-1"]


def _check_numbers(source: Source, rows: Sequence[Row]) -> None:
    """Rows that may be lists of neighbours, rows of a matrix, or edges that are written AB."""
    if len(rows) < 2:
        return
    firsts = [row.cells[0] for row in rows]
    triple = next((row for row in rows if len(row.cells) == 3), None)
    are_numbers = all(cell.isdecimal() for row in rows for cell in row.cells)
    is_ragged = len({len(row.cells) for row in rows}) > 1
    if triple and are_numbers and is_ragged and len(set(firsts)) == len(rows):
        message = f"{quoted(triple.cells[2])} may be a weight, or a second neighbour"
        hint = "write 1: 2 3 for neighbours, or set the format to edges for a weight"
        raise source.invalid("weight-or-node", message, triple.span_of(2), hint)
    if len(rows) > 2 and all(re.fullmatch("[01]+", "".join(row.cells)) for row in rows):
        message = "these rows may be edges, or a matrix that is not square or has no blanks"
        raise source.invalid("graph-format", message, rows[0].span, f"correct it, {AS_WRITTEN}")
    are_pairs = all(len(name) == 2 and name.isalpha() for name in firsts)
    if are_pairs and all(len(row.cells) < 3 and is_number(row.at(1) or "0") for row in rows):
        message = f"{quoted(firsts[0])} may be a node, or an edge between two"
        raise unclear_name(source, firsts[0], message, "write an edge as A -- B")
