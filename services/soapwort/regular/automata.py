"""Finite automata. States are numbered from 0.

An accepting state has a tag. A scanner's tag is the number of its rule, and the lowest tag wins;
a plain language has only the tag 0.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.regular.alphabet import Alphabet
from soapwort.regular.charset import CharSet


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


@dataclass(frozen=True, slots=True)
class Dfa:
    """State 0 is the start. A missing move rejects, and the empty language has no states.

    `members` holds, for each state, the states that it stands for in the automaton it came from.
    """

    alphabet: Alphabet
    moves: Sequence[Mapping[int, int]]
    tags: Sequence[int | None]
    members: Sequence[Sequence[int]]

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
