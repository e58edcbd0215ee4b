"""Shortest paths from one node. Weights are added as exact decimals, so 0.1 + 0.2 - 0.3 is 0.

Without weights this is a breadth-first search, and with no negative one it is networkx's Dijkstra,
in O(m log n). Each node keeps only its parent: whole paths would take quadratic room.

Otherwise it is Bellman and Ford's, in O(mn) and against the limit `work`. That one is ours, because
networkx 3.6 traces its negative cycle through tied parents, and can end on a cycle of weight 0.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from decimal import MAX_PREC, Decimal, localcontext
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.graph.algorithms.model import Graph, networkx
from soapwort.subjects.graph.algorithms.traversals import search_breadth_first

Length = int | Decimal
_Arc = tuple[int, int, Length]

# What Bellman and Ford's algorithm spends each time that a node leaves its queue.
_WORK_PER_NODE = 4
_WORK_PER_ARC = 2


class PathTree(NamedTuple):
    """The distance and the parent of each node that can be reached."""

    distances: Mapping[int, Length]
    parents: Mapping[int, int | None]


class NegativeCycle(NamedTuple):
    """A cycle of negative weight. Its first node is repeated at the end."""

    nodes: list[int]
    weight: Length


def shortest_from(graph: Graph, start: int, meter: Meter) -> PathTree | NegativeCycle:
    if graph.weights is None:
        return fewest_edges(graph, start)
    exact = (int(each) if each.is_integer() else Decimal(repr(each)) for each in graph.weights)
    arcs = [(*ends, weight) for ends, weight in zip(graph.edges, exact, strict=True)]
    if not graph.directed:
        arcs += [(target, source, weight) for source, target, weight in arcs]
    with localcontext(prec=MAX_PREC):
        if min(graph.weights, default=0) < 0:
            return _bellman_ford(len(graph.names), arcs, start, meter)
        return _dijkstra(arcs, start)


def fewest_edges(graph: Graph, start: int) -> PathTree:
    parents = search_breadth_first(graph.neighbours, [start])
    distances: dict[int, Length] = {}
    for node, parent in parents.items():
        distances[node] = 0 if parent is None else distances[parent] + 1
    return PathTree(distances, parents)


def _dijkstra(arcs: Sequence[_Arc], start: int) -> PathTree:
    converted = networkx().DiGraph()
    converted.add_node(start)
    converted.add_weighted_edges_from(arcs)
    tied, distances = networkx().dijkstra_predecessor_and_distance(converted, start)
    # A later parent may close a cycle of weight 0. The first never does.
    return PathTree(distances, {n: None if n == start else tied[n][0] for n in distances})


def _bellman_ford(
    size: int, arcs: Sequence[_Arc], start: int, meter: Meter
) -> PathTree | NegativeCycle:
    leaving: list[dict[int, Length]] = [{} for _ in range(size)]
    for source, target, weight in arcs:
        leaving[source][target] = weight
    distances: dict[int, Length] = {start: 0}
    parents: dict[int, int | None] = {start: None}
    queue, queued, changes = deque([start]), {start}, 0
    while queue:
        node = queue.popleft()
        queued.remove(node)
        meter.spend(_WORK_PER_NODE + _WORK_PER_ARC * len(leaving[node]))
        for other, weight in leaving[node].items():
            distance = distances[node] + weight
            if other not in distances or distance < distances[other]:
                distances[other], parents[other] = distance, node
                changes += 1
                if other not in queued:
                    queued.add(other)
                    queue.append(other)
        # A cycle of parents is negative. Looking for one this seldom at most doubles the work.
        if changes >= len(parents):
            changes = 0
            if cycle := _cycle_among(parents):
                return NegativeCycle(cycle, sum(leaving[a][b] for a, b in pairwise(cycle)))
    return PathTree(distances, parents)


def _cycle_among(parents: Mapping[int, int | None]) -> list[int]:
    """A cycle of parents, in the direction of the edges, or [] if there is none."""
    walks: dict[int, int] = {}  # For each node, the start of the walk that first met it.
    for first in parents:
        node: int | None = first
        walk = []
        while node is not None and node not in walks:
            walks[node] = first
            walk.append(node)
            node = parents[node]
        if node is not None and walks[node] == first:
            return [node, *reversed(walk[walk.index(node) :])]
    return []
