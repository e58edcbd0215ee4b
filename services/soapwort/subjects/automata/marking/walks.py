"""Follow a regex from a set of places, without building its automaton.

A set of places is an int with a bit for each. Each subclass says what a place is.

Cost: the regex's size, times the rounds that each repetition takes to reach no new place.
"""

from abc import ABC, abstractmethod
from typing import Any, assert_never

from soapwort.base.budget import Meter
from soapwort.base.graphs import bits
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import Nfa
from soapwort.subjects.automata.algorithms.regex import (
    Anchor,
    Concatenation,
    Regex,
    Repetition,
    Union,
)
from soapwort.subjects.automata.algorithms.steppers import stepper_for
from soapwort.subjects.automata.algorithms.subsets import LazyDfa
from soapwort.text.charset import CharSet

BITS_PER_STEP = 256
_WORK_PER_COPY = 5
# The bits of the dead state and of the DFA's state 0.
_DEAD, _START = 1, 2


class Walk(ABC):
    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    @abstractmethod
    def _read(self, label: CharSet, places: int) -> int:
        """Where one character of the label leads."""

    @abstractmethod
    def _holding(self, anchor: Anchor) -> int:
        """The places at which the anchor is known to hold."""

    def _after(self, regex: Regex, places: int) -> int:
        """The places at which a match can end, if it starts at one of these."""
        match regex:
            case CharSet():
                return self._read(regex, places)
            case Concatenation(parts):
                for part in parts:
                    if not places:
                        break
                    places = self._after(part, places)
                return places
            case Union(choices):
                ends = 0
                for choice in choices:
                    ends |= self._after(choice, places)
                return ends
            case Repetition():
                return self._after_repetition(regex, places)
            case Anchor():
                return places & self._holding(regex)
            case _:
                assert_never(regex)

    def _after_repetition(self, regex: Repetition, places: int) -> int:
        ends, copies = 0, 0
        while places:
            if copies >= regex.minimum:
                places &= ~ends
                ends |= places
            if copies == regex.maximum:
                break
            self._meter.spend((1 + _WORK_PER_COPY) * (1 + places.bit_length() // BITS_PER_STEP))
            places = self._after(regex.body, places)
            copies += 1
        return ends


class DfaWalk(Walk):
    """The places are the states of a language's DFA, after one for the dead state."""

    def __init__(self, nfa: Nfa, meter: Meter) -> None:
        super().__init__(meter)
        self._dfa = LazyDfa[Any](stepper_for(nfa, meter), meter.budget)
        self._symbols: dict[CharSet, set[int]] = {}
        self._known: dict[tuple[CharSet, int], int] = {}

    def is_exceeded_by(self, regex: Regex) -> bool:
        """Whether the regex has a word that the language lacks. Anchors may hide such a word."""
        ends = self._after(regex, _START)
        return bool(ends & _DEAD) or any(self._dfa.tag(state) is None for state in bits(ends >> 1))

    def _read(self, label: CharSet, places: int) -> int:
        if (label, places) not in self._known:
            self._known[label, places] = self._targets(label, places) if label else 0
        return self._known[label, places]

    def _targets(self, label: CharSet, places: int) -> int:
        if label not in self._symbols:
            self._symbols[label] = self._symbols_in(label)
        symbols = self._symbols[label]
        self._meter.spend(_WORK_PER_COPY * len(symbols) * places.bit_count())
        targets = places & _DEAD
        for row in map(self._dfa.row, bits(places >> 1)):
            for symbol in symbols:
                targets |= _START << row[symbol] if symbol in row else _DEAD
        return targets

    def _symbols_in(self, label: CharSet) -> set[int]:
        """The DFA's symbols, and one that it has no move on for any other character."""
        alphabet = self._dfa.explorable.alphabet
        finer = Alphabet([label, *(alphabet.characters([s]) for s in alphabet)], self._meter)
        return set(alphabet.encode("".join(map(finer.first, finer.symbols(label)))))

    def _holding(self, anchor: Anchor) -> int:
        return 0
