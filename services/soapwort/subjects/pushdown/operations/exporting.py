"""A pushdown automaton written out: as a picture, a table or a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.drawing.diagrams import Diagram
from soapwort.drawing.writers import PictureFormat, drawn, positions
from soapwort.reports.report import Report
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.operations.export_formats import ExportFormat, ExportTo
from soapwort.subjects.pushdown.algorithms.model import Pda
from soapwort.subjects.pushdown.operations.inspecting import machine_parts, machine_record
from soapwort.subjects.pushdown.operations.machines import MachineField, read_machine
from soapwort.subjects.pushdown.pictures.machines import pushdown_diagram
from soapwort.subjects.pushdown.readers.jflap import jflap_symbols, with_bottom, write_jflap
from soapwort.subjects.pushdown.readers.labels import write_label
from soapwort.subjects.pushdown.readers.table import write_table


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
    if to is ExportFormat.TABLE:
        text = write_table(pda)
    elif to in (ExportFormat.MARKDOWN, ExportFormat.LATEX):
        text = write_handout(machine_parts(machine_record(pda)), Markup(to), budget)
    elif to is ExportFormat.JFLAP:
        pda = with_bottom(pda)
        symbols = jflap_symbols(pda)
        text = write_jflap(pda, symbols, positions(_diagram(pda), budget))
        notes += abridged(_renamings(symbols))
    else:
        text = drawn(_diagram(pda), PictureFormat(to), budget)
    return ExportResult(len(pda.names), text, notes)


def _diagram(pda: Pda) -> Diagram:
    return pushdown_diagram(pda, partial(write_label, initial=pda.initial_stack))


def _renamings(symbols: dict[str, str]) -> Iterator[Diagnostic]:
    for old, new in symbols.items():
        if old != new:
            message = f"the stack symbol {quoted(old)} is {quoted(new)} in the JFLAP file"
            yield Diagnostic("note", "symbol-renamed", message, "machine")
