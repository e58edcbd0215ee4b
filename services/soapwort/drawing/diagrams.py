"""A picture of a graph, described apart from its layout and its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.drawing.limits import DRAWN_EDGES, DRAWN_NODES
from soapwort.text.visible import pieces, visible, with_marked_ends

LONGEST_LINE = 48
MAX_LINES = 40
LIT_COLOUR = "#c8f0c8"


class Shape(Enum):
    CIRCLE = auto()  # It widens into an ellipse around a long text.
    BOX = auto()  # Its lines are aligned on the left.
    BARE = auto()


class Node(NamedTuple):
    """`start` adds an arrow from nowhere, `double` a second border, and `lit` a colour.

    `name` is what a program finds the node by, and is its first line by default. `caption` is
    written above it. `tokens` go in a circle with no lines, and never change the layout.
    Either every node has a `centre`, in pixels, or none has and they are laid out.
    """

    lines: tuple[str, ...]
    shape: Shape = Shape.CIRCLE
    start: bool = False
    double: bool = False
    lit: bool = False
    name: str | None = None
    caption: tuple[str, ...] = ()
    tokens: int = 0
    centre: tuple[int, int] | None = None

    @property
    def known_as(self) -> str:
        if self.name is not None:
            return self.name
        return self.lines[0] if self.lines else ""


class Arrow(NamedTuple):
    """An edge between two nodes, which are given by their places in the diagram.

    Between nodes that have centres, it may have a `bend`, as in a `Placement`.
    """

    source: int
    target: int
    lines: tuple[str, ...] = ()
    bend: int | None = None


@dataclass(frozen=True, slots=True)
class Diagram:
    """It runs from left to right, unless it is a `tree`.

    A tree runs downwards, and keeps each node's children in the order of its arrows. Arrows have
    no heads unless the diagram is `directed`.
    """

    nodes: Sequence[Node]
    arrows: Sequence[Arrow]
    tree: bool = False
    directed: bool = True


def drawable(diagram: Diagram, budget: Budget, spell: Callable[[str], str] = visible) -> Diagram:
    """The diagram with labels of a size that can be drawn, in the characters that `spell` gives."""
    budget.check(DRAWN_NODES, len(diagram.nodes))
    budget.check(DRAWN_EDGES, len(diagram.arrows))
    return replace(
        diagram,
        nodes=[_drawable_node(node, spell) for node in diagram.nodes],
        arrows=[arrow._replace(lines=_wrapped(arrow.lines, spell)) for arrow in diagram.arrows],
    )


def _drawable_node(node: Node, spell: Callable[[str], str]) -> Node:
    lines, caption = _wrapped(node.lines, spell), _wrapped(node.caption, spell)
    return node._replace(lines=lines, caption=caption, name=visible(node.known_as))


def _wrapped(lines: Sequence[str], spell: Callable[[str], str]) -> tuple[str, ...]:
    wrapped: list[str] = []
    for line in lines:
        shown = spell(with_marked_ends(line[: LONGEST_LINE * MAX_LINES + 1]))
        wrapped += map(str.rstrip, pieces(shown, LONGEST_LINE))
        if len(wrapped) > MAX_LINES:
            return (*wrapped[: MAX_LINES - 1], "…")
    return tuple(wrapped)
