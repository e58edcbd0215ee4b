"""A conflict's competitors, the input that reaches it, and its example."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.grammars.shortest import shortest
from soapwort.subjects.parser.algorithms.parsing.ll_table import LlTable
from soapwort.subjects.parser.algorithms.parsing.llk_table import LlkTable, Word
from soapwort.subjects.parser.algorithms.parsing.lr0 import items_before
from soapwort.subjects.parser.algorithms.parsing.lr_table import Cell, LrTable
from soapwort.subjects.parser.algorithms.parsing.prefixes import (
    ll1_prefixes,
    llk_prefixes,
    lr_prefixes,
)
from soapwort.subjects.parser.operations.ambiguity import Explainer
from soapwort.subjects.parser.operations.table_records import Conflict

# Writing out the parts of a conflict, in units of `work`.
_WORK_PER_LR_ITEM = 10
_WORK_PER_LL_PRODUCTION = 5
_WORK_PER_PREFIX = 10
_WORK_PER_PREFIX_TERMINAL = 5


def row_names(table: LlkTable) -> dict[int, str]:
    """A nonterminal with several contexts has them numbered: A[1], A[2]."""
    total = Counter(context.nonterminal for context in table.contexts.values())
    so_far: Counter[int] = Counter()
    names = {}
    for row, (symbol, _) in table.contexts.items():
        so_far[symbol] += 1
        name = table.grammar.names[symbol]
        names[row] = f"{name}[{so_far[symbol]}]" if total[symbol] > 1 else name
    return names


class ConflictDescriber:
    def __init__(self, grammar: Grammar, budget: Budget, explainer: Explainer | None) -> None:
        self._grammar, self._budget, self._explainer = grammar, budget, explainer
        self._shortest, self._meter = shortest(grammar), Meter(budget)

    def lr(self, table: LrTable, cells: Sequence[Cell]) -> Iterator[Conflict]:
        automaton, grammar = table.automaton, table.automaton.grammar
        route = lr_prefixes(automaton, self._shortest, self._meter)
        shifters = items_before(automaton, self._meter)
        bodies, show = [body for _, body in grammar.productions], cache(grammar.show)
        for cell in cells:
            shifting = shifters(cell.state, cell.symbol)
            reducing = [(p, len(bodies[p])) for p in cell.reductions]
            self._meter.spend(_WORK_PER_LR_ITEM * (len(shifting) + len(reducing)))
            competing = shifting + reducing if cell.shift_reduce else reducing
            conflict = Conflict(
                kind="shiftReduce" if cell.shift_reduce else "reduceReduce",
                row=str(cell.state),
                symbol=grammar.names[cell.symbol],
                items=tuple(show(*item) for item in competing),
                example=self._explainer.lr(automaton, cell) if self._explainer else None,
            )
            yield self._with_prefix(conflict, route(cell.state))

    def ll1(
        self, table: LlTable, cells: Sequence[tuple[int, int, list[int]]]
    ) -> Iterator[Conflict]:
        route = ll1_prefixes(table, self._shortest, self._meter)
        for head, terminal, numbers in cells:
            conflict = self._ll(table, self._grammar.names[head], (terminal,), numbers)
            follower = terminal if conflict.kind == "firstFollow" else None
            yield self._with_prefix(conflict, route(head, follower))

    def llk(
        self, table: LlkTable, cells: Sequence[tuple[int, Word, list[int]]]
    ) -> Iterator[Conflict]:
        route, names = llk_prefixes(table, self._shortest, self._meter), row_names(table)
        for row, word, numbers in cells:
            yield self._with_prefix(self._ll(table, names[row], word, numbers), route(row))

    def _ll(self, table: LlTable | LlkTable, row: str, word: Word, numbers: list[int]) -> Conflict:
        grammar = self._grammar
        # Productions that read the lookahead come first, so the second tells the kind of conflict.
        first, _ = table.sets.first_of(grammar.productions[numbers[1]].body)
        self._meter.spend(
            sum(_WORK_PER_LL_PRODUCTION + len(grammar.productions[each].body) for each in numbers)
        )
        return Conflict(
            kind="firstFirst" if first >> word[0] & 1 else "firstFollow",
            row=row,
            symbol=" ".join(grammar.named(word)),
            items=tuple(map(grammar.show, numbers)),
            example=self._explainer.ll(word, numbers) if self._explainer else None,
        )

    def _with_prefix(self, conflict: Conflict, symbols: Word | None) -> Conflict:
        if symbols is None:
            return conflict
        terminals = self._shortest.sentence(symbols, self._budget)
        self._meter.spend(_WORK_PER_PREFIX + _WORK_PER_PREFIX_TERMINAL * len(terminals))
        prefix, read = (" ".join(self._grammar.named(each)) for each in (terminals, symbols))
        return replace(conflict, prefix=prefix, symbols=read)
