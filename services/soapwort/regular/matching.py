"""Match whole words by simulating an NFA, keeping the DFA states that the words happen to visit.

Cost: at worst the word's length times the NFA's size. It never backtracks.
"""

from soapwort.base.budget import Budget, Meter
from soapwort.regular.automata import Nfa
from soapwort.regular.subsets import Stepper, Subset

# Past this many remembered states the matcher starts afresh, which bounds its memory.
MOST_REMEMBERED = 10_000


class _State:
    __slots__ = ("accepting", "next", "subset")

    def __init__(self, subset: Subset, accepting: bool) -> None:
        self.subset = subset
        self.accepting = accepting
        self.next: dict[int, _State] = {}


class Matcher:
    def __init__(self, nfa: Nfa, budget: Budget) -> None:
        self._stepper = Stepper(nfa, Meter(budget))
        self._known: dict[Subset, _State] = {}
        self._start = self._state(self._stepper.closure(nfa.starts))

    def accepts(self, word: str) -> bool:
        state = self._start
        for symbol in self._stepper.alphabet.encode(word):
            state = state.next.get(symbol) or self._step(state, symbol)
        return state.accepting

    def _step(self, state: _State, symbol: int) -> _State:
        if len(self._known) > MOST_REMEMBERED:
            for known in (self._start, *self._known.values()):
                known.next.clear()
            self._known.clear()
        targets = self._stepper.moves(state.subset).get(symbol, ())
        state.next[symbol] = self._state(self._stepper.closure(targets))
        return state.next[symbol]

    def _state(self, subset: Subset) -> _State:
        if subset not in self._known:
            self._known[subset] = _State(subset, self._stepper.tag(subset) is not None)
        return self._known[subset]
