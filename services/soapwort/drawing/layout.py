"""Place a diagram's nodes, edges and labels with Graphviz.

Graphviz is given sizes and never text, so nothing that a user wrote can be read as its markup.
Coordinates are points from the top left corner.
"""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput
from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape
from soapwort.drawing.layers import layer_order
from soapwort.drawing.sizes import node_size, room, text_size

START_ARROW = 20
_MARGIN = 6
_ARROW_SIZE = 0.7
_POINTS_PER_INCH = 72


class Point(NamedTuple):
    x: float
    y: float


class Route(NamedTuple):
    """`curve` is a first point, then three for each Bézier piece. A head runs on to `tip`."""

    curve: Sequence[Point]
    tip: Point | None
    label: Point | None


class Layout(NamedTuple):
    width: float
    height: float
    centres: Sequence[Point]
    routes: Sequence[Route]


def lay_out(diagram: Diagram) -> Layout:
    """The diagram must be `drawable`."""
    places = layer_order(diagram)
    graph = _new_graph()
    if places is None:
        graph.graph_attr.update(_SPRINGS)
    else:
        graph.graph_attr.update(_TREE if diagram.tree else _LAYERS)
    for number, node in enumerate(diagram.nodes):
        graph.add_node(number, **_node_attributes(node))
        if node.start and places is not None:
            # This keeps the room for the start arrow free.
            graph.add_node(f"before {number}", shape="point", width=0.01, label="")
            graph.add_edge(f"before {number}", number, weight=100)
    turned = [
        places is not None and places[arrow.target] < places[arrow.source]
        for arrow in diagram.arrows
    ]
    for number, arrow in enumerate(diagram.arrows):
        ends = (arrow.target, arrow.source) if turned[number] else (arrow.source, arrow.target)
        direction = "back" if turned[number] else "forward"
        head = direction if diagram.directed else "none"
        graph.add_edge(*ends, key=f"e{number}", id=number, dir=head, **_edge_attributes(arrow))
    try:
        drawn = json.loads(graph.draw(format="json0", prog="neato" if places is None else "dot"))
    finally:
        graph.close()
    return _read_layout(drawn, diagram, turned)


# The limits on dot's iterations change nothing in a small picture.
_EFFORT = {"nslimit": 4, "mclimit": 0.5}
_LAYERS = {"rankdir": "LR", "ranksep": 0.25, "nodesep": 0.25, **_EFFORT}
_TREE = {"ordering": "out", "ranksep": 0.3, "nodesep": 0.2, **_EFFORT}
_SPRINGS = {"overlap": "scale", "sep": "+12", "maxiter": 200}


def _new_graph() -> Any:
    try:
        # Importing takes a while, and needs system libraries that nothing else here does.
        import pygraphviz
    except ImportError as error:
        message = f"pictures cannot be laid out here, since pygraphviz does not load: {error}"
        hint = "install libX11, libXext, libXrender, GLib and expat, or ask for dot instead"
        problem = Diagnostic("error", "no-graphviz", message, hint=hint)
        raise InvalidInput((problem,)) from error
    return pygraphviz.AGraph(directed=True, strict=False)


def _node_attributes(node: Node) -> dict[str, object]:
    width, height = (side / _POINTS_PER_INCH for side in room(node))
    shape = "ellipse" if node.shape is Shape.CIRCLE and not node.caption else "box"
    return {"shape": shape, "width": width, "height": height, "fixedsize": "true", "label": ""}


def _edge_attributes(arrow: Arrow) -> dict[str, object]:
    if not arrow.lines:
        return {"arrowsize": _ARROW_SIZE}
    width, height = text_size(arrow.lines)
    size = f'FIXEDSIZE="TRUE" WIDTH="{width + 6}" HEIGHT="{height + 3}" BORDER="0" CELLPADDING="0"'
    return {"arrowsize": _ARROW_SIZE, "label": f"<<TABLE {size}><TR><TD></TD></TR></TABLE>>"}


def _read_layout(drawn: Mapping[str, Any], diagram: Diagram, turned: Sequence[bool]) -> Layout:
    left, bottom, right, top = map(float, drawn["bb"].split(","))
    left -= _MARGIN
    if any(node.start for node in diagram.nodes):
        left -= START_ARROW
    corner = Point(left, top + _MARGIN)
    nodes = {each["name"]: each for each in drawn.get("objects", ())}
    edges = {each.get("id"): each for each in drawn.get("edges", ())}
    centres = [_point(nodes[str(number)]["pos"], corner) for number in range(len(diagram.nodes))]
    routes = [
        _attached(_route(edges[str(number)], turned[number], corner), arrow, diagram, centres)
        for number, arrow in enumerate(diagram.arrows)
    ]
    return Layout(right + _MARGIN - corner.x, corner.y - bottom + _MARGIN, centres, routes)


def _route(edge: Mapping[str, str], turned: bool, corner: Point) -> Route:
    """pos = [ ("s," | "e,") tip ] point { point point point }"""
    words = edge["pos"].split()
    tip = None
    if words[0].startswith(("s,", "e,")):
        _, _, position = words.pop(0).partition(",")
        tip = _point(position, corner)
    curve = [_point(word, corner) for word in (words[::-1] if turned else words)]
    return Route(curve, tip, _point(edge["lp"], corner) if edge.get("lp") else None)


def _attached(route: Route, arrow: Arrow, diagram: Diagram, centres: Sequence[Point]) -> Route:
    """Graphviz stops an edge at the room kept for a caption. Take it on to the circle within."""
    curve, tip = list(route.curve), route.tip
    source, target = diagram.nodes[arrow.source], diagram.nodes[arrow.target]
    if source.caption:
        curve[0] = towards(centres[arrow.source], curve[1], node_size(source).width / 2)
    if target.caption:
        centre, radius = centres[arrow.target], node_size(target).width / 2
        head = math.dist(curve[-1], tip) if tip else 0
        curve[-1] = towards(centre, curve[-2], radius + head)
        tip = towards(centre, curve[-2], radius) if tip else None
    return Route(curve, tip, route.label)


def towards(start: Point, goal: Point, distance: float) -> Point:
    angle = math.atan2(goal.y - start.y, goal.x - start.x)
    x, y = start.x + distance * math.cos(angle), start.y + distance * math.sin(angle)
    return Point(round(x, 1), round(y, 1))


def caption_centre(node: Node, centre: Point) -> Point:
    return Point(centre.x, centre.y - (node_size(node).height + text_size(node.caption).height) / 2)


def _point(text: str, corner: Point) -> Point:
    x, y = map(float, text.split(","))
    return Point(round(x - corner.x, 1), round(corner.y - y, 1))
