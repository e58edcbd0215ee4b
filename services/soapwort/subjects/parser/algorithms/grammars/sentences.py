"""The first few sentences of a grammar, by a best-first search from the terminals up.

A phrase waits in a heap under the length of the shortest sentence that can hold it. So each
symbol's phrases come out in order, and none is taken that is too long to matter. A symbol keeps its
first `count` only: any later one could be swapped for each of those, to give earlier sentences.

Cost: at most count² / 2 joins for each symbol of each body.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import islice

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.grammars.pairs import Paired, paired

# A grammar of a few lines can have no sentence that fits in memory.
MAX_SENTENCE_LENGTH = 10_000
# A turn through the heap, in units of `work`.
_WORK_PER_HEAP = 40
_TERMINALS_PER_UNIT = 4


def shortest_sentences(grammar: Grammar, count: int, budget: Budget) -> list[tuple[int, ...]]:
    """Distinct sentences, by length and then by their terminals' numbers.

    There are fewer than `count` if the language has no more, if the rest are longer than
    MAX_SENTENCE_LENGTH, or if the budget runs out.
    """
    found: list[tuple[int, ...]] = []
    with suppress(LimitExceeded):
        for sentence in islice(_Search(paired(grammar), count, budget).sentences(), max(count, 0)):
            found.append(tuple(map(ord, sentence)))
    return found


class _Search:
    """A phrase is a string with a character for each terminal, which is small and quick to sort."""

    def __init__(self, rules: Paired, count: int, budget: Budget) -> None:
        self.rules = rules
        self.count = count
        self.meter = Meter(budget)
        self.heap: list[tuple[int, int, str, int]] = []
        self.phrases: dict[int, list[str]] = {symbol: [] for symbol in rules.bodies}
        self.uses: defaultdict[int, list[tuple[int, tuple[int, ...]]]] = defaultdict(list)
        for head, bodies in rules.bodies.items():
            for body in bodies:
                for symbol in set(body):
                    self.uses[symbol].append((head, body))

    def sentences(self) -> Iterator[str]:
        for symbol, bodies in self.rules.bodies.items():
            if self.rules.grammar.is_terminal(symbol):
                self.offer(symbol, chr(symbol))
            elif () in bodies:
                self.offer(symbol, "")
        while self.heap:
            _, _, phrase, symbol = heappop(self.heap)
            kept = self.phrases[symbol]
            # Phrases come in order, so a repeat can only be of the last one.
            if len(kept) < self.count and (not kept or kept[-1] != phrase):
                kept.append(phrase)
                if symbol == self.rules.grammar.start:
                    yield phrase
                self.extend(symbol, phrase)

    def extend(self, symbol: int, phrase: str) -> None:
        """Join a symbol's newest phrase to those of its neighbours."""
        room = self.count - len(self.phrases[symbol]) + 1
        self.meter.spend(len(self.uses[symbol]))
        for head, body in self.uses[symbol]:
            if len(body) == 1:
                self.offer(head, phrase)
                continue
            if body[0] == symbol:
                for after in self.phrases[body[1]][:room]:
                    self.offer(head, phrase + after)
            if body[1] == symbol:
                for before in self.phrases[body[0]][:room]:
                    self.offer(head, before + phrase)

    def offer(self, symbol: int, phrase: str) -> None:
        self.meter.spend(_WORK_PER_HEAP + len(phrase) // _TERMINALS_PER_UNIT)
        whole = self.rules.margins[symbol] + len(phrase)
        if whole <= MAX_SENTENCE_LENGTH and len(self.phrases[symbol]) < self.count:
            heappush(self.heap, (whole, len(phrase), phrase, symbol))
