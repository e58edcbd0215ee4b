"""Decide whether a machine accepts a word, by sharing stacks as Lang (1974) and Earley do.

What a run does until it pops a symbol does not depend on what lies below. So all runs that push a
symbol at the same point of the machine and of the word share one `Frame`, and a pop returns to each
of them. There are only so many frames, so a loop that pushes for ever ends like any other.

Items are taken in order of their number of moves, as in Dijkstra's algorithm, so the run that is
found is a shortest one.

Cost: at worst cubic in the word, and linear for a deterministic machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Pda
from soapwort.subjects.pushdown.algorithms.steps import Point, first_point

# A sequence of moves, joined without copying: nothing, a move's number, or two trails.
Trail: TypeAlias = "tuple[Trail, Trail] | int | None"

_WORK_PER_ITEM = 12
_WORK_PER_POP = 24
# A run can be exponentially long. One of this length is never shown, so counting stops there.
_LONGEST_RUN = 2**60


@dataclass(slots=True, eq=False)
class Frame:
    """A symbol on the stack, and a shortest run up to its push. The empty stack has no symbol."""

    symbol: str | None
    length: int = 0
    trail: Trail = None
    pushers: list["Item"] = field(default_factory=list)
    # The pops that came before any more was read, which a later pusher can take too.
    early_pops: list[tuple[Point, int, Trail]] | None = field(default_factory=list)


# The moves since the start, a number that breaks ties, where the run is, the top of its stack, and
# the moves since that was pushed.
Item: TypeAlias = tuple[int, int, Point, Frame, Trail]


class Outcome(NamedTuple):
    """`read` is how far any run got, and `states` where those runs were.

    The run is a shortest accepting one, or else one that got that far.
    """

    accepted: bool
    read: int
    states: list[int]
    run_length: int
    trail: Trail

    def run(self, meter: Meter) -> Iterator[int]:
        """The numbers of its moves. There can be exponentially many in the size of the machine."""
        pending = [self.trail]
        while pending:
            meter.spend(1)
            trail = pending.pop()
            if isinstance(trail, tuple):
                pending += reversed(trail)
            elif trail is not None:
                yield trail


class Recognizer:
    """All the words that it is given share one budget of work."""

    def __init__(self, pda: Pda, accept_by: AcceptBy, budget: Budget) -> None:
        self._meter = Meter(budget)
        self._first = first_point(pda, self._meter)
        self._ends = pda.accepting if accept_by.needs_final_state else range(len(pda.names))
        self._needs_empty_stack = accept_by.needs_empty_stack
        self._order = count()

    def decide(self, word: str) -> Outcome:
        items: list[Item] = [(0, next(self._order), self._first, Frame(None), None)]
        read, furthest = 0, []
        for position in range(len(word) + 1):
            in_states, items = self._advance(items, word[position : position + 1])
            if in_states:
                read, furthest = position, in_states
            if not items:
                break
        accepting = next(filter(self._accepts, furthest), None) if read == len(word) else None
        length, _, _, frame, trail = accepting or furthest[-1]
        states = sorted({point.state for _, _, point, _, _ in furthest if point.state is not None})
        return Outcome(accepting is not None, read, states, length, (frame.trail, trail))

    def _accepts(self, item: Item) -> bool:
        _, _, point, frame, _ = item
        return point.state in self._ends and not (self._needs_empty_stack and frame.symbol)

    def _advance(self, queue: list[Item], char: str) -> tuple[list[Item], list[Item]]:
        """The items in a state at this place in the word, and those that read the next letter."""
        heapify(queue)
        seen: set[tuple[Point, Frame]] = set()
        frames: dict[Point, Frame] = {}
        in_states, following = [], []
        while queue:
            length, order, point, frame, trail = item = heappop(queue)
            if (point, frame) in seen:
                continue
            seen.add((point, frame))
            self._meter.spend(_WORK_PER_ITEM * (1 + len(point.moves)))
            if point.state is not None:
                in_states.append(item)
            if char in point.reads:
                following.append((length, order, point.reads[char], frame, trail))
            for number, after in point.moves:
                heappush(queue, (length + 1, next(self._order), after, frame, (trail, number)))
            if frame.symbol in point.pops:
                self._pop(queue, frame, (point.pops[frame.symbol], length - frame.length, trail))
            if point.push:
                self._push(queue, frames, item, *point.push)
        for frame in frames.values():
            frame.early_pops = None
        return in_states, following

    def _push(
        self, queue: list[Item], frames: dict[Point, Frame], item: Item, symbol: str, after: Point
    ) -> None:
        length, _, point, below, trail = item
        if point not in frames:
            frames[point] = Frame(symbol, length, (below.trail, trail))
            heappush(queue, (length, next(self._order), after, frames[point], None))
        frames[point].pushers.append(item)
        for pop in frames[point].early_pops or ():
            self._resume(queue, item, *pop)

    def _pop(self, queue: list[Item], frame: Frame, pop: tuple[Point, int, Trail]) -> None:
        if frame.early_pops is not None:
            frame.early_pops.append(pop)
        for pusher in frame.pushers:
            self._resume(queue, pusher, *pop)

    def _resume(
        self, queue: list[Item], pusher: Item, point: Point, length: int, trail: Trail
    ) -> None:
        self._meter.spend(_WORK_PER_POP)
        before, _, _, below, earlier = pusher
        total = min(before + length, _LONGEST_RUN)
        heappush(queue, (total, next(self._order), point, below, (earlier, trail)))
