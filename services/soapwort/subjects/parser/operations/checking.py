"""Checking a student's FIRST and FOLLOW sets and LL(1) table, cell by cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.wire import Help
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.subjects.parser.algorithms.grammars import analysis, model
from soapwort.subjects.parser.algorithms.parsing.ll_table import ll1_table
from soapwort.subjects.parser.operations.grammars import GrammarField
from soapwort.subjects.parser.operations.marking import CellMark, Sheet, mark, marks_report, tally
from soapwort.subjects.parser.operations.sides import trusted_reading
from soapwort.subjects.parser.operations.student_sets import StudentSets
from soapwort.subjects.parser.readers.answers.cells import (
    Productions,
    is_blank,
    name_among,
    production_numbers,
)
from soapwort.subjects.parser.readers.answers.parts import Entry, Written
from soapwort.subjects.parser.readers.answers.reader import WORK_PER_PIECE, table_entries
from soapwort.subjects.parser.readers.grammar_warnings import in_text_order

# By the names of a cell's row and column: its productions, and what a student wrote in it.
_Entries = dict[tuple[str, str], list[str]]
_Cells = dict[tuple[str, str], list[Written]]


class SetKind(StrEnum):
    """The choices are the FIRST sets and the FOLLOW sets."""

    FIRST = "first"
    FOLLOW = "follow"


@dataclass(frozen=True, slots=True)
class AnsweredSet:
    """A student's FIRST or FOLLOW set of one nonterminal."""

    kind: Annotated[SetKind, Help("Which of the nonterminal's sets this is.")]
    nonterminal: Annotated[str, Help("The nonterminal whose set this is.")]
    members: Annotated[tuple[str, ...], Help("Terminals, with ε and $ where they belong.")] = ()


@dataclass(frozen=True, slots=True)
class SetsAnswer:
    """A student's sets, as a text or as records."""

    text: Annotated[
        str | None,
        Help("Lines such as FIRST(E') = {+, ε}, or a grid with the columns FIRST and FOLLOW."),
    ] = None
    sets: Annotated[tuple[AnsweredSet, ...], Help("The sets as records.")] = ()

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """Lines such as FIRST(E') = {+, ε}, or a grid with the columns FIRST and FOLLOW."""
        return cls(text)


@dataclass(frozen=True, slots=True)
class AnsweredCell:
    """A student's entry in a table."""

    nonterminal: Annotated[str, Help("The cell's row.")]
    terminal: Annotated[str, Help("The cell's column. $ is the end of input.")]
    production: Annotated[str, Help("A production, its body or its number.")]


@dataclass(frozen=True, slots=True)
class TableAnswer:
    """A student's table, as a text or as records."""

    text: Annotated[
        str | None,
        Help("Lines such as M[E, id] = E -> T E', or a grid with a column for each terminal."),
    ] = None
    cells: Annotated[tuple[AnsweredCell, ...], Help("The entries as records.")] = ()

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """Lines such as M[E, id] = E -> T E', or a grid with a column for each terminal."""
        return cls(text)


@dataclass(frozen=True, slots=True)
class CheckSetsResult:
    """A mark for each set."""

    correct: bool
    score: Annotated[
        float, Help("The share of the sets that are right. It is 1 only for a correct answer.")
    ]
    marks: tuple[CellMark, ...] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return marks_report(self.correct, self.marks, "set", "{column}({row})")


@dataclass(frozen=True, slots=True)
class CheckTableResult:
    """A mark for each cell that is filled, or should be."""

    correct: bool
    score: Annotated[
        float, Help("The share of the cells that are right. It is 1 only for a correct answer.")
    ]
    marks: tuple[CellMark, ...] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return marks_report(self.correct, self.marks, "cell", "M[{row}, {column}]")


def check_sets(
    budget: Budget,
    grammar: GrammarField,
    answer: Annotated[SetsAnswer, Help("The student's sets.")],
    only: Annotated[SetKind | None, Help("Check only these sets, rather than both kinds.")] = None,
    handout: Handout = None,
) -> CheckSetsResult:
    """Mark a student's FIRST and FOLLOW sets, with the members that are missing or extra.

    FIRST holds ε when the nonterminal is nullable. A set may show its working, and PREMIER and
    SUIVANT are read too. An unreadable line, an unknown name or two different answers for one set
    is an error in the result.

    Example: soapwort parser check-sets 'S -> aSb | ε' 'FIRST(S) = {a, ε}  FOLLOW(S) = {b}'
    """
    reading = trusted_reading(grammar, budget, "grammar")
    sheet = Sheet(answer.text, reading.grammar.names, budget)
    rules = reading.grammar
    kinds = [only.name] if only else [kind.name for kind in SetKind]
    answered = StudentSets(rules, sheet)
    for each in answer.sets:
        answered.add_record(each.nonterminal, each.kind, each.members)
    answered.read_text()
    marks = tuple(
        mark(row, kind, expected, answered.answers(row, kind))
        for row, kind, expected in _expected_sets(rules, budget)
        if kind in kinds
    )
    remarks = abridged([*in_text_order(sheet.remarks), *reading.warnings])
    result = CheckSetsResult(*tally(marks, sheet.has_errors), marks, None, remarks)
    return with_handout(result, handout, budget)


