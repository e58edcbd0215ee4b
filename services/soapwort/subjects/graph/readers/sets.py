"""A graph in brackets: V = {a, b} and E = {(a, b)}, or pairs or a matrix as programs print them."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.rows import read_row
from soapwort.text.sheets import Delimiter, Line, Row, split

_PAIR = re.compile(r"\s*+G\s*+=\s*+\(\s*+\w\s*+,\s*+\w\s*+\)[\s,;:]*+")
_NODES = re.compile(
    r"\s*+(?:[VNSX](?:\(G\))?|nodes|vertices)\s*+=\s*+[{\[]([^(){}\[\]]*+)[}\]][\s,;.]*+"
)
_OPENING = re.compile(r"\s*+(?:\w++(?:\(G\))?\s*+=\s*+)?(?=[(\[{])")
_GROUP = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")
_BRACKETS = str.maketrans("([{}])", " " * 6)
_RANGE = re.compile(r"\.\.|…")
_BRACKET = re.compile(r"[()\[\]{}]")
# The prime of a' opens no quotation.
_SINGLE_QUOTED = re.compile(r"(?<![^\s,])'([^']*+)'")


class Sets(NamedTuple):
    """`groups` are the innermost brackets' contents. Unless `are_edges`, they may be a matrix."""

    nodes: Line | None
    groups: list[Line]
    are_edges: bool


def read_sets(source: Source, lines: Sequence[Line]) -> Sets | None:
    """None unless the text is nothing but such groups."""
    if _PAIR.fullmatch(lines[0].text):
        lines = lines[1:]
    nodes, lines = _without_nodes(lines)
    if not lines:
        return Sets(nodes, [], are_edges=True) if nodes else None
    if not (opening := _OPENING.match(lines[0].text)):
        return None
    texts = [lines[0].text[opening.end() :], *(line.text for line in lines[1:])]
    if any(_GROUP.sub("", text).translate(_BRACKETS).strip(" \t,;.") for text in texts):
        return None
    found = [(each, line.start) for line in lines for each in _GROUP.finditer(line.text)]
    groups = [Line(_requoted(each[1]), start + each.start(1)) for each, start in found]
    depth = _depth(texts)
    if depth == 1 and len(groups) == 1 and not groups[0].text.strip():
        return Sets(nodes, [], are_edges=True)
    is_one_set = depth == 1 and len(groups) == 1 and "=" in opening[0]
    if depth > 2 or is_one_set or not all(group.text.strip() for group in groups):
        message = "these brackets hold neither pairs, such as {(a, b), (b, c)}, nor a matrix"
        raise source.invalid("graph-syntax", message, lines[0].span)
    has_square_brackets = any(each[0].startswith("[") for each, _ in found)
    return Sets(nodes, groups, are_edges=bool(nodes) or not has_square_brackets)


def read_tuples(source: Source, sets: Sets, rows: Sequence[Row], draft: Draft) -> None:
    if sets.nodes and sets.nodes.text.strip():
        for cell in split(sets.nodes, Delimiter.COMMA):
            if not cell.is_quoted and (not cell.text or _RANGE.search(cell.text)):
                message = "every node must be named, with commas between them"
                raise source.invalid("graph-syntax", message, cell.span)
            draft.node(cell.text)
    size = len(draft.nodes)
    for row in rows:
        if len(row.cells) == 1 or len(row.cells) != len(rows[0].cells):
            message = "an edge has two ends, and then a weight if the first edge has one"
            raise source.invalid("graph-syntax", message, row.span, "list neighbours as a: b c d")
        read_row(source, row, draft)
        if sets.nodes and len(draft.nodes) > size:
            message = f"{quoted(list(draft.nodes)[size])} is not in the set of nodes"
            raise source.invalid("unknown-node", message, row.span)


def _without_nodes(lines: Sequence[Line]) -> tuple[Line | None, Sequence[Line]]:
    for index, (text, start, _) in enumerate(lines):
        if found := _NODES.match(text):
            rest = [Line(text[found.end() :], start + found.end())] if text[found.end() :] else []
            nodes = Line(_requoted(found[1]), start + found.start(1))
            return nodes, [*lines[:index], *rest, *lines[index + 1 :]]
    return None, lines


def _depth(texts: Sequence[str]) -> int:
    steps = (1 if bracket in "([{" else -1 for bracket in _BRACKET.findall("".join(texts)))
    return max(accumulate(steps), default=0)


def _requoted(text: str) -> str:
    return _SINGLE_QUOTED.sub(r'"\1"', text)
