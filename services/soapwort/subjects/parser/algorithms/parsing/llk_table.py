"""The full LL(k) table (Aho and Ullman, 1972).

A row is a nonterminal in a context: the words of k terminals that can follow it there. Choosing a
production also says in which rows its nonterminals go on. A word is shorter than k only when it
ends in the end of input.

Cost: exponential in k, and the contexts in the grammar, so building stops at `work`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.grammars.analysis import Sets, analyze
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar
from soapwort.subjects.parser.limits import LOOKAHEAD

Word = tuple[int, ...]
Words = frozenset[Word]

# In units of `work`: a production in a row and each of its entries; then cutting a set of tails,
# and taking a head. A joined word costs more the longer it is.
_WORK_PER_PRODUCTION, _WORK_PER_ENTRY = 20, 10
_WORK_PER_CUT, _WORK_PER_HEAD = 10, 4
_WORK_PER_WORD, _TERMINALS_PER_UNIT = 2, 2


class Context(NamedTuple):
    nonterminal: int
    follow: Words


@dataclass(frozen=True, slots=True)
class LlkTable:
    """Rows are numbered from the first nonterminal, so that a stack can hold them with terminals.

    A cell lists first the production that a parser takes: the earliest that reads input.
    """

    grammar: Grammar
    sets: Sets
    k: int
    contexts: dict[int, Context]
    rows: dict[int, dict[Word, list[int]]]
    bodies: dict[int, dict[int, Word]]  # For each row and production, with rows for nonterminals.

    @property
    def start(self) -> int:
        return self.grammar.first_nonterminal

    def symbol(self, row: int) -> int:
        return self.contexts[row].nonterminal if row in self.contexts else row

    def choice(self, row: int, terminals: Word, position: int) -> tuple[int, Word] | None:
        """The production to predict, and what to push for it."""
        if row not in self.rows:
            return None
        cell = self.rows[row].get(terminals[position : position + self.k])
        return (cell[0], self.bodies[row][cell[0]]) if cell else None

    def misfit(self, row: int, terminals: Word, position: int) -> tuple[int, int]:
        """How far ahead the input leaves every word of a row, and the terminals that fit there."""
        words, offset = list(self.rows[row]), 0
        while fitting := [word for word in words if word[offset] == terminals[position + offset]]:
            words, offset = fitting, offset + 1
        return offset, sum({1 << word[offset] for word in words})

    def cells(self) -> Iterator[tuple[int, Word, list[int]]]:
        for number, row in self.rows.items():
            for word in sorted(row):
                yield number, word, row[word]

    def conflicts(self) -> list[tuple[int, Word, list[int]]]:
        return [cell for cell in self.cells() if len(cell[2]) > 1]


def llk_table(grammar: Grammar, k: int, budget: Budget) -> LlkTable:
    budget.check(LOOKAHEAD, k)
    table = LlkTable(grammar, analyze(grammar), k, {}, {}, {})
    first = _FirstK(grammar, k, Meter(budget))
    pending = [Context(grammar.start, frozenset({(END,)}))]
    numbers = {pending[0]: table.start}
    for number, context in enumerate(pending, table.start):
        table.contexts[number], table.rows[number], table.bodies[number] = context, {}, {}
        for production in grammar.alternatives[context.nonterminal]:
            body = list(grammar.productions[production].body)
            if not all(map(first.of.__getitem__, body)):
                continue
            words = context.follow
            for place, symbol in reversed(list(enumerate(body))):
                if not grammar.is_terminal(symbol):
                    inner = Context(symbol, words)
                    if inner not in numbers:
                        numbers[inner] = table.start + len(pending)
                        pending.append(inner)
                    body[place] = numbers[inner]
                words = first.joined(first.of[symbol], words)
            table.bodies[number][production] = tuple(body)
            first.meter.spend(_WORK_PER_PRODUCTION + _WORK_PER_ENTRY * len(words))
            for word in words:
                table.rows[number].setdefault(word, []).append(production)
    _put_readers_first(table)
    return table


def _put_readers_first(table: LlkTable) -> None:
    """In each conflict, put first the productions that can read the next terminal."""
    firsts = [table.sets.first_of(body)[0] for _, body in table.grammar.productions]
    for _, word, productions in table.conflicts():
        readers = {each for each in productions if firsts[each] >> word[0] & 1}
        productions[:] = sorted(readers) + sorted(set(productions) - readers)


class _FirstK:
    """For each symbol, the first k terminals of its sentences."""

    def __init__(self, grammar: Grammar, k: int, meter: Meter) -> None:
        self.k, self.meter = k, meter
        self.word_cost = _WORK_PER_WORD + k // _TERMINALS_PER_UNIT
        self.of: list[Words] = [
            frozenset({(s,)} if grammar.is_terminal(s) else ()) for s in range(len(grammar.names))
        ]
        bodies = [[grammar.productions[p].body for p in each] for each in grammar.alternatives]
        for component in strong_components([{s for b in each for s in b} for each in bodies]):
            has_grown = True
            while has_grown:
                has_grown = False
                for symbol in component:
                    has_grown |= self._grows(symbol, bodies[symbol])

    def _grows(self, symbol: int, bodies: Sequence[Word]) -> bool:
        before = self.of[symbol]
        self.of[symbol] = before.union(*map(self._of_string, bodies))
        return len(self.of[symbol]) > len(before)

    def _of_string(self, symbols: Word) -> Words:
        words: Words = frozenset({()})
        for symbol in reversed(symbols):
            words = self.joined(self.of[symbol], words)
        return words

    def joined(self, heads: Words, tails: Words) -> Words:
        """Each head followed by each tail, cut to k terminals."""
        words: set[Word] = set()
        cut: dict[int, set[Word]] = {}
        for head in heads:
            room = self.k - len(head)
            if room not in cut:
                if room:
                    self.meter.spend(_WORK_PER_CUT + len(tails))
                    cut[room] = {tail[:room] for tail in tails}
                else:
                    self.meter.spend(_WORK_PER_CUT)
                    cut[room] = {()} if tails else set()
            self.meter.spend(_WORK_PER_HEAD + len(cut[room]) * self.word_cost)
            words.update([head + tail for tail in cut[room]])
        return frozenset(words)
