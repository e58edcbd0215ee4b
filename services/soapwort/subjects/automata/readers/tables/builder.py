"""Build an automaton from a text, a state and a move at a time, and warn of likely mistakes."""

from collections.abc import Iterable, Iterator

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.automata.readers.tables.labels import Labels, read_labels
from soapwort.text.machine_states import SPELLING_HINT, States, unreachable_states
from soapwort.text.machine_text import Field

_WORK_PER_CHARACTER = 20
_WORK_PER_EDGE = 10


class Builder:
    def __init__(self, source: Source, budget: Budget) -> None:
        self.source = source
        self.budget = budget
        self.states = States(source, budget, NFA_STATES)
        self.starts: list[int] = []
        self.accepting: list[int] = []
        self._meter = Meter(budget)
        self._edges: list[Edge] = []
        self._labels: dict[str, Labels] = {}

    def labels(self, field: Field) -> Labels:
        if field.text not in self._labels:
            self._meter.spend(_WORK_PER_CHARACTER * len(field.text))
            self._labels[field.text] = read_labels(self.source, field)
        return self._labels[field.text]

    def add_moves(self, source: int, labels: Labels, targets: Iterable[int]) -> None:
        for target in targets:
            self._meter.spend(_WORK_PER_EDGE * len(labels))
            self._edges += [Edge(source, label, target) for label in labels]

    def finished(self) -> NamedNfa:
        names, starts = list(self.states.numbers), tuple(dict.fromkeys(self.starts))
        nfa = Nfa(len(names), starts, dict.fromkeys(self.accepting, 0), self._edges)
        return NamedNfa(nfa, names, abridged(self._warnings(nfa, names)))

    def _warnings(self, nfa: Nfa, names: list[str]) -> Iterator[Diagnostic]:
        spans = self.states.spans
        if nfa.size and not nfa.accepting:
            message = "no state is accepting, so no word is accepted"
            hint = "add a line such as 'accept q1', or put * before a row of a grid"
            yield self.source.warning("no-accepting-state", message, spans[0], hint)
        moves = ((edge.source, edge.target) for edge in nfa.edges)
        unreachable = dict(unreachable_states(names, nfa.starts, moves))
        sources = {edge.source for edge in nfa.edges}
        for state, (name, span) in enumerate(zip(names, spans, strict=True)):
            if state in unreachable:
                message = unreachable[state]
                yield self.source.warning("unreachable-state", message, span, SPELLING_HINT)
            elif self.states.mentions[state] == 1 and nfa.size > 1 and state not in sources:
                message = f"the state {quoted(name)} is named only here"
                yield self.source.warning("lone-state", message, span, SPELLING_HINT)
