"""A parsing table as it travels, and as it is printed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal, NamedTuple, TypeVar

from soapwort.base.budget import DEFAULT_BUDGET, REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture
from soapwort.reports.report import HandoutText, Report, counted
from soapwort.reports.tables import Table
from soapwort.subjects.parser.algorithms.grammars.model import END_NAME
from soapwort.subjects.parser.operations.ambiguity import ConflictExample
from soapwort.subjects.parser.operations.grammars import Production

T = TypeVar("T")

# A summary lists this many conflicts, since a large grammar's whole table may not fit in a reply.
SUMMARY_CONFLICTS = 100

_KINDS = {
    "firstFirst": "FIRST/FIRST",
    "firstFollow": "FIRST/FOLLOW",
    "shiftReduce": "shift/reduce",
    "reduceReduce": "reduce/reduce",
}
_ACTION_LETTERS = {"shift": "s", "reduce": "r", "goto": ""}


class TableEntry(NamedTuple):
    """One action in a cell. A cell in conflict has several, and a parser takes the first."""

    row: Annotated[Attribute[str], Help("A nonterminal (LL) or a state's number (LR).")]
    symbol: Annotated[Attribute[str], Help("The column. For llk, it is up to k terminals.")]
    action: Annotated[
        Attribute[Literal["predict", "shift", "reduce", "goto", "accept"]],
        Help("predict, shift, reduce, goto or accept."),
    ]
    target: Annotated[
        Attribute[int | None],
        Help(
            "The number of a production for predict and reduce, or of a state for shift and goto."
        ),
    ] = None


@dataclass(frozen=True, slots=True)
class ItemSet:
    """An LR state."""

    state: Annotated[int, Help("From 0.")]
    items: Annotated[
        tuple[str, ...], Help("The kernel comes first. Lookaheads follow a comma.")
    ] = ()


@dataclass(frozen=True, slots=True)
class RowContext:
    """A row of an LL(k) table: a nonterminal in one context."""

    row: str
    nonterminal: str
    follow: Annotated[
        tuple[str, ...], Help("The words that can come after the nonterminal in this row.")
    ] = ()


class Resolution(NamedTuple):
    """A shift/reduce conflict that precedence settled."""

    state: Attribute[int]
    symbol: Attribute[str]
    production: Attribute[int]
    outcome: Annotated[
        Attribute[Literal["shift", "reduce", "error"]], Help("shift, reduce or error.")
    ]


@dataclass(frozen=True, slots=True)
class Conflict:
    """A cell with more than one action."""

    kind: Annotated[
        Literal["firstFirst", "firstFollow", "shiftReduce", "reduceReduce"],
        Help("firstFirst, firstFollow, shiftReduce or reduceReduce."),
    ]
    row: str
    symbol: str
    items: Annotated[tuple[str, ...], Help("The productions (LL) or items (LR) that compete.")] = ()
    prefix: Annotated[
        Attribute[str | None], Help("A shortest input that leads there. Absent if none does.")
    ] = None
    symbols: Annotated[
        Attribute[str | None], Help("The symbols that the parser has made of `prefix`.")
    ] = None
    example: Annotated[ConflictExample | None, Help("What `explain` asked for.")] = None

    def parts(self) -> list[str | Table]:
        place = f"state {self.row}" if self.kind.endswith("Reduce") else f"row {self.row}"
        title = f"A {_KINDS[self.kind]} conflict in {place}, on {self.symbol}"
        rows = [("Competes", item) for item in self.items]
        if self.symbols != self.prefix:
            rows.append(("Read as", self.symbols or ""))
        reached = "nothing reaches it" if self.prefix is None else f"{self.prefix} • {self.symbol}"
        table = Table(title, ("Shortest input", reached.strip()), rows)
        return [table, *(self.example.parts() if self.example else [])]


@dataclass(frozen=True, slots=True)
class BuildTableResult:
    """A parsing table, and its conflicts."""

    conflict_free: bool
    conflict_count: Annotated[int, Help("The number of cells in conflict.")]
    state_count: Annotated[
        int | None, Help("For LR methods. It is the textbook's count, one less than bison's.")
    ] = None
    shift_reduce: Annotated[int | None, Help("For LR methods, counted as bison counts them.")] = (
        None
    )
    reduce_reduce: Annotated[int | None, Help("For LR methods, counted as bison counts them.")] = (
        None
    )
    productions: tuple[Production, ...] = ()
    cells: tuple[TableEntry, ...] = ()
    item_sets: tuple[ItemSet, ...] = ()
    contexts: tuple[RowContext, ...] = ()
    resolutions: tuple[Resolution, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self, budget: Budget = DEFAULT_BUDGET) -> Report:
        tables = [table for table in self._tables(budget) if table.rows]
        conflicts = [part for conflict in self.conflicts for part in conflict.parts()]
        return Report([*tables, *conflicts, self._verdict()], self.conflict_free, self.picture)

    def _verdict(self) -> str:
        states = "" if self.state_count is None else f"{counted(self.state_count, 'state')}. "
        if self.conflict_free:
            return f"{states}No conflicts."
        cells = counted(self.conflict_count, "cell")
        if self.state_count is None:
            return f"Conflicts in {cells}."
        kinds = f"{self.shift_reduce} shift/reduce, {self.reduce_reduce} reduce/reduce"
        return f"{states}Conflicts in {cells}: {kinds}."

    def _tables(self, budget: Budget) -> Iterator[Table]:
        texts = list(map(str, self.productions))
        numbered = [(str(number), each) for number, each in enumerate(texts, 1)]
        yield Table("Productions", ("", "Production"), numbered)
        items = [
            ("" if place else str(each.state), item)
            for each in self.item_sets
            for place, item in enumerate(each.items)
        ]
        yield Table("Item sets", ("State", "Items"), items)
        contexts = [(each.row, " | ".join(each.follow)) for each in self.contexts]
        yield Table("Contexts", ("Row", "Followed by"), contexts)
        yield self._grid(texts, budget)
        settled = [
            (str(each.state), each.symbol, texts[each.production - 1], each.outcome)
            for each in self.resolutions
        ]
        yield Table("Settled by precedence", ("State", "On", "Production", "Outcome"), settled)

    def _grid(self, productions: list[str], budget: Budget) -> Table:
        # A column is known by whether it is a goto, which puts those last, and by its symbol.
        rows: dict[str, dict[tuple[bool, str], list[str]]] = defaultdict(lambda: defaultdict(list))
        for entry in self.cells:
            column = entry.action == "goto", entry.symbol
            rows[entry.row][column].append(_action(entry, productions))
        symbols = dict.fromkeys(symbol for each in self.productions for symbol in each.body)
        order = {symbol: place for place, symbol in enumerate([*symbols, END_NAME])}
        columns = sorted(
            {column for row in rows.values() for column in row},
            key=lambda column: (column[0], order.get(column[1], len(order)), column[1]),
        )
        budget.check(
            REPLY_ITEMS, len(rows) * len(columns), "the table would have more than {} cells"
        )
        return Table(
            "Table",
            ["" if self.state_count is None else "State", *(name for _, name in columns)],
            [[name, *(" / ".join(row[each]) for each in columns)] for name, row in rows.items()],
        )


def _action(entry: TableEntry, productions: list[str]) -> str:
    if entry.target is None:
        return "acc"
    if entry.action == "predict":
        return productions[entry.target - 1]
    return f"{_ACTION_LETTERS[entry.action]}{entry.target}"


def listed(items: Iterable[T], budget: Budget) -> tuple[T, ...]:
    whole = tuple(islice(items, budget.allowed(REPLY_ITEMS) + 1))
    budget.check(REPLY_ITEMS, len(whole))
    return whole
