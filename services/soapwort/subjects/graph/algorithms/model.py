"""A graph whose nodes are numbered from 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Ends = tuple[int, int]


@dataclass(frozen=True)
class Graph:
    """No edge is there twice, but a node may have a loop. `weights` has one for each edge.

    `repeated` are the edges that were given more than once.
    """

    names: Sequence[str]
    edges: Sequence[Ends]
    directed: bool
    weights: Sequence[float] | None = None
    repeated: Sequence[Ends] = ()

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """Where each node's edges lead, in the order of the edges."""
        neighbours: list[list[int]] = [[] for _ in self.names]
        for source, target in self.edges:
            neighbours[source].append(target)
            if not self.directed and source != target:
                neighbours[target].append(source)
        return neighbours

    def named(self, nodes: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.names.__getitem__, nodes))

    def name_of(self, node: int | None) -> str | None:
        return None if node is None else self.names[node]


def networkx() -> Any:
    """The library. It takes longer to import than most commands take to run."""
    import networkx

    return networkx


def to_networkx(graph: Graph) -> Any:
    """Without the weights, and without the loops, which connect nothing."""
    converted = networkx().DiGraph() if graph.directed else networkx().Graph()
    converted.add_nodes_from(range(len(graph.names)))
    converted.add_edges_from(ends for ends in graph.edges if ends[0] != ends[1])
    return converted
