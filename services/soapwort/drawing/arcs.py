"""The layout of a diagram whose nodes have their places: each arrow is an arc, or a loop.

The workbench's drawing/geometry.js draws the same curves while they are dragged.
"""

import math
from collections.abc import Iterator, Sequence

from soapwort.drawing.diagrams import Arrow, Diagram
from soapwort.drawing.layout import START_ARROW, Layout, Point, Route, lay_out, towards
from soapwort.drawing.sizes import Size, node_size, text_size
from soapwort.drawing.svg_parts import HEAD_LENGTH
from soapwort.text.placements import leftwards

# At this scale, a state is as large as it is in JFLAP.
PIXELS_PER_POINT = 1.5
# In pixels and degrees: the bends of two opposite arrows and of a loop, unless they have their own.
OPPOSITE_BEND = 18
UPWARDS = 90

_LOOP_REACH = 32
_LOOP_SPREAD = math.radians(28)
_LABEL_GAP = 3
_MARGIN = 6


def arranged(diagram: Diagram) -> Layout:
    """As its author placed it, or else by Graphviz. The diagram must be `drawable`."""
    places = [node.centre for node in diagram.nodes if node.centre]
    if not places:
        return lay_out(diagram)
    centres = [Point(x / PIXELS_PER_POINT, y / PIXELS_PER_POINT) for x, y in places]
    sizes = [node_size(node) for node in diagram.nodes]
    pairs = {(arrow.source, arrow.target) for arrow in diagram.arrows}
    routes = [
        _route(arrow, centres, sizes, (arrow.target, arrow.source) in pairs)
        for arrow in diagram.arrows
    ]
    return _framed(diagram, centres, routes)


def _route(
    arrow: Arrow, centres: Sequence[Point], sizes: Sequence[Size], has_opposite: bool
) -> Route:
    source, target = centres[arrow.source], centres[arrow.target]
    if arrow.source == arrow.target:
        angle = math.radians(UPWARDS if arrow.bend is None else arrow.bend)
        curve, outwards = _loop(source, sizes[arrow.source], angle), _direction(angle)
    else:
        usual = OPPOSITE_BEND if has_opposite else 0
        bend = (usual if arrow.bend is None else arrow.bend) / PIXELS_PER_POINT
        left = Point(*leftwards(source, target))
        control = _along(_between(source, target, 1 / 2), left, 2 * bend)
        start = _on_rim(source, sizes[arrow.source], control)
        end = _on_rim(target, sizes[arrow.target], control)
        curve = [start, _between(start, control, 2 / 3), _between(end, control, 2 / 3), end]
        # A straight arrow has its label above it.
        is_on_left = bend > 0 if bend else left.y <= 0
        outwards = left if is_on_left else Point(-left.x, -left.y)
    width, height = text_size(arrow.lines)
    clearance = _LABEL_GAP + (abs(outwards.x) * width + abs(outwards.y) * height) / 2
    label = _along(point_on(curve, 1 / 2), outwards, clearance)
    *_, behind, tip = curve
    return Route([*curve[:-1], towards(tip, behind, HEAD_LENGTH)], tip, label)


def _loop(centre: Point, size: Size, angle: float) -> list[Point]:
    out, back = _direction(angle + _LOOP_SPREAD), _direction(angle - _LOOP_SPREAD)
    start, end = (_on_rim(centre, size, _along(centre, way, 1)) for way in (out, back))
    return [start, _along(start, out, _LOOP_REACH), _along(end, back, _LOOP_REACH), end]


def _framed(diagram: Diagram, centres: Sequence[Point], routes: Sequence[Route]) -> Layout:
    """Moved so that all of it is in the picture."""
    xs, ys = zip(*_extremes(diagram, centres, routes), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN

    def moved(point: Point) -> Point:
        return Point(round(point.x - left, 1), round(point.y - top, 1))

    framed = [
        Route(list(map(moved, curve)), tip and moved(tip), label and moved(label))
        for curve, tip, label in routes
    ]
    width, height = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    return Layout(width, height, list(map(moved, centres)), framed)


def _extremes(
    diagram: Diagram, centres: Sequence[Point], routes: Sequence[Route]
) -> Iterator[Point]:
    for node, centre in zip(diagram.nodes, centres, strict=True):
        corner, opposite = _corners(centre, node_size(node))
        yield Point(corner.x - START_ARROW, corner.y) if node.start else corner
        yield opposite
    for arrow, route in zip(diagram.arrows, routes, strict=True):
        yield from (point_on(route.curve, tenths / 10) for tenths in range(1, 10))
        if route.label:
            yield from _corners(route.label, text_size(arrow.lines))


def _corners(centre: Point, size: Size) -> tuple[Point, Point]:
    half = Point(size.width / 2, size.height / 2)
    return _along(centre, half, -1), _along(centre, half, 1)


def point_on(curve: Sequence[Point], share: float) -> Point:
    """De Casteljau's construction, for one Bézier piece."""
    while len(curve) > 1:
        curve = [_between(curve[at], curve[at + 1], share) for at in range(len(curve) - 1)]
    return curve[0]


def _on_rim(centre: Point, size: Size, goal: Point) -> Point:
    """Where the way from an ellipse's centre to `goal` leaves it."""
    radii = 2 * math.hypot((goal.x - centre.x) / size.width, (goal.y - centre.y) / size.height)
    return _between(centre, goal, 1 / (radii or 1))


def _direction(angle: float) -> Point:
    return Point(math.cos(angle), -math.sin(angle))


def _between(start: Point, end: Point, share: float) -> Point:
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def _along(start: Point, step: Point, times: float) -> Point:
    return Point(start.x + step.x * times, start.y + step.y * times)
