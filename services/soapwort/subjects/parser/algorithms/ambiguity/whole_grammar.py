"""The least ambiguous sentence of a grammar.

Two trees for one sentence make an LR parser act differently somewhere, which is a conflict of the
LALR(1) table. So a table without conflicts is a proof, and otherwise one search starts from all of
them. Cost: the tables', and then at most `work`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, combinations

from soapwort.base.budget import WORK, Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.parser.algorithms.ambiguity.conflicts import rival_items
from soapwort.subjects.parser.algorithms.ambiguity.cycles import Cycles
from soapwort.subjects.parser.algorithms.ambiguity.derivations import Move, derivation, tree_of
from soapwort.subjects.parser.algorithms.ambiguity.measures import Measures
from soapwort.subjects.parser.algorithms.ambiguity.pairs import Pair, Pairs, Step
from soapwort.subjects.parser.algorithms.ambiguity.search import Search
from soapwort.subjects.parser.algorithms.ambiguity.stacks import Stacks, any_stack
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.parsing.augmented import Item
from soapwort.subjects.parser.algorithms.parsing.lr_table import lalr1_table, lr1_table
from soapwort.subjects.parser.algorithms.parsing.outcome import Tree

# Noting two rival items, in units of `work`.
_WORK_PER_RIVAL = 10


@dataclass(frozen=True, slots=True)
class Finding:
    trees: tuple[Tree, ...] = ()  # Two or none.
    cleared: int | None = None  # No sentence of up to this length is ambiguous.
    finished: bool = True  # The work sufficed.
    proved_unambiguous: bool = False


def least_ambiguity(grammar: Grammar, longest: int, budget: Budget) -> Finding:
    plain = replace(grammar, precedence={}, production_levels={})  # It could hide a conflict.
    measures = Measures(plain, longest)
    try:
        stacks, rivals = _lr_conflicts(plain, measures, budget)
    except LimitExceeded:
        # Slower, but it needs no table: leftmost derivations diverge at two productions.
        pairs = Pairs(measures, any_stack(measures), climb_together=True)
        choices = chain.from_iterable(combinations(each, 2) for each in measures.alternatives)
        starts = (pairs.start((one, 0), (other, 0), 1, ()) for one, other in choices)
    else:
        if not rivals:
            return Finding(cleared=longest, proved_unambiguous=True)
        pairs = Pairs(measures, stacks, climb_together=False)
        starts = (pairs.start(one, other, states, ()) for (one, other), states in rivals.items())

    cycles = Cycles(measures)

    def steps(pair: Pair) -> Iterator[Step]:
        return iter(()) if cycles.cover(pair) else pairs.steps(pair)

    search = Search(pairs, chain(cycles.starts(pairs.stacks), starts), steps, budget.allowed(WORK))
    least: Sequence[list[Move]] = ()
    for found in search.finds():  # Each is for a lesser sentence than the last.
        least = found
    meter = Meter(budget)
    leftmost = (derivation(measures, moves, meter).productions for moves in least)
    trees = tuple(tree_of(grammar, each) for each in sorted(leftmost))
    return Finding(trees, search.cleared, search.finished)


def _lr_conflicts(
    grammar: Grammar, measures: Measures, budget: Budget
) -> tuple[Stacks, dict[tuple[Item, Item], int]]:
    """With each two rival items, the states in which they clash. There are none if it is LR(1)."""
    table, meter = lalr1_table(grammar, budget), Meter(budget)
    cells = list(table.conflicts(meter))
    # Merging states can cause conflicts, but only between reductions.
    if cells and not any(cell.shift_reduce for cell in cells):
        with suppress(LimitExceeded):
            if not any(lr1_table(grammar, budget).conflicts(meter)):
                cells = []
    items_of = cache(table.automaton.items)
    rivals: dict[tuple[Item, Item], int] = defaultdict(int)
    for cell in cells:
        items = items_of(cell.state)
        meter.spend(len(items))
        for rival in rival_items(measures.grammar, items, cell):
            meter.spend(_WORK_PER_RIVAL)
            rivals[rival] |= 1 << cell.state
    return Stacks(measures, table.automaton.goto), rivals
