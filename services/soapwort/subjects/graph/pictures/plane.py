"""A graph with straight edges between given points of a grid, as SVG.

An edge may pass close to a node, so nodes are dots with their names beside them. The groups are
named as in other pictures.
"""

from collections.abc import Sequence
from html import escape

from soapwort.drawing.sizes import text_size
from soapwort.drawing.svg_parts import svg_document
from soapwort.text.visible import visible

_GRID_STEP = 40
_MARGIN = 24
_DOT_RADIUS = 3


def plane_svg(
    names: Sequence[str], grid: Sequence[tuple[int, int]], edges: Sequence[tuple[int, int]]
) -> str:
    """The grid starts at 0, and its y axis points up."""
    labels, top = [visible(name) for name in names], max(y for _, y in grid)
    points = [(_MARGIN + _GRID_STEP * x, _MARGIN + _GRID_STEP * (top - y)) for x, y in grid]
    width = max(x for x, _ in points) + text_size(labels).width + _MARGIN
    height = _GRID_STEP * top + 2 * _MARGIN
    lines = []
    for number, (source, target) in enumerate(edges):
        (x1, y1), (x2, y2) = points[source], points[target]
        lines.append(
            f'<g id="edge-{number}" class="edge" data-source="{source}" data-target="{target}"'
            f' stroke="currentColor" opacity="0.5"><path d="M{x1},{y1} L{x2},{y2}"/></g>'
        )
    for number, (label, (x, y)) in enumerate(zip(map(escape, labels), points, strict=True)):
        lines.append(
            f'<g id="node-{number}" class="node" data-name="{label}" fill="currentColor">'
            f'<circle cx="{x}" cy="{y}" r="{_DOT_RADIUS}"/>'
            f'<text x="{x + 2 * _DOT_RADIUS}" y="{y - _DOT_RADIUS}">{label}</text></g>'
        )
    return svg_document(width, height, lines)
