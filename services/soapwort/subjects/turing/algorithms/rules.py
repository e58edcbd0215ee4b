"""Which moves apply in a configuration, and whether there is ever more than one.

A wildcard means "otherwise": a move gives way to a narrower one that also fits.

Cost: a look-up, except that a state's moves with wildcards are gone through once for each new row
of symbols under the heads.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.turing.algorithms.model import (
    AcceptBy,
    Configuration,
    Move,
    Read,
    Tm,
    Wildcard,
)

_WORK_PER_READ = 8

Situation = tuple[int, tuple[str, ...]]  # A state, and the symbols under the heads.


class Rules:
    """A machine with its way of accepting. By final state, a run stops as soon as it is in one."""

    def __init__(self, tm: Tm, accept_by: AcceptBy, budget: Budget) -> None:
        self.tm = tm
        self.accept_by = accept_by
        self._meter = Meter(budget)
        self._known: dict[Situation, list[Move]] = {}
        self._with_wildcards: dict[int, list[Move]] = {}
        stops = tm.accepting if accept_by is AcceptBy.FINAL_STATE else frozenset()
        for move in (each for each in tm.moves if each.source not in stops):
            symbols = tuple(read for read in move.reads if isinstance(read, str))
            if len(symbols) == tm.tapes:
                self._known.setdefault((move.source, symbols), []).append(move)
            else:
                self._with_wildcards.setdefault(move.source, []).append(move)

    def applicable(self, state: int, symbols: tuple[str, ...]) -> Sequence[Move]:
        moves = self._known.get((state, symbols))
        if moves is None:
            moves = self._known[state, symbols] = self._by_wildcard(state, symbols)
        return moves

    def moves_from(self, configuration: Configuration) -> Sequence[Move]:
        return self.applicable(configuration.state, configuration.symbols)

    def accepts_on_stopping(self, state: int) -> bool:
        if self.accept_by is AcceptBy.FINAL_STATE:
            return state in self.tm.accepting
        return state not in self.tm.rejecting

    def _by_wildcard(self, state: int, symbols: tuple[str, ...]) -> list[Move]:
        candidates = self._with_wildcards.get(state, [])
        self._meter.spend(_WORK_PER_READ * len(symbols) * len(candidates))
        fitting = [move for move in candidates if all(map(_fits, move.reads, symbols))]
        self._meter.spend(_WORK_PER_READ * len(symbols) * len(fitting) ** 2)
        return [move for move in fitting if not any(is_narrower(other, move) for other in fitting)]


def _fits(read: Read, symbol: str) -> bool:
    return symbol != read.but if isinstance(read, Wildcard) else symbol == read


def width(read: Read) -> int:
    """One symbol is narrower than all but one, which is narrower than any."""
    if isinstance(read, str):
        return 0
    return 1 if read.but else 2


def is_narrower(move: Move, other: Move) -> bool:
    """Whether it is narrower on some tape, and wider on none."""
    gaps = [width(b) - width(a) for a, b in zip(move.reads, other.reads, strict=True)]
    return min(gaps) >= 0 and max(gaps) > 0


def overlap(move: Move, other: Move) -> bool:
    """Whether some symbols fit both."""
    return all(
        _fits(b, a) if isinstance(a, str) else not isinstance(b, str) or _fits(a, b)
        for a, b in zip(move.reads, other.reads, strict=True)
    )


class Choice(NamedTuple):
    """Two moves that both apply when the heads read these symbols."""

    first: Move
    second: Move
    symbols: tuple[str, ...]


def find_choice(tm: Tm, accept_by: AcceptBy, budget: Budget) -> Choice | None:
    """None if the machine is deterministic on the symbols that it names."""
    for moves, symbols in competitions(tm, accept_by, budget):
        return Choice(moves[0], moves[1], symbols)
    return None


def competitions(
    tm: Tm, accept_by: AcceptBy, budget: Budget
) -> Iterator[tuple[Sequence[Move], tuple[str, ...]]]:
    """Each group of moves that apply at once, and the symbols on which they do."""
    rules = Rules(tm, accept_by, budget)
    for state, symbols in _suspects(tm, Meter(budget)):
        moves = rules.applicable(state, symbols)
        if len(moves) > 1:
            yield moves, symbols


def _suspects(tm: Tm, meter: Meter) -> Iterator[Situation]:
    """What a move without wildcards reads, and whatever two moves with wildcards both read."""
    with_wildcards: dict[int, list[Move]] = {}
    for move in tm.moves:
        symbols = tuple(read for read in move.reads if isinstance(read, str))
        if len(symbols) == tm.tapes:
            yield move.source, symbols
        else:
            with_wildcards.setdefault(move.source, []).append(move)
    for state, moves in with_wildcards.items():
        for one, other in combinations(moves, 2):
            meter.spend(2 * _WORK_PER_READ * tm.tapes)
            if not overlap(one, other) or is_narrower(one, other) or is_narrower(other, one):
                continue
            meter.spend(_WORK_PER_READ * tm.tapes * len(tm.symbols))
            shared = [
                [each for each in tm.symbols if _fits(a, each) and _fits(b, each)]
                for a, b in zip(one.reads, other.reads, strict=True)
            ]
            for symbols in product(*shared):
                meter.spend(_WORK_PER_READ * tm.tapes)
                yield state, symbols
