"""A marking's future: the transitions that can still fire from it, at once or later, as a bitset.

A complete reachability graph gives every future exactly. An unbounded net gets two estimates.
From above: a marking can do no more than its node in the coverability graph. From below: it can do
whatever that node's floor can, which is the node with no tokens for each ω.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from operator import and_

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.base.graphs import propagate
from soapwort.subjects.petri.algorithms.coverability import OMEGA, Coverability, OmegaMarking
from soapwort.subjects.petri.algorithms.model import Marking, Net
from soapwort.subjects.petri.algorithms.search import Search

EVERYTHING = -1  # The bitset of all transitions.


def bitset(transitions: Iterable[int]) -> int:
    return sum(1 << transition for transition in transitions)


def node_futures(graph: Coverability) -> list[int]:
    return propagate([edges.values() for edges in graph.edges], list(map(bitset, graph.edges)))


def largest_futures(search: Search, graph: Coverability | None) -> list[int]:
    """For each marking found, a set that holds its future."""
    expanded = len(search.successors)
    if graph is None:
        return _propagated(search, [EVERYTHING] * (len(search.markings) - expanded))
    nodes = [0]
    for parent, cause in zip(search.parents[1:], search.causes[1:], strict=True):
        nodes.append(graph.edges[nodes[parent]][cause])
    futures = node_futures(graph)
    ceilings = [futures[node] for node in nodes]
    return list(map(and_, ceilings, _propagated(search, ceilings[expanded:])))


def smallest_futures(net: Net, graph: Coverability, horizon: int, budget: Budget) -> set[int]:
    """The future of every reachable marking holds one of these sets."""
    floors = list(dict.fromkeys(map(_floor, graph.nodes)))
    try:
        search = Search(net, floors, budget)
    except LimitExceeded:
        return {0}
    # A search that is cut short proves less, but nothing false.
    with suppress(LimitExceeded):
        search.grow(len(floors) + horizon)
    unexpanded = len(search.markings) - len(search.successors)
    return set(_propagated(search, [0] * unexpanded)[: len(floors)])


def _floor(node: OmegaMarking) -> Marking:
    return tuple(0 if tokens == OMEGA else int(tokens) for tokens in node)


def _propagated(search: Search, frontier: Sequence[int]) -> list[int]:
    """The futures, if those of the markings not yet expanded are as given."""
    enabled = map(cache(bitset), search.enabled)
    no_successors = [()] * len(frontier)
    return propagate([*search.successors, *no_successors], [*enabled, *frontier])
