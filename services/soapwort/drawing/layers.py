"""Decide whether a graph can be drawn in layers, and which way each edge then runs.

Graphviz's dot puts a hidden node wherever an edge crosses a layer, and its time grows much faster
than their number. That number is bounded here before dot starts, since it cannot be interrupted.
"""

from collections.abc import Sequence

from soapwort.drawing.diagrams import Diagram

# How many layers all the edges together may pass over without stopping.
MAX_CROSSED = 800


def layer_order(diagram: Diagram) -> list[int] | None:
    """Each node's place in an order that edges are to follow, or None if the graph is too tangled.

    Depth-first order turns back only the edges that close a cycle, and so reads best.
    Breadth-first order needs fewer layers.
    """
    successors: list[list[int]] = [[] for _ in diagram.nodes]
    for arrow in diagram.arrows:
        successors[arrow.source].append(arrow.target)
    roots = sorted(range(len(diagram.nodes)), key=lambda node: not diagram.nodes[node].start)
    for search in (_depth_first, _breadth_first):
        order = search(successors, roots)
        places = sorted(range(len(order)), key=order.__getitem__)
        if _layers_crossed(diagram, places) <= MAX_CROSSED:
            return places
    return None


def _depth_first(successors: Sequence[Sequence[int]], roots: Sequence[int]) -> list[int]:
    """Reverse postorder. The limit on nodes keeps the recursion shallow."""
    seen: set[int] = set()
    finished: list[int] = []

    def visit(node: int) -> None:
        if node not in seen:
            seen.add(node)
            for successor in successors[node]:
                visit(successor)
            finished.append(node)

    for root in roots:
        visit(root)
    return finished[::-1]


def _breadth_first(successors: Sequence[Sequence[int]], roots: Sequence[int]) -> list[int]:
    seen: dict[int, None] = {}
    for root in roots:
        pending = [root]
        for node in pending:
            if node not in seen:
                seen[node] = None
                pending += successors[node]
    return list(seen)


def _layers_crossed(diagram: Diagram, places: Sequence[int]) -> int:
    """Counted with each node in its earliest layer. dot's own choice of layers is no worse."""
    edges = sorted(
        sorted((places[arrow.source], places[arrow.target]))
        for arrow in diagram.arrows
        if arrow.source != arrow.target
    )
    layer = [0] * len(places)
    for earlier, later in edges:
        layer[later] = max(layer[later], layer[earlier] + 1)
    return sum(layer[later] - layer[earlier] - 1 for earlier, later in edges)
