"""Where a state diagram's figures go.

Graphviz lays out each region alone, from the inside out, and sees a composite state as one box.
Its own clusters can neither loop on themselves nor keep regions apart.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape
from soapwort.drawing.layout import Layout, Point, Route, lay_out
from soapwort.drawing.sizes import LINE_HEIGHT, PADDING, Size, node_size, text_size
from soapwort.subjects.statemachine.pictures.detours import Box
from soapwort.subjects.statemachine.pictures.figures import Figure, Form, Line, Link, Panel

BULLSEYE = 16
_DOT = 12
_RING = 22
_DIAMOND_WIDENING = 1.6  # A choice is this much wider than its text, which must fit inside it.
_SAMPLE_DOTS = 100  # Widths are rounded, so that of one dot is taken from a run of them.


@dataclass(slots=True)
class Plan:
    """Figures come before those within them. A link's route runs from its tail to its head."""

    width: float = 0
    height: float = 0
    figures: dict[Figure, Box] = field(default_factory=dict)
    panels: dict[Panel, Box] = field(default_factory=dict)
    routes: list[tuple[Link, Route]] = field(default_factory=list)


def place(panels: Sequence[Panel]) -> Plan:
    placer = _Placer()
    plan = placer.plan
    plan.width, plan.height = placer.measure(panels)
    placer.put(panels, Box(0, 0, plan.width, plan.height))
    return plan


def lines_size(lines: Sequence[Line]) -> Size:
    return text_size([line.text for line in lines])


def text_height(figure: Figure) -> int:
    """The title and the details each have a compartment."""
    return sum(LINE_HEIGHT * len(each) + PADDING for each in (figure.title, figure.details) if each)


class _Placer:
    def __init__(self) -> None:
        self.plan = Plan()
        self._layouts: dict[Panel, Layout] = {}
        self._links: dict[Panel, list[Link]] = {}
        self._sizes: dict[Figure, Size] = {}

    def measure(self, panels: Sequence[Panel]) -> Size:
        """The room that regions take side by side."""
        for panel in panels:
            self._layouts[panel] = self._lay_out(panel)
        sizes = list(map(self._room, panels))
        return Size(sum(each.width for each in sizes), max(each.height for each in sizes))

    def put(self, panels: Sequence[Panel], within: Box) -> None:
        left = within.left
        spare = (within.width - sum(self._room(panel).width for panel in panels)) / len(panels)
        for panel in panels:
            box = Box(left, within.top, left + self._room(panel).width + spare, within.bottom)
            self.plan.panels[panel], left = box, box.right
            top = box.top + lines_size(panel.caption).height + PADDING
            self._put_figures(panel, Point(box.centre.x - self._layouts[panel].width / 2, top))

    def _lay_out(self, panel: Panel) -> Layout:
        numbers = {figure: number for number, figure in enumerate(panel.figures)}
        # Arrows leave a node in this order, so those between the same two figures must be together.
        links = sorted(
            panel.links, key=lambda each: sorted((numbers[each.tail], numbers[each.head]))
        )
        self._links[panel] = links
        arrows = [
            Arrow(numbers[link.tail], numbers[link.head], tuple(line.text for line in link.lines))
            for link in links
        ]
        # A history is mostly entered from a later state, so an undrawn arrow pulls it down.
        last = max(number for figure, number in numbers.items() if figure.name is not None)
        arrows += (Arrow(last, numbers[each]) for each in numbers if each.form is Form.HISTORY)
        return lay_out(Diagram(list(map(self._node, panel.figures)), arrows, tree=True))

    def _put_figures(self, panel: Panel, corner: Point) -> None:
        def moved(point: Point) -> Point:
            return Point(corner.x + point.x, corner.y + point.y)

        layout = self._layouts[panel]
        for figure, centre in zip(panel.figures, layout.centres, strict=True):
            box = self.plan.figures[figure] = Box.around(moved(centre), *self._sizes[figure])
            if figure.panels:
                self.put(figure.panels, box._replace(top=box.top + text_height(figure)))
        for link, (curve, tip, label) in zip(self._links[panel], layout.routes, strict=False):
            route = Route(
                list(map(moved, curve)),
                moved(tip) if tip else None,
                moved(label) if label else None,
            )
            self.plan.routes.append((link, route))

    def _room(self, panel: Panel) -> Size:
        layout, caption = self._layouts[panel], lines_size(panel.caption)
        width, height = max(layout.width, caption.width), layout.height + caption.height
        return Size(math.ceil(width) + 2 * PADDING, math.ceil(height) + 2 * PADDING)

    def _node(self, figure: Figure) -> Node:
        wanted = self._wanted(figure)
        node = _spacer(wanted)
        is_box = figure.form in (Form.STATE, Form.FINAL)
        self._sizes[figure] = node_size(node) if is_box else wanted
        return node

    def _wanted(self, figure: Figure) -> Size:
        width = lines_size([*figure.title, *figure.details]).width + 2 * PADDING
        match figure.form:
            case Form.ANCHOR:
                return Size(1, 1)
            case Form.INITIAL:
                return Size(_DOT, _DOT)
            case Form.HISTORY:
                return Size(_RING, _RING)
            case Form.CHOICE:
                return Size(math.ceil(_DIAMOND_WIDENING * width), 2 * text_height(figure))
            case Form.FINAL:
                width = max(width, lines_size(figure.title).width + 2 * (PADDING + BULLSEYE))
        inner = self.measure(figure.panels) if figure.panels else Size(0, 0)
        return Size(max(width + PADDING, inner.width), text_height(figure) + inner.height)


def _spacer(size: Size) -> Node:
    """A node takes its size from its text, so this one has just enough filler."""
    sample_width = text_size(["." * _SAMPLE_DOTS]).width
    columns = math.ceil(_SAMPLE_DOTS * (size.width - PADDING) / sample_width)
    rows = max(1, math.ceil((size.height - PADDING) / LINE_HEIGHT))
    return Node(("." * columns, *[""] * (rows - 1)), Shape.BARE)
