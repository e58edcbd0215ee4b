"""A grammar that is being rewritten, with the steps so far.

Every change goes through `rewrite`, which keeps the size within `grammarSymbols`. Bodies are taken
one at a time, so a rule that grows exponentially is stopped before it is built.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import EPSILON_NAME, Grammar, Production
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS

Body = tuple[int, ...]

# In units of `work`: handling a body, apart from its symbols, and analysing the whole draft.
_WORK_PER_BODY = 8
_WORK_PER_ANALYSIS, _WORK_PER_ANALYSED_SYMBOL = 1000, 10
# More primes than this are hard to count, so further names are numbered.
_MAX_PRIMES = 3


class Step(NamedTuple):
    nonterminal: int
    action: str
    removed: tuple[Production, ...]
    added: tuple[Production, ...]


def size_of(bodies: Iterable[Body]) -> int:
    """As BNF counts it: a body's symbols or its ε, and the head or bar before them."""
    return sum(1 + max(len(body), 1) for body in bodies)


def check_size(symbols: int, budget: Budget) -> None:
    excess = "the transformed grammar would have more than {} symbols in all"
    budget.check(GRAMMAR_SYMBOLS, symbols, excess)


class Draft:
    def __init__(self, grammar: Grammar, budget: Budget, explain: bool = False) -> None:
        self.budget = budget
        self.meter = Meter(budget)
        self.names = list(grammar.names)
        self.first_nonterminal = grammar.first_nonterminal
        self.start = grammar.start
        self.rules = {
            head: [grammar.productions[number].body for number in grammar.alternatives[head]]
            for head in grammar.nonterminals
        }
        self.steps: list[Step] = []
        self._explain = explain
        self._size = sum(map(size_of, self.rules.values()))
        self._taken = set(grammar.names)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self._made_for: dict[int, int] = {}

    def grammar(self) -> Grammar:
        """The draft under its own numbers, to be analysed. Dropped symbols have no production."""
        self.meter.spend(
            _WORK_PER_ANALYSIS + _WORK_PER_ANALYSED_SYMBOL * (self._size + len(self.names))
        )
        productions = (Production(h, body) for h, bodies in self.rules.items() for body in bodies)
        return Grammar(tuple(self.names), self.first_nonterminal, tuple(productions), self.start)

    def finished(self) -> Grammar:
        """The start comes first, and a new nonterminal after the one that it was made for."""
        in_order = sorted(self.rules, key=lambda head: self._made_for.get(head, head))
        heads = dict.fromkeys([self.start, *in_order])
        symbols = [*range(self.first_nonterminal), *heads]
        number = {symbol: place for place, symbol in enumerate(symbols)}
        productions = (
            Production(number[head], tuple(number[symbol] for symbol in body))
            for head in heads
            for body in self.rules[head]
        )
        names = tuple(self.names[symbol] for symbol in symbols)
        return Grammar(names, self.first_nonterminal, tuple(productions), number[self.start])

    def show(self, symbols: Iterable[int], between: str = " ") -> str:
        names = [self.names[symbol] for symbol in symbols]
        self.meter.spend(sum(map(len, names)))
        return between.join(names) or EPSILON_NAME

    def primed(self, parent: int) -> int:
        """A new nonterminal: E' for E."""
        stem = self.names[parent].rstrip("'")
        primed = (stem + "'" * primes for primes in range(1, _MAX_PRIMES + 1))
        return self._new(chain(primed, self._numbered(stem)), parent)

    def numbered(self, parent: int) -> int:
        """A new nonterminal: E_1 for E."""
        return self._new(self._numbered(self.names[parent].rstrip("'")), parent)

    def standing_for(self, terminal: int) -> int:
        """A new nonterminal: T_a for a, and T_1 for punctuation."""
        name = self.names[terminal]
        spelt = [f"T_{name}"] if name.isascii() and name.replace("_", "").isalnum() else []
        return self._new(chain(spelt, self._numbered("T")), len(self.names))

    def _numbered(self, stem: str) -> Iterator[str]:
        return (f"{stem}_{number}" for number in self._numbers[stem])

    def _new(self, names: Iterable[str], parent: int) -> int:
        name, symbol = next(n for n in names if n not in self._taken), len(self.names)
        self.meter.spend(len(name))
        self.names.append(name)
        self._taken.add(name)
        self._made_for[symbol] = self._made_for.get(parent, parent)
        return symbol

    def distinct(self, bodies: Iterable[Body]) -> list[Body]:
        kept: dict[Body, None] = {}
        size = 0
        for body in bodies:
            self.meter.spend(_WORK_PER_BODY + len(body))
            if body not in kept:
                kept[body] = None
                size += 1 + len(body)
                check_size(size, self.budget)
        return list(kept)

    def rewrite(self, subject: int, action: str, rules: Mapping[int, Iterable[Body]]) -> None:
        """Give some nonterminals new bodies, as one step."""
        removed: list[Production] = []
        added: list[Production] = []
        for head, bodies in rules.items():
            old, new = self.rules.get(head, []), self.distinct(bodies)
            self.rules[head] = new
            growth = size_of(new) - size_of(old)
            self._size += growth
            if growth > 0:
                check_size(self._size, self.budget)
            if self._explain:
                removed += (Production(head, b) for b in (Counter(old) - Counter(new)).elements())
                added += (Production(head, b) for b in Counter(new) - Counter(old))
        if removed or added:
            self.steps.append(Step(subject, action, tuple(removed), tuple(added)))

    def drop(self, head: int, action: str) -> None:
        """Remove a nonterminal's rule. The start symbol stays, with no production."""
        self.rewrite(head, action, {head: []})
        if head != self.start:
            del self.rules[head]
