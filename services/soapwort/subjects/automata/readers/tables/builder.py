"""An automaton as a text gives it, a state and a move at a time, and the checks on the whole."""

from collections import Counter
from collections.abc import Iterable, Iterator

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.graphs import reachable
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.automata.readers.tables.labels import Labels, read_labels
from soapwort.text.machine_text import Field, read_name

_WORK_A_CHARACTER = 20
_WORK_AN_EDGE = 10


class Draft:
    """States are numbered in the order in which `state` first sees them."""

    def __init__(self, source: Source, budget: Budget) -> None:
        self.source = source
        self.budget = budget
        self._meter = Meter(budget)
        self.numbers: dict[str, int] = {}
        self.starts: list[int] = []
        self.accepting: list[int] = []
        self._edges: list[Edge] = []
        self.spans: list[Span] = []
        self._mentions: Counter[int] = Counter()
        self._labels: dict[str, Labels] = {}

    def state(self, field: Field) -> int:
        number = self.numbers.setdefault(read_name(self.source, field), len(self.numbers))
        if number == len(self.spans):
            self.budget.check(NFA_STATES, number + 1)
            self.spans.append(field.span)
        self._mentions[number] += 1
        return number

    def known_state(self, field: Field, complaint: str) -> int:
        name = read_name(self.source, field)
        if name not in self.numbers:
            alike = (each for each in self.numbers if each.casefold() == name.casefold())
            hint = next((f"did you mean {quoted(each)}?" for each in alike), None)
            message = f"the state {quoted(name)} {complaint}"
            raise self.source.invalid("unknown-state", message, field.span, hint)
        return self.state(field)

    def labels(self, field: Field) -> Labels:
        if field.text not in self._labels:
            self._meter.spend(_WORK_A_CHARACTER * len(field.text))
            self._labels[field.text] = read_labels(self.source, field)
        return self._labels[field.text]

    def add_moves(self, source: int, labels: Labels, targets: Iterable[int]) -> None:
        for target in targets:
            self._meter.spend(_WORK_AN_EDGE * len(labels))
            self._edges += [Edge(source, label, target) for label in labels]

    def finished(self) -> NamedNfa:
        starts = tuple(dict.fromkeys(self.starts))
        nfa = Nfa(len(self.numbers), starts, dict.fromkeys(self.accepting, 0), self._edges)
        return NamedNfa(nfa, list(self.numbers), abridged(self._doubts(nfa)))

    def _doubts(self, nfa: Nfa) -> Iterator[Diagnostic]:
        if nfa.size and not nfa.accepting:
            message = "no state is accepting, so no word is accepted"
            hint = "add a line such as 'accept q1', or put * before a row of a grid"
            yield self.source.warning("no-accepting-state", message, self.spans[0], hint)
        successors: list[list[int]] = [[] for _ in range(nfa.size)]
        for edge in nfa.edges:
            successors[edge.source].append(edge.target)
        reached = reachable(successors, nfa.starts)
        for name, state in self.numbers.items():
            span, hint = self.spans[state], "check its spelling"
            if state not in reached:
                message = f"the state {quoted(name)} cannot be reached from the start"
                yield self.source.warning("unreachable-state", message, span, hint)
            elif self._mentions[state] == 1 and nfa.size > 1 and not successors[state]:
                message = f"the state {quoted(name)} is named only here"
                yield self.source.warning("lone-state", message, span, hint)
