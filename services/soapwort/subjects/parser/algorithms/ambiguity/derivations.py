"""From the moves that grew a tree outward to its leftmost derivation, and from that to the tree.

Cost: linear in the tree. That can be exponential in the grammar even for an empty sentence, so it
is counted.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.parser.algorithms.ambiguity.measures import Measures, Symbols
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.parsing.outcome import Tree

# Making a node of a tree and listing it in a reply, in units of `work`.
_WORK_PER_NODE = 40


class Climb(NamedTuple):
    """What there is so far goes at the dot of a new root. Least sentences go before it."""

    production: int
    dot: int


class Expand(NamedTuple):
    """The first open symbol gets a production."""

    production: int


class Fill(NamedTuple):
    """The first open symbols get their least sentences."""

    symbols: Symbols


Move = Climb | Expand | Fill


class Leftmost(NamedTuple):
    productions: list[int]
    position: int  # The number of terminals before the place that it grew from.


def derivation(measures: Measures, moves: Sequence[Move], meter: Meter) -> Leftmost:
    productions: deque[int] = deque()
    position = 0
    for move in moves:
        match move:
            case Climb(production, dot):
                before = measures.grammar.productions[production].body[:dot]
                productions.extendleft(reversed([production, *_least(measures, before, meter)]))
                position += measures.length_of(before)
            case Expand(production):
                productions.append(production)
            case Fill(symbols):
                productions += _least(measures, symbols, meter)
    productions.popleft()  # The added one, top → start $.
    return Leftmost(list(productions), position)


def _least(measures: Measures, symbols: Symbols, meter: Meter) -> Iterator[int]:
    pending = list(reversed(symbols))
    while pending:
        meter.spend(_WORK_PER_NODE)
        symbol = pending.pop()
        if not measures.grammar.is_terminal(symbol):
            yield measures.production[symbol]
            pending += reversed(measures.grammar.productions[measures.production[symbol]].body)


def tree_of(grammar: Grammar, leftmost: Iterable[int]) -> Tree:
    built: list[Tree] = []
    for number in reversed(list(leftmost)):
        head, body = grammar.productions[number]
        children = [Tree(s, None, ()) if grammar.is_terminal(s) else built.pop() for s in body]
        built.append(Tree(head, number, children))
    return built.pop()


def leaves(root: Tree) -> Symbols:
    pending, terminals = [root], []
    while pending:
        tree = pending.pop()
        pending += reversed(tree.children)
        if tree.production is None:
            terminals.append(tree.symbol)
    return tuple(terminals)
