"""Whether a machine ever has a choice of moves.

Two moves from one state compete if what one reads is a prefix of what the other reads, and the same
holds, either way round, of what they pop. As in the textbook, it is not asked whether a run can
reach that choice.

Cost: each move is looked up under each of its prefixes, so moves are not compared in pairs.
"""

from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.pushdown.algorithms.model import Move, Pda, Symbols

_WORK_PER_LOOKUP = 10
_SYMBOLS_PER_STEP = 20


class Competition(NamedTuple):
    """Two moves that can apply at once, by their places in `Pda.moves`."""

    first: int
    second: int


def competing_moves(pda: Pda, budget: Budget) -> Competition | None:
    """None if the machine is deterministic. A move that is listed twice is one move."""
    meter = Meter(budget)
    # Earlier moves, by what they pop and by its prefixes. None of them reads more than this one.
    popping: dict[tuple[int, str, Symbols], int] = {}
    popping_more: dict[tuple[int, str, Symbols], int] = {}
    for number in sorted(range(len(pda.moves)), key=lambda n: len(pda.moves[n].read)):
        source, read, pop, _, _ = move = pda.moves[number]
        lookups = (len(read) + 1) * (len(pop) + 1)
        meter.spend(lookups * (_WORK_PER_LOOKUP + (len(read) + len(pop)) // _SYMBOLS_PER_STEP))
        pops = [pop[:length] for length in range(len(pop) + 1)]
        for length in range(len(read) + 1):
            rivals = [popping.get((source, read[:length], each)) for each in pops]
            for rival in [*rivals, popping_more.get((source, read[:length], pop))]:
                if rival is not None and pda.moves[rival] != move:
                    return Competition(*sorted((rival, number)))
        popping.setdefault((source, read, pop), number)
        for each in pops[:-1]:
            popping_more.setdefault((source, read, each), number)
    return None


def compete(one: Move, other: Move) -> bool:
    """For two moves from one state."""
    return one != other and _start_alike(one.read, other.read) and _start_alike(one.pop, other.pop)


def _start_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    return one[: len(other)] == other[: len(one)]
