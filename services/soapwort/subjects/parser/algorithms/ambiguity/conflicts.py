"""An example for each conflict of a table, all from one allowance of work.

The best example is a sentence whose two trees diverge at the conflict. Failing that, two sentences
that agree up to the end of the lookahead show why the parser cannot choose.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations, product

from soapwort.base.budget import WORK, Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.parser.algorithms.ambiguity.derivations import (
    Climb,
    Move,
    derivation,
    tree_of,
)
from soapwort.subjects.parser.algorithms.ambiguity.measures import Measures, Symbols
from soapwort.subjects.parser.algorithms.ambiguity.pairs import Pairs, Step
from soapwort.subjects.parser.algorithms.ambiguity.search import Search
from soapwort.subjects.parser.algorithms.ambiguity.stacks import Stacks, any_stack
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT, Item
from soapwort.subjects.parser.algorithms.parsing.lr0 import LrAutomaton
from soapwort.subjects.parser.algorithms.parsing.lr_table import Cell
from soapwort.subjects.parser.algorithms.parsing.outcome import Tree

_MAX_EXAMPLE_LENGTH = 100
# Equal shares among thousands of conflicts would be too small to explain any.
_MAX_SHARES = 200
# Listing an item of a state, in units of `work`.
_WORK_PER_ITEM = 5

Rivals = Callable[[], Iterable[tuple[Item, Item]]]


@dataclass(frozen=True, slots=True)
class Choice:
    """A tree, and the item that it uses at the conflict, after `position` terminals."""

    item: Item
    position: int
    tree: Tree


@dataclass(frozen=True, slots=True)
class Example:
    choices: tuple[Choice, ...]  # Two or none.
    cleared: int | None  # No sentence of up to this length has two trees that diverge here.


class Examples:
    def __init__(self, grammar: Grammar, budget: Budget, conflicts: int) -> None:
        self._grammar, self._budget = grammar, budget
        self._measures = Measures(grammar, _MAX_EXAMPLE_LENGTH)
        self._ll = Pairs(self._measures, any_stack(self._measures), climb_together=True)
        self._lr: tuple[LrAutomaton, Pairs] | None = None
        self._conflicts, self._asked, self._left = conflicts, 0, budget.allowed(WORK)

    def lr(self, automaton: LrAutomaton, cell: Cell) -> Example:
        if self._left <= 0:
            return Example((), None)
        if self._lr is None or self._lr[0] is not automaton:
            stacks = Stacks(self._measures, automaton.goto)
            self._lr = automaton, Pairs(self._measures, stacks, climb_together=False)
        items = automaton.items(cell.state)
        self.spend(_WORK_PER_ITEM * len(items))
        rivals = partial(rival_items, self._measures.grammar, items, cell)
        return self._example(self._lr[1], rivals, 1 << cell.state, (cell.symbol,))

    def ll(self, lookahead: Symbols, productions: Sequence[int]) -> Example:
        items = [(production, 0) for production in productions]
        return self._example(self._ll, partial(combinations, items, 2), 1, lookahead)

    def spend(self, work: int) -> None:
        self._left -= work

    def _example(self, pairs: Pairs, rivals: Rivals, states: int, lookahead: Symbols) -> Example:
        def starts() -> Iterator[Step | None]:
            return (pairs.start(one, other, states, lookahead) for one, other in rivals())

        # Three quarters of the share go to finding one sentence, and the rest to finding two.
        share = self._share()
        search = Search(pairs, starts(), pairs.steps, share * 3 // 4)
        choices = self._first_find(search, share)
        if not choices:
            choices = self._first_find(
                Search(pairs, starts(), pairs.steps_apart, share // 4), share
            )
        return Example(choices, search.cleared)

    def _share(self) -> int:
        """What a conflict leaves of its share goes to those that follow."""
        to_come = self._conflicts - self._asked
        self._asked += 1
        equal_share = self._left // max(to_come, 1)
        minimum = self._budget.allowed(WORK) // _MAX_SHARES
        return min(self._left, max(equal_share, minimum))

    def _first_find(self, search: Search, share: int) -> tuple[Choice, ...]:
        found = next(search.finds(), ())
        self.spend(search.work)
        meter = Meter(self._budget.with_limit(WORK, share))
        try:
            return tuple(self._choice(moves, meter) for moves in found)
        except LimitExceeded:  # The trees are too large to show.
            self.spend(share)
            return ()

    def _choice(self, moves: Sequence[Move], meter: Meter) -> Choice:
        productions, position = derivation(self._measures, moves, meter)
        assert isinstance(moves[0], Climb)
        return Choice(moves[0], position, tree_of(self._grammar, productions))


def rival_items(grammar: Grammar, items: Iterable[Item], cell: Cell) -> Iterator[tuple[Item, Item]]:
    """Each two items that ask for different actions in a cell. Accepting is shifting the end."""
    shifts = []
    if cell.target is not None:
        for production, dot in items:
            body = grammar.productions[production].body
            if dot < len(body) and body[dot] == cell.symbol:
                shifts.append((production, dot))
    reductions = [
        (production, 1 if production == ACCEPT else len(grammar.productions[production].body))
        for production in cell.reductions
    ]
    return chain(product(shifts, reductions), combinations(reductions, 2))
