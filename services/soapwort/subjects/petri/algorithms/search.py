"""The reachability graph, built breadth first and a part at a time.

Invariant: markings are numbered in order of their distance from a root, so the first one with some
property has a shortest firing sequence. Those below `len(successors)` have been expanded.
Cost: a subtraction for each marking and transition, and an addition and a look-up for each edge.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.petri.algorithms.model import Arcs, Marking, Net
from soapwort.subjects.petri.algorithms.packing import Packing
from soapwort.subjects.petri.limits import MARKINGS

_MIN_ROUND = 64  # Markings.

_WORK_PER_MARKING = 4
_WORK_PER_EDGE = 3
_TESTS_PER_UNIT = 2
# Long integers are slower to add, so each of these many bits in a marking costs one more unit.
# Edges are charged more, which also bounds the memory of the markings that they lead to.
_BITS_PER_UNIT = 1024
_BITS_PER_EDGE_UNIT = 256


class Search:
    """The net has no capacities, and the roots are distinct. A limit leaves the graph usable."""

    def __init__(self, net: Net, roots: Sequence[Marking], budget: Budget) -> None:
        self.net = net
        self.meter = Meter(budget)
        self._roots = roots
        # The marking from which each was first reached, or -1, and by which transition.
        self.parents = [-1] * len(roots)
        self.causes = [-1] * len(roots)
        # The transitions that each marking enables, and the markings that they lead to.
        self.enabled: list[tuple[int, ...]] = []
        self.successors: list[tuple[int, ...]] = []
        weights = (w for t in net.transitions for w in (*t.inputs.values(), *t.outputs.values()))
        self._pack(max(1, *map(sum, roots), *weights).bit_length())

    def _pack(self, width: int) -> None:
        """Write the transitions, and the markings found so far, with fields of this width."""
        places, transitions = len(self.net.places), self.net.transitions
        terms = sum(1 + len(t.effect) for t in transitions) + len(self.parents)
        terms += sum(places - root.count(0) for root in self._roots)
        packing = Packing(places, width)
        self.meter.spend(terms * (1 + packing.size // _BITS_PER_UNIT))
        self.packing = packing
        self._needs = list(enumerate(packing.amount(each.inputs) for each in transitions))
        self._changes = [packing.change(each.effect) for each in transitions]
        self.markings = [packing.pack(root) for root in self._roots]
        for number in range(len(self._roots), len(self.parents)):
            before = self.markings[self.parents[number]]
            self.markings.append(before + self._changes[self.causes[number]])
        self._numbers = {marking: number for number, marking in enumerate(self.markings)}

    @property
    def complete(self) -> bool:
        return len(self.successors) == len(self.markings)

    def rounds(self) -> Iterator[range]:
        """Grow by a quarter at a time until complete, and give the new markings' numbers."""
        known = 0
        while not self.complete:
            self.grow(known + known // 4 + _MIN_ROUND)
            yield range(known, len(self.markings))
            known = len(self.markings)

    def grow(self, size: int) -> None:
        """Expand markings until more than `size` are known, or all are."""
        budget = self.meter.budget
        while not self._expand(min(size, budget.allowed(MARKINGS))):
            self._pack(2 * self.packing.width + 2)  # With its two extra bits, a field doubles.
        budget.check(MARKINGS, len(self.markings))

    def _expand(self, size: int) -> bool:
        """False if a place outgrows its field. This is the inner loop, so it works on locals."""
        markings, numbers, needs, changes = self.markings, self._numbers, self._needs, self._changes
        guards, overflows, spend = self.packing.guards, self.packing.overflows, self.meter.spend
        tests = len(needs) * (1 + self.packing.size // _BITS_PER_UNIT)
        marking_cost = _WORK_PER_MARKING + tests // _TESTS_PER_UNIT
        edge_cost = _WORK_PER_EDGE + self.packing.size // _BITS_PER_EDGE_UNIT
        done = len(self.successors)
        for number, marking in enumerate(islice(markings, done, None), done):
            if len(markings) > size:
                break
            enabled = tuple([t for t, need in needs if (marking - need) & guards == guards])
            spend(marking_cost + edge_cost * len(enabled))
            successors = []
            for transition in enabled:
                after = marking + changes[transition]
                target = numbers.get(after)
                if target is None:
                    if after & overflows:
                        return False
                    target = numbers[after] = len(markings)
                    markings.append(after)
                    self.parents.append(number)
                    self.causes.append(transition)
                successors.append(target)
            self.enabled.append(enabled)
            self.successors.append(tuple(successors))
        return True

    def marking(self, number: int) -> Marking:
        return self.packing.unpack(self.markings[number])

    def ancestors(self, number: int) -> Iterator[int]:
        while (number := self.parents[number]) >= 0:
            yield number

    def sequence(self, number: int) -> list[int]:
        """A shortest firing sequence that leads to the marking."""
        path = [number, *self.ancestors(number)]
        path.pop()  # No transition leads to the root.
        return [self.causes[each] for each in reversed(path)]

    def first_holding(self, tokens: Arcs, start: int, *, exactly: bool) -> int | None:
        """The first marking from `start` on that has at least these tokens, or exactly these."""
        packing = self.packing
        if max(tokens.values(), default=0).bit_length() > packing.width:
            return None
        if exactly:
            return self._numbers.get(packing.guards + packing.change(tokens))
        amount, numbers = packing.amount(tokens), range(start, len(self.markings))
        return next((n for n in numbers if packing.holds(self.markings[n], amount)), None)

    def peaks(self) -> list[tuple[int, int]]:
        """For each place, the maximum number of tokens seen, and the first marking with as many."""
        packing = self.packing
        peaks = [(tokens, 0) for tokens in self.marking(0)]
        highest = self.markings[0]
        for number, amount in enumerate(map(packing.amount_in, self.markings)):
            if not packing.holds(highest, amount):
                for place in packing.lacking(highest, amount):
                    tokens = packing.tokens(amount, place)
                    highest += packing.amount({place: tokens - peaks[place][0]})
                    peaks[place] = tokens, number
        return peaks
