"""Turn an automaton into a regex by state elimination (Brzozowski and McCluskey, 1963).

Edges are labelled with regexes, between a new start and a new end. Removing a state joins each edge
into it with each edge out of it. The order decides the regex's size, so the next state to go is the
one that adds least (Delgado and Morais, 2004).

Cost: the regex can be exponential in the states, so it stops at the limits for reading one.
"""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.subjects.automata.algorithms.algebra import Algebra
from soapwort.subjects.automata.algorithms.automata import Nfa
from soapwort.subjects.automata.algorithms.regex import EMPTY_LANGUAGE, EMPTY_WORD, Regex

_WORK_PER_NEW_EDGE = 20
_WORK_PER_WEIGHING = 20


class Removal(NamedTuple):
    state: int | None  # None for the graph before any state is removed.
    edges: Sequence[tuple[int, Regex, int]]  # Those that are new or have changed.


class Elimination:
    """The new start and end are numbered after the automaton's own states."""

    def __init__(self, nfa: Nfa, budget: Budget) -> None:
        self._algebra = Algebra(budget)
        self._nfa = nfa.trimmed()
        self._start, self._end = nfa.size, nfa.size + 1
        self._out: list[dict[int, Regex]] = [{} for _ in range(nfa.size + 2)]
        self._in: list[dict[int, Regex]] = [{} for _ in range(nfa.size + 2)]

    @property
    def regex(self) -> Regex:
        """The answer, once all the removals have been made."""
        return self._out[self._start].get(self._end, EMPTY_LANGUAGE)

    def removals(self, first: Sequence[int] = ()) -> Iterator[Removal]:
        self._add_first_edges()
        edges = [
            (source, regex, target)
            for source, row in enumerate(self._out)
            for target, regex in row.items()
        ]
        yield Removal(None, edges)
        for state in first:
            if self._in[state]:
                yield self._remove(state)
        queue = [(self._weight(s), s) for s in range(self._nfa.size) if self._in[s]]
        heapq.heapify(queue)
        while queue:
            weight, state = heapq.heappop(queue)
            if not self._in[state] or weight != self._weight(state):
                continue  # It is gone, or is in the queue again with its present weight.
            neighbours = {*self._in[state], *self._out[state]} - {state, self._start, self._end}
            yield self._remove(state)
            for each in neighbours:
                heapq.heappush(queue, (self._weight(each), each))

    def _add_first_edges(self) -> None:
        for state in self._nfa.starts:
            self._join(self._start, EMPTY_WORD, state)
        for source, label, target in self._nfa.edges:
            self._join(source, self._algebra.characters(label) if label else EMPTY_WORD, target)
        for state in self._nfa.accepting:
            self._join(state, EMPTY_WORD, self._end)

    def _join(self, source: int, regex: Regex, target: int) -> tuple[int, Regex, int]:
        if target in self._out[source]:
            regex = self._algebra.either(self._out[source][target], regex)
        self._out[source][target] = self._in[target][source] = regex
        return source, regex, target

    def _remove(self, state: int) -> Removal:
        entering, leaving = self._in[state], self._out[state]
        self._in[state], self._out[state] = {}, {}
        entering.pop(state, None)
        loop = self._algebra.star(leaving.pop(state, EMPTY_WORD))
        for source in entering:
            del self._out[source][state]
        for target in leaving:
            del self._in[target][state]
        self._algebra.meter.spend(_WORK_PER_NEW_EDGE * len(entering) * len(leaving))
        edges = [
            self._join(source, self._algebra.sequence((before, loop, after)), target)
            for source, before in entering.items()
            for target, after in leaving.items()
        ]
        return Removal(state, edges)

    def _weight(self, state: int) -> tuple[int, int]:
        """The growth in size. Ties go to short labels, so that a long chain is joined by halves."""
        loop = self._size(self._out[state].get(state, EMPTY_WORD))
        ins = [self._size(r) for source, r in self._in[state].items() if source != state]
        outs = [self._size(r) for target, r in self._out[state].items() if target != state]
        self._algebra.meter.spend(_WORK_PER_WEIGHING + len(ins) + len(outs))
        growth = sum(ins) * (len(outs) - 1) + sum(outs) * (len(ins) - 1)
        return growth + loop * (len(ins) * len(outs) - 1), sum(ins) + sum(outs)

    def _size(self, regex: Regex) -> int:
        return self._algebra.measure(regex).size
