"""All the sentences of one length at once, as a graph in which equal sets are one node.

A slice is a set of sentences of one length, held as its minimal acyclic automaton. Nodes are
hash-consed, so two slices are equal exactly when their numbers are, and every union and
concatenation is done once.

Cost: it follows the sizes of those automata, not the number of sentences. That is polynomial in the
length for one kind of bracket, and exponential where half a sentence must be remembered, as in
palindromes. Recursion goes as deep as a sentence is long.
"""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import count

from soapwort.base.budget import Meter
from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.grammars.analysis import nullable_symbols
from soapwort.subjects.parser.algorithms.grammars.pairs import Paired

NOTHING, EMPTY_SENTENCE = 0, 1
# A node and each of its edges, in units of `work`. They are set by memory, which runs out first.
_WORK_PER_NODE, _WORK_PER_EDGE = 50, 12
_WORK_PER_LOOKUP = 2


class Slices:
    """A store of slices. A node maps each first terminal to the slice of what may follow it."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self._edges: list[dict[str, int]] = [{}, {}]
        self._sizes = [0, 1]
        self._sizes_over: dict[tuple[int, frozenset[str]], int] = {}
        self._nodes: dict[tuple[tuple[str, int], ...], int] = {}
        self._unions: dict[tuple[int, int], int] = {}
        self._joins: dict[tuple[int, int], int] = {}

    def size(self, node: int) -> int:
        return self._sizes[node]

    def size_over(self, node: int, names: frozenset[str]) -> int:
        """How many of a slice's sentences have only these terminals."""
        if node in (NOTHING, EMPTY_SENTENCE):
            return self.size(node)
        if (node, names) not in self._sizes_over:
            edges = self._edges[node].items()
            self.meter.spend(_WORK_PER_EDGE * len(edges))
            sizes = [self.size_over(rest, names) for name, rest in edges if name in names]
            self._sizes_over[node, names] = sum(sizes)
        return self._sizes_over[node, names]

    def terminal(self, name: str) -> int:
        return self._node({name: EMPTY_SENTENCE})

    def union(self, one: int, other: int) -> int:
        if one == other or NOTHING in (one, other):
            return other if one == NOTHING else one
        key = (one, other) if one < other else (other, one)
        if key not in self._unions:
            edges = dict(self._edges[one])
            for name, rest in self._edges[other].items():
                edges[name] = self.union(edges[name], rest) if name in edges else rest
            self._unions[key] = self._node(edges)
        return self._unions[key]

    def join(self, front: int, back: int) -> int:
        """The concatenation of two slices, neither of them NOTHING."""
        if front == EMPTY_SENTENCE:
            return back
        key = front, back
        if key not in self._joins:
            edges = {name: self.join(rest, back) for name, rest in self._edges[front].items()}
            self._joins[key] = self._node(edges)
        return self._joins[key]

    def first_difference(self, one: int, other: int) -> tuple[tuple[str, ...], bool]:
        """The first sentence by names that tells two slices apart, and whether `one` has it."""
        sentence = []
        while EMPTY_SENTENCE not in (one, other):
            ours, theirs = self._edges[one], self._edges[other]
            name, _ = min(ours.items() ^ theirs.items())
            sentence.append(name)
            one, other = ours.get(name, NOTHING), theirs.get(name, NOTHING)
        return tuple(sentence), one == EMPTY_SENTENCE

    def _node(self, edges: dict[str, int]) -> int:
        self.meter.spend(_WORK_PER_NODE + _WORK_PER_EDGE * len(edges))
        node = self._nodes.setdefault(tuple(sorted(edges.items())), len(self._edges))
        if node == len(self._edges):
            self._edges.append(edges)
            self._sizes.append(sum(map(self._sizes.__getitem__, edges.values())))
        return node


def slices_by_length(rules: Paired, store: Slices) -> Iterator[int]:
    """The language's slices of length 0, 1, 2 and so on, without end."""
    grammar, nullable = rules.grammar, nullable_symbols(rules.grammar)
    same_length = _same_length(rules, nullable)
    # A part is ready before its whole: it has a narrower margin, or is shorter, or is an earlier
    # component. The symbols of one component derive each other, so they share their slices.
    groups = [group for group in strong_components(same_length) if group[0] in rules.margins]
    groups.sort(key=lambda group: -rules.margins[group[0]])
    found: dict[int, dict[int, int]] = {symbol: {} for symbol in rules.margins}

    def parts(symbol: int, length: int) -> Iterator[int]:
        if grammar.is_terminal(symbol) and length == 1:
            yield store.terminal(grammar.names[symbol])
        store.meter.spend(_WORK_PER_NODE + len(same_length[symbol]))
        yield from (found[part].get(length, NOTHING) for part in same_length[symbol])
        for body in rules.bodies[symbol]:
            if len(body) == 2:
                yield from _joined(found[body[0]], found[body[1]], length, store)

    yield EMPTY_SENTENCE if grammar.start in nullable else NOTHING
    for whole in count(1):
        store.meter.spend(len(groups))
        for group in groups:
            if (length := whole - rules.margins[group[0]]) > 0:
                pieces = [piece for symbol in group for piece in parts(symbol, length)]
                if union := reduce(store.union, pieces, NOTHING):
                    for symbol in group:
                        found[symbol][length] = union
        yield found.get(grammar.start, {}).get(whole, NOTHING)


def _same_length(rules: Paired, nullable: set[int]) -> list[list[int]]:
    """For each symbol, those that can make up the whole of one of its bodies."""
    graph: list[list[int]] = [[] for _ in rules.grammar.names]
    for head, bodies in rules.bodies.items():
        for body in bodies:
            for place, part in enumerate(body):
                if len(body) == 1 or body[1 - place] in nullable:
                    graph[head].append(part)
    return graph


def _joined(
    fronts: Mapping[int, int], backs: Mapping[int, int], length: int, store: Slices
) -> Iterator[int]:
    store.meter.spend(_WORK_PER_EDGE + _WORK_PER_LOOKUP * len(fronts))
    for front_length, front in fronts.items():
        if back := backs.get(length - front_length):
            yield store.join(front, back)
