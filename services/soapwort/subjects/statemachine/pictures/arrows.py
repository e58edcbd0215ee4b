"""Extend each arrow, from the outer boxes that Graphviz joined to its real source and target."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.drawing.layout import Point, Route
from soapwort.drawing.sizes import PADDING
from soapwort.subjects.statemachine.pictures.detours import Box, detour
from soapwort.subjects.statemachine.pictures.figures import Figure, Form, Link, Panel
from soapwort.subjects.statemachine.pictures.placing import Plan, lines_size, text_height


class Stroke(NamedTuple):
    """Straight through `before`, along the Bézier `curve`, then straight through `after`."""

    link: Link
    before: Sequence[Point]
    curve: Sequence[Point]
    after: Sequence[Point]
    label: Point | None


def strokes(plan: Plan, meter: Meter) -> Iterator[Stroke]:
    router = _Router(plan, meter)
    return (router.stroke(link, route) for link, route in plan.routes)


class _Router:
    def __init__(self, plan: Plan, meter: Meter) -> None:
        self._plan = plan
        self._meter = meter
        self._labels: dict[Panel, list[Box]] = {panel: [] for panel in plan.panels}
        for link, route in plan.routes:
            if route.label:
                box = Box.around(route.label, *lines_size(link.lines))
                self._labels[link.tail.panel].append(box)

    def stroke(self, link: Link, route: Route) -> Stroke:
        before = self._extension(route.curve[0], link.tail, link.source)
        after = self._extension(route.tip or route.curve[-1], link.head, link.target)
        return Stroke(link, before[::-1], route.curve, after, route.label)

    def _extension(self, start: Point, reached: Figure, goal: Figure) -> list[Point]:
        box = self._plan.figures[goal]
        if reached.form is Form.ANCHOR:
            boxes = self._obstacles([goal], reached)
            sides = Point(box.left, start.y), Point(box.right, start.y)
            ways = [detour(start, side, boxes, self._meter) for side in sides]
            return min(ways, key=lambda way: sum(map(math.dist, way, way[1:])))
        if reached is goal:
            is_box = goal.form in (Form.STATE, Form.FINAL)
            return [start if is_box else _on_border(goal.form, box, start)]
        _, *ancestors = goal.with_ancestors()
        boxes = self._obstacles(ancestors[: ancestors.index(reached) + 1], goal)
        *way, _ = detour(start, box.centre, boxes, self._meter)
        return [*way, _on_border(goal.form, box, way[-1])]

    def _obstacles(self, crossed: Sequence[Figure], end: Figure) -> list[Box]:
        """The texts and the figures in the states that an arrow passes through."""
        boxes, passable = [], {end, *crossed}
        for owner in crossed:
            box, width = self._plan.figures[owner], lines_size(owner.title + owner.details).width
            height = text_height(owner)
            middle = Point(box.centre.x, box.top + height / 2)
            boxes.append(Box.around(middle, width, height - PADDING))
            for panel in owner.panels:
                boxes += self._labels[panel]
                boxes += (self._plan.figures[f] for f in panel.figures if f not in passable)
        self._meter.spend(len(boxes))
        return boxes


def _on_border(form: Form, box: Box, towards: Point) -> Point:
    across, down = towards.x - box.centre.x, towards.y - box.centre.y
    x, y = 2 * abs(across) / box.width, 2 * abs(down) / box.height
    # A box, a diamond and a circle are each the points at distance 1, by a norm of their own.
    norms = {Form.STATE: max(x, y), Form.FINAL: max(x, y), Form.CHOICE: x + y}
    distance = norms.get(form, math.hypot(x, y)) or 1
    return Point(box.centre.x + across / distance, box.centre.y + down / distance)
