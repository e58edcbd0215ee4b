"""The formats that a diagram can be written in."""

from enum import StrEnum
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.wire import Help
from soapwort.drawing.diagrams import Diagram
from soapwort.drawing.dot import write_dot
from soapwort.drawing.svg import write_svg
from soapwort.drawing.tikz import write_tikz


class PictureFormat(StrEnum):
    """svg is an image, dot is for Graphviz, and tikz is for LaTeX."""

    SVG = "svg"
    DOT = "dot"
    TIKZ = "tikz"


# The field `export` of a request that has one thing to draw, and its reply's field `picture`.
Export = Annotated[PictureFormat | None, Help("Also draw it.")]
Picture = Annotated[str | None, Help("The picture that `export` asked for.")]

_WRITERS = {
    PictureFormat.SVG: write_svg,
    PictureFormat.DOT: write_dot,
    PictureFormat.TIKZ: write_tikz,
}


def drawn(diagram: Diagram, to: PictureFormat, budget: Budget) -> str:
    return _WRITERS[to](diagram, budget)
