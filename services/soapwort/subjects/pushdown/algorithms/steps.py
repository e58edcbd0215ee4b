"""A machine with its moves cut into steps that read, pop or push one symbol.

The moves from a state form a trie: first by what they read, then by what they pop. So a run looks
up the moves that apply, and never tries the others. Cost: linear.
"""

from dataclasses import dataclass, field

from soapwort.base.budget import Meter
from soapwort.subjects.pushdown.algorithms.model import Pda, Symbols

_WORK_PER_POINT = 70


@dataclass(slots=True, eq=False)
class Point:
    """A state, or a place within a move."""

    state: int | None = None
    reads: dict[str, "Point"] = field(default_factory=dict)
    pops: dict[str, "Point"] = field(default_factory=dict)
    # The moves that have read and popped all that they need, and where their pushes start.
    moves: list[tuple[int, "Point"]] = field(default_factory=list)
    push: tuple[str, "Point"] | None = None


def first_point(pda: Pda, meter: Meter) -> Point:
    """Where a run starts, on an empty stack. Its first step pushes the initial symbol."""
    states = [Point(state) for state in range(len(pda.names))]
    for number, move in enumerate(pda.moves):
        meter.spend(_WORK_PER_POINT * (len(move.read) + len(move.pop) + len(move.push)))
        point = states[move.source]
        for char in move.read:
            point = point.reads.setdefault(char, Point())
        for symbol in move.pop:
            point = point.pops.setdefault(symbol, Point())
        point.moves.append((number, _pushing(move.push, states[move.target])))
    return _pushing(pda.initial_stack, states[pda.start])


def _pushing(symbols: Symbols, point: Point) -> Point:
    for symbol in symbols:
        point = Point(push=(symbol, point))
    return point
