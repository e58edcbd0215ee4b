"""The canonical LR(1) automaton (Knuth, 1965).

A state is an LR(0) state, its core, with a bitset of lookaheads for each kernel item. How those
flow to the rest of the closure and to the next states depends on the core alone, so it is worked
out once for each.

Cost: the number of states can be exponential in that of the cores, so it stops at `lrStates`.
"""

from collections import defaultdict
from collections.abc import Sequence

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import bits, propagate
from soapwort.subjects.parser.algorithms.grammars.analysis import Sets, analyze
from soapwort.subjects.parser.algorithms.grammars.model import END
from soapwort.subjects.parser.algorithms.parsing.augmented import Item
from soapwort.subjects.parser.algorithms.parsing.lr0 import LrAutomaton
from soapwort.subjects.parser.limits import LR_STATES

# Tracing an item of a core, and making a move of a state, in units of `work`.
_WORK_PER_ITEM, _WORK_PER_MOVE = 15, 6


class Lr1:
    def __init__(self, cores: LrAutomaton, budget: Budget) -> None:
        sets, meter = analyze(cores.grammar), Meter(budget)
        self._flows = [_Flow(cores, core, sets, meter) for core in range(len(cores.goto))]
        self._states: list[tuple[int, tuple[int, ...]]] = [(0, (1 << END,))]
        self._reduced: list[dict[int, int]] = []
        self.automaton = LrAutomaton(cores.grammar, [], [], [])
        numbers = {self._states[0]: 0}
        for core, kernel in self._states:
            flow, row = self._flows[core], {}
            meter.spend(flow.cost)
            lookaheads = flow.spread(kernel)
            for symbol, slots in flow.moves.items():
                target = cores.goto[core][symbol], tuple(map(lookaheads.__getitem__, slots))
                row[symbol] = numbers.setdefault(target, len(numbers))
                if row[symbol] == len(self._states):
                    self._states.append(target)
            budget.check(LR_STATES, len(numbers))
            self.automaton.kernels.append(cores.kernels[core])
            self.automaton.goto.append(row)
            self.automaton.completed.append(cores.completed[core])
            self._reduced.append({p: lookaheads[slot] for p, slot in flow.reductions.items()})

    def lookahead(self, state: int, production: int) -> int:
        return self._reduced[state][production]

    def item_lookaheads(self) -> list[dict[Item, int]]:
        states = []
        for core, kernel in self._states:
            flow = self._flows[core]
            lookaheads = flow.spread(kernel)
            states.append({item: lookaheads[slot] for item, slot in flow.slots.items()})
        return states


class _Flow:
    """A slot holds lookaheads: those of one kernel item, or of all a nonterminal's added items."""

    def __init__(self, cores: LrAutomaton, core: int, sets: Sets, meter: Meter) -> None:
        grammar, kernel = cores.grammar, cores.kernels[core]
        self.slots = {item: slot for slot, item in enumerate(kernel)}
        opened: dict[int, int] = {}
        for item in cores.items(core)[len(kernel) :]:
            head = grammar.productions[item[0]].head
            self.slots[item] = opened.setdefault(head, len(kernel) + len(opened))
        meter.spend(_WORK_PER_ITEM * len(self.slots))

        count = len(kernel) + len(opened)
        spontaneous = [0] * count
        inherits: list[list[int]] = [[] for _ in range(count)]
        moved: dict[int, list[Item]] = defaultdict(list)
        self.reductions: dict[int, int] = {}
        for (production, dot), slot in self.slots.items():
            body = grammar.productions[production].body
            if dot == len(body):
                self.reductions[production] = slot
                continue
            moved[body[dot]].append((production, dot))
            if body[dot] in opened:
                first, nullable = sets.first_of(map(body.__getitem__, range(dot + 1, len(body))))
                spontaneous[opened[body[dot]]] |= first
                if nullable:
                    inherits[opened[body[dot]]].append(slot)

        self.moves = {s: [self.slots[item] for item in sorted(each)] for s, each in moved.items()}
        # For each slot, the kernel items whose lookaheads it inherits.
        own = [1 << slot if slot < len(kernel) else 0 for slot in range(count)]
        sources = [list(bits(each)) for each in propagate(inherits, own)]
        by_slot = list(zip(propagate(inherits, spontaneous), sources, strict=True))
        self._added = by_slot[len(kernel) :]
        self.cost = _WORK_PER_MOVE * len(self.moves) + len(self.slots) + sum(map(len, sources))

    def spread(self, kernel: Sequence[int]) -> list[int]:
        """The lookaheads in every slot."""
        lookaheads = list(kernel)
        for terminals, sources in self._added:
            for source in sources:
                terminals |= kernel[source]
            lookaheads.append(terminals)
        return lookaheads