def _expected_sets(
    grammar: model.Grammar, budget: Budget
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    sets = analysis.analyze(grammar)
    excess = "the FIRST and FOLLOW sets have more than {} members in all"
    budget.check(REPLY_ITEMS, sets.member_count(grammar.nonterminals), excess)
    rows = [(grammar.names[each], *sets.named(grammar, each)) for each in grammar.nonterminals]
    for name, first, _ in rows:
        yield name, "FIRST", first
    for name, _, follow in rows:
        yield name, "FOLLOW", follow


def check_table(
    budget: Budget,
    grammar: GrammarField,
    answer: Annotated[TableAnswer, Help("The student's table.")],
    handout: Handout = None,
) -> CheckTableResult:
    """Mark a student's LL(1) table, with the productions that are missing or extra.

    A cell in conflict must hold all its productions. Cells that are rightly empty earn nothing. An
    unreadable line or an unknown name is an error in the result.

    Example: soapwort parser check-table 'S -> aSb | ε' 'M[S, a] = S -> aSb'
    """
    reading = trusted_reading(grammar, budget, "grammar")
    sheet = Sheet(answer.text, reading.grammar.names, budget)
    rules = reading.grammar
    texts = [rules.show(number) for number in range(len(rules.productions))]
    expected: _Entries = {}
    for row, column, numbers in ll1_table(rules, budget).cells():
        sheet.meter.spend(sum(WORK_PER_PIECE + len(texts[number]) for number in numbers))
        cell = expected.setdefault((rules.names[row], rules.names[column]), [])
        cell += (texts[number] for number in numbers)
    answered = _answered_table(rules, texts, answer, expected, sheet)
    place = {name: number for number, name in enumerate(rules.names)}

    def table_order(cell: tuple[str, str]) -> tuple[int, bool, int]:
        """Row by row, with the end of input as the last column."""
        row, column = place[cell[0]], place[cell[1]]
        return row, column == model.END, column

    cells = sorted(expected | answered, key=table_order)
    marks = tuple(
        mark(*cell, expected.get(cell, ()), [answered[cell]] if cell in answered else [])
        for cell in cells
    )
    remarks = abridged([*in_text_order(sheet.remarks), *reading.warnings])
    result = CheckTableResult(*tally(marks, sheet.has_errors), marks, None, remarks)
    return with_handout(result, handout, budget)


def _answered_table(
    grammar: model.Grammar, texts: list[str], answer: TableAnswer, expected: _Entries, sheet: Sheet
) -> _Entries:
    """The student's productions in each cell. Several entries for one cell make a conflict."""
    cells = _answered_cells(grammar, answer, sheet)
    productions = Productions(grammar)
    numbered = _is_numbered(cells, productions, texts, expected)
    answered: _Entries = {}
    for (row, column), values in cells.items():
        answered[row, column] = []
        for value in values:
            text = value.text
            numbers = production_numbers(text, grammar) if numbered else productions.read(text, row)
            if is_blank(text, column):
                message = f"this cell is answered as {quoted(text)}, and also with a production"
                sheet.remark("error", "answered-twice", message, value)
            elif not numbers:
                message = f"{quoted(text)} is not a production of {quoted(row)}"
                sheet.unknown(value, message, (p for p in texts if p.startswith(f"{row} →")))
            entries = [texts[number] for number in numbers] if numbers else [text]
            sheet.meter.spend(sum(map(len, entries)))
            answered[row, column] += entries
    return answered


def _answered_cells(grammar: model.Grammar, answer: TableAnswer, sheet: Sheet) -> _Cells:
    """What is written in each cell that the student did not leave blank."""
    rows = dict.fromkeys(grammar.named(grammar.nonterminals))
    columns = dict.fromkeys(grammar.names[: grammar.first_nonterminal])
    entries = [
        Entry(Written(each.nonterminal), Written(each.terminal), Written(each.production.strip()))
        for each in answer.cells
    ]
    entries += sheet.entries(table_entries(sheet.source, rows, columns, sheet.meter))
    cells: _Cells = {}
    for entry in (each for each in entries if each.value.text):
        row, column = name_among(entry.row.text, rows), name_among(entry.column.text, columns)
        if row in rows and column in columns:
            cells.setdefault((row, column), []).append(entry.value)
        elif not is_blank(entry.value.text, column):
            sheet.name(entry.row, rows, "a nonterminal")
            sheet.name(entry.column, columns, "a terminal")
    return {
        (row, column): values
        for (row, column), values in cells.items()
        if not all(is_blank(value.text, column) for value in values)
    }


def _is_numbered(
    cells: _Cells, productions: Productions, texts: list[str], expected: _Entries
) -> bool:
    """Whether the entries are productions' numbers.

    Where they could also be bodies, the reading that gets more of them right is taken.
    """
    as_numbers = as_bodies = 0
    for (row, column), values in cells.items():
        wanted = expected.get((row, column), [])
        for value in values:
            if not (numbers := production_numbers(value.text, productions.grammar)):
                return False
            if all(texts[number] in wanted for number in numbers):
                as_numbers += 1
            if all(texts[number] in wanted for number in productions.read(value.text, row) or ()):
                as_bodies += 1
    return as_numbers >= as_bodies
