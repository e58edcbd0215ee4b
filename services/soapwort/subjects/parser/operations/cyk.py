"""Parsing by CYK with any grammar, and its table as records and as a triangle."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, TRACE_STEPS, Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help
from soapwort.reports.tables import Table
from soapwort.subjects.lexer.algorithms.scanner import Lexeme
from soapwort.subjects.parser.algorithms.grammars import model
from soapwort.subjects.parser.algorithms.grammars.normal_forms import chomsky_breaches
from soapwort.subjects.parser.algorithms.parsing import cyk
from soapwort.subjects.parser.algorithms.parsing.earley import parse_earley
from soapwort.subjects.parser.algorithms.parsing.outcome import Outcome, Trace
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Tokens
from soapwort.subjects.parser.algorithms.transforms.chomsky import to_chomsky_normal_form
from soapwort.subjects.parser.algorithms.transforms.draft import Draft
from soapwort.subjects.parser.operations.grammars import Production, productions, productions_table

_NO_NONTERMINAL = "∅"


class CykReason(NamedTuple):
    """One way in which a production's head derives a cell's span."""

    production: Annotated[Attribute[int], Help("Its number among the table's `productions`.")]
    split: Annotated[
        Attribute[int | None],
        Help("For A → B C, the last token that B derives. C derives the rest of the span."),
    ] = None


class CykCell(NamedTuple):
    """The nonterminals that derive the tokens from `first` to `last`, which count from 1."""

    first: Attribute[int]
    last: Attribute[int]
    nonterminals: tuple[str, ...] = ()
    reasons: Annotated[tuple[CykReason, ...], Help("With `trace`, all of them.")] = ()


@dataclass(frozen=True, slots=True)
class CykTable:
    """The text is accepted if `start` is in the last cell. The empty text has no cell."""

    converted: Annotated[
        bool, Help("Whether the grammar first had to be put in Chomsky normal form.")
    ]
    start: str
    productions: Annotated[
        tuple[Production, ...], Help("The grammar that the cells are about.")
    ] = ()
    terminals: Annotated[
        tuple[str, ...], Help("The terminal of each token, or its text if it has none.")
    ] = ()
    cells: Annotated[
        tuple[CykCell, ...], Help("One for each span: shortest first, then from left to right.")
    ] = ()

    def parts(self) -> list[str | Table]:
        grammar: list[str | Table] = []
        if not self.productions:
            grammar = ["The grammar derives nothing, so its normal form has no production."]
        elif self.converted:
            intro = f"The table is for this Chomsky normal form, which starts at {self.start}."
            grammar = [intro, productions_table(self.productions)]
        tables = (each for each in (self._triangle(), self._reasons()) if each.rows)
        return [*grammar, *tables, self._conclusion()]

    def _triangle(self) -> Table:
        """A row for each length of span, and a column for each token that one can start at."""
        rows = []
        for length, cells in groupby(self.cells, lambda cell: cell.last - cell.first + 1):
            sets = [", ".join(cell.nonterminals) or _NO_NONTERMINAL for cell in cells]
            rows.append([str(length), *sets, *[""] * (length - 1)])
        return Table("CYK table", ["Length", *self.terminals], rows)

    def _reasons(self) -> Table:
        rows = [
            (_span(first, last), str(self.productions[number - 1]), _halves(first, split, last))
            for first, last, _, reasons in self.cells
            for number, split in reasons
        ]
        return Table("Reasons", ("Tokens", "Production", "Split"), rows)

    def _conclusion(self) -> str:
        if not self.cells:
            vanishes = any(not each.body for each in self.productions)
            rule = f"{self.start} → {model.EPSILON_NAME}"
            return f"The text is empty, and there is {'a' if vanishes else 'no'} production {rule}."
        holds = "holds" if self.start in self.cells[-1].nonterminals else "does not hold"
        return f"The cell of the whole text {holds} the start symbol {self.start}."


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"


def _halves(first: int, split: int | None, last: int) -> str:
    return "" if split is None else f"{_span(first, split)}, {_span(split + 1, last)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class CykOutcome(Outcome):
    table: cyk.CykTable
    columns: Tokens
    converted: bool


class CykParser:
    """A grammar that is in Chomsky normal form is used as it is written."""

    def __init__(self, grammar: model.Grammar, budget: Budget) -> None:
        self._written = self._normal = grammar
        self.remarks: list[Diagnostic] = []
        if breach := next(chomsky_breaches(grammar), None):
            draft = Draft(grammar, budget)
            to_chomsky_normal_form(draft)
            self._normal = draft.finished()
            message = f"the table is for the grammar's Chomsky normal form, since {breach}"
            hint = "a tree or a derivation is in the grammar as it was written"
            self.remarks = [Diagnostic("note", "converted-grammar", message, "grammar", hint=hint)]

    def parse(self, tokens: Tokens, budget: Budget, _: Trace | None) -> CykOutcome:
        columns = _columns(self._written, tokens, budget)
        table = cyk.cyk_table(self._normal, columns.terminals[:-1], budget)
        converted = self._normal is not self._written
        if table.accepts and not converted:
            found = cyk.tree_from(table, tokens, budget)
        else:
            # The table has neither a tree in another grammar, nor the place of an error.
            found = parse_earley(self._written, tokens, budget)
        return CykOutcome(
            found.tree,
            found.errors,
            found.ambiguous,
            table=table,
            columns=columns,
            converted=converted,
        )


def _columns(grammar: model.Grammar, tokens: Tokens, budget: Budget) -> Tokens:
    """A run of stray characters is one token, but among single letters each has its column."""
    spelt = (grammar.names[each] for each in grammar.terminals if each not in grammar.classes)
    if UNKNOWN not in tokens.terminals or any(len(name) > 1 for name in spelt):
        return tokens
    terminals: list[int] = []
    lexemes: list[Lexeme] = []
    for terminal, (kind, start, end) in zip(tokens.terminals, tokens.lexemes(), strict=True):
        spans = [(start, end)]
        if terminal == UNKNOWN and kind is None:
            budget.check(REPLY_ITEMS, len(lexemes) + end - start)
            spans = [(at, at + 1) for at in range(start, end)]
        terminals += [terminal] * len(spans)
        lexemes += [(kind, *span) for span in spans]
    return Tokens.of(terminals, lexemes)


def table_record(
    outcome: CykOutcome, terminals: tuple[str, ...], with_reasons: bool, budget: Budget
) -> CykTable:
    table, grammar = outcome.table, outcome.table.grammar
    budget.check(REPLY_ITEMS, sum(1 + len(cell) for cell in table.cells.values()))
    listed = [*table.cells.values(), *((head, *body) for head, body in grammar.productions)]
    characters = sum(len(grammar.names[each]) for some in listed for each in some)
    budget.check(REPLY_CHARS, characters + sum(map(len, terminals)))
    cells = tuple(_cells(table, with_reasons, budget))
    start = grammar.names[grammar.start]
    return CykTable(outcome.converted, start, productions(grammar), terminals, cells)


def _cells(table: cyk.CykTable, with_reasons: bool, budget: Budget) -> Iterator[CykCell]:
    meter, steps = Meter(budget), 0
    for (start, end), cell in table.cells.items():
        heads, reasons = sorted(cell), []
        if with_reasons:
            for head in heads:
                for number, split in table.reasons(head, start, end, meter):
                    # A report writes out the production for each.
                    meter.spend(len(table.grammar.show(number)))
                    reasons.append(CykReason(number + 1, split))
            steps += len(reasons)
            budget.check(TRACE_STEPS, steps)
        yield CykCell(start + 1, end, table.grammar.named(heads), tuple(reasons))
