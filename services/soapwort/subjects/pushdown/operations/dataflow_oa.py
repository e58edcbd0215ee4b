"""The dataflow automaton's analyser of its own language, OA."""

from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Attribute
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Bus
from soapwort.subjects.pushdown.algorithms.dataflow.oa import analyze
from soapwort.subjects.pushdown.operations.dataflow_traces import BusStep, bus_steps, trace_table
from soapwort.text.tidied import tidied

_STRING = r'"[^"\r\n]*+"|[“”][^“”„\r\n]*+[“”]'


class OaToken(NamedTuple):
    """`kind` is name, integer, real, string or boolean, or a separator's own character."""

    kind: Attribute[str]
    text: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]


class OaIdentifier(NamedTuple):
    """A name and where it is declared. `kind` is attribute, unit, variable or capsule."""

    kind: Attribute[str]
    name: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]


@dataclass(frozen=True, slots=True)
class AnalyzeOaResult:
    """`valid` says that no diagnostic is an error. Identifiers are in order of declaration."""

    valid: bool
    token_count: int
    millicommand_count: int
    tokens: tuple[OaToken, ...] = ()
    identifiers: tuple[OaIdentifier, ...] = ()
    steps: tuple[BusStep, ...] = ()
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        tables = [
            _placed("Tokens", "Text", self.tokens),
            _placed("Identifiers", "Name", self.identifiers),
            trace_table("The bus", self.steps),
        ]
        verdict = (
            f"The program is {'valid' if self.valid else 'not valid'}: "
            f"{counted(self.token_count, 'token')}, "
            f"{counted(self.millicommand_count, 'millicommand')}."
        )
        return Report([*(table for table in tables if table.rows), verdict], yes=self.valid)


def analyze_oa(
    budget: Budget,
    source: str,
    trace: bool = False,
    summary_only: bool = False,
    handout: Markup | None = None,
) -> AnalyzeOaResult:
    """Check a program in the object-attribute language, on the dataflow automaton.

    It finds lexical, syntax, bracket and identifier errors. `trace` adds every millicommand.
    `summaryOnly` leaves out the tokens and identifiers. `handout` writes the tables for a document.

    Example: soapwort pushdown analyze-oa examples/oa/lamp.oa
    """
    text, bus = tidied(Source(source, "source"), _STRING), Bus(budget, trace)
    text.refuse_undecoded()
    found = analyze(text, bus)
    lexemes, names = ((), ()) if summary_only else (found.lexemes, found.identifiers)
    budget.check(REPLY_ITEMS, len(lexemes) + len(names))
    result = AnalyzeOaResult(
        found.valid,
        len(found.lexemes),
        bus.delivered,
        tuple(OaToken(each.kind, each.text, *text.locate(each.start)) for each in lexemes),
        tuple(OaIdentifier(each.kind, each.text, *text.locate(each.start)) for each in names),
        bus_steps(bus.trace),
        diagnostics=found.diagnostics,
    )
    return with_handout(result, handout, budget)


def _placed(title: str, heading: str, items: tuple[OaToken | OaIdentifier, ...]) -> Table:
    rows = [[str(line), str(column), kind, text] for kind, text, line, column in items]
    return Table(title, ["Line", "Column", "Kind", heading], rows)
