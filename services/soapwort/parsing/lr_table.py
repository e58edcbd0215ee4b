"""An LR table: the automaton's shifts and gotos, and a bitset of lookaheads for each reduction.

Conflicts are counted as bison counts them, and settled as yacc settles them: a shift beats a
reduction, and an earlier production beats a later one. Accepting counts as a shift.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import bits
from soapwort.grammar.model import Grammar
from soapwort.parsing.lalr import lalr_lookaheads
from soapwort.parsing.lr0 import ACCEPT, Lr0Automaton, lr0_automaton


@dataclass(frozen=True, slots=True)
class Cell:
    state: int
    symbol: int
    target: int | None  # Of a shift or a goto.
    reductions: tuple[int, ...]

    @property
    def shift_reduce(self) -> int:
        return int(self._shifts and self._true_reductions > 0)

    @property
    def reduce_reduce(self) -> int:
        return max(0, self._true_reductions - 1)

    @property
    def _shifts(self) -> bool:
        return self.target is not None or ACCEPT in self.reductions

    @property
    def _true_reductions(self) -> int:
        return len(self.reductions) - (ACCEPT in self.reductions)


@dataclass(frozen=True, slots=True)
class LrTable:
    automaton: Lr0Automaton
    reductions: list[list[tuple[int, int]]]  # For each state: productions, with their lookaheads.

    def cell(self, state: int, symbol: int) -> Cell:
        reductions = tuple(p for p, lookahead in self.reductions[state] if lookahead >> symbol & 1)
        return Cell(state, symbol, self.automaton.goto[state].get(symbol), reductions)

    def cells(self) -> Iterator[Cell]:
        for state, row in enumerate(self.automaton.goto):
            reduced = {t for _, lookahead in self.reductions[state] for t in bits(lookahead)}
            for symbol in sorted(reduced.union(row)):
                yield self.cell(state, symbol)

    def conflicts(self, meter: Meter) -> Iterator[Cell]:
        is_terminal = self.automaton.grammar.is_terminal
        for state, row in enumerate(self.automaton.goto):
            taken, clashes = sum(1 << symbol for symbol in row if is_terminal(symbol)), 0
            for _, lookahead in self.reductions[state]:
                clashes |= taken & lookahead
                taken |= lookahead
            meter.spend(clashes.bit_count() * (20 + len(self.reductions[state])))
            for terminal in bits(clashes):
                yield self.cell(state, terminal)


def lalr1_table(grammar: Grammar, budget: Budget) -> LrTable:
    automaton = lr0_automaton(grammar, budget)
    lookaheads = lalr_lookaheads(automaton, Meter(budget))
    reductions = [
        [(production, lookaheads[state, production]) for production in completed]
        for state, completed in enumerate(automaton.completed)
    ]
    return LrTable(automaton, reductions)
