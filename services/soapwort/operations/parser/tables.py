"""Parsing tables, with their conflicts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute
from soapwort.grammar import model
from soapwort.operations.parser.grammars import Grammar, Production, productions, read
from soapwort.parsing.ll_table import LlTable, ll1_table
from soapwort.parsing.lr0 import ACCEPT, Item
from soapwort.parsing.lr_table import Cell, lalr1_table

T = TypeVar("T")


class ParsingMethod(StrEnum):
    """A parsing method: LL(1) or LALR(1)."""

    LL1 = "ll1"
    LALR1 = "lalr1"


class TableEntry(NamedTuple):
    """One action in a cell. A cell in conflict has several, and a parser takes the first.

    `row` is a nonterminal (LL) or a state's number (LR). `action` is predict or reduce, with a
    production's number as `target`; shift or goto, with a state's; or accept.
    """

    row: Attribute[str]
    symbol: Attribute[str]
    action: Attribute[Literal["predict", "shift", "reduce", "goto", "accept"]]
    target: Attribute[int | None] = None


@dataclass(frozen=True, slots=True)
class ItemSet:
    """An LR state, numbered from 0, and its LR(0) items with the kernel first."""

    state: int
    items: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Conflict:
    """A cell with more than one action, and the productions (LL) or items (LR) that compete.

    `kind` is firstFirst, firstFollow, shiftReduce or reduceReduce.
    """

    kind: Literal["firstFirst", "firstFollow", "shiftReduce", "reduceReduce"]
    row: str
    symbol: str
    items: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BuildTableResult:
    """A parsing table. The three counts are for LR methods.

    `stateCount` is the textbook's, which is one less than bison's. Conflicts are counted as bison
    counts them.
    """

    conflict_free: bool
    state_count: int | None = None
    shift_reduce: int | None = None
    reduce_reduce: int | None = None
    productions: tuple[Production, ...] = ()
    cells: tuple[TableEntry, ...] = ()
    item_sets: tuple[ItemSet, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def build_table(
    budget: Budget, grammar: Grammar, method: ParsingMethod, summary_only: bool = False
) -> BuildTableResult:
    """Build a grammar's parsing table and find its conflicts. `summaryOnly` keeps the counts."""
    reading = read(grammar, budget)
    build = _ll_result if method is ParsingMethod.LL1 else _lr_result
    result = build(reading.grammar, budget, summary_only)
    numbered = () if summary_only else productions(reading.grammar)
    return replace(result, productions=numbered, diagnostics=reading.warnings)


def _listed(items: Iterable[T], budget: Budget) -> tuple[T, ...]:
    listed = tuple(islice(items, budget.reply_items + 1))
    budget.check("reply_items", len(listed))
    return listed


def _ll_result(grammar: model.Grammar, budget: Budget, summary_only: bool) -> BuildTableResult:
    table = ll1_table(grammar, budget)
    conflicts = table.conflicts()
    if summary_only:
        return BuildTableResult(not conflicts)
    entries = (
        TableEntry(grammar.names[nonterminal], grammar.names[terminal], "predict", number + 1)
        for nonterminal, terminal, numbers in table.cells()
        for number in numbers
    )
    shown = [grammar.show(number) for number in range(len(grammar.productions))]
    return BuildTableResult(
        conflict_free=not conflicts,
        cells=_listed(entries, budget),
        conflicts=tuple(_ll_conflict(table, shown, *conflict) for conflict in conflicts),
    )


def _ll_conflict(
    table: LlTable, shown: list[str], nonterminal: int, terminal: int, numbers: list[int]
) -> Conflict:
    grammar = table.grammar
    runner_up, _ = table.sets.first_of(grammar.productions[numbers[1]].body)
    return Conflict(
        kind="firstFirst" if runner_up >> terminal & 1 else "firstFollow",
        row=grammar.names[nonterminal],
        symbol=grammar.names[terminal],
        items=tuple(shown[number] for number in numbers),
    )


def _lr_result(grammar: model.Grammar, budget: Budget, summary_only: bool) -> BuildTableResult:
    table = lalr1_table(grammar, budget)
    conflicts = list(table.conflicts(Meter(budget)))
    summary = BuildTableResult(
        conflict_free=not conflicts,
        state_count=len(table.automaton.kernels),
        shift_reduce=sum(cell.shift_reduce for cell in conflicts),
        reduce_reduce=sum(cell.reduce_reduce for cell in conflicts),
    )
    if summary_only:
        return summary
    items = [table.automaton.items(state) for state in range(len(table.automaton.kernels))]
    rules = table.automaton.grammar
    shown = sum(1 + len(rules.productions[number].body) for each in items for number, _ in each)
    budget.check("reply_items", shown)
    Meter(budget).spend(sum(len(items[cell.state]) for cell in conflicts))
    show = cache(rules.show)
    return replace(
        summary,
        cells=_listed((e for cell in table.cells() for e in _lr_entries(rules, cell)), budget),
        item_sets=tuple(
            ItemSet(state, tuple(show(*item) for item in each)) for state, each in enumerate(items)
        ),
        conflicts=tuple(_lr_conflict(rules, show, cell, items[cell.state]) for cell in conflicts),
    )


def _lr_entries(grammar: model.Grammar, cell: Cell) -> Iterator[TableEntry]:
    row, symbol = str(cell.state), grammar.names[cell.symbol]
    if cell.target is not None:
        is_shift = grammar.is_terminal(cell.symbol)
        yield TableEntry(row, symbol, "shift" if is_shift else "goto", cell.target)
    for production in cell.reductions:
        if production == ACCEPT:
            yield TableEntry(row, symbol, "accept")
        else:
            yield TableEntry(row, symbol, "reduce", production + 1)


def _lr_conflict(
    grammar: model.Grammar, show: Callable[..., str], cell: Cell, items: list[Item]
) -> Conflict:
    bodies = grammar.productions
    shifting = [(p, dot) for p, dot in items if bodies[p].body[dot : dot + 1] == (cell.symbol,)]
    reducing = [(p, len(bodies[p].body)) for p in cell.reductions]
    return Conflict(
        kind="shiftReduce" if cell.shift_reduce else "reduceReduce",
        row=str(cell.state),
        symbol=grammar.names[cell.symbol],
        items=tuple(show(*item) for item in shifting + reducing),
    )
