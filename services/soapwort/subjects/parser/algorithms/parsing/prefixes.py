"""The shortest input that brings a parser to a conflict.

Each function gives the symbols read by then, whose shortest sentences make the input.
Cost: Dijkstra's algorithm on the automaton or the grammar; for LL(1), once for each terminal.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

from soapwort.base.budget import Meter
from soapwort.subjects.parser.algorithms.grammars.model import END
from soapwort.subjects.parser.algorithms.grammars.shortest import Shortest
from soapwort.subjects.parser.algorithms.parsing.ll_table import LlTable
from soapwort.subjects.parser.algorithms.parsing.llk_table import LlkTable
from soapwort.subjects.parser.algorithms.parsing.lr0 import LrAutomaton

Symbols = tuple[int, ...]
Place = TypeVar("Place", bound=Hashable)

# Trying a move, apart from its symbols, in units of `work`.
_WORK_PER_MOVE = 3


def lr_prefixes(
    automaton: LrAutomaton, shortest: Shortest, meter: Meter
) -> Callable[[int], Symbols | None]:
    def moves(state: int) -> Iterator[tuple[Symbols, int]]:
        return (((symbol,), target) for symbol, target in automaton.goto[state].items())

    return _Routes(0, moves, shortest, meter).to


def llk_prefixes(
    table: LlkTable, shortest: Shortest, meter: Meter
) -> Callable[[int], Symbols | None]:
    def moves(row: int) -> Iterator[tuple[Symbols, int]]:
        for production, body in table.bodies[row].items():
            symbols = table.grammar.productions[production].body
            yield from ((symbols[:n], each) for n, each in enumerate(body) if each in table.rows)

    return _Routes(table.start, moves, shortest, meter).to


def ll1_prefixes(
    table: LlTable, shortest: Shortest, meter: Meter
) -> Callable[[int, int | None], Symbols | None]:
    """To a nonterminal, in a place where a given terminal can follow it if one is given."""
    grammar = table.grammar

    @cache
    def uses(head: int) -> list[tuple[Symbols, int, int, bool]]:
        bodies = [grammar.productions[number].body for number in grammar.alternatives[head]]
        meter.spend(sum(len(body) ** 2 for body in bodies))
        return [
            (body[:place], symbol, *table.sets.first_of(body[place + 1 :]))
            for body in bodies
            for place, symbol in enumerate(body)
            if not grammar.is_terminal(symbol)
        ]

    @cache
    def routes(terminal: int | None) -> _Routes[tuple[int, bool]]:
        def moves(place: tuple[int, bool]) -> Iterator[tuple[Symbols, tuple[int, bool]]]:
            head, followed = place
            for before, symbol, first, nullable in uses(head):
                begins = terminal is not None and bool(first >> terminal & 1)
                yield before, (symbol, begins or (nullable and followed))

        return _Routes((grammar.start, terminal == END), moves, shortest, meter)

    return lambda nonterminal, terminal: routes(terminal).to((nonterminal, terminal is not None))


class _Routes(Generic[Place]):
    """The search goes only as far as the places that are asked for."""

    def __init__(
        self,
        start: Place,
        moves: Callable[[Place], Iterable[tuple[Symbols, Place]]],
        shortest: Shortest,
        meter: Meter,
    ) -> None:
        self._moves, self._lengths, self._meter = moves, shortest.length, meter
        self._came_from: dict[Place, tuple[Symbols, Place] | None] = {}
        self._best = {start: 0}
        self._ties = count(1)
        self._queue: list[tuple[int, int, Place, tuple[Symbols, Place] | None]] = [
            (0, 0, start, None)
        ]

    def to(self, place: Place) -> Symbols | None:
        while self._queue and place not in self._came_from:
            self._settle_one()
        if place not in self._came_from:
            return None
        parts = []
        while step := self._came_from[place]:
            symbols, place = step
            parts.append(symbols)
        self._meter.spend(len(parts))
        return tuple(symbol for symbols in reversed(parts) for symbol in symbols)

    def _settle_one(self) -> None:
        length, _, place, step = heappop(self._queue)
        if place in self._came_from:
            return
        self._came_from[place] = step
        for symbols, target in self._moves(place):
            self._meter.spend(_WORK_PER_MOVE + len(symbols))
            if all(map(self._lengths.__contains__, symbols)):
                total = length + sum(map(self._lengths.__getitem__, symbols))
                if target not in self._best or total < self._best[target]:
                    self._best[target] = total
                    heappush(self._queue, (total, next(self._ties), target, (symbols, place)))
