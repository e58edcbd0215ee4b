"""Orders and components, from networkx. Its sets are sorted here, so that replies never vary.

Cost: linear, but for that sorting. The functions chosen all keep a stack of their own.
"""

from collections import Counter
from typing import NamedTuple

from soapwort.subjects.graph.algorithms.model import Ends, Graph, networkx, to_networkx


class Blocks(NamedTuple):
    blocks: list[list[int]]
    articulation_points: list[int]
    bridges: list[Ends]


def sorted_topologically(graph: Graph) -> list[int] | None:
    """Always takes the lowest of the nodes that may come next. None if there is a cycle."""
    if any(source == target for source, target in graph.edges):
        return None
    try:
        return list(networkx().lexicographical_topological_sort(to_networkx(graph)))
    except networkx().NetworkXUnfeasible:
        return None


def connected(graph: Graph) -> list[list[int]]:
    return [sorted(each) for each in networkx().connected_components(to_networkx(graph))]


def strongly_connected(graph: Graph) -> list[list[int]]:
    """In the order in which Tarjan's algorithm finds them: each after all that it can reach."""
    return [sorted(each) for each in networkx().strongly_connected_components(to_networkx(graph))]


def biconnected(graph: Graph) -> Blocks:
    """An articulation point is in several blocks, and a bridge is a block by itself."""
    blocks = sorted(sorted(each) for each in networkx().biconnected_components(to_networkx(graph)))
    uses = Counter(node for block in blocks for node in block)
    points = sorted(node for node, count in uses.items() if count > 1)
    return Blocks(blocks, points, [(block[0], block[1]) for block in blocks if len(block) == 2])
