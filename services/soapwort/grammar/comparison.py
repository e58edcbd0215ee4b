"""Compare two grammars' languages, one length at a time. Terminals are matched by name.

Equivalence is undecidable, so agreement holds only for the lengths that were reached.
Cost: that of both grammars' slices, less whatever they share.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.grammar.pairs import Paired
from soapwort.grammar.slices import Slices, slices_by_length


class Difference(NamedTuple):
    sentence: tuple[str, ...]
    in_left: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    """`length` is the last that was compared in full.

    `overlaps` has, for each length with sentences, the share of those in either language that are
    in both.
    """

    length: int
    difference: Difference | None
    overlaps: tuple[float, ...]


def comparisons(left: Paired, right: Paired, longest: int, budget: Budget) -> Iterator[Comparison]:
    """What is known after each length from 0 to `longest`. Length 0 costs no work."""
    store = Slices(Meter(budget))
    slices = zip(slices_by_length(left, store), slices_by_length(right, store), strict=True)
    difference: Difference | None = None
    overlaps: tuple[float, ...] = ()
    for length, (one, other) in enumerate(islice(slices, longest + 1)):
        if one != other and not difference:
            difference = Difference(*store.first_difference(one, other))
            # The proof stands even if the counting below runs out of work.
            yield Comparison(length, difference, overlaps)
        if in_either := store.size(store.union(one, other)):
            overlaps += ((store.size(one) + store.size(other) - in_either) / in_either,)
        yield Comparison(length, difference, overlaps)


def affordable_length(rules: Paired, longest: int, budget: Budget) -> int:
    """How far, up to `longest`, the budget lets one grammar's sentences be built."""
    reached = -1
    with suppress(LimitExceeded):
        for _ in islice(slices_by_length(rules, Slices(Meter(budget))), longest + 1):
            reached += 1
    return reached
