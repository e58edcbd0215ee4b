"""Depth-first and breadth-first search, with the steps that a textbook shows.

Both take a node's neighbours in the graph's order. Cost: linear.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from soapwort.subjects.graph.algorithms.model import Graph

EdgeKind = Literal["tree", "back", "forward", "cross"]


class Forest(NamedTuple):
    """`order` is the preorder, and `edges` are in the order met. The other lists are by node.

    One clock gives the times `discovered` and `finished`. `number` counts in preorder, and `low` is
    the least number that a node's subtree reaches by one back edge, or else its own. All start at
    1.
    """

    order: list[int]
    edges: list[tuple[int, int, EdgeKind]]
    parent: list[int | None]
    number: list[int]
    low: list[int]
    discovered: list[int]
    finished: list[int]


def search_depth_first(graph: Graph, start: int = 0) -> Forest:
    """Search from `start`, and then from each node that is still unseen."""
    size, neighbours = len(graph.names), graph.neighbours
    forest = Forest([], [], [None] * size, [0] * size, [0] * size, [0] * size, [0] * size)
    order, edges, parent, number, low, discovered, finished = forest
    clock = 0
    for root in (start, *range(size)):
        if number[root]:
            continue
        path = [(root, iter(neighbours[root]))]
        while path:
            node, rest = path[-1]
            if not number[node]:
                order.append(node)
                number[node] = low[node] = len(order)
                clock += 1
                discovered[node] = clock
            for other in rest:
                if not number[other]:
                    parent[other] = node
                    edges.append((node, other, "tree"))
                    path.append((other, iter(neighbours[other])))
                    break
                if not finished[other]:
                    if graph.directed or other != parent[node]:
                        edges.append((node, other, "back"))
                        low[node] = min(low[node], number[other])
                elif graph.directed:
                    edges.append(
                        (node, other, "forward" if number[other] > number[node] else "cross")
                    )
            else:
                path.pop()
                clock += 1
                finished[node] = clock
                if (above := parent[node]) is not None:
                    low[above] = min(low[above], low[node])
    return forest


def first_cycle(graph: Graph) -> list[int]:
    """The shortest cycle through the first back edge, which must exist. It ends where it starts."""
    last, first, _ = next(edge for edge in search_depth_first(graph).edges if edge[2] == "back")
    return [*path_to(last, search_breadth_first(graph.neighbours, [first])), first]


def search_breadth_first(
    neighbours: Sequence[Iterable[int]] | Mapping[int, Iterable[int]], roots: Iterable[int]
) -> dict[int, int | None]:
    """The parent of each node reached, in the order of the visits. The roots are taken in turn."""
    parents: dict[int, int | None] = {}
    for root in roots:
        if root in parents:
            continue
        parents[root] = None
        queue = [root]
        for node in queue:
            for other in neighbours[node]:
                if other not in parents:
                    parents[other] = node
                    queue.append(other)
    return parents


def path_to(node: int, parents: Mapping[int, int | None]) -> list[int]:
    path = [node]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
