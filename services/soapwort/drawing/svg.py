"""A diagram as SVG: shapes and text, with no script, style sheet or link.

The nth node is the group `node-n` and the nth arrow the group `edge-n`, from 0. A node's group also
has its name as `data-name`. Colours are inherited, so one CSS rule on a group lights it.
"""

from collections.abc import Iterator, Sequence
from html import escape

from soapwort.base.budget import Budget
from soapwort.drawing.arcs import arranged
from soapwort.drawing.diagrams import LIT_COLOUR, Arrow, Diagram, Node, Shape, drawable
from soapwort.drawing.layout import START_ARROW, Point, Route, caption_centre
from soapwort.drawing.sizes import (
    BORDER_GAP,
    TOKEN_RADIUS,
    node_size,
    text_size,
    token_offsets,
)
from soapwort.drawing.svg_parts import (
    HEAD_LENGTH,
    arrowhead,
    coordinates,
    line_middles,
    svg_document,
    svg_text,
)


def write_svg(diagram: Diagram, budget: Budget) -> str:
    diagram = drawable(diagram, budget)
    layout = arranged(diagram)
    lines = []
    for number, (arrow, route) in enumerate(zip(diagram.arrows, layout.routes, strict=True)):
        ends = f'data-source="{arrow.source}" data-target="{arrow.target}"'
        lines.append(_group(f'id="edge-{number}" class="edge" {ends}', _edge(arrow, route)))
    for number, (node, centre) in enumerate(zip(diagram.nodes, layout.centres, strict=True)):
        classes, fill = ("node lit", LIT_COLOUR) if node.lit else ("node", "white")
        marks = f'id="node-{number}" class="{classes}" data-name="{escape(node.name or "")}"'
        lines.append(_group(marks, _node(node, centre), fill))
    return svg_document(layout.width, layout.height, lines)


def _group(attributes: str, elements: Iterator[str], fill: str = "white") -> str:
    return f'<g {attributes} stroke="currentColor" fill="{fill}">{"".join(elements)}</g>'


def _edge(arrow: Arrow, route: Route) -> Iterator[str]:
    first, *rest = map(coordinates, route.curve)
    yield f'<path d="M{first} C{" ".join(rest)}" fill="none"/>'
    if route.tip:
        yield arrowhead(route.curve[-1], route.tip)
    if route.label:
        yield from _text(arrow.lines, route.label, "middle")


def _node(node: Node, centre: Point) -> Iterator[str]:
    width, height = node_size(node)
    if node.start:
        tip = Point(centre.x - width / 2, centre.y)
        base = Point(tip.x - HEAD_LENGTH, tip.y)
        yield f'<path d="M{coordinates(base)} h{HEAD_LENGTH - START_ARROW}"/>{arrowhead(base, tip)}'
    if node.shape is not Shape.BARE:
        for inset in (0, BORDER_GAP) if node.double else (0,):
            yield _border(node.shape, centre, width / 2 - inset, height / 2 - inset)
    if node.shape is Shape.BOX and len(node.lines) > 1:
        left = Point(centre.x - text_size(node.lines).width / 2, centre.y)
        yield from _text(node.lines, left, "start")
    else:
        yield from _text(node.lines, centre, "middle")
    yield from _text(node.caption, caption_centre(node, centre), "middle")
    if node.tokens:
        yield from _tokens(node.tokens, centre)


def _tokens(tokens: int, centre: Point) -> Iterator[str]:
    offsets = token_offsets(tokens)
    for across, down in offsets:
        at = f'cx="{centre.x + across:.1f}" cy="{centre.y + down:.1f}"'
        yield f'<circle {at} r="{TOKEN_RADIUS}" stroke="none" fill="currentColor"/>'
    if not offsets:
        yield from _text([str(tokens)], centre, "middle")


def _border(shape: Shape, centre: Point, across: float, down: float) -> str:
    if shape is Shape.CIRCLE:
        return f'<ellipse cx="{centre.x:.1f}" cy="{centre.y:.1f}" rx="{across:g}" ry="{down:g}"/>'
    corner = f'x="{centre.x - across:.1f}" y="{centre.y - down:.1f}"'
    return f'<rect {corner} width="{2 * across:g}" height="{2 * down:g}"/>'


def _text(lines: Sequence[str], at: Point, anchor: str) -> Iterator[str]:
    for line, middle in zip(lines, line_middles(len(lines), at), strict=True):
        yield svg_text(line, middle, anchor)
