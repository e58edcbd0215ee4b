"""Settle shift/reduce conflicts by precedence, as bison does."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from soapwort.base.graphs import bits
from soapwort.subjects.parser.algorithms.grammars.model import Associativity, Grammar, Precedence

Outcome = Literal["shift", "reduce", "error"]

_ON_A_TIE: dict[Associativity, Outcome | None] = {
    Associativity.LEFT: "reduce",
    Associativity.RIGHT: "shift",
    Associativity.NONASSOC: "error",
    Associativity.UNSTATED: None,
}


class Ruling(NamedTuple):
    terminal: int
    production: int
    outcome: Outcome


def rulings(
    grammar: Grammar, shifts: int, reductions: Sequence[tuple[int, int]]
) -> Iterator[Ruling]:
    """For one state. A shift that has lost to one production does not meet the later ones."""
    for production, lookahead in reductions:
        if (level := grammar.production_levels.get(production)) is None:
            continue
        for terminal in bits(shifts & lookahead):
            if outcome := _outcome(grammar.precedence.get(terminal), level):
                yield Ruling(terminal, production, outcome)
                if outcome != "shift":
                    shifts ^= 1 << terminal


def _outcome(terminal: Precedence | None, level: int) -> Outcome | None:
    if terminal is None:
        return None
    if terminal.level == level:
        return _ON_A_TIE[terminal.associativity]
    return "shift" if terminal.level > level else "reduce"
