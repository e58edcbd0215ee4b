"""Quilts as shared trees of seams, whose squares are laid out only at the end.

Cost: turning takes constant time, and sewing is linear in the number of parts, whatever their size.
Every seam joins two parts or more, so laying out is linear in the squares.
"""

from collections.abc import Sequence
from typing import NamedTuple

PIECES = ("a", "b", "C")


class Square(NamedTuple):
    piece: str
    turns: int  # Quarter turns clockwise, from 0 to 3.


Grid = Sequence[Sequence[Square]]


class Quilt(NamedTuple):
    """A piece, or parts sewn from left to right, and then turned. Its size includes the turns."""

    height: int
    width: int
    content: "str | Sequence[Quilt]"
    turns: int = 0


def piece(name: str) -> Quilt:
    return Quilt(1, 1, name)


def turn(quilt: Quilt, times: int = 1) -> Quilt:
    height, width, content, turns = quilt
    if times % 2:
        height, width = width, height
    return Quilt(height, width, content, (turns + times) % 4)


def sew(parts: Sequence[Quilt]) -> Quilt:
    """From left to right. The parts have one height."""
    return Quilt(parts[0].height, sum(part.width for part in parts), parts)


def pile(parts: Sequence[Quilt]) -> Quilt:
    """From top to bottom. The parts have one width."""
    return turn(sew([turn(part, -1) for part in parts]))


def squares(quilt: Quilt) -> Grid:
    kinds = {name: [Square(name, turns) for turns in range(4)] for name in PIECES}
    grid = [[Square("", 0)] * quilt.width for _ in range(quilt.height)]
    # A part, the turns of all that it lies in, and its top left corner.
    pending = [(quilt, 0, 0, 0)]
    while pending:
        (_, _, content, own), outer, row, column = pending.pop()
        turns = (own + outer) % 4
        if isinstance(content, str):
            grid[row][column] = kinds[content][turns]
            continue
        # After 0, 1, 2 or 3 quarter turns, the parts run to the right, down, to the left or up.
        for part in content if turns < 2 else reversed(content):
            pending.append((part, turns, row, column))
            if turns % 2:
                row += part.width
            else:
                column += part.width
    return grid
