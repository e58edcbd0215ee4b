"""Short sentences that between them use all of a grammar, however deep its rules lie.

First comes a shortest sentence through each production (Purdom, 1972). Then comes one through each
production at each place where its head is used.

Cost: quadratic in the grammar at worst, so it is counted.
"""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import chain

from soapwort.base.budget import Meter
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.grammars.shortest import shortest

Phrase = tuple[int, ...]

# A shortest sentence can be exponentially long.
_MAX_PHRASE_LENGTH = 1_000
# Making a phrase, apart from its terminals, in units of `work`.
_WORK_PER_PHRASE = 10


def probes(grammar: Grammar, meter: Meter) -> Iterator[Phrase]:
    """A sentence may come more than once."""
    phrases = _Phrases(grammar, meter)
    contexts = phrases.contexts()
    through_each = (
        phrases.within(before, body, after)
        for head, (before, after) in contexts.items()
        for body in phrases.bodies[head]
    )
    yield from sorted(through_each, key=len)
    for head, context in contexts.items():
        for symbol, before, after in phrases.uses(head, *context):
            for body in phrases.bodies[symbol]:
                yield phrases.within(before, body, after)


class _Phrases:
    """Each symbol's shortest phrase, and those of its bodies that have one."""

    def __init__(self, grammar: Grammar, meter: Meter) -> None:
        self.grammar, self.meter = grammar, meter
        self.shortest: dict[int, Phrase] = {t: (t,) for t in range(grammar.first_nonterminal)}
        found = shortest(grammar)
        for head, number in found.production.items():  # A part comes before its whole.
            if found.length[head] <= _MAX_PHRASE_LENGTH:
                self.shortest[head] = self.of(grammar.productions[number].body)
        self.bodies: list[list[Phrase]] = [[] for _ in grammar.names]
        for head, body in grammar.productions:
            is_short = sum(found.length.get(part, 0) for part in body) <= _MAX_PHRASE_LENGTH
            if is_short and all(part in self.shortest for part in body):
                self.bodies[head].append(body)

    def of(self, symbols: Iterable[int]) -> Phrase:
        parts = [self.shortest[symbol] for symbol in symbols]
        self.meter.spend(_WORK_PER_PHRASE + len(parts) + sum(map(len, parts)))
        return tuple(chain.from_iterable(parts))

    def within(self, before: Phrase, symbols: Iterable[int], after: Phrase) -> Phrase:
        self.meter.spend(len(before) + len(after))
        return before + self.of(symbols) + after

    def uses(
        self, head: int, before: Phrase, after: Phrase
    ) -> Iterator[tuple[int, Phrase, Phrase]]:
        """Each nonterminal in a head's bodies, with what then stands before and after it."""
        for body in self.bodies[head]:
            for place, symbol in enumerate(body):
                if not self.grammar.is_terminal(symbol):
                    left, right = body[:place], body[place + 1 :]
                    yield symbol, self.within(before, left, ()), self.within((), right, after)

    def contexts(self) -> dict[int, tuple[Phrase, Phrase]]:
        """The fewest terminals that stand before and after each nonterminal in a sentence."""
        found: dict[int, tuple[Phrase, Phrase]] = {}
        pending: list[tuple[int, int, Phrase, Phrase]] = [(0, self.grammar.start, (), ())]
        while pending:
            size, head, before, after = heappop(pending)
            if head not in found and size <= _MAX_PHRASE_LENGTH:
                found[head] = before, after
                for symbol, left, right in self.uses(head, before, after):
                    heappush(pending, (len(left) + len(right), symbol, left, right))
        return found
