"""Finite automata. States are numbered from 0.

An accepting state has a tag. A scanner's tag is the number of its rule, and the lowest tag wins;
a plain language has only the tag 0.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.graphs import reachable, reverse
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.text.charset import CharSet


class Edge(NamedTuple):
    source: int
    label: CharSet | None  # None is an ε move.
    target: int


@dataclass(frozen=True, slots=True)
class Nfa:
    size: int
    starts: tuple[int, ...]
    accepting: Mapping[int, int]
    edges: Sequence[Edge]

    def labels(self) -> list[CharSet]:
        return [edge.label for edge in self.edges if edge.label is not None]

    def graph(self) -> list[list[int]]:
        """Each state's successors. An edge whose label has no characters leads nowhere."""
        successors: list[list[int]] = [[] for _ in range(self.size)]
        for source, label, target in self.edges:
            if label is None or label.ranges:
                successors[source].append(target)
        return successors

    def live_states(self) -> set[int]:
        """Those from which some word is accepted."""
        return reachable(reverse(self.graph()), self.accepting)

    def trimmed(self) -> "Nfa":
        """Only the edges that some accepted word can take. States keep their numbers."""
        useful = reachable(self.graph(), self.starts) & self.live_states()
        edges = [
            edge
            for edge in self.edges
            if edge.source in useful and edge.target in useful and edge.label != CharSet()
        ]
        accepting = {state: tag for state, tag in self.accepting.items() if state in useful}
        return Nfa(self.size, tuple(filter(useful.__contains__, self.starts)), accepting, edges)

    def reversed(self) -> "Nfa":
        edges = [Edge(target, label, source) for source, label, target in self.edges]
        return Nfa(self.size, tuple(self.accepting), dict.fromkeys(self.starts, 0), edges)


def every_word(alphabet: CharSet) -> Nfa:
    return Nfa(1, (0,), {0: 0}, [Edge(0, alphabet, 0)])


@dataclass(frozen=True, slots=True)
class NamedNfa:
    """An automaton as its author gave it.

    A transition that reads a string becomes a chain of moves. The last `added` states are the
    links of such chains.
    """

    nfa: Nfa
    names: Sequence[str]
    warnings: tuple[Diagnostic, ...] = ()
    added: int = 0


@dataclass(frozen=True, slots=True)
class Dfa:
    """State 0 is the start. A missing move rejects, and the empty language has no states.

    `members` gives, for a state, the states that it stands for in the automaton it came from.
    """

    alphabet: Alphabet
    moves: Sequence[Mapping[int, int]]
    tags: Sequence[int | None]
    members: Callable[[int], Sequence[int]]

    @property
    def size(self) -> int:
        return len(self.moves)

    def edges(self) -> Iterator[Edge]:
        """One edge for each pair of states, labelled with all the characters that join them."""
        labels: dict[tuple[int, ...], CharSet] = {}
        for source, row in enumerate(self.moves):
            symbols_to: dict[int, list[int]] = {}
            for symbol, target in row.items():
                symbols_to.setdefault(target, []).append(symbol)
            for target, symbols in symbols_to.items():
                key = tuple(symbols)
                if key not in labels:
                    labels[key] = self.alphabet.characters(key)
                yield Edge(source, labels[key], target)

    def as_nfa(self) -> Nfa:
        accepting = {state: tag for state, tag in enumerate(self.tags) if tag is not None}
        return Nfa(self.size, (0,) if self.size else (), accepting, list(self.edges()))
