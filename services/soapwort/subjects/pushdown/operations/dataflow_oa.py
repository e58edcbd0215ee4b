"""The dataflow automaton's analyser of its own language, OA."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Bus
from soapwort.subjects.pushdown.algorithms.dataflow.oa import analyze
from soapwort.subjects.pushdown.operations.dataflow_traces import (
    BusStep,
    BusTrace,
    bus_steps,
    trace_table,
)
from soapwort.text.tidied import tidied

_STRING = r'"[^"\r\n]*+"|[“”][^“”„\r\n]*+[“”]'


class OaToken(NamedTuple):
    """A token, and where it starts."""

    kind: Annotated[
        Attribute[str],
        Help("name, integer, real, string or boolean, or a separator's own character."),
    ]
    text: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]


class OaIdentifier(NamedTuple):
    """A name, and where it is declared."""

    kind: Annotated[Attribute[str], Help("attribute, unit, variable or capsule.")]
    name: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]


@dataclass(frozen=True, slots=True)
class AnalyzeOaResult:
    """What the analyser found in the program."""

    valid: Annotated[bool, Help("Whether no diagnostic is an error.")]
    token_count: int
    millicommand_count: int
    tokens: tuple[OaToken, ...] = ()
    identifiers: Annotated[tuple[OaIdentifier, ...], Help("In order of declaration.")] = ()
    steps: tuple[BusStep, ...] = ()
    handout: HandoutText = None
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
    source: Annotated[str, Help("The program.")],
    trace: BusTrace = False,
    summary_only: Annotated[bool, Help("Leave out the lists of tokens and identifiers.")] = False,
    handout: Handout = None,
) -> AnalyzeOaResult:
    """Check a program in the object-attribute language, on the dataflow automaton.

    It finds lexical, syntax, bracket and identifier errors.

    Example: soapwort pushdown analyze-oa examples/oa/lamp.oa
    """
    text, bus = tidied(Source(source, "source"), _STRING), Bus(budget, trace)
    text.refuse_undecoded()
    found = analyze(text, bus)
    lexemes, names = ((), ()) if summary_only else (found.lexemes, found.identifiers)
    excess = "the program has more than {} tokens and identifiers"
    budget.check(REPLY_ITEMS, len(lexemes) + len(names), excess)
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
