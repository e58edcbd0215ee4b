"""Run two automata side by side: the product construction, built only as far as it is needed.

Cost: at most the product of the two DFAs' sizes, so it stops at `dfaStates` and at `work`.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import Dfa, Nfa
from soapwort.subjects.automata.algorithms.steppers import stepper_for
from soapwort.subjects.automata.algorithms.subsets import LazyDfa, without_dead_states

# A state's tag tells which of the two accept.
LEFT, RIGHT, BOTH = 1, 2, 3
DEAD = -1
_WORK_PER_PAIR = 8
_WORK_PER_MOVE = 2

Pair = tuple[int, int]


class Product:
    """It accepts a word if `wanted(left accepts it, right accepts it)`.

    `wanted(False, False)` must be false.
    """

    def __init__(
        self, left: Nfa, right: Nfa, wanted: Callable[[bool, bool], bool], budget: Budget
    ) -> None:
        self.meter = Meter(budget)
        self.alphabet = Alphabet([*left.labels(), *right.labels()], self.meter)
        self.start = (0, 0)
        self._left = LazyDfa[Any](stepper_for(left, self.meter, self.alphabet), budget)
        self._right = LazyDfa[Any](stepper_for(right, self.meter, self.alphabet), budget)
        self._wanted = wanted

    def steps(self, pair: Pair) -> dict[int, Pair]:
        left = {} if pair[0] == DEAD else self._left.row(pair[0])
        right = {} if pair[1] == DEAD else self._right.row(pair[1])
        self.meter.spend(_WORK_PER_PAIR + _WORK_PER_MOVE * (len(left) + len(right)))
        # One side goes on alone only if its words are wanted without the other's.
        symbols = left.keys() & right.keys()
        if self._wanted(True, False):
            symbols.update(left)
        if self._wanted(False, True):
            symbols.update(right)
        return {s: (left.get(s, DEAD), right.get(s, DEAD)) for s in sorted(symbols)}

    def tag(self, pair: Pair) -> int | None:
        left = pair[0] != DEAD and self._left.tag(pair[0]) is not None
        right = pair[1] != DEAD and self._right.tag(pair[1]) is not None
        if not self._wanted(left, right):
            return None
        if left and right:
            return BOTH
        return LEFT if left else RIGHT

    def members(self, pair: Pair) -> Sequence[int]:
        return pair


def combine(left: Nfa, right: Nfa, wanted: Callable[[bool, bool], bool], budget: Budget) -> Dfa:
    dfa = LazyDfa(Product(left, right, wanted, budget), budget).whole()
    tags = [None if tag is None else 0 for tag in dfa.tags]
    return without_dead_states(Dfa(dfa.alphabet, dfa.moves, tags, dfa.members))


def side_by_side(left: Nfa, right: Nfa, budget: Budget) -> LazyDfa[Pair]:
    """The product in which every word of either language is tagged with its sides."""
    return LazyDfa(Product(left, right, operator.or_, budget), budget)


class Difference(NamedTuple):
    word: str
    side: int  # LEFT or RIGHT: the one that accepts it.


def first_difference(product: LazyDfa[Pair]) -> Difference | None:
    """Search a new product breadth first, so that the word is the first in the order of words."""
    came_from: list[tuple[int, int]] = [(DEAD, DEAD)]
    for state, _ in enumerate(came_from):
        if (tag := product.tag(state)) in (LEFT, RIGHT):
            return Difference(_path(came_from, state, product.explorable.alphabet), tag)
        for symbol, target in product.row(state).items():
            if target == len(came_from):
                came_from.append((state, symbol))
    return None


def includes(larger: Nfa, smaller: Nfa, budget: Budget) -> bool:
    lacking = Product(smaller, larger, lambda left, right: left and not right, budget)
    return first_difference(LazyDfa(lacking, budget)) is None


def _path(came_from: Sequence[tuple[int, int]], state: int, alphabet: Alphabet) -> str:
    symbols = []
    while state:
        state, symbol = came_from[state]
        symbols.append(symbol)
    return "".join(map(alphabet.first, reversed(symbols)))
