"""Parsing tables, with their conflicts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, Budget, Meter
from soapwort.base.errors import invalid
from soapwort.base.wire import Help
from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.reports.report import Handout, with_handout
from soapwort.subjects.parser.algorithms.grammars import model
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT
from soapwort.subjects.parser.algorithms.parsing.ll_table import LlTable
from soapwort.subjects.parser.algorithms.parsing.llk_table import LlkTable
from soapwort.subjects.parser.algorithms.parsing.lr_table import Cell, LrTable
from soapwort.subjects.parser.operations.ambiguity import Explainer
from soapwort.subjects.parser.operations.conflicts import ConflictDescriber, row_names
from soapwort.subjects.parser.operations.grammars import GrammarField, productions, read
from soapwort.subjects.parser.operations.methods import (
    Lookahead,
    ParsingTable,
    TableMethod,
    table_for,
    unused_k,
)
from soapwort.subjects.parser.operations.table_records import (
    SUMMARY_CONFLICTS,
    BuildTableResult,
    ItemSet,
    Resolution,
    RowContext,
    TableEntry,
    listed,
)


def build_table(
    budget: Budget,
    grammar: GrammarField,
    method: Annotated[TableMethod, Help("The kind of table.")],
    k: Lookahead = None,
    summary_only: Annotated[
        bool, Help("Give only the counts and the first 100 conflicts.")
    ] = False,
    explain: Annotated[
        bool, Help("Also look for a sentence with two derivations at each conflict.")
    ] = False,
    export: Annotated[PictureFormat | None, Help("Also draw the LR automaton.")] = None,
    handout: Handout = None,
) -> BuildTableResult:
    """Build a grammar's parsing table, and find its conflicts.

    Example: soapwort parser build-table 'E -> E + E | id' --method lalr1 --explain
    """
    reading = read(grammar, budget)
    rules = _with_one_end(reading.grammar)
    table = table_for(rules, method, k, budget)
    result = _summary(rules, table, budget, SUMMARY_CONFLICTS if summary_only else None, explain)
    if export:
        result = replace(result, picture=drawn(_diagram(table, budget), export, budget))
    if not summary_only:
        result = replace(_with_cells(result, table, budget), productions=productions(rules))
    result = replace(result, diagnostics=(*reading.warnings, *unused_k(method, k)))
    return with_handout(result, handout, budget, lambda: result.report(budget))


def _with_one_end(grammar: model.Grammar) -> model.Grammar:
    """A user's own $ keeps its quotes, or it would share a column with the end of input."""
    own = (f"'{name}'" if name == model.END_NAME else name for name in grammar.names[1:])
    return replace(grammar, names=(model.END_NAME, *own))


def _summary(
    grammar: model.Grammar,
    table: ParsingTable,
    budget: Budget,
    max_listed: int | None,
    explain: bool,
) -> BuildTableResult:
    def describer(count: int) -> ConflictDescriber:
        listed_count = count if max_listed is None else min(count, max_listed)
        explainer = Explainer(grammar, budget, listed_count) if explain and listed_count else None
        return ConflictDescriber(grammar, budget, explainer)

    if isinstance(table, LrTable):
        cells = list(table.conflicts(Meter(budget)))
        return BuildTableResult(
            conflict_free=not cells,
            conflict_count=len(cells),
            state_count=len(table.automaton.kernels),
            shift_reduce=sum(cell.shift_reduce for cell in cells),
            reduce_reduce=sum(cell.reduce_reduce for cell in cells),
            conflicts=tuple(describer(len(cells)).lr(table, cells[:max_listed])),
        )
    if isinstance(table, LlTable):
        count = len(terminals := table.conflicts())
        conflicts = describer(count).ll1(table, terminals[:max_listed])
    else:
        count = len(words := table.conflicts())
        conflicts = describer(count).llk(table, words[:max_listed])
    return BuildTableResult(not count, count, conflicts=tuple(conflicts))


