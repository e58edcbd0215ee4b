"""Checking a student's FIRST and FOLLOW sets and LL(1) table, cell by cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.formats.answer_cells import (
    Productions,
    is_blank,
    members,
    name_among,
    production_numbers,
)
from soapwort.formats.answers import PIECE_COST, SETS, TABLE, Cell, Written
from soapwort.grammar import analysis, model
from soapwort.operations.parser.grammars import Grammar, read
from soapwort.operations.parser.marking import CellMark, Sheet, mark, marks_report, tally
from soapwort.operations.reports import Report, with_handout
from soapwort.parsing.ll_table import ll1_table
from soapwort.render.tables import Markup

# What a student put in each cell, by the names of its row and column.
_Given = dict[tuple[str, str], list[str]]


class SetKind(StrEnum):
    """FIRST or FOLLOW."""

    FIRST = "first"
    FOLLOW = "follow"


@dataclass(frozen=True, slots=True)
class AnsweredSet:
    """A student's FIRST or FOLLOW of one nonterminal, with ε and $ as members where they belong."""

    kind: SetKind
    nonterminal: str
    members: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SetsAnswer:
    """A student's sets: as records, or as a text of lines such as FIRST(E') = {+, ε}, or a grid."""

    text: str | None = None
    sets: tuple[AnsweredSet, ...] = ()

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """Lines such as FIRST(E') = {+, ε}, or a grid with the columns FIRST and FOLLOW."""
        return cls(text)


@dataclass(frozen=True, slots=True)
class AnsweredCell:
    """A student's entry in a table. `production` is a production, its body or its number."""

    nonterminal: str
    terminal: str
    production: str


@dataclass(frozen=True, slots=True)
class TableAnswer:
    """A student's table: as records, or as a text of lines such as M[E, id] = T E', or a grid."""

    text: str | None = None
    cells: tuple[AnsweredCell, ...] = ()

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """Lines such as M[E, id] = E -> T E', or a grid with tabs or bars between its cells."""
        return cls(text)


@dataclass(frozen=True, slots=True)
class CheckSetsResult:
    """A mark for each set. `score` is the share that is right, and 1 only for a correct answer."""

    correct: bool
    score: float
    marks: tuple[CellMark, ...] = ()
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return marks_report(self.correct, self.marks, "set", "{column}({row})")


@dataclass(frozen=True, slots=True)
class CheckTableResult:
    """A mark for each cell that is filled, or should be. `score` is the share that is right."""

    correct: bool
    score: float
    marks: tuple[CellMark, ...] = ()
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return marks_report(self.correct, self.marks, "cell", "M[{row}, {column}]")


def check_sets(
    budget: Budget,
    grammar: Grammar,
    answer: SetsAnswer,
    only: SetKind | None = None,
    handout: Markup | None = None,
) -> CheckSetsResult:
    """Mark a student's FIRST and FOLLOW sets, with what each one lacks or has too many of.

    FIRST holds ε when the nonterminal is nullable. `only` checks one kind of set. `handout` writes
    the marks as a document. An unreadable line or an unknown name is an error in the result.

    Example: soapwort parser check-sets 'S -> aSb | ε' 'FIRST(S) = {a, ε}  FOLLOW(S) = {b}'
    """
    reading = read(grammar, budget)
    sheet = Sheet(answer.text, reading.grammar.names, budget)
    rules, kinds = reading.grammar, [kind.name for kind in ([only] if only else SetKind)]
    given = _given_sets(rules, answer, sheet)
    marks = tuple(
        mark(row, kind, expected, given.get((row, kind)))
        for row, kind, expected in _expected_sets(rules, budget)
        if kind in kinds
    )
    remarks = abridged([*sheet.remarks, *reading.warnings])
    result = CheckSetsResult(*tally(marks, sheet.has_errors), marks, None, remarks)
    return with_handout(result, handout, budget)


