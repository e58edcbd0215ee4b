"""The left-right planarity test of de Fraysseix and Rosenstiehl, in Brandes's formulation.

A depth-first search orients the edges. The graph is planar if each back edge can be put on the left
or the right of the tree so that those that would cross are on opposite sides.

Cost: linear, but for sorting each node's edges. networkx 3.6 has the same test, but it copies the
rest of a node's edges at each child, which is quadratic: it took 0.6 s on a star of 10,000 edges
and 6.3 s on one of 40,000, against 0.3 s here. benchmarks/graphs.py repeats that measurement.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain

from soapwort.subjects.graph.algorithms.model import Ends

# Each node's neighbours, clockwise.
Embedding = Mapping[int, Sequence[int]]
# The lowest and the highest of some back edges that share a side. `ref` links them downwards.
_Interval = tuple[int, int] | None


def is_planar(edges: Collection[Ends]) -> bool:
    """The edges must hold no loop, and no pair twice."""
    return _LeftRight(edges).test()


def embed(edges: Collection[Ends]) -> Embedding | None:
    test = _LeftRight(edges)
    return test.embedding() if test.test() else None


def faces_at(node: int, embedding: Embedding) -> Iterator[Ends]:
    """The edges around the faces that touch a node, each in the direction of its walk."""
    following: dict[int, dict[int, int]] = {}
    walked: set[Ends] = set()
    for first in embedding.get(node, ()):
        here, there = node, first
        while (here, there) not in walked:
            walked.add((here, there))
            yield here, there
            if there not in following:
                around = embedding[there]
                following[there] = dict(zip(around, (*around[1:], around[0]), strict=True))
            here, there = there, following[there][here]


class _LeftRight:
    def __init__(self, edges: Collection[Ends]) -> None:
        self.edges = edges
        self.nodes = list(dict.fromkeys(chain.from_iterable(edges)))
        # By node. A root's parent edge is -1.
        self.height = [-1] * len(self.nodes)
        self.parent = [-1] * len(self.nodes)
        self.leaving: list[list[int]] = [[] for _ in self.nodes]
        # By edge. `low` and `second` are the two least heights to which it leads back.
        self.target = [-1] * len(edges)
        self.low = [0] * len(edges)
        self.second = [0] * len(edges)
        self.nesting = [0] * len(edges)
        self.lowest_edge = list(range(len(edges)))
        # An edge is on the side of its `ref`, or of the right if it has none, unless it is flipped.
        self.ref = [-1] * len(edges)
        self.flipped = [False] * len(edges)
        self.roots: list[int] = []
        # Pairs of intervals that must be on opposite sides.
        self.conflicts: list[tuple[_Interval, _Interval]] = []

    def test(self) -> bool:
        # By Euler's formula, a planar graph of n > 2 nodes has at most 3n - 6 edges.
        if len(self.edges) > max(1, 3 * len(self.nodes) - 6):
            return False
        self._orient()
        for edges in self.leaving:
            edges.sort(key=self.nesting.__getitem__)
        return all(map(self._constrain, self.roots))

    def _orient(self) -> None:
        height, parent, target, low = self.height, self.parent, self.target, self.low
        numbers = {node: number for number, node in enumerate(self.nodes)}
        incident: list[list[int]] = [[] for _ in self.nodes]
        sums = []  # The sum of an edge's ends gives each from the other.
        for edge, (a, b) in enumerate(self.edges):
            a, b = numbers[a], numbers[b]
            incident[a].append(edge)
            incident[b].append(edge)
            sums.append(a + b)
        for root in range(len(self.nodes)):
            if height[root] >= 0:
                continue
            height[root] = 0
            self.roots.append(root)
            path = [(root, iter(incident[root]))]
            while path:
                node, rest = path[-1]
                for edge in rest:
                    if target[edge] >= 0:
                        continue
                    other = target[edge] = sums[edge] - node
                    self.leaving[node].append(edge)
                    low[edge] = self.second[edge] = height[node]
                    if height[other] < 0:
                        parent[other], height[other] = edge, height[node] + 1
                        path.append((other, iter(incident[other])))
                        break
                    low[edge] = height[other]
                    self._pass_up(edge, node)
                else:
                    path.pop()
                    if path:
                        self._pass_up(parent[node], path[-1][0])

    def _pass_up(self, edge: int, source: int) -> None:
        """The edge's low points are final, so they now count for the tree edge above it."""
        low, second, above = self.low, self.second, self.parent[source]
        # Among edges with the same low point, one that leads back to a second height comes later.
        if second[edge] < self.height[source]:
            self.nesting[edge] = 2 * low[edge] + 1
        else:
            self.nesting[edge] = 2 * low[edge]
        if above < 0:
            return
        if low[edge] < low[above]:
            low[above], second[above] = low[edge], min(low[above], second[edge])
        else:
            other = low[edge] if low[edge] > low[above] else second[edge]
            second[above] = min(second[above], other)

    def _constrain(self, root: int) -> bool:
        conflicts, parent, target, leaving = self.conflicts, self.parent, self.target, self.leaving
        path = [(root, iter(leaving[root]), 0)]
        while path:
            node, rest, bottom = path[-1]
            edge = next(rest, -1)
            if edge < 0:
                path.pop()
                if not path:
                    break
                edge, node = parent[node], path[-1][0]
                self._leave(edge, node)
            elif parent[target[edge]] == edge:
                path.append((target[edge], iter(leaving[target[edge]]), len(conflicts)))
                continue
            else:
                bottom = len(conflicts)
                conflicts.append((None, (edge, edge)))
            if self.low[edge] < self.height[node]:
                if edge == leaving[node][0]:
                    self.lowest_edge[parent[node]] = self.lowest_edge[edge]
                elif not self._merge(edge, parent[node], bottom):
                    return False
        return True

    def _merge(self, edge: int, above: int, bottom: int) -> bool:
        """Put the edge's back edges on one side, and those that they would cross on the other."""
        conflicts, low = self.conflicts, self.low
        left: _Interval = None
        right: _Interval = None
        while len(conflicts) > bottom:
            one, other = conflicts.pop()
            if one and other:
                return False
            own = one or other
            assert own
            if low[own[0]] > low[above]:
                right = self._joined(right, own)
            else:
                self.ref[own[0]] = self.lowest_edge[above]
        while conflicts:
            one, other = conflicts[-1]
            if other and low[other[1]] > low[edge]:
                if one and low[one[1]] > low[edge]:
                    return False
                one, other = other, one
            elif not one or low[one[1]] <= low[edge]:
                break
            conflicts.pop()
            left, right = self._joined(left, one), self._joined(right, other)
        if left or right:
            conflicts.append((left, right))
        return True

    def _joined(self, upper: _Interval, lower: _Interval) -> _Interval:
        if not (upper and lower):
            return upper or lower
        self.ref[upper[0]] = lower[1]
        return lower[0], upper[1]

    def _leave(self, edge: int, source: int) -> None:
        """Drop the back edges that end at the source of a tree edge, and give that edge a side."""
        conflicts, low, height = self.conflicts, self.low, self.height[source]
        while conflicts:
            left, right = conflicts.pop()
            if (left and low[left[0]] < height) or (right and low[right[0]] < height):
                left = self._trimmed(left, right, height)
                right = self._trimmed(right, left, height)
                conflicts.append((left, right))
                if low[edge] < height:
                    if left and (not right or low[left[1]] > low[right[1]]):
                        self.ref[edge] = left[1]
                    else:
                        assert right
                        self.ref[edge] = right[1]
                return
            if left:
                self.flipped[left[0]] = True

    def _trimmed(self, interval: _Interval, opposite: _Interval, height: int) -> _Interval:
        if not interval:
            return None
        lowest, highest = interval
        if self.low[lowest] == height:
            assert opposite
            self.ref[lowest], self.flipped[lowest] = opposite[0], True
            return None
        while self.low[highest] == height:
            highest = self.ref[highest]
        return lowest, highest

    def embedding(self) -> Embedding:
        on_left, nodes, target = self._on_left(), self.nodes, self.target
        for edges in self.leaving:
            edges.sort(
                key=lambda edge: -self.nesting[edge] if on_left[edge] else self.nesting[edge]
            )
        around: list[list[int]] = [[] for _ in nodes]
        # The back edges that reach each node of the path from the child that is being searched.
        lefts: list[list[int]] = [[] for _ in nodes]
        rights: list[list[int]] = [[] for _ in nodes]
        path = [(root, iter(self.leaving[root])) for root in self.roots]
        while path:
            node, rest = path[-1]
            for edge in rest:
                other = target[edge]
                if self.parent[other] == edge:
                    around[other].append(nodes[node])
                    path.append((other, iter(self.leaving[other])))
                    break
                around[node].append(nodes[other])
                side = lefts if on_left[edge] else rights
                side[other].append(nodes[node])
            else:
                path.pop()
                if self.parent[node] >= 0:
                    above = path[-1][0]
                    around[above] += (*lefts[above][::-1], nodes[node], *rights[above][::-1])
                    lefts[above].clear()
                    rights[above].clear()
        return dict(zip(nodes, around, strict=True))

    def _on_left(self) -> list[bool]:
        ref, flipped = self.ref, self.flipped
        for edge in range(len(ref)):
            unsettled = []
            while ref[edge] >= 0:
                unsettled.append(edge)
                edge = ref[edge]
            for each in reversed(unsettled):
                flipped[each] ^= flipped[ref[each]]
                ref[each] = -1
        return flipped
