"""Unbounded nets: a sequence that can be repeated for ever, and Karp and Miller's graph (1969).

A marking that has more than one of its ancestors can repeat the firings between them, so each place
that grew gets ω. The graph follows every firing sequence of the net, to a node that agrees with the
real marking wherever it has no ω; and each node is approached by real markings, as high as wanted.
Cost: finite, but with no primitive recursive bound, so the budget decides.
"""

import math
from collections.abc import Iterator
from operator import le
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.petri.algorithms.model import Net
from soapwort.subjects.petri.algorithms.search import Search
from soapwort.subjects.petri.limits import MARKINGS

OMEGA = math.inf
# Comparing every marking with all its ancestors would cost many times what finding it did.
_COMPARISONS_PER_ROUND = 8_000

# The work of copying or comparing a marking, and of testing whether a transition is enabled.
_WORK_PER_MARKING = 4
_PLACES_PER_UNIT = 4
_WORK_PER_TEST = 2
_INPUTS_PER_UNIT = 2

# A marking in which a place may hold ω.
OmegaMarking = tuple[float, ...]


class Pump(NamedTuple):
    """After `prefix`, `loop` can fire for ever, and adds to the places in `growing` each time."""

    prefix: list[int]
    loop: list[int]
    growing: list[int]


class Coverability(NamedTuple):
    """Node 0 is the initial marking. `edges` maps each node's enabled transitions to nodes."""

    nodes: list[OmegaMarking]
    edges: list[dict[int, int]]


def find_pump(search: Search, numbers: range) -> Pump | None:
    """Look at these markings, or at an even sample of them if they are many."""
    packing, markings = search.packing, search.markings
    depth = len(search.sequence(numbers[-1])) if numbers else 0
    stride = 1 + len(numbers) * depth // _COMPARISONS_PER_ROUND
    for number in numbers[::stride]:
        for ancestor in search.ancestors(number):
            if packing.holds(markings[number], packing.amount_in(markings[ancestor])):
                prefix = search.sequence(ancestor)
                growing = packing.lacking(markings[ancestor], packing.amount_in(markings[number]))
                return Pump(prefix, search.sequence(number)[len(prefix) :], list(growing))
    return None


def karp_miller(net: Net, budget: Budget) -> Coverability:
    """The net has no capacities."""
    meter = Meter(budget)
    graph = Coverability([net.initial], [])
    numbers = {graph.nodes[0]: 0}
    parents = [-1]
    marking_work = _WORK_PER_MARKING + len(net.places) // _PLACES_PER_UNIT
    firing_work = 2 * marking_work  # The marking is copied, and then looked up.
    test_work = sum(_WORK_PER_TEST + len(t.inputs) // _INPUTS_PER_UNIT for t in net.transitions)

    def lineage(number: int) -> Iterator[OmegaMarking]:
        while number >= 0:
            meter.spend(marking_work)
            yield graph.nodes[number]
            number = parents[number]

    for number, node in enumerate(graph.nodes):
        meter.spend(test_work)
        edges = {}
        for transition, after in _firings(net, node):
            meter.spend(firing_work)
            if after not in numbers:
                after = _accelerated(after, lineage(number))
            if after not in numbers:
                numbers[after] = len(graph.nodes)
                graph.nodes.append(after)
                parents.append(number)
                budget.check(MARKINGS, len(graph.nodes))
            edges[transition] = numbers[after]
        graph.edges.append(edges)
    return graph


def _firings(net: Net, node: OmegaMarking) -> Iterator[tuple[int, OmegaMarking]]:
    for number, transition in enumerate(net.transitions):
        if all(node[place] >= weight for place, weight in transition.inputs.items()):
            after = list(node)
            for place, change in transition.effect.items():
                after[place] += change
            yield number, tuple(after)


def _accelerated(node: OmegaMarking, ancestors: Iterator[OmegaMarking]) -> OmegaMarking:
    for ancestor in ancestors:
        if all(map(le, ancestor, node)):
            node = tuple(
                OMEGA if old < new else new for old, new in zip(ancestor, node, strict=True)
            )
    return node
