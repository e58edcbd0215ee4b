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
from soapwort.grading.scores import Tally
from soapwort.subjects.parser.algorithms.grammars.pairs import Paired
from soapwort.subjects.parser.algorithms.grammars.slices import Slices, slices_by_length

# This also bounds the depth of recursion in a comparison.
MAX_COMPARED_LENGTH = 200


class Difference(NamedTuple):
    sentence: tuple[str, ...]
    in_left: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    """`length` is the last that was compared in full.

    `tallies` counts the sentences of each length so far, with the left grammar as the reference.
    """

    length: int
    difference: Difference | None
    tallies: tuple[Tally, ...]


def comparisons(left: Paired, right: Paired, longest: int, budget: Budget) -> Iterator[Comparison]:
    """What is known after each length from 0 to `longest`. Length 0 costs no work."""
    store = Slices(Meter(budget))
    slices = zip(slices_by_length(left, store), slices_by_length(right, store), strict=True)
    terminals = frozenset(
        left.grammar.names[s] for s in left.margins if left.grammar.is_terminal(s)
    )
    difference: Difference | None = None
    tallies: tuple[Tally, ...] = ()
    for length, (one, other) in enumerate(islice(slices, longest + 1)):
        if one != other and not difference:
            difference = Difference(*store.first_difference(one, other))
            # The proof stands even if the counting below runs out of work.
            yield Comparison(length, difference, tallies)
        tallies += (_tally(store, one, other, terminals, length),)
        yield Comparison(length, difference, tallies)


def _tally(
    store: Slices, reference: int, answer: int, terminals: frozenset[str], length: int
) -> Tally:
    wanted, derived = store.size(reference), store.size(answer)
    both = wanted + derived - store.size(store.union(reference, answer))
    # The answer's sentences that use only the reference's terminals.
    native = derived if both == derived else store.size_over(answer, terminals)
    return Tally(
        both=both,
        neither=len(terminals) ** length - wanted - native + both,
        only_reference=wanted - both,
        only_answer=native - both,
        foreign=derived - native,
    )


def affordable_length(rules: Paired, longest: int, budget: Budget) -> int:
    """How far, up to `longest`, the budget lets one grammar's sentences be built."""
    reached = -1
    with suppress(LimitExceeded):
        for _ in islice(slices_by_length(rules, Slices(Meter(budget))), longest + 1):
            reached += 1
    return reached
