"""Boxes, and a short way between two points that keeps out of them.

The way is a shortest path through the boxes' corners. Only boxes that have been in the way are
considered, and only a few of them, so in a crowd the way may still cross one.
"""

import math
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.drawing.layout import Point

_CLEARANCE = 5
_MAX_AVOIDED = 6
# The `work` of testing a segment against a box, and of queueing a way to a corner.
_WORK_PER_CROSSING = 4
_WORK_PER_CORNER = 2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_crossed(self, start: Point, end: Point) -> bool:
        """Liang and Barsky's clipping: the share of the segment that lies within is not empty."""
        enters, leaves = 0.0, 1.0
        for low, high, at, step in (
            (self.left, self.right, start.x, end.x - start.x),
            (self.top, self.bottom, start.y, end.y - start.y),
        ):
            if step:
                near, far = sorted(((low - at) / step, (high - at) / step))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not low < at < high:
                return False
        return enters < leaves


def detour(start: Point, goal: Point, boxes: Sequence[Box], meter: Meter) -> list[Point]:
    way, avoided = [start, goal], list[Box]()
    while len(avoided) < _MAX_AVOIDED:
        meter.spend(_WORK_PER_CROSSING * len(boxes) * len(way))
        crossed = (box for ends in pairwise(way) for box in boxes if box.is_crossed(*ends))
        if (box := next(crossed, None)) is None:
            break
        avoided.append(box)
        if (better := _shortest(start, goal, avoided, meter)) is None:
            break
        way = better
    return way


def _shortest(start: Point, goal: Point, boxes: Sequence[Box], meter: Meter) -> list[Point] | None:
    """A* search, which tests a segment only when it is the best one left."""
    corners = [
        Point(x, y)
        for box in boxes
        for x in (box.left - _CLEARANCE, box.right + _CLEARANCE)
        for y in (box.top - _CLEARANCE, box.bottom + _CLEARANCE)
    ]
    pending, reached = [(0.0, 0.0, [start])], set[Point]()
    while pending:
        _, length, way = heappop(pending)
        here = way[-1]
        meter.spend(_WORK_PER_CROSSING * len(boxes))
        if here in reached:
            continue
        if len(way) > 1 and any(box.is_crossed(way[-2], here) for box in boxes):
            continue
        if here == goal:
            return way
        reached.add(here)
        meter.spend(_WORK_PER_CORNER * len(corners))
        for point in (goal, *corners):
            so_far = length + math.dist(here, point)
            heappush(pending, (so_far + math.dist(point, goal), so_far, [*way, point]))
    return None
