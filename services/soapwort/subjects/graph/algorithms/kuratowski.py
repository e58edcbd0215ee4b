"""Find a subdivision of K5 or K3,3 in a graph that is not planar.

networkx 3.6 tests planarity again for each edge, which is quadratic: its counterexample took 0.8 s
for 250 edges and 9.5 s for 1,000. This follows Thomassen's proof of Kuratowski's theorem instead:

1. Merge the nodes into one hub, in the order of a search. Bisection finds the node whose merging
   first makes the graph planar.
2. Whatever can be drawn around a hub matters only by its outline, which is a tree of cycles.
3. At most six edges from the hub and from that node to the outline are needed: four that alternate
   around a cycle, or both kinds in three places. So the rest can be dropped in large batches.
4. With the hub a tree again, a few dozen paths are left, which are tried one by one.

Cost: O(log n) planarity tests in step 1. Those of step 3 shrink geometrically.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.graph.algorithms.model import Ends
from soapwort.subjects.graph.algorithms.planarity import embed, faces_at, is_planar
from soapwort.subjects.graph.algorithms.traversals import search_breadth_first

# A path of the original graph: an edge's number, or two such paths in any order.
_Strand = int | tuple["_Strand", "_Strand"]
# The smaller end of each edge comes first.
_Minor = dict[Ends, _Strand]

# What a planarity test spends for each edge.
_WORK_PER_EDGE = 5


class Obstruction(NamedTuple):
    """`paths` join the `corners` and share no other node. K3,3 has one side first."""

    kind: Literal["K5", "K3,3"]
    corners: list[int]
    paths: list[list[int]]


def find_obstruction(edges: Sequence[Ends], meter: Meter) -> Obstruction:
    """The edges must hold no loop, and no pair twice."""
    minor, tree = _in_search_order(_reduced((ends, n) for n, ends in enumerate(edges)))
    minor, hub = _last_not_planar(minor, len(tree), meter)
    # Only the edges that leave the hub, or the node after it, are tried here.
    minor = _thinned(minor, lambda ends: ends[0] <= hub + 1 < ends[1], meter)
    hub_tree = [strand for strand in tree[: hub + 1] if strand is not None]
    kept = _edge_numbers([*minor.values(), *hub_tree])
    minor = _thinned(_reduced((edges[n], n) for n in kept), lambda _: True, meter)
    paths = [
        _path(ends[0], [edges[n] for n in _edge_numbers([minor[ends]])]) for ends in sorted(minor)
    ]
    corners = sorted({node for ends in minor for node in ends})
    if len(corners) == 5:
        return Obstruction("K5", corners, paths)
    near_side = [node for node in corners if (corners[0], node) not in minor]
    far_side = [node for node in corners if (corners[0], node) in minor]
    return Obstruction("K3,3", near_side + far_side, paths)


def _in_search_order(minor: _Minor) -> tuple[_Minor, list[_Strand | None]]:
    """Renumber the nodes. The list has the strand from each to its parent, or None for a root."""
    around = _adjacency(minor.items())
    parents = search_breadth_first(around, around)
    numbers = {node: number for number, node in enumerate(parents)}
    tree = [None if parent is None else around[node][parent] for node, parent in parents.items()]
    return {_ordered(numbers[a], numbers[b]): strand for (a, b), strand in minor.items()}, tree


def _last_not_planar(minor: _Minor, size: int, meter: Meter) -> tuple[_Minor, int]:
    """Merge nodes 0 to `hub`, for the largest `hub` that leaves the graph not planar.

    Returns the edges that still matter, and `hub`.
    """
    hub, too_far = 0, size - 1
    while too_far - hub > 1:
        middle = (hub + too_far) // 2
        merged = {(max(a, middle), b): strand for (a, b), strand in minor.items() if b > middle}
        meter.spend(_WORK_PER_EDGE * len(merged))
        if (embedding := embed(merged)) is None:
            minor, hub = merged, middle
        else:
            outline = {_ordered(*ends) for ends in faces_at(middle, embedding)}
            minor = {ends: s for ends, s in minor.items() if ends[0] <= middle or ends in outline}
            too_far = middle
    return minor, hub


def _thinned(minor: _Minor, may_drop: Callable[[Ends], bool], meter: Meter) -> _Minor:
    """Drop edges while the graph stays not planar, in batches of a half, a quarter and so on."""
    size = len(minor)
    while size > 1:
        candidates = list(filter(may_drop, minor))
        size = (min(size, len(candidates)) + 1) // 2
        for start in range(0, len(candidates), size):
            batch = set(candidates[start : start + size])
            rest = {ends: strand for ends, strand in minor.items() if ends not in batch}
            meter.spend(_WORK_PER_EDGE * len(rest))
            if not is_planar(rest):
                minor = rest
        minor = _reduced(minor.items())
    return minor


def _reduced(edges: Iterable[tuple[Ends, _Strand]]) -> _Minor:
    """Drop dead ends and parallel edges, and join the two edges of a node that has no others."""
    around = _adjacency(edges)
    pending = list(around)
    for node in pending:
        if not 0 < len(around[node]) <= 2:
            continue
        strands, around[node] = around[node], {}
        for other in strands:
            del around[other][node]
        if len(strands) == 2:
            (a, to_a), (b, to_b) = strands.items()
            if b not in around[a]:
                around[a][b] = around[b][a] = (to_a, to_b)
                continue
        pending += strands
    return {(a, b): strand for a in around for b, strand in around[a].items() if a < b}


def _adjacency(edges: Iterable[tuple[Ends, _Strand]]) -> dict[int, dict[int, _Strand]]:
    around: dict[int, dict[int, _Strand]] = defaultdict(dict)
    for (a, b), strand in edges:
        around[a][b] = around[b][a] = strand
    return around


def _edge_numbers(strands: list[_Strand]) -> Iterator[int]:
    while strands:
        strand = strands.pop()
        if isinstance(strand, int):
            yield strand
        else:
            strands += strand


def _path(first: int, edges: Sequence[Ends]) -> list[int]:
    return list(search_breadth_first(_adjacency((ends, 0) for ends in edges), [first]))


def _ordered(a: int, b: int) -> Ends:
    return (a, b) if a < b else (b, a)
