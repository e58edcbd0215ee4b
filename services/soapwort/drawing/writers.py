"""The formats that a diagram can be written in."""

from enum import StrEnum

from soapwort.base.budget import Budget
from soapwort.drawing.diagrams import Diagram, drawable
from soapwort.drawing.dot import write_dot
from soapwort.drawing.layout import Point, lay_out
from soapwort.drawing.svg import write_svg
from soapwort.drawing.tikz import write_tikz


class PictureFormat(StrEnum):
    """The format of a picture."""

    SVG = "svg"
    DOT = "dot"
    TIKZ = "tikz"


_WRITERS = {
    PictureFormat.SVG: write_svg,
    PictureFormat.DOT: write_dot,
    PictureFormat.TIKZ: write_tikz,
}


def drawn(diagram: Diagram, to: PictureFormat, budget: Budget) -> str:
    return _WRITERS[to](diagram, budget)


def positions(diagram: Diagram, budget: Budget) -> list[Point]:
    """The centre of each node, in points from the top left corner."""
    return list(lay_out(drawable(diagram, budget)).centres)
