"""A best-first search over pairs of trees, which knows how far it has looked when it is stopped.

Each pair has a lower bound on the length of its sentences, so no sentence was missed that is
shorter than every bound in the queue. So the order of the queue can be a heuristic.

Cost: ambiguity is undecidable, and the pairs can be exponential in the length. Work is counted.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from soapwort.subjects.parser.algorithms.ambiguity.derivations import Move
from soapwort.subjects.parser.algorithms.ambiguity.measures import Symbols
from soapwort.subjects.parser.algorithms.ambiguity.pairs import Pair, Pairs, Step

# Offering a step, in units of `work`. Its pair's size and its sentence cost more.
_WORK_PER_STEP, _TERMINALS_PER_UNIT = 180, 2
# In the order of the queue, a terminal or a split weighs as much as this many open symbols.
_LENGTH_WEIGHT = 4


class _Node(NamedTuple):
    step: Step
    text: Symbols  # The part of the sentence that is settled.
    bound: int
    splits: int
    parent: "_Node | None"


class Search:
    """Does about `allowance` work at most. `None` among the starts is one that came to nothing."""

    def __init__(
        self,
        pairs: Pairs,
        starts: Iterable[Step | None],
        steps: Callable[[Pair], Iterable[Step]],
        allowance: int,
    ) -> None:
        self._pairs, self._steps, self._allowance = pairs, steps, allowance
        self._own_work = -pairs.work
        self._longest = pairs.measures.longest
        self._queue: list[tuple[int, int, _Node]] = []
        self._least: dict[Pair, Symbols] = {}
        self._tickets = count(0, -1)  # Among equals the newest goes first, which finishes sooner.
        self._found: _Node | None = None
        # A flood of starts must leave some work for following them.
        self._started = self._offer_all(starts, None, allowance // 2)

    @property
    def work(self) -> int:
        return self._own_work + self._pairs.work

    @property
    def finished(self) -> bool:
        return self._started and all(node.bound > self._longest for *_, node in self._queue)

    @property
    def cleared(self) -> int | None:
        """No sentence of up to this length has such trees. None if that is not known even of 0."""
        bounds = [node.bound for *_, node in self._queue]
        bounds.append(self._longest if self._found else self._longest + 1)
        return min(bounds) - 1 if self._started and min(bounds) else None

    def finds(self) -> Iterator[tuple[list[Move], list[Move]]]:
        """The moves of two trees, each time for a lesser sentence than the last."""
        while self._queue and self.work < self._allowance:
            entry = heappop(self._queue)
            node = entry[-1]
            if node.bound > self._longest or self._least[node.step.pair] is not node.text:
                continue
            if self._pairs.is_complete(node.step.pair):
                self._found, self._longest = node, len(node.text)
                yield _moves(node, 0), _moves(node, 1)
            elif not self._offer_all(self._steps(node.step.pair), node, self._allowance):
                heappush(self._queue, entry)

    def _offer_all(self, steps: Iterable[Step | None], parent: _Node | None, limit: int) -> bool:
        for step in steps:
            if self.work >= limit:
                return False
            self._own_work += _WORK_PER_STEP
            if step:
                self._offer(step, parent)
        return True

    def _offer(self, step: Step, parent: _Node | None) -> None:
        pair = step.pair
        text, bound, splits = (parent.text, parent.bound, parent.splits) if parent else ((), 0, 0)
        text = step.before + text + step.after
        size = len(pair.one.open) + len(pair.other.open) + len(pair.stack)
        self._own_work += size + len(text) // _TERMINALS_PER_UNIT
        bound = max(bound, len(text) + self._pairs.still_needed(pair))
        if bound > self._longest:
            return
        known = self._least.get(pair)
        if known is not None and (len(known), known) <= (len(text), text):
            return
        self._least[pair] = text
        if step.splits:
            splits += 1
        node = _Node(step, text, bound, splits, parent)
        # Splits seldom help. Size counts, or symbols that can be empty could pile up for ever.
        heappush(
            self._queue, (_LENGTH_WEIGHT * (bound + node.splits) + size, next(self._tickets), node)
        )


def _moves(last: _Node, side: int) -> list[Move]:
    steps: list[Step] = []
    node: _Node | None = last
    while node:
        steps.append(node.step)
        node = node.parent
    return [move for step in reversed(steps) for move in step.moves[side]]
