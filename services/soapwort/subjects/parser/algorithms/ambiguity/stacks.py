"""The stack that two LR parsers share when they reach a conflict, discovered from its top down.

Each place holds a bitset of the states that can be there, so that the many ways into one item are
searched as one. From every state in the deepest set, some path leads up through all the others.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from soapwort.base.graphs import bits
from soapwort.subjects.parser.algorithms.ambiguity.measures import Measures, Symbols

Stack = tuple[int, ...]  # The top comes first.

# A union of two sets of states, in units of `work`. It costs more in a large automaton.
_WORK_PER_UNION, _STATES_PER_UNIT = 3, 1000


class Stacks:
    def __init__(self, measures: Measures, goto: Sequence[Mapping[int, int]]) -> None:
        self.work = 0  # Done so far, for the search to count as its own.
        self._step = _WORK_PER_UNION + len(goto) // _STATES_PER_UNIT
        self.expecting = defaultdict(int, {measures.top: 1})
        self._entered_by: dict[int, int] = defaultdict(int)
        self._sources = [0] * len(goto)
        self._below: dict[int, int] = {}
        for state, row in enumerate(goto):
            bit = 1 << state
            for symbol, target in row.items():
                self._sources[target] |= bit
                if not measures.grammar.is_terminal(symbol):
                    self.expecting[symbol] |= bit
        for symbol, target in {move for row in goto for move in row.items()}:
            self._entered_by[symbol] |= 1 << target

    def holding(self, stack: Stack, depth: int, head: int, symbols: Symbols) -> Stack | None:
        """The stack, given that from `depth` down it holds the first symbols of a `head`."""
        states = list(stack)
        for symbol in reversed(symbols):
            states[depth] &= self._entered_by[symbol]
            if not states[depth]:
                return None
            below = self._under(states[depth])
            depth += 1
            if depth == len(states):
                states.append(below)
            else:
                states[depth] &= below
        states[depth] &= self.expecting[head]
        for deeper in range(depth + 1, len(states)):
            states[deeper] &= self._under(states[deeper - 1])
        return tuple(states) if states[-1] else None

    def _under(self, states: int) -> int:
        self.work += self._step
        if states not in self._below:
            self.work += self._step * states.bit_count()
            below = 0
            for state in bits(states):
                below |= self._sources[state]
            self._below[states] = below
        return self._below[states]


def any_stack(measures: Measures) -> Stacks:
    """Those of one state that allows everything, for a search that has no LR automaton."""
    return Stacks(measures, [dict.fromkeys(range(measures.top), 0)])
