"""A shortest sentence of each symbol, by Knuth's form of Dijkstra's algorithm (1977).

Cost: n log n in the grammar. A sentence can be exponentially long, so only its length is kept.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.subjects.parser.algorithms.grammars.model import Grammar


@dataclass(frozen=True, slots=True)
class Shortest:
    """An unproductive symbol is in neither mapping. Following `production` always ends."""

    grammar: Grammar
    length: dict[int, int]
    production: dict[int, int]

    def sentence(self, symbols: Iterable[int], budget: Budget) -> list[int]:
        pending, terminals = list(symbols)[::-1], []
        length = sum(self.length[symbol] for symbol in pending)
        budget.check(REPLY_ITEMS, length, "a shortest input would have more than {} tokens")
        while pending:
            symbol = pending.pop()
            if self.grammar.is_terminal(symbol):
                terminals.append(symbol)
            elif self.length[symbol]:
                pending += reversed(self.grammar.productions[self.production[symbol]].body)
        return terminals


def shortest(grammar: Grammar) -> Shortest:
    length = dict.fromkeys(range(grammar.first_nonterminal), 1)
    used_in: list[list[int]] = [[] for _ in grammar.names]
    missing, totals = [], []
    for number, (_, body) in enumerate(grammar.productions):
        inner = [symbol for symbol in body if not grammar.is_terminal(symbol)]
        for symbol in inner:
            used_in[symbol].append(number)
        missing.append(len(inner))
        totals.append(len(body) - len(inner))

    ready = [(totals[number], number) for number, count in enumerate(missing) if not count]
    heapify(ready)
    production = {}
    while ready:
        total, number = heappop(ready)
        head = grammar.productions[number].head
        if head in length:
            continue
        length[head], production[head] = total, number
        for user in used_in[head]:
            totals[user] += total
            missing[user] -= 1
            if not missing[user]:
                heappush(ready, (totals[user], user))
    return Shortest(grammar, length, production)
