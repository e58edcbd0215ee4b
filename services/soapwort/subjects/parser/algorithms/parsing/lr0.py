"""The LR(0) automaton: the canonical collection of item sets.

The end of input is never shifted, as in the textbook. States are numbered in order of discovery.
What a closure adds depends only on the nonterminals after the kernel's dots, and in a real grammar
thousands of states share those, so it is worked out once for them all.

Cost: the number of states can be exponential in the grammar, so building stops at `lrStates`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT, Item, augmented
from soapwort.subjects.parser.limits import LR_STATES

# In units of `work`.
_WORK_PER_KERNEL, _WORK_PER_KERNEL_ITEM = 5, 3
_WORK_PER_CLOSURE_ITEM = 10
_WORK_PER_MOVE = 2


@dataclass(frozen=True, slots=True)
class LrAutomaton:
    grammar: Grammar  # Augmented.
    kernels: list[tuple[Item, ...]]
    goto: list[dict[int, int]]
    completed: list[list[int]]

    def items(self, state: int) -> list[Item]:
        kernel = self.kernels[state]
        return [*kernel, *_predicted(self.grammar, _advance(self.grammar, kernel)[0])]


def lr0_automaton(plain: Grammar, budget: Budget) -> LrAutomaton:
    grammar, meter = augmented(plain), Meter(budget)
    automaton = LrAutomaton(grammar, [((ACCEPT, 0),)], [], [])
    numbers = {automaton.kernels[0]: 0}

    def state_of(items: Iterable[Item]) -> int:
        kernel = tuple(sorted(items))
        meter.spend(_WORK_PER_KERNEL + _WORK_PER_KERNEL_ITEM * len(kernel))
        if kernel not in numbers:
            numbers[kernel] = len(numbers)
            automaton.kernels.append(kernel)
            budget.check(LR_STATES, len(numbers))
        return numbers[kernel]

    @cache
    def closure(opened: tuple[int, ...]) -> tuple[dict[int, list[Item]], list[int], dict[int, int]]:
        """The added items' moves and reductions, and the moves' targets as far as known."""
        items = _predicted(grammar, opened)
        meter.spend(_WORK_PER_CLOSURE_ITEM * len(items))
        return *_advance(grammar, items), {}

    for kernel in automaton.kernels:
        moved, completed = _advance(grammar, kernel)
        added, empty, targets = closure(tuple(s for s in moved if not grammar.is_terminal(s)))
        own = {symbol: state_of(items + added.get(symbol, [])) for symbol, items in moved.items()}
        if added.keys() - targets.keys() - own.keys():
            unknown = [s for s in added if s not in targets and s not in own]
            targets.update({symbol: state_of(added[symbol]) for symbol in unknown})
        meter.spend(_WORK_PER_MOVE * len(added))
        automaton.goto.append(targets | own)
        automaton.completed.append(sorted(completed + empty))
    return automaton


def items_before(automaton: LrAutomaton, meter: Meter) -> Callable[[int, int], list[Item]]:
    """Finds a state's items whose dot stands before a symbol, without listing all its items."""
    grammar = automaton.grammar

    @cache
    def added_by(opened: tuple[int, ...]) -> dict[int, list[Item]]:
        items = _predicted(grammar, opened)
        meter.spend(_WORK_PER_CLOSURE_ITEM * len(items))
        return _advance(grammar, items)[0]

    @cache
    def moves(state: int) -> tuple[dict[int, list[Item]], ...]:
        own = _advance(grammar, automaton.kernels[state])[0]
        return own, added_by(tuple(s for s in own if not grammar.is_terminal(s)))

    return lambda state, symbol: [
        (production, dot - 1) for moved in moves(state) for production, dot in moved.get(symbol, ())
    ]


def _advance(grammar: Grammar, items: Sequence[Item]) -> tuple[dict[int, list[Item]], list[int]]:
    """The items that each symbol leads to, and the productions whose dot is at the end."""
    moved: dict[int, list[Item]] = defaultdict(list)
    completed = []
    for production, dot in items:
        body = grammar.productions[production].body
        if dot < len(body):
            moved[body[dot]].append((production, dot + 1))
        else:
            completed.append(production)
    return moved, completed


def _predicted(grammar: Grammar, symbols: Iterable[int]) -> list[Item]:
    pending = list(symbols)
    opened, items = set(pending), []
    for symbol in pending:
        for number in grammar.alternatives[symbol]:
            items.append((number, 0))
            body = grammar.productions[number].body
            if body and body[0] not in opened:
                opened.add(body[0])
                pending.append(body[0])
    return items
