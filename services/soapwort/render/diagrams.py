"""Pictures of graphs: how to describe one, and the formats that it can be written in."""

from soapwort.base.budget import Budget
from soapwort.render.dot import write_dot
from soapwort.render.layout import Point, lay_out
from soapwort.render.pictures import Arrow, Diagram, Node, Shape, drawable
from soapwort.render.svg import write_svg
from soapwort.render.tikz import write_tikz

__all__ = ["Arrow", "Diagram", "Node", "Shape", "positions", "write_dot", "write_svg", "write_tikz"]


def positions(diagram: Diagram, budget: Budget) -> list[Point]:
    """The centre of each node, in points from the top left corner."""
    return list(lay_out(drawable(diagram, budget)).centres)
