"""The LL(1) table.

A → w goes in the row of A under each terminal of FIRST(w), and of FOLLOW(A) if w is nullable.
Cost: one entry for each production and terminal, so building stops at `work`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import bits
from soapwort.subjects.parser.algorithms.grammars.analysis import Sets, analyze
from soapwort.subjects.parser.algorithms.grammars.model import Grammar

# In units of `work`.
_WORK_PER_ENTRY = 10


@dataclass(frozen=True, slots=True)
class LlTable:
    """A cell lists first the production that a parser takes: the earliest that reads input."""

    grammar: Grammar
    sets: Sets
    rows: dict[int, dict[int, list[int]]]

    @property
    def start(self) -> int:
        return self.grammar.start

    def symbol(self, row: int) -> int:
        return row

    def choice(
        self, row: int, terminals: Sequence[int], position: int
    ) -> tuple[int, Sequence[int]] | None:
        """The production to predict, and what to push for it."""
        if row in self.rows and (cell := self.rows[row].get(terminals[position])):
            return cell[0], self.grammar.productions[cell[0]].body
        return None

    def cells(self) -> Iterator[tuple[int, int, list[int]]]:
        for nonterminal, row in self.rows.items():
            for terminal in sorted(row):
                yield nonterminal, terminal, row[terminal]

    def conflicts(self) -> list[tuple[int, int, list[int]]]:
        return [cell for cell in self.cells() if len(cell[2]) > 1]


def ll1_table(grammar: Grammar, budget: Budget) -> LlTable:
    sets, meter = analyze(grammar), Meter(budget)
    by_first, by_follow = [], []
    for number, (head, body) in enumerate(grammar.productions):
        first, nullable = sets.first_of(body)
        by_first.append((number, first))
        if nullable:
            by_follow.append((number, sets.follow[head] & ~first))

    rows: dict[int, dict[int, list[int]]] = {symbol: {} for symbol in grammar.nonterminals}
    for number, terminals in by_first + by_follow:
        meter.spend(_WORK_PER_ENTRY * terminals.bit_count())
        row = rows[grammar.productions[number].head]
        for terminal in bits(terminals):
            row.setdefault(terminal, []).append(number)
    return LlTable(grammar, sets, rows)
