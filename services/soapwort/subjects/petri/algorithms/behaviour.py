"""What a net can do: its bounds, deadlocks, live transitions and reachable markings.

A bounded net's reachability graph settles everything. For an unbounded net, a search of the nearest
markings proves that something can happen, and the coverability graph that it cannot. What neither
shows is unknown, and so is what lies past the budget.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.petri.algorithms.coverability import (
    OMEGA,
    Coverability,
    Pump,
    find_pump,
    karp_miller,
)
from soapwort.subjects.petri.algorithms.futures import (
    largest_futures,
    node_futures,
    smallest_futures,
)
from soapwort.subjects.petri.algorithms.model import (
    Arcs,
    Marking,
    Net,
    with_rooms,
    without_capacities,
)
from soapwort.subjects.petri.algorithms.search import Search

# How many markings of an unbounded net are searched for a witness.
HORIZON = 20_000


class Finding(NamedTuple):
    """Whether something can happen, or None if that is unknown, and the marking where it does.

    The marking is a number in the search. It is missing if it lies further than that went.
    """

    possible: bool | None
    marking: int | None = None


class Bound(NamedTuple):
    """A place's maximum number of tokens, and the first marking that has it.

    `tokens` is ω if the place is unbounded, and None if that is unknown.
    """

    tokens: float | None
    marking: int | None = None


def any_of(findings: Sequence[Finding]) -> Finding:
    """Can one of these happen? Markings are numbered by distance, so the least is the nearest."""
    nearest = min((each.marking for each in findings if each.marking is not None), default=None)
    if any(each.possible for each in findings):
        return Finding(True, nearest)
    if any(each.possible is None for each in findings):
        return Finding(None)
    return Finding(False)


class Behaviour:
    """Explores no further than the questions need. `limit` is the first limit exceeded."""

    def __init__(self, net: Net, budget: Budget, horizon: int = HORIZON) -> None:
        self.net = net
        self.budget = budget
        self.limit: LimitExceeded | None = None
        self.pump: Pump | None = None
        self._horizon = horizon
        self._plain = without_capacities(net)
        self.search = Search(self._plain, [self._plain.initial], budget)
        self._rounds = self._explore()

    def _explore(self) -> Iterator[bool]:
        try:
            for numbers in self.search.rounds():
                if not self.pump:
                    self.pump = find_pump(self.search, numbers)
                yield True
                if self.pump and numbers.stop > self._horizon:
                    return
        except LimitExceeded as limit:
            self.limit = self.limit or limit
            yield True

    def _advance(self) -> bool:
        """Search a little further. False if the search is over."""
        return next(self._rounds, False)

    def _finish(self) -> None:
        while self._advance():
            pass

    @cached_property
    def bounded(self) -> bool | None:
        while not self.pump and self._advance():
            pass
        if self.pump:
            return False
        return True if self.search.complete else None

    @cached_property
    def coverability(self) -> Coverability | None:
        """Only an unbounded net has one, and only if it fits the budget."""
        try:
            return karp_miller(self._plain, self.budget) if self.bounded is False else None
        except LimitExceeded as limit:
            self.limit = self.limit or limit
            return None

    def marking(self, number: int) -> Marking:
        return self.search.marking(number)[: len(self.net.places)]

    def bounds(self) -> list[Bound]:
        places = range(len(self.net.places))
        self._finish()
        peaks = self.search.peaks()
        if self.bounded:
            return [Bound(*peaks[place]) for place in places]
        if not self.coverability:
            growing = set(self.pump.growing if self.pump else ())
            return [Bound(OMEGA if place in growing else None) for place in places]
        maximum = [max(node[place] for node in self.coverability.nodes) for place in places]
        bounds = []
        for place in places:
            seen, marking = peaks[place]
            bounds.append(Bound(seen, marking) if seen == maximum[place] else Bound(maximum[place]))
        return bounds

    def covers(self, goal: Arcs) -> Finding:
        """Can the places hold at least these tokens at once?"""
        found = self._first_holding(goal, exactly=False)
        if found is not None or not self.coverability:
            return self._searched(found)
        nodes = self.coverability.nodes
        return Finding(any(all(node[p] >= n for p, n in goal.items()) for node in nodes))

    def reaches(self, marking: Marking) -> Finding:
        goal = with_rooms(self.net, marking)
        if min(goal, default=0) < 0:
            return Finding(False)
        found = self._first_holding(dict(enumerate(goal)), exactly=True)
        if found is not None or not self.coverability:
            return self._searched(found)
        nodes = self.coverability.nodes
        fits = any(all(node[p] in (n, OMEGA) for p, n in enumerate(goal)) for node in nodes)
        return Finding(None if fits else False)

    def _first_holding(self, goal: Arcs, *, exactly: bool) -> int | None:
        tested = 0
        while True:
            found = self.search.first_holding(goal, tested, exactly=exactly)
            tested = len(self.search.markings)
            if found is not None or not self._advance():
                return found

    def enables(self) -> list[Finding]:
        """For each transition, can it ever be enabled?"""
        self._finish()
        first: dict[int, int] = {}
        for number, enabled in enumerate(self.search.enabled):
            for transition in enabled:
                first.setdefault(transition, number)
        transitions = range(len(self.net.transitions))
        if not self.coverability:
            return [self._searched(first.get(each)) for each in transitions]
        firing = set().union(*self.coverability.edges)
        return [Finding(each in firing, first.get(each)) for each in transitions]

    def loses(self, transitions: int) -> Finding:
        """Can the net come to a marking from which none of this bitset will ever fire?

        A transition is live if it cannot be lost, and a deadlock is the loss of them all.
        """
        found = next(
            (n for future, n in self._first_with_future.items() if not future & transitions), None
        )
        if found is not None or not self.coverability:
            return self._searched(found)
        if not all(future & transitions for future in self._node_futures):
            return Finding(True)
        return Finding(False if all(f & transitions for f in self._smallest_futures) else None)

    @cached_property
    def futures(self) -> list[int]:
        """For each marking of the search, a bitset outside which nothing will fire again."""
        self._finish()
        return largest_futures(self.search, self.coverability)

    @cached_property
    def _first_with_future(self) -> dict[int, int]:
        """The first marking with each future. There are few futures, as a rule."""
        firsts: dict[int, int] = {}
        for number, future in enumerate(self.futures):
            firsts.setdefault(future, number)
        return firsts

    @cached_property
    def _node_futures(self) -> set[int]:
        assert self.coverability
        return set(node_futures(self.coverability))

    @cached_property
    def _smallest_futures(self) -> set[int]:
        assert self.coverability
        return smallest_futures(self._plain, self.coverability, self._horizon, self.budget)

    def _searched(self, found: int | None) -> Finding:
        """What the search alone shows: finding nothing proves nothing unless it was complete."""
        if found is not None:
            return Finding(True, found)
        return Finding(False if self.bounded else None)
