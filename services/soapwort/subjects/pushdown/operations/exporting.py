"""A pushdown automaton written out: as a picture, a table or a file."""

from collections.abc import Iterator
from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.drawing.placing import jflap_placement, placed
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.reports.report import Report
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.operations.export_formats import ExportFormat, ExportTo
from soapwort.subjects.pushdown.operations.inspecting import machine_parts, machine_record
from soapwort.subjects.pushdown.operations.machines import MachineField, read_machine
from soapwort.subjects.pushdown.pictures.machines import pushdown_diagram
from soapwort.subjects.pushdown.readers.jflap import jflap_symbols, with_bottom, write_jflap
from soapwort.subjects.pushdown.readers.table import write_table
from soapwort.text.placements import read_placement, write_placement


@dataclass(frozen=True, slots=True)
class ExportResult:
    """The text of the picture, table or file, and the number of states in it."""

    state_count: int
    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def export(budget: Budget, machine: MachineField, to: ExportTo) -> ExportResult:
    """Write a pushdown automaton as a picture, a table or a JFLAP file.

    Example: soapwort pushdown export examples/pushdown/anbn.pda --to svg --out anbn.svg
    """
    reading = read_machine(machine, budget)
    pda, notes = reading.pda, reading.warnings
    placement = read_placement(machine.text)
    if to is ExportFormat.TABLE:
        text = write_table(pda) + write_placement(placement)
    elif to in (ExportFormat.MARKDOWN, ExportFormat.LATEX):
        text = write_handout(machine_parts(machine_record(pda)), Markup(to), budget)
    elif to is ExportFormat.JFLAP:
        pda = with_bottom(pda)
        symbols = jflap_symbols(pda)
        diagram = placed(pushdown_diagram(pda), placement, budget)
        text = write_jflap(pda, symbols, jflap_placement(diagram, budget))
        notes += abridged(_renamings(symbols))
    else:
        text = drawn(placed(pushdown_diagram(pda), placement, budget), PictureFormat(to), budget)
    return ExportResult(len(pda.names), text, notes)


def _renamings(symbols: dict[str, str]) -> Iterator[Diagnostic]:
    for old, new in symbols.items():
        if old != new:
            message = f"the stack symbol {quoted(old)} is {quoted(new)} in the JFLAP file"
            yield Diagnostic("note", "symbol-renamed", message, "machine")
