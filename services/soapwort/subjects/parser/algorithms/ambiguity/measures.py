"""What the search must know of a grammar: the least that each symbol, and its context, can spell.

The *least* sentence is the shortest, and among those the first by its terminals' numbers. Sentences
and contexts are both found by Dijkstra's algorithm.

Cost: n log n in the grammar, times the longest length wanted.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import accumulate, chain

from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.grammars.analysis import analyze, begins_with
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar, Production
from soapwort.subjects.parser.algorithms.parsing.augmented import Item

Symbols = tuple[int, ...]


class Measures:
    """Of a grammar with one more production, top → start $. The end of input has no length.

    What is longer than `longest` is treated as if it derived nothing.
    """

    def __init__(self, plain: Grammar, longest: int) -> None:
        self.longest = longest
        self.top = len(plain.names)
        productions = (*plain.productions, Production(self.top, (plain.start, END)))
        self.grammar = Grammar((*plain.names, ""), plain.first_nonterminal, productions, self.top)
        self.sets = analyze(self.grammar)
        self.sentence, self.production = _least_sentences(self.grammar, longest)
        symbols = range(self.top + 1)
        self.length = [
            len(self.sentence[s]) if s in self.sentence else longest + 1 for s in symbols
        ]

        self.alternatives: list[list[int]] = [[] for _ in symbols]
        self.uses: list[list[Item]] = [[] for _ in symbols]
        for number, (head, body) in enumerate(productions):
            if self.fits(number):
                self.alternatives[head].append(number)
                for dot, symbol in enumerate(body):
                    self.uses[symbol].append((number, dot))

        self.before = self._contexts(lambda left, _: left)
        self.after = self._contexts(lambda _, right: right)
        self.around = self._contexts(lambda left, right: left + right)
        self.rank = self._ranks()

    def fits(self, production: int) -> bool:
        return self.length_of(self.grammar.productions[production].body) <= self.longest

    def length_of(self, symbols: Symbols) -> int:
        return sum(map(self.length.__getitem__, symbols))

    def sentence_of(self, symbols: Symbols) -> Symbols:
        return tuple(terminal for symbol in symbols for terminal in self.sentence[symbol])

    def _contexts(self, weigh: Callable[[int, int], int]) -> list[int]:
        """For each symbol, the least weight of the terminals to its left and right."""
        least = [self.longest + 1] * len(self.length)
        ready = [(0, self.top)]
        while ready:
            weight, head = heappop(ready)
            if weight >= least[head]:
                continue
            least[head] = weight
            for number in self.alternatives[head]:
                body = self.grammar.productions[number].body
                edges = list(accumulate((self.length[symbol] for symbol in body), initial=0))
                for dot, symbol in enumerate(body):
                    beside = weigh(edges[dot], edges[-1] - edges[dot + 1])
                    heappush(ready, (weight + beside, symbol))
        return least

    def _ranks(self) -> list[int]:
        """A symbol ranks no lower than those that it can begin with, and terminals rank lowest."""
        graph = begins_with(self.grammar, self.sets.nullable)
        ranks = [0] * len(self.length)
        for rank, component in enumerate(strong_components(graph), 1):
            for symbol in component:
                ranks[symbol] = 0 if self.grammar.is_terminal(symbol) else rank
        return ranks


def _least_sentences(grammar: Grammar, longest: int) -> tuple[dict[int, Symbols], dict[int, int]]:
    """Each symbol's least sentence, and the production that its derivation starts with."""
    sentence: dict[int, Symbols] = {END: ()} | {each: (each,) for each in grammar.terminals}
    used_in: list[list[int]] = [[] for _ in grammar.names]
    missing = [0] * len(grammar.productions)
    for number, (_, body) in enumerate(grammar.productions):
        for symbol in body:
            used_in[symbol].append(number)
            if symbol not in sentence:
                missing[number] += 1

    ready: list[tuple[int, Symbols, int]] = []

    def offer(number: int) -> None:
        parts = [sentence[symbol] for symbol in grammar.productions[number].body]
        if (length := sum(map(len, parts))) <= longest:
            heappush(ready, (length, tuple(chain.from_iterable(parts)), number))

    for number, count in enumerate(missing):
        if not count:
            offer(number)
    production = {}
    while ready:
        _, terminals, number = heappop(ready)
        head = grammar.productions[number].head
        if head in sentence:
            continue
        sentence[head], production[head] = terminals, number
        for user in used_in[head]:
            missing[user] -= 1
            if not missing[user]:
                offer(user)
    return sentence, production
