"""Nonterminals that derive themselves. Every sentence that uses one is ambiguous.

A search could go round a cycle for ever without lengthening its sentence. So each cycle gets a pair
of its own, one tree going round once and the other not at all, which stands for all the others.
Cost: linear in the grammar.
"""

from collections.abc import Iterator, Sequence

from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.ambiguity.derivations import Expand, Fill, Move
from soapwort.subjects.parser.algorithms.ambiguity.measures import Measures
from soapwort.subjects.parser.algorithms.ambiguity.pairs import Pair, Side, Step
from soapwort.subjects.parser.algorithms.ambiguity.stacks import Stacks
from soapwort.subjects.parser.algorithms.parsing.augmented import Item


class Cycles:
    def __init__(self, measures: Measures) -> None:
        self._measures = measures
        # For each symbol, those that it derives alone in one step, and where they stand in it.
        self._units: list[dict[int, Item]] = [{} for _ in measures.alternatives]
        for head, numbers in enumerate(measures.alternatives):
            for number in numbers:
                body = measures.grammar.productions[number].body
                for dot in _can_be_alone(body, measures.sets.nullable):
                    self._units[head].setdefault(body[dot], (number, dot))
        self._components = [
            set(component)
            for component in strong_components(self._units)
            if len(component) > 1 or component[0] in self._units[component[0]]
        ]
        self._cyclic = set[int]().union(*self._components)

    def cover(self, pair: Pair) -> bool:
        """Whether a cycle's own pair leads to a sentence as small as any of this one."""
        one, other = pair.one, pair.other
        symbols = (one.root, other.root, *one.open, *other.open)
        return one != other and not self._cyclic.isdisjoint(symbols)

    def starts(self, stacks: Stacks) -> Iterator[Step]:
        """The members of a component derive one another, so any cycle in it will do."""
        for component in self._components:
            symbol, cycle = self._cycle_in(component)
            side = Side(symbol, 0, ())
            pair = Pair(side, side, (stacks.expecting[symbol],), ())
            moves = self._round(symbol, cycle), (Fill((symbol,)),)
            yield Step(pair, moves, after=self._measures.sentence[symbol])

    def _cycle_in(self, component: set[int]) -> tuple[int, list[Item]]:
        symbol = min(component)
        path: dict[int, Item] = {}
        while symbol not in path:
            target = min(component.intersection(self._units[symbol]))
            path[symbol], symbol = self._units[symbol][target], target
        cycle_start = list(path).index(symbol)
        return symbol, list(path.values())[cycle_start:]

    def _round(self, symbol: int, cycle: list[Item]) -> tuple[Move, ...]:
        down: list[Move] = []
        up: list[Move] = []
        for production, dot in cycle:
            body = self._measures.grammar.productions[production].body
            down += Expand(production), Fill(body[:dot])
            up.append(Fill(body[dot + 1 :]))
        return (*down, Fill((symbol,)), *reversed(up))


def _can_be_alone(body: Sequence[int], nullable: set[int]) -> Sequence[int]:
    """The places in a body at which all the other symbols are nullable."""
    non_nullable = [dot for dot, symbol in enumerate(body) if symbol not in nullable]
    if not non_nullable:
        return range(len(body))
    return non_nullable if len(non_nullable) == 1 else ()
