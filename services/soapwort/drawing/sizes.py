"""The room that labels and nodes take, in points.

Widths are estimated, not measured, so that a picture does not depend on the fonts installed.
"""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from soapwort.drawing.diagrams import Node, Shape

FONT_SIZE = 12
LINE_HEIGHT = 14
PADDING = 6
BORDER_GAP = 3
TOKEN_RADIUS = 3
_MAX_DOTS = 5
_SMALLEST_CIRCLE = 28
_LARGEST_CIRCLE = 48
# The ellipse through the corners of a rectangle is √2 times as wide and as high.
_ELLIPSE_SCALE = 1.42


class Size(NamedTuple):
    width: int
    height: int


def text_size(lines: Sequence[str]) -> Size:
    ems = max((sum(map(_ems, line)) for line in lines), default=0)
    return Size(math.ceil(ems * FONT_SIZE), LINE_HEIGHT * len(lines))


def node_size(node: Node) -> Size:
    width, height = text_size(node.lines)
    border = 2 * BORDER_GAP if node.double else 0
    if node.shape is Shape.BARE:
        return Size(width + PADDING, height + PADDING)
    if node.shape is Shape.BOX:
        return Size(width + 2 * PADDING + border, height + 2 * PADDING + border)
    diameter = max(_SMALLEST_CIRCLE, math.ceil(math.hypot(width, height)) + 4)
    if diameter <= _LARGEST_CIRCLE:
        return Size(diameter + border, diameter + border)
    width, height = (
        max(_SMALLEST_CIRCLE, math.ceil(side * _ELLIPSE_SCALE) + 2) for side in (width, height)
    )
    return Size(width + border, height + border)


def room(node: Node) -> Size:
    """The node with its caption, and as much again below, so that the node is in the middle."""
    (width, height), caption = node_size(node), text_size(node.caption)
    return Size(max(width, caption.width), height + 2 * caption.height)


def token_offsets(tokens: int) -> list[tuple[float, float]]:
    """Where the dots lie from a circle's centre. There are none if a number must stand for them."""
    if tokens > _MAX_DOTS:
        return []
    radius = 0 if tokens == 1 else TOKEN_RADIUS + 0.9 * tokens
    angles = (math.tau * number / tokens for number in range(tokens))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _ems(char: str) -> float:
    """A character's width over the font's size, roughly as in Helvetica."""
    if char in " fijlrtI.,:;'!|()[]-":
        return 0.38
    if char in "mwMW@%" or ord(char) >= 0x2000 or unicodedata.east_asian_width(char) == "W":
        return 1.0
    return 0.75 if char.isupper() or char in "#&+<=>^~" else 0.6
