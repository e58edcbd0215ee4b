"""Turn an NFA into a DFA by subset construction (Rabin and Scott, 1959).

Invariant: every DFA state is a distinct, ε-closed set of NFA states. States are numbered in order
of discovery, trying symbols in the alphabet's order.
Cost: n NFA states can yield 2**n sets, so building stops at `dfaStates` and at `work`.

A small NFA whose DFA turns out large is handed to `kernel.wat`, which finds the same states.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import reachable, reverse
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import Dfa, Nfa
from soapwort.subjects.automata.algorithms.steppers import BitStepper, stepper_for
from soapwort.subjects.automata.limits import DFA_STATES

Key = TypeVar("Key", bound=Hashable)

# The kernel takes about as long to start as Python takes over so many states.
KERNEL_FROM = 2_000


class Explorable(Protocol[Key]):
    """A deterministic automaton whose states are found by following its moves."""

    alphabet: Alphabet
    start: Key

    def steps(self, key: Key, /) -> Mapping[int, Key]: ...

    def tag(self, key: Key, /) -> int | None: ...

    def members(self, key: Key, /) -> Sequence[int]: ...


class LazyDfa(Generic[Key]):
    """A DFA that grows only as far as its rows are asked for. State 0 is the start."""

    def __init__(self, explorable: Explorable[Key], budget: Budget) -> None:
        self.explorable = explorable
        self.keys = [explorable.start]
        self._budget = budget
        self._numbers = {explorable.start: 0}
        self._rows: dict[int, dict[int, int]] = {}
        self._tags: dict[int, int | None] = {}

    def row(self, state: int) -> dict[int, int]:
        if state not in self._rows:
            self._rows[state] = self._new_row(self.keys[state])
        return self._rows[state]

    def tag(self, state: int) -> int | None:
        if state not in self._tags:
            self._tags[state] = self.explorable.tag(self.keys[state])
        return self._tags[state]

    def has_more_states_than(self, count: int) -> bool:
        for state, _ in enumerate(self.keys):  # The list of keys grows as it is read.
            if len(self.keys) > count:
                return True
            self.row(state)
        return False

    def whole(self) -> Dfa:
        rows = [self.row(state) for state, _ in enumerate(self.keys)]
        return _dfa_of(self.explorable, self.keys, rows)

    def _new_row(self, key: Key) -> dict[int, int]:
        row, keys = {}, self.keys
        for symbol, target in self.explorable.steps(key).items():
            row[symbol] = number = self._numbers.setdefault(target, len(keys))
            if number == len(keys):
                keys.append(target)
                if number >= self._budget.allowed(DFA_STATES):
                    raise self._budget.exceeded(DFA_STATES)
        return row


def determinize(nfa: Nfa, budget: Budget, *, pruned: bool = False) -> Dfa:
    """The DFA of the reachable subsets, less those from which nothing is accepted.

    `pruned` merges some equivalent subsets, which is quicker where only the language matters.
    """
    stepper = stepper_for(nfa, Meter(budget), pruned=pruned)
    lazy, dfa = LazyDfa[Any](stepper, budget), None
    if isinstance(stepper, BitStepper) and lazy.has_more_states_than(KERNEL_FROM):
        dfa = _in_kernel(stepper, budget)
    dfa = dfa or lazy.whole()
    return dfa if pruned and stepper.start else without_dead_states(dfa)


def _in_kernel(stepper: BitStepper, budget: Budget) -> Dfa | None:
    from soapwort.subjects.automata.algorithms import kernel

    found = kernel.subsets(stepper, budget)
    return _dfa_of(stepper, *found) if found else None


def _dfa_of(explorable: Explorable[Key], keys: list[Key], rows: list[dict[int, int]]) -> Dfa:
    tags = list(map(explorable.tag, keys))
    return Dfa(explorable.alphabet, rows, tags, lambda state: explorable.members(keys[state]))


def without_dead_states(dfa: Dfa) -> Dfa:
    accepting = (state for state, tag in enumerate(dfa.tags) if tag is not None)
    live = sorted(reachable(reverse([row.values() for row in dfa.moves]), accepting))
    if len(live) == dfa.size:
        return dfa
    number = {old: new for new, old in enumerate(live)}
    rows = [{s: number[t] for s, t in dfa.moves[old].items() if t in number} for old in live]
    return Dfa(dfa.alphabet, rows, [dfa.tags[s] for s in live], lambda s: dfa.members(live[s]))
