"""The least ambiguous sentence of a grammar.

Two trees for one sentence make an LR parser act differently somewhere, which is a conflict of the
LALR(1) table. So a table without conflicts is a proof, and otherwise one search starts from all of
them. Cost: the table's, and then at most `work`.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.grammar.analysis import productive_symbols
from soapwort.grammar.model import Grammar
from soapwort.parsing.ambiguity.conflicts import rival_items
from soapwort.parsing.ambiguity.cycles import Cycles
from soapwort.parsing.ambiguity.derivations import derivation, tree_of
from soapwort.parsing.ambiguity.measures import Item, Measures
from soapwort.parsing.ambiguity.pairs import Pair, Pairs, Step
from soapwort.parsing.ambiguity.search import Search
from soapwort.parsing.ambiguity.stacks import Stacks, any_stack
from soapwort.parsing.lr_table import lalr1_table
from soapwort.parsing.outcome import Tree


@dataclass(frozen=True, slots=True)
class Finding:
    trees: tuple[Tree, ...] = ()  # Two or none.
    cleared: int | None = None  # No sentence of up to this length is ambiguous.
    finished: bool = True  # The work sufficed.
    proved_unambiguous: bool = False


def least_ambiguity(grammar: Grammar, longest: int, budget: Budget) -> Finding:
    # A production that is in no sentence could still cause a conflict. Precedence could hide one.
    productive = productive_symbols(grammar)
    kept = [n for n, (_, body) in enumerate(grammar.productions) if productive.issuperset(body)]
    productions = tuple(grammar.productions[number] for number in kept)
    plain = Grammar(grammar.names, grammar.first_nonterminal, productions, grammar.start)
    measures = Measures(plain, longest)
    try:
        stacks, rivals = _lr_conflicts(plain, measures, budget)
    except LimitExceeded:
        # Slower, but it needs no table: leftmost derivations part at two productions of a symbol.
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

    search = Search(pairs, chain(cycles.starts(pairs.stacks), starts), steps, budget.work)
    least = deque(search.finds(), maxlen=1)
    meter = Meter(budget)
    leftmost = (derivation(measures, moves, meter).productions for moves in chain(*least))
    trees = tuple(tree_of(grammar, (kept[n] for n in each)) for each in sorted(leftmost))
    return Finding(trees, search.cleared, search.finished)


def _lr_conflicts(
    grammar: Grammar, measures: Measures, budget: Budget
) -> tuple[Stacks, dict[tuple[Item, Item], int]]:
    """With each two rival items, the states in which they clash."""
    table, meter = lalr1_table(grammar, budget), Meter(budget)
    items_of = cache(table.automaton.items)
    rivals: dict[tuple[Item, Item], int] = defaultdict(int)
    for cell in table.conflicts(meter):
        items = items_of(cell.state)
        meter.spend(len(items))
        for rival in rival_items(measures.grammar, items, cell):
            meter.spend(10)
            rivals[rival] |= 1 << cell.state
    return Stacks(measures, table.automaton.goto), rivals
