"""A graph in brackets: V = {a, b} and E = {(a, b)}, or pairs or a matrix as programs print them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from soapwort.formats.sheets import unquoted

# A line and its offset.
Line = tuple[str, int]

_NODES = re.compile(r"\s*+(?:[VNS]|nodes|vertices)\s*+=\s*+\{([^(){}]*+)\}[\s,;]*+")
_OPENING = re.compile(r"\s*+(?:\w++\s*+=\s*+)?(?=[(\[{])")
_GROUP = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")
_BRACKETS = str.maketrans("([{}])", " " * 6)
# The prime of a' opens no quotation.
_SINGLE_QUOTED = re.compile(r"(?<![^\s,])'([^']*+)'")


class Sets(NamedTuple):
    """`groups` are the innermost brackets' contents. Unless `are_edges`, they may be a matrix."""

    nodes: Sequence[str]
    groups: list[Line]
    are_edges: bool


def read_sets(lines: Sequence[Line]) -> Sets | None:
    """None unless the text is nothing but such groups."""
    nodes, lines = _without_nodes(lines)
    if not lines or not (opening := _OPENING.match(lines[0][0])):
        return None
    texts = [lines[0][0][opening.end() :], *(text for text, _ in lines[1:])]
    if any(_GROUP.sub("", text).translate(_BRACKETS).strip(" \t,;.") for text in texts):
        return None
    found = [(each, start) for text, start in lines for each in _GROUP.finditer(text)]
    groups = [
        (_requoted(each[1]), start + each.start(1)) for each, start in found if each[1].strip()
    ]
    are_pairs = all(each[0][0] == "(" and each[1].count(",") == 1 for each, _ in found)
    return Sets(nodes, groups, are_pairs or bool(nodes))


def _without_nodes(lines: Sequence[Line]) -> tuple[list[str], Sequence[Line]]:
    if not lines or not (found := _NODES.match(lines[0][0])):
        return [], lines
    (text, start), *rest = lines
    if text[found.end() :]:
        rest.insert(0, (text[found.end() :], start + found.end()))
    return [unquoted(name.strip()) for name in _requoted(found[1]).split(",")], rest


def _requoted(text: str) -> str:
    return _SINGLE_QUOTED.sub(r'"\1"', text)
