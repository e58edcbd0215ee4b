"""Left recursion and cycles, as loops in a graph of which symbol can begin, or be all of, which.

Cost: finding the symbols is linear in the grammar, and so is each chain.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.grammars.model import Grammar


class Corner(NamedTuple):
    """A symbol of a production's body, with nothing but nullable symbols before it."""

    head: int
    symbol: int
    production: int
    position: int


@dataclass(frozen=True, slots=True)
class Loops:
    # The nonterminals that lead to each other, in the order of the grammar's text.
    groups: list[list[int]]
    # For each of them, the corners that stay in its group.
    corners: dict[int, list[Corner]]

    def chain(self, symbol: int, meter: Meter) -> list[Corner]:
        """A shortest way from a symbol back to itself."""
        reached_by: dict[int, Corner] = {}
        pending = [symbol]
        for head in pending:
            meter.spend(len(self.corners[head]))
            for corner in self.corners[head]:
                if corner.symbol not in reached_by:
                    reached_by[corner.symbol] = corner
                    pending.append(corner.symbol)
            if symbol in reached_by:
                break
        chain = [reached_by[symbol]]
        while chain[-1].head != symbol:
            chain.append(reached_by[chain[-1].head])
        return chain[::-1]


def left_corners(grammar: Grammar, nullable: Set[int]) -> list[Corner]:
    corners = []
    for number, (head, body) in enumerate(grammar.productions):
        for position, symbol in enumerate(body):
            corners.append(Corner(head, symbol, number, position))
            if symbol not in nullable:
                break
    return corners


def left_recursion(grammar: Grammar, nullable: Set[int]) -> Loops:
    """The nonterminals with A ⇒+ A u."""
    return _loops(grammar, left_corners(grammar, nullable))


def cycles(grammar: Grammar, nullable: Set[int]) -> Loops:
    """The nonterminals with A ⇒+ A."""
    non_nullable = [sum(s not in nullable for s in body) for _, body in grammar.productions]

    def is_whole_body(corner: Corner) -> bool:
        """Whether the rest of the body is nullable."""
        return non_nullable[corner.production] == (0 if corner.symbol in nullable else 1)

    return _loops(grammar, filter(is_whole_body, left_corners(grammar, nullable)))


def _loops(grammar: Grammar, corners: Iterable[Corner]) -> Loops:
    leaving: list[list[Corner]] = [[] for _ in grammar.names]
    # Of two chains of one length, the one that skips no nullable symbol is the plainer.
    for corner in sorted(corners, key=lambda corner: corner.position):
        leaving[corner.head].append(corner)
    groups, inner = [], {}
    for component in strong_components([[corner.symbol for corner in each] for each in leaving]):
        members = set(component)
        staying = {head: [c for c in leaving[head] if c.symbol in members] for head in component}
        if any(staying.values()):
            groups.append(sorted(component))
            inner.update(staying)
    return Loops(sorted(groups), inner)