def _with_cells(result: BuildTableResult, table: ParsingTable, budget: Budget) -> BuildTableResult:
    if isinstance(table, LlTable):
        names = table.grammar.names
        predictions = (
            TableEntry(names[nonterminal], names[terminal], "predict", number + 1)
            for nonterminal, terminal, numbers in table.cells()
            for number in numbers
        )
        return replace(result, cells=listed(predictions, budget))
    if isinstance(table, LlkTable):
        return _with_llk_cells(result, table, budget)
    names = table.automaton.grammar.names
    return replace(
        result,
        item_sets=_item_sets(table, budget),
        cells=listed((entry for cell in table.cells() for entry in _entries(table, cell)), budget),
        resolutions=tuple(
            Resolution(state, names[terminal], production + 1, outcome)
            for state, rulings in enumerate(table.rulings)
            for terminal, production, outcome in rulings
        ),
    )


def _with_llk_cells(result: BuildTableResult, table: LlkTable, budget: Budget) -> BuildTableResult:
    grammar, rows = table.grammar, row_names(table)
    spelt = cache(lambda word: " ".join(grammar.named(word)))
    budget.check(REPLY_ITEMS, sum(len(follow) for _, follow in table.contexts.values()))
    predictions = (
        TableEntry(rows[row], spelt(word), "predict", number + 1)
        for row, word, numbers in table.cells()
        for number in numbers
    )
    contexts = (
        RowContext(rows[row], grammar.names[symbol], tuple(map(spelt, sorted(follow))))
        for row, (symbol, follow) in table.contexts.items()
    )
    return replace(result, cells=listed(predictions, budget), contexts=tuple(contexts))


def _item_sets(table: LrTable, budget: Budget) -> tuple[ItemSet, ...]:
    automaton, grammar = table.automaton, table.automaton.grammar
    items, size = [], 0
    for state in range(len(automaton.kernels)):
        items.append(automaton.items(state))
        size += sum(1 + len(grammar.productions[number].body) for number, _ in items[-1])
        budget.check(REPLY_ITEMS, size, "the item sets would have more than {} symbols in all")
    show = cache(grammar.show)
    spelt = cache(lambda terminals: " ".join(grammar.named(model.in_order(terminals))))
    lookaheads = table.item_lookaheads() if table.item_lookaheads else None
    sets, size = [], 0
    for state, each in enumerate(items):
        texts = tuple(
            f"{show(*item)}, {spelt(lookaheads[state][item])}" if lookaheads else show(*item)
            for item in each
        )
        size += sum(map(len, texts))
        budget.check(REPLY_CHARS, size)
        sets.append(ItemSet(state, texts))
    return tuple(sets)


def _entries(table: LrTable, cell: Cell) -> Iterator[TableEntry]:
    grammar = table.automaton.grammar
    row, symbol = str(cell.state), grammar.names[cell.symbol]
    if cell.target is not None:
        is_shift = grammar.is_terminal(cell.symbol)
        yield TableEntry(row, symbol, "shift" if is_shift else "goto", cell.target)
    if table.forbids(cell.state, cell.symbol):
        return
    for production in cell.reductions:
        if production == ACCEPT:
            yield TableEntry(row, symbol, "accept")
        else:
            yield TableEntry(row, symbol, "reduce", production + 1)


def _diagram(table: ParsingTable, budget: Budget) -> Diagram:
    """A state in conflict has a double border."""
    if not isinstance(table, LrTable):
        raise invalid("export", "an LL table has no automaton to draw: ask for a handout", "export")
    automaton = table.automaton
    budget.check(DRAWN_NODES, len(automaton.kernels))
    in_conflict = {cell.state for cell in table.conflicts(Meter(budget))}
    nodes = [
        Node((f"I{each.state}", *each.items), Shape.BOX, each.state == 0, each.state in in_conflict)
        for each in _item_sets(table, budget)
    ]
    arrows = [
        Arrow(state, target, (automaton.grammar.names[symbol],))
        for state, row in enumerate(automaton.goto)
        for symbol, target in row.items()
    ]
    return Diagram(nodes, arrows)
