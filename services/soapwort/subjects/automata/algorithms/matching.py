"""Match whole words by simulating an NFA, keeping the DFA states that the words happen to visit.

Cost: at worst the word's length times the NFA's size. It never backtracks.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.automata.algorithms.automata import Nfa
from soapwort.subjects.automata.algorithms.steppers import Stepper, stepper_for
from soapwort.text.charset import CharSet

# Past this many remembered states the matcher starts afresh, which bounds its memory.
MAX_REMEMBERED = 10_000
_WORK_PER_RANGE = 4


class Visited:
    """A DFA state: a set of NFA states, and the moves from it that have been taken."""

    __slots__ = ("accepting", "next", "subset")

    def __init__(self, subset: Any, accepting: bool) -> None:
        self.subset = subset
        self.accepting = accepting
        self.next: dict[int, Visited] = {}


class Walker:
    """The states visited. A move is `state.next.get(symbol) or walker.step(state, symbol)`."""

    def __init__(self, stepper: Stepper[Any]) -> None:
        self.stepper = stepper
        self._known: dict[Any, Visited] = {}
        self.start = self._state(stepper.start)

    def step(self, state: Visited, symbol: int) -> Visited:
        if len(self._known) > MAX_REMEMBERED:
            for known in (self.start, *self._known.values()):
                known.next.clear()
            self._known.clear()
        state.next[symbol] = target = self._state(self.stepper.step(state.subset, symbol))
        return target

    def _state(self, subset: Any) -> Visited:
        if subset not in self._known:
            self._known[subset] = Visited(subset, self.stepper.tag(subset) is not None)
        return self._known[subset]


class Rejection(NamedTuple):
    """The longest prefix that some word of the language has, and what can follow it."""

    read: int
    expected: CharSet
    may_end: bool


class Matcher:
    def __init__(self, nfa: Nfa, budget: Budget) -> None:
        self._walker = Walker(stepper_for(nfa, Meter(budget)))
        self._expected: dict[Any, CharSet] = {}

    def rejection(self, word: str) -> Rejection | None:
        stepper, state, read = self._walker.stepper, self._walker.start, 0
        for symbol in stepper.alphabet.encode(word):
            target = state.next.get(symbol) or self._walker.step(state, symbol)
            if not target.subset:
                break
            state, read = target, read + 1
        if read == len(word) and state.accepting:
            return None
        if state.subset not in self._expected:
            expected = stepper.alphabet.characters(stepper.move(stepper.members(state.subset)))
            stepper.meter.spend(_WORK_PER_RANGE * len(expected.ranges))
            self._expected[state.subset] = expected
        return Rejection(read, self._expected[state.subset], state.accepting)


class Tracer:
    """The textbook's simulation, which shows every state that is reached."""

    def __init__(self, nfa: Nfa, budget: Budget) -> None:
        self._stepper = stepper_for(nfa, Meter(budget), pruned=False)

    def trace(self, word: str) -> Iterator[Sequence[int]]:
        """The states at the start and after each character, until there are none."""
        subset = self._stepper.start
        yield self._stepper.members(subset)
        for symbol in self._stepper.alphabet.encode(word):
            if not subset:
                return
            subset = self._stepper.step(subset, symbol)
            yield self._stepper.members(subset)
