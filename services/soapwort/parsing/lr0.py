"""The LR(0) automaton: the canonical collection of item sets.

The grammar is augmented with S' → S, and the end of input is never shifted, as in the textbook.
States are numbered in order of discovery.

Cost: the number of states can be exponential in the grammar, so building stops at `lr_states`.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from soapwort.base.budget import Budget, Meter
from soapwort.grammar.model import Grammar, Production

Item = tuple[int, int]  # A production, and the place of the dot in its body.

ACCEPT = -1  # The production S' → S: last, so that the user's own keep their numbers.


@dataclass(frozen=True, slots=True)
class Lr0Automaton:
    grammar: Grammar  # Augmented.
    kernels: list[tuple[Item, ...]]
    goto: list[dict[int, int]]
    completed: list[list[int]]

    def items(self, state: int) -> list[Item]:
        return _closure(self.grammar, self.kernels[state])


def lr0_automaton(plain: Grammar, budget: Budget) -> Lr0Automaton:
    grammar, meter = _augmented(plain), Meter(budget)
    automaton = Lr0Automaton(grammar, [((ACCEPT, 0),)], [], [])
    numbers = {automaton.kernels[0]: 0}
    for kernel in automaton.kernels:
        items = _closure(grammar, kernel)
        meter.spend(5 * len(items))
        moved: dict[int, list[Item]] = defaultdict(list)
        completed = []
        for production, dot in items:
            body = grammar.productions[production].body
            if dot < len(body):
                moved[body[dot]].append((production, dot + 1))
            else:
                completed.append(production)
        row = {}
        for symbol, advanced in moved.items():
            target = tuple(sorted(advanced))
            if target not in numbers:
                numbers[target] = len(numbers)
                automaton.kernels.append(target)
                budget.check("lr_states", len(numbers))
            row[symbol] = numbers[target]
        automaton.goto.append(row)
        automaton.completed.append(sorted(completed))
    return automaton


def _augmented(grammar: Grammar) -> Grammar:
    taken = set(grammar.names)
    primed = (grammar.names[grammar.start] + "'" * primes for primes in count(1))
    name, start = next(each for each in primed if each not in taken), len(grammar.names)
    productions = (*grammar.productions, Production(start, (grammar.start,)))
    return Grammar((*grammar.names, name), grammar.first_nonterminal, productions, start)


def _closure(grammar: Grammar, kernel: tuple[Item, ...]) -> list[Item]:
    items, opened = list(kernel), set()
    for production, dot in items:
        body = grammar.productions[production].body
        if dot < len(body) and body[dot] not in opened:
            opened.add(body[dot])
            items += [(number, 0) for number in grammar.alternatives[body[dot]]]
    return items
