"""Pictures of graphs: how to describe one, and the formats that it can be written in."""

from soapwort.base.budget import Budget
from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape, drawable
from soapwort.drawing.dot import write_dot
from soapwort.drawing.layout import Point, lay_out
from soapwort.drawing.svg import write_svg
from soapwort.drawing.tikz import write_tikz

__all__ = ["Arrow", "Diagram", "Node", "Shape", "positions", "write_dot", "write_svg", "write_tikz"]


def positions(diagram: Diagram, budget: Budget) -> list[Point]:
    """The centre of each node, in points from the top left corner."""
    return list(lay_out(drawable(diagram, budget)).centres)
