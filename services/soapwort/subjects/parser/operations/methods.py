"""The methods that parse from a table."""

from enum import StrEnum
from typing import Annotated

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import invalid
from soapwort.base.wire import Help
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.parsing.ll_table import LlTable, ll1_table
from soapwort.subjects.parser.algorithms.parsing.llk_table import LlkTable, llk_table
from soapwort.subjects.parser.algorithms.parsing.lr_table import (
    LrTable,
    lalr1_table,
    lr0_table,
    lr1_table,
    slr1_table,
)

DEFAULT_K = 2
Lookahead = Annotated[
    int | None, Help(f"The number of tokens that LL(k) looks ahead: {DEFAULT_K} by default.")
]

ParsingTable = LlTable | LlkTable | LrTable


class TableMethod(StrEnum):
    """The choices are LL(1), full LL(k), LR(0), SLR(1), LALR(1) and canonical LR(1)."""

    LL1 = "ll1"
    LLK = "llk"
    LR0 = "lr0"
    SLR1 = "slr1"
    LALR1 = "lalr1"
    LR1 = "lr1"


_BUILDERS = {
    TableMethod.LR0: lr0_table,
    TableMethod.SLR1: slr1_table,
    TableMethod.LALR1: lalr1_table,
    TableMethod.LR1: lr1_table,
}


def table_for(grammar: Grammar, method: TableMethod, k: int | None, budget: Budget) -> ParsingTable:
    if method is TableMethod.LL1:
        return ll1_table(grammar, budget)
    if method is not TableMethod.LLK:
        return _BUILDERS[method](grammar, budget)
    refuse_bad_k(k)
    return llk_table(grammar, k or DEFAULT_K, budget)


def refuse_bad_k(k: int | None) -> None:
    if k is not None and k < 1:
        raise invalid("lookahead", "k must be at least 1", "k")


def unused_k(method: str, k: int | None) -> list[Diagnostic]:
    """A warning, so that nobody takes lr1 with a k of 2 for LR(2)."""
    if k is None or method == TableMethod.LLK or method.endswith(str(k)):
        return []
    return [Diagnostic("warning", "lookahead", f"only llk takes k, so {method} ignores it", "k")]


def conflict_count(grammar: Grammar, method: TableMethod, k: int | None, budget: Budget) -> int:
    return cells_in_conflict(table_for(grammar, method, k, budget), budget)


def cells_in_conflict(table: ParsingTable, budget: Budget) -> int:
    if isinstance(table, LrTable):
        return sum(1 for _ in table.conflicts(Meter(budget)))
    return len(table.conflicts())