def _expected_sets(
    grammar: model.Grammar, budget: Budget
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    sets, rows = analysis.analyze(grammar), grammar.nonterminals
    budget.check(
        "reply_items", sum(sets.first[s].bit_count() + sets.follow[s].bit_count() for s in rows)
    )
    for row in rows:
        empty = (model.EPSILON_NAME,) * (row in sets.nullable)
        yield grammar.names[row], "FIRST", grammar.named(model.in_order(sets.first[row])) + empty
    for row in rows:
        yield grammar.names[row], "FOLLOW", grammar.named(model.in_order(sets.follow[row]))


def _given_sets(grammar: model.Grammar, answer: SetsAnswer, sheet: Sheet) -> _Given:
    rows = dict.fromkeys(grammar.named(grammar.nonterminals))
    terminals = dict.fromkeys((*grammar.names[: grammar.first_nonterminal], model.EPSILON_NAME))
    written = [
        (Written(each.nonterminal), Written(each.kind), [*map(Written, each.members)])
        for each in answer.sets
    ]
    for row, column, value in sheet.cells(SETS, SetKind.__members__):
        written.append((row, column, [*members(value, terminals)]))
    given: _Given = {}
    for row, column, said in written:
        kind, name = column.text.upper(), name_among(row.text, rows)
        if kind not in SetKind.__members__:
            sheet.remark("note", "not-checked", "this column is not checked", column)
        elif name not in rows and name_among(row.text, terminals) in terminals:
            sheet.remark("note", "not-checked", "a terminal's sets are not checked", row)
        elif sheet.name(row, rows, "a nonterminal") in rows:
            if (name, kind) in given:
                message = f"{kind} of {quoted(name)} is given again, and the last one counts"
                sheet.remark("warning", "answered-twice", message, row)
            given[name, kind] = [sheet.name(each, terminals, "a terminal") for each in said]
    return given


def check_table(
    budget: Budget, grammar: Grammar, answer: TableAnswer, handout: Markup | None = None
) -> CheckTableResult:
    """Mark a student's LL(1) table, with the productions that each cell lacks or has too many of.

    A cell in conflict must hold all its productions. Cells that are rightly empty earn nothing.
    `handout` writes the marks as a document. An unreadable line or an unknown name is an error in
    the result.

    Example: soapwort parser check-table 'S -> aSb | ε' 'M[S, a] = S -> aSb'
    """
    reading = read(grammar, budget)
    sheet = Sheet(answer.text, reading.grammar.names, budget)
    rules = reading.grammar
    shown = [rules.show(number) for number in range(len(rules.productions))]
    expected: _Given = {}
    for row, column, numbers in ll1_table(rules, budget).cells():
        sheet.meter.spend(sum(PIECE_COST + len(shown[number]) for number in numbers))
        cell = expected.setdefault((rules.names[row], rules.names[column]), [])
        cell += (shown[number] for number in numbers)
    given = _given_table(rules, shown, answer, sheet)
    place = {name: number for number, name in enumerate(rules.names)}
    cells = sorted(expected | given, key=lambda c: (place[c[0]], not place[c[1]], place[c[1]]))
    marks = tuple(mark(*cell, expected.get(cell, ()), given.get(cell)) for cell in cells)
    remarks = abridged([*sheet.remarks, *reading.warnings])
    result = CheckTableResult(*tally(marks, sheet.has_errors), marks, None, remarks)
    return with_handout(result, handout, budget)


def _given_table(
    grammar: model.Grammar, shown: list[str], answer: TableAnswer, sheet: Sheet
) -> _Given:
    rows = dict.fromkeys(grammar.named(grammar.nonterminals))
    columns = dict.fromkeys(grammar.names[: grammar.first_nonterminal])
    cells = [
        Cell(Written(each.nonterminal), Written(each.terminal), Written(each.production.strip()))
        for each in answer.cells
    ]
    cells += sheet.cells(TABLE, columns)
    cells = [c for c in cells if not is_blank(c.value.text, name_among(c.column.text, columns))]
    # Where 1 is also a body, it is a production's number only if every entry is one.
    numbered = all(production_numbers(cell.value.text, grammar) for cell in cells)
    productions = Productions(grammar)
    given: _Given = {}
    for cell in cells:
        text = cell.value.text
        row = sheet.name(cell.row, rows, "a nonterminal")
        column = sheet.name(cell.column, columns, "a terminal")
        if row not in rows or column not in columns:
            continue
        numbers = production_numbers(text, grammar) if numbered else productions.read(text, row)
        if not numbers:
            message = f"{quoted(text)} is not a production of {quoted(row)}"
            sheet.unknown(cell.value, message, (p for p in shown if p.startswith(f"{row} →")))
        entries = [shown[number] for number in numbers] if numbers else [text]
        sheet.meter.spend(sum(map(len, entries)))
        given.setdefault((row, column), []).extend(entries)
    return given
