"""What all SVG pictures share: the frame, text and arrowheads. None has a script or a link."""

import math
from collections.abc import Iterable
from html import escape

from soapwort.drawing.layout import Point
from soapwort.drawing.sizes import FONT_SIZE, LINE_HEIGHT

HEAD_LENGTH = 8
_HEAD_WIDTH = 5
# A baseline lies about this far below the middle of its line.
_BASELINE_DROP = FONT_SIZE / 3


def svg_document(
    width: float, height: float, elements: Iterable[str], scale: float = 1, paper: str = "white"
) -> str:
    """`scale` is the number of points that one unit of the elements' coordinates takes."""
    width, height = math.ceil(width), math.ceil(height)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(width * scale)}pt"'
        f' height="{round(height * scale)}pt" viewBox="0 0 {width} {height}"'
        f' font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}" color="black">'
    )
    background = f'<rect width="{width}" height="{height}" fill="{paper}"/>'
    return "\n".join([opening, background, *elements, "</svg>\n"])


def svg_text(text: str, middle: Point, anchor: str = "middle", attributes: str = "") -> str:
    return (
        f'<text x="{middle.x:.1f}" y="{middle.y + _BASELINE_DROP:.1f}" text-anchor="{anchor}"'
        f' stroke="none" fill="currentColor"{attributes}>{escape(text, quote=False)}</text>'
    )


def line_middles(count: int, centre: Point) -> list[Point]:
    """Where each line of a block of text goes."""
    first = centre.y - LINE_HEIGHT * (count - 1) / 2
    return [Point(centre.x, first + number * LINE_HEIGHT) for number in range(count)]


def arrowhead(behind: Point, tip: Point) -> str:
    """It points at `tip`, from the direction of `behind`."""
    angle = math.atan2(tip.y - behind.y, tip.x - behind.x)
    base = Point(tip.x - HEAD_LENGTH * math.cos(angle), tip.y - HEAD_LENGTH * math.sin(angle))
    barbs = [
        Point(base.x - side * math.sin(angle), base.y + side * math.cos(angle))
        for side in (-_HEAD_WIDTH / 2, _HEAD_WIDTH / 2)
    ]
    return f'<polygon points="{coordinates(tip, *barbs)}" fill="currentColor"/>'


def coordinates(*points: Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
