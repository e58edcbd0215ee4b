"""An LR table: the automaton's shifts and gotos, and a bitset of lookaheads for each reduction.

Precedence removes the actions that lose, and then the states that nothing leads to any more. The
conflicts that remain are counted as bison counts them, and settled as yacc settles them: a shift
beats a reduction, and an earlier production beats a later one. Accepting counts as a shift.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import bits, reachable
from soapwort.subjects.parser.algorithms.grammars.analysis import analyze
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT, Item
from soapwort.subjects.parser.algorithms.parsing.lalr import Lalr
from soapwort.subjects.parser.algorithms.parsing.lr0 import LrAutomaton, lr0_automaton
from soapwort.subjects.parser.algorithms.parsing.lr1 import Lr1
from soapwort.subjects.parser.algorithms.parsing.precedence import Ruling, rulings

ItemLookaheads = Callable[[], Sequence[dict[Item, int]]]

# Finding a cell in conflict, and settling one by precedence, in units of `work`.
_WORK_PER_CONFLICT, _WORK_PER_RULING = 20, 10


@dataclass(frozen=True, slots=True)
class Cell:
    state: int
    symbol: int
    target: int | None  # Of a shift or a goto.
    reductions: tuple[int, ...]

    @property
    def shift_reduce(self) -> int:
        return 1 if self._shifts and self._true_reductions else 0

    @property
    def reduce_reduce(self) -> int:
        return max(0, self._true_reductions - 1)

    @property
    def _shifts(self) -> bool:
        return self.target is not None or ACCEPT in self.reductions

    @property
    def _true_reductions(self) -> int:
        return len(self.reductions) - self.reductions.count(ACCEPT)


@dataclass(frozen=True, slots=True)
class LrTable:
    automaton: LrAutomaton
    reductions: list[list[tuple[int, int]]]  # For each state: productions, with their lookaheads.
    rulings: list[list[Ruling]]
    item_lookaheads: ItemLookaheads | None  # Only LALR(1) and LR(1) items have any.

    def cell(self, state: int, symbol: int) -> Cell:
        reductions = tuple(p for p, lookahead in self.reductions[state] if lookahead >> symbol & 1)
        return Cell(state, symbol, self.automaton.goto[state].get(symbol), reductions)

    def reduction(self, state: int, terminal: int) -> int | None:
        """The production that a parser takes where it cannot shift."""
        for production, lookahead in self.reductions[state]:
            if lookahead >> terminal & 1:
                return None if self.rulings[state] and self.forbids(state, terminal) else production
        return None

    def forbids(self, state: int, terminal: int) -> bool:
        """Whether %nonassoc has made the cell an error, whatever else is in it."""
        return any(r.terminal == terminal and r.outcome == "error" for r in self.rulings[state])

    def cells(self) -> Iterator[Cell]:
        for state, row in enumerate(self.automaton.goto):
            reduced = {t for _, lookahead in self.reductions[state] for t in bits(lookahead)}
            for symbol in sorted(reduced.union(row)):
                yield self.cell(state, symbol)

    def conflicts(self, meter: Meter) -> Iterator[Cell]:
        for state, reductions in enumerate(self.reductions):
            if not reductions:
                continue
            taken, clashes = _shifts(self.automaton, state), 0
            for _, lookahead in reductions:
                clashes |= taken & lookahead
                taken |= lookahead
            meter.spend(clashes.bit_count() * (_WORK_PER_CONFLICT + len(reductions)))
            for terminal in bits(clashes):
                yield self.cell(state, terminal)


def lr0_table(grammar: Grammar, budget: Budget) -> LrTable:
    anything = (1 << grammar.first_nonterminal) - 1
    automaton = lr0_automaton(grammar, budget)
    return _table(automaton, lambda _, p: 1 << END if p == ACCEPT else anything, None, budget)


def slr1_table(grammar: Grammar, budget: Budget) -> LrTable:
    automaton = lr0_automaton(grammar, budget)
    follow, productions = analyze(automaton.grammar).follow, automaton.grammar.productions
    return _table(automaton, lambda _, p: follow[productions[p].head], None, budget)


def lalr1_table(grammar: Grammar, budget: Budget) -> LrTable:
    automaton = lr0_automaton(grammar, budget)
    lalr = Lalr(automaton, Meter(budget))
    return _table(automaton, lalr.lookahead, lalr.item_lookaheads, budget)


def lr1_table(grammar: Grammar, budget: Budget) -> LrTable:
    lr1 = Lr1(lr0_automaton(grammar, budget), budget)
    return _table(lr1.automaton, lr1.lookahead, lr1.item_lookaheads, budget)


def _shifts(automaton: LrAutomaton, state: int) -> int:
    boundary = automaton.grammar.first_nonterminal
    return sum(1 << symbol for symbol in automaton.goto[state] if symbol < boundary)


def _table(
    automaton: LrAutomaton,
    lookahead: Callable[[int, int], int],
    item_lookaheads: ItemLookaheads | None,
    budget: Budget,
) -> LrTable:
    grammar, meter = automaton.grammar, Meter(budget)
    goto, reductions, ruled = [], [], []
    for state, completed in enumerate(automaton.completed):
        row, reduced = automaton.goto[state], {p: lookahead(state, p) for p in completed}
        found: list[Ruling] = []
        if not grammar.production_levels.keys().isdisjoint(completed):
            found += rulings(grammar, _shifts(automaton, state), list(reduced.items()))
        meter.spend(_WORK_PER_RULING * len(found))
        if lost := {each.terminal for each in found if each.outcome != "shift"}:
            row = {symbol: target for symbol, target in row.items() if symbol not in lost}
        for terminal, production, outcome in found:
            if outcome != "reduce":
                reduced[production] &= ~(1 << terminal)
        goto.append(row)
        reductions.append([*reduced.items()])
        ruled.append(found)
    settled = LrAutomaton(grammar, automaton.kernels, goto, automaton.completed)
    table = LrTable(settled, reductions, ruled, item_lookaheads)
    return _reachable_part(table) if any(ruled) else table


def _reachable_part(table: LrTable) -> LrTable:
    old, lookaheads = table.automaton, table.item_lookaheads
    live = sorted(reachable([row.values() for row in old.goto], [0]))
    if len(live) == len(old.goto):
        return table
    number = {state: new for new, state in enumerate(live)}
    automaton = LrAutomaton(
        old.grammar,
        [old.kernels[state] for state in live],
        [{symbol: number[target] for symbol, target in old.goto[s].items()} for s in live],
        [old.completed[state] for state in live],
    )

    def live_lookaheads() -> list[dict[Item, int]]:
        assert lookaheads
        by_state = lookaheads()
        return [by_state[state] for state in live]

    return LrTable(
        automaton,
        [table.reductions[state] for state in live],
        [table.rulings[state] for state in live],
        live_lookaheads if lookaheads else None,
    )
