"""Two trees for one sentence, grown outward from a conflict (after Isradisaikul and Myers, 2015).

To the left of the conflict both parsers have done the same, so each symbol there takes its least
sentence. To the right each tree has open symbols, which are expanded until the two agree. A tree
with none left climbs into a production that uses its root.

Invariant: a least sentence whose trees diverge at the conflict stays within reach of some pair.
"""

from collections.abc import Iterator
from typing import NamedTuple

from soapwort.subjects.parser.algorithms.ambiguity.derivations import Climb, Expand, Fill, Move
from soapwort.subjects.parser.algorithms.ambiguity.measures import Measures, Symbols
from soapwort.subjects.parser.algorithms.ambiguity.stacks import Stack, Stacks
from soapwort.subjects.parser.algorithms.parsing.augmented import Item

# Finding what can come next in a tree, in units of `work`. So many symbols count as another try.
_WORK_PER_TRY, _SYMBOLS_PER_TRY = 8, 8


class Side(NamedTuple):
    root: int
    depth: int  # The place in the shared stack at which the root begins.
    open: Symbols


class Pair(NamedTuple):
    one: Side
    other: Side
    stack: Stack
    lookahead: Symbols  # What must be read next.


class Step(NamedTuple):
    """A way to a pair: the moves of each tree, and the terminals that the sentence gains."""

    pair: Pair
    moves: tuple[tuple[Move, ...], tuple[Move, ...]]
    before: Symbols = ()
    after: Symbols = ()
    # Both trees had the same symbol open, and this step lets it end in two places.
    splits: bool = False


class Pairs:
    """With `climb_together` the trees share all that is above the conflict, as at an LL one."""

    def __init__(self, measures: Measures, stacks: Stacks, *, climb_together: bool) -> None:
        self.measures = measures
        self.stacks = stacks
        self._climb_together = climb_together
        self._productions = measures.grammar.productions
        self._tried = 0

    @property
    def work(self) -> int:
        return _WORK_PER_TRY * self._tried + self.stacks.work

    def start(self, one: Item, other: Item, states: int, lookahead: Symbols) -> Step | None:
        """The pair that two items of the same states make, if a sentence can hold them."""
        stack: Stack | None = (states,)
        sides, known = [], max(self._before(one), self._before(other), key=len)
        for production, dot in (one, other):
            head, body = self._productions[production]
            if stack is None or not self.measures.fits(production):
                return None
            stack = self.stacks.holding(stack, 0, head, body[:dot])
            sides.append(Side(head, dot, body[dot:]))
        if stack is None:
            return None
        pair = _trimmed(sides[0], sides[1], stack, lookahead)
        return Step(pair, ((Climb(*one),), (Climb(*other),)), self.measures.sentence_of(known))

    def is_complete(self, pair: Pair) -> bool:
        return pair.one == pair.other == (self.measures.top, 0, ())

    def still_needed(self, pair: Pair) -> int:
        """No way to complete the pair adds fewer terminals."""
        measures, one, other = self.measures, pair.one, pair.other
        deep, shallow = (one, other) if one.depth >= other.depth else (other, one)
        deep_open, shallow_open = measures.length_of(deep.open), measures.length_of(shallow.open)
        return max(
            deep_open + measures.around[deep.root],
            shallow_open + measures.after[shallow.root] + measures.before[deep.root],
            0 if deep.depth else shallow_open + measures.around[shallow.root],
        )

    def steps(self, pair: Pair) -> Iterator[Step]:
        one, other, _, lookahead = pair
        allowed = self._next(one.root, one.open) & self._next(other.root, other.open)
        if lookahead:
            allowed &= 1 << lookahead[0]
        if not allowed:
            return iter(())
        if one.open and other.open:
            return self._reading(pair, allowed)
        if one == other or self._climb_together:
            return self._climbing(pair, (True, True), allowed)
        first = bool(other.open) or (not one.open and one.depth <= other.depth)
        return self._climbing(pair, (first, not first), allowed)

    def steps_apart(self, pair: Pair) -> Iterator[Step]:
        """The steps toward two sentences, which need agree only up to the lookahead's end."""
        one, other, stack, lookahead = pair
        if lookahead or not (one.open or other.open):
            return self.steps(pair)
        filled = Pair(one._replace(open=()), other._replace(open=()), stack, ())
        longer = self.measures.sentence_of(max(one.open, other.open, key=self.measures.length_of))
        return iter([Step(filled, ((Fill(one.open),), (Fill(other.open),)), after=longer)])

    def _reading(self, pair: Pair, allowed: int) -> Iterator[Step]:
        one, other, stack, lookahead = pair
        symbol, rival = one.open[0], other.open[0]
        is_terminal = self.measures.grammar.is_terminal(symbol)
        if symbol == rival and (is_terminal or not lookahead):
            rest = [Side(side.root, side.depth, side.open[1:]) for side in (one, other)]
            filled, fill = Pair(rest[0], rest[1], stack, lookahead[1:]), (Fill((symbol,)),)
            yield Step(filled, (fill, fill), after=self.measures.sentence[symbol])
            if is_terminal or one == other:
                return
        # The higher symbol goes first, since it may come down to the other.
        first = self.measures.rank[symbol] >= self.measures.rank[rival]
        side = one if first else other
        splits = symbol == rival and not lookahead
        for production in self.measures.alternatives[side.open[0]]:
            opened = self._productions[production].body + side.open[1:]
            if not self._next(side.root, opened) & allowed:
                continue
            grown, move = Side(side.root, side.depth, opened), (Expand(production),)
            if one == other:
                yield Step(Pair(grown, grown, stack, lookahead), (move, move))
            elif first:
                yield Step(Pair(grown, other, stack, lookahead), (move, ()), splits=splits)
            else:
                yield Step(Pair(one, grown, stack, lookahead), ((), move))

    def _climbing(self, pair: Pair, who: tuple[bool, bool], allowed: int) -> Iterator[Step]:
        """`who` says of each tree whether it climbs."""
        root, depth, _ = pair.one if who[0] else pair.other
        for production, dot in self.measures.uses[root]:
            head, body = self._productions[production]
            rest = body[dot + 1 :]
            if not self._next(head, rest) & allowed:
                continue
            stack = self.stacks.holding(pair.stack, depth, head, body[:dot])
            if stack is None:
                continue
            one, other = (
                Side(head, depth + dot, side.open + rest) if climbs else side
                for side, climbs in zip((pair.one, pair.other), who, strict=True)
            )
            move = (Climb(production, dot),)
            yield Step(
                _trimmed(one, other, stack, pair.lookahead),
                (move if who[0] else (), move if who[1] else ()),
                self.measures.sentence_of(body[: len(stack) - len(pair.stack)]),
            )

    def _before(self, item: Item) -> Symbols:
        return self._productions[item[0]].body[: item[1]]

    def _next(self, root: int, symbols: Symbols) -> int:
        """The terminals that can come next in a tree with these open symbols."""
        self._tried += 1 + len(symbols) // _SYMBOLS_PER_TRY
        first, nullable = self.measures.sets.first_of(symbols)
        return (first | self.measures.sets.follow[root]) if nullable else first


def _trimmed(one: Side, other: Side, stack: Stack, lookahead: Symbols) -> Pair:
    """Forget the part of the stack that both roots cover, so that more pairs are equal."""
    covered = min(one.depth, other.depth)
    one, other = (Side(side.root, side.depth - covered, side.open) for side in (one, other))
    return Pair(one, other, stack[covered:], lookahead)
