"""Turn an NFA into a DFA by subset construction (Rabin and Scott, 1959).

Invariant: every DFA state is a distinct, ε-closed set of NFA states. States are numbered in order
of discovery, trying symbols in the order of their first characters.
Cost: n NFA states can yield 2**n sets, so building stops at `dfa_states` and at `work`.
"""

from collections import defaultdict
from collections.abc import Iterable

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import reachable, reverse
from soapwort.regular.alphabet import Alphabet
from soapwort.regular.automata import Dfa, Nfa

Subset = tuple[int, ...]  # Sorted. A tuple takes a fraction of a frozenset's memory.


class Stepper:
    """The textbook's ε-closure and move, over an NFA's own alphabet."""

    def __init__(self, nfa: Nfa, meter: Meter) -> None:
        self.meter = meter
        self.accepting = nfa.accepting
        self.alphabet = Alphabet((e.label for e in nfa.edges if e.label is not None), meter)
        self._epsilon: list[list[int]] = [[] for _ in range(nfa.size)]
        self._reading: list[list[tuple[int, int]]] = [[] for _ in range(nfa.size)]
        for source, label, target in nfa.edges:
            if label is None:
                self._epsilon[source].append(target)
            else:
                symbols = self.alphabet.symbols(label)
                meter.spend(4 * len(symbols))
                self._reading[source] += [(symbol, target) for symbol in symbols]
        # A structured automaton may have far more edges than states, so work is counted in both.
        self._cost = [1 + len(e) // 3 for e in self._epsilon]

    def closure(self, states: Iterable[int]) -> Subset:
        closed = reachable(self._epsilon, states)
        self.meter.spend(sum(map(self._cost.__getitem__, closed)))
        return tuple(sorted(closed))

    def moves(self, subset: Subset) -> dict[int, list[int]]:
        """The states that each symbol leads to, before their closure is taken."""
        targets = defaultdict(list)
        for edges in filter(None, map(self._reading.__getitem__, subset)):
            for symbol, target in edges:
                targets[symbol].append(target)
        self.meter.spend(sum(map(len, targets.values())) // 2 + 4 * len(targets))
        return targets

    def tag(self, subset: Subset) -> int | None:
        accepted = filter(self.accepting.__contains__, subset)
        return min(map(self.accepting.__getitem__, accepted), default=None)


def determinize(nfa: Nfa, budget: Budget) -> Dfa:
    """The DFA of the reachable subsets, less those from which nothing is accepted."""
    stepper = Stepper(nfa, Meter(budget))
    subsets = [stepper.closure(nfa.starts)]
    numbers = {subsets[0]: 0}
    # Many moves reach the same states, and remembering them saves taking their closure again.
    by_kernel: dict[tuple[int, ...], int] = {}
    rows = []
    for subset in subsets:
        row = {}
        for symbol, targets in sorted(stepper.moves(subset).items()):
            kernel = tuple(targets)
            if kernel not in by_kernel:
                closed = stepper.closure(kernel)
                if closed not in numbers:
                    numbers[closed] = len(subsets)
                    subsets.append(closed)
                    budget.check("dfa_states", len(subsets))
                by_kernel[kernel] = numbers[closed]
            row[symbol] = by_kernel[kernel]
        rows.append(row)
    return _without_dead_states(Dfa(stepper.alphabet, rows, [*map(stepper.tag, subsets)], subsets))


def _without_dead_states(dfa: Dfa) -> Dfa:
    accepting = (state for state, tag in enumerate(dfa.tags) if tag is not None)
    live = sorted(reachable(reverse([row.values() for row in dfa.moves]), accepting))
    if len(live) == dfa.size:
        return dfa
    number = {old: new for new, old in enumerate(live)}
    rows = [{s: number[t] for s, t in dfa.moves[old].items() if t in number} for old in live]
    return Dfa(dfa.alphabet, rows, [dfa.tags[s] for s in live], [dfa.members[s] for s in live])
