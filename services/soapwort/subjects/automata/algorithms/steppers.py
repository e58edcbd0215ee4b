"""The textbook's ε-closure and move on sets of NFA states, in two representations.

A set is an int with a bit for each state where the NFA is small, which is several times faster, and
a sorted tuple where it is large, since an int costs as much as its highest member. Either is false
when empty.

A `pruned` stepper keeps in a set only the states that decide what can follow: those that accept, or
that read a character on the way to accepting. Fewer sets differ, and only the empty one is dead.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from soapwort.base.budget import Meter
from soapwort.base.graphs import bits, propagate, reachable
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import Nfa

Subset = TypeVar("Subset")

MAX_BITS = 2_000
_RUN_BITS = 32

_CACHED_CLOSURES = 16_384
_CACHED_TAGS = 1_024
_CACHED_RUNS = 65_536

_WORK_PER_SYMBOL = 4
_WORK_PER_BIT = 2
# Things so cheap that several of them count as one step of work.
_TARGETS_PER_STEP = 2
_SYMBOLS_PER_STEP = 2
_EPSILON_EDGES_PER_STEP = 3
_COMPARED_STATES_PER_STEP = 8
_HASHED_STATES_PER_STEP = 16
_BITS_PER_STEP = 24


def stepper_for(
    nfa: Nfa, meter: Meter, alphabet: Alphabet | None = None, *, pruned: bool = True
) -> "Stepper[Any]":
    kind = BitStepper if nfa.size <= MAX_BITS else _TupleStepper
    return kind(nfa, meter, alphabet or Alphabet(nfa.labels(), meter), pruned)


class Stepper(ABC, Generic[Subset]):
    def __init__(self, nfa: Nfa, meter: Meter, alphabet: Alphabet, pruned: bool) -> None:
        self.meter = meter
        self.alphabet = alphabet
        self.size = nfa.size
        self._accepting = nfa.accepting
        self._epsilon: list[list[int]] = [[] for _ in range(nfa.size)]
        self._reading: list[list[tuple[int, int]]] = [[] for _ in range(nfa.size)]
        live = nfa.live_states() if pruned else range(nfa.size)
        for source, label, target in nfa.edges:
            if target not in live:
                continue
            if label is None:
                self._epsilon[source].append(target)
            else:
                symbols = alphabet.symbols(label)
                meter.spend(_WORK_PER_SYMBOL * len(symbols))
                self._reading[source] += [(symbol, target) for symbol in symbols]
        self._kept = [
            not pruned or bool(edges) or state in nfa.accepting
            for state, edges in enumerate(self._reading)
        ]
        self._prepare()
        self.start = self.closure(nfa.starts)

    def move(self, states: Iterable[int]) -> dict[int, list[int]]:
        """The states that each symbol leads to, before their closure is taken."""
        targets = defaultdict(list)
        for edges in filter(None, map(self._reading.__getitem__, states)):
            for symbol, target in edges:
                targets[symbol].append(target)
        reached = sum(map(len, targets.values()))
        self.meter.spend(reached // _TARGETS_PER_STEP + _WORK_PER_SYMBOL * len(targets))
        return targets

    @abstractmethod
    def _prepare(self) -> None: ...

    @abstractmethod
    def closure(self, states: Iterable[int]) -> Subset: ...

    @abstractmethod
    def step(self, subset: Subset, symbol: int) -> Subset:
        """The closure of the move on one symbol."""

    @abstractmethod
    def steps(self, subset: Subset) -> dict[int, Subset]:
        """The step on each symbol that has a move, in the order of the symbols."""

    @abstractmethod
    def members(self, subset: Subset) -> Sequence[int]: ...

    @abstractmethod
    def tag(self, subset: Subset) -> int | None: ...

    @abstractmethod
    def meet(self, one: Subset, other: Subset) -> bool:
        """Whether two sets share a state."""


class _TupleStepper(Stepper[tuple[int, ...]]):
    def _prepare(self) -> None:
        # A structured automaton may have far more edges than states, so work is counted in both.
        self._cost = [1 + len(edges) // _EPSILON_EDGES_PER_STEP for edges in self._epsilon]
        # Many moves reach the same states, and remembering them saves taking their closure again.
        self._closure_of = lru_cache(_CACHED_CLOSURES)(self.closure)

    def closure(self, states: Iterable[int]) -> tuple[int, ...]:
        closed = reachable(self._epsilon, states)
        self.meter.spend(sum(map(self._cost.__getitem__, closed)))
        return tuple(sorted(filter(self._kept.__getitem__, closed)))

    def step(self, subset: tuple[int, ...], symbol: int) -> tuple[int, ...]:
        return self._counted(self.move(subset).get(symbol, []))

    def steps(self, subset: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
        return {symbol: self._counted(to) for symbol, to in sorted(self.move(subset).items())}

    def _counted(self, targets: list[int]) -> tuple[int, ...]:
        closed = self._closure_of(tuple(targets))
        self.meter.spend(len(closed) // _HASHED_STATES_PER_STEP)  # The caller will hash it.
        return closed

    def members(self, subset: tuple[int, ...]) -> Sequence[int]:
        return subset

    def tag(self, subset: tuple[int, ...]) -> int | None:
        accepted = filter(self._accepting.__contains__, subset)
        return min(map(self._accepting.__getitem__, accepted), default=None)

    def meet(self, one: tuple[int, ...], other: tuple[int, ...]) -> bool:
        self.meter.spend((len(one) + len(other)) // _COMPARED_STATES_PER_STEP)
        return not set(one).isdisjoint(other)


class BitStepper(Stepper[int]):
    """A step is the union of the steps from each run of `_RUN_BITS` states, which are cached."""

    def _prepare(self) -> None:
        own = [1 << state if kept else 0 for state, kept in enumerate(self._kept)]
        self._closures = propagate(self._epsilon, own)
        self._final = sum(1 << state for state in self._accepting)
        self._lowest_tag = lru_cache(_CACHED_TAGS)(partial(_lowest_tag, dict(self._accepting)))
        after: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for state, edges in enumerate(self._reading):
            for symbol, target in edges:
                after[symbol][state] = after[symbol].get(state, 0) | self._closures[target]
        self.after = dict(after)  # By symbol and by state, the closure of its moves.
        self._readers = {s: sum(1 << state for state in after[s]) for s in sorted(after)}
        self._after_run = lru_cache(_CACHED_RUNS)(partial(_union, after, self.meter))

    def closure(self, states: Iterable[int]) -> int:
        closed = 0
        for state in states:
            closed |= self._closures[state]
        return closed

    def step(self, subset: int, symbol: int) -> int:
        moving = subset & self._readers.get(symbol, 0)
        self.meter.spend(_WORK_PER_SYMBOL + moving.bit_length() // _BITS_PER_STEP)
        return self._after(moving, symbol)

    def steps(self, subset: int) -> dict[int, int]:
        row = {
            symbol: self._after(moving, symbol)
            for symbol, readers in self._readers.items()
            if (moving := subset & readers)
        }
        runs = min(subset.bit_count(), subset.bit_length() // _RUN_BITS)
        self.meter.spend(
            len(self._readers) // _SYMBOLS_PER_STEP + len(row) * (_WORK_PER_SYMBOL + runs)
        )
        return row

    def _after(self, moving: int, symbol: int) -> int:
        union = 0
        while moving:
            # The highest run that has a state in it starts at the bit `low`.
            low = (moving.bit_length() - 1) // _RUN_BITS * _RUN_BITS
            run = moving >> low << low
            union |= self._after_run(symbol, run)
            moving ^= run
        return union

    def members(self, subset: int) -> Sequence[int]:
        return tuple(bits(subset))

    def tag(self, subset: int) -> int | None:
        return self._lowest_tag(subset & self._final)

    def meet(self, one: int, other: int) -> bool:
        return bool(one & other)


def _lowest_tag(tags: dict[int, int], states: int) -> int | None:
    return min(map(tags.__getitem__, bits(states)), default=None)


def _union(after: dict[int, dict[int, int]], meter: Meter, symbol: int, states: int) -> int:
    meter.spend(_WORK_PER_BIT * states.bit_count())
    union, reached = 0, after[symbol]
    for state in bits(states):
        union |= reached[state]
    return union
