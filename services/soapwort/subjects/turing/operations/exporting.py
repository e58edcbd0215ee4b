"""A Turing machine written out: as a picture, a table or a file."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.drawing.placing import jflap_placement, placed
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.reports.report import Report
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.operations.export_formats import ExportFormat, ExportTo
from soapwort.subjects.turing.algorithms.model import BLANK, Tm
from soapwort.subjects.turing.operations.inspecting import described, machine_parts
from soapwort.subjects.turing.operations.machines import MachineField, read_machine
from soapwort.subjects.turing.pictures.machines import turing_diagram
from soapwort.subjects.turing.readers.jflap import write_jflap
from soapwort.subjects.turing.readers.table import write_table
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
    """Write a Turing machine as a picture, a table or a JFLAP file.

    Example: soapwort turing export examples/turing/anbncn.tm --to svg --out anbncn.svg
    """
    tm, notes = read_machine(machine, budget)
    placement = read_placement(machine.text)
    if to is ExportFormat.TABLE:
        text = write_table(tm) + write_placement(placement)
    elif to in (ExportFormat.MARKDOWN, ExportFormat.LATEX):
        text = write_handout(machine_parts(described(tm)), Markup(to), budget)
    elif to is ExportFormat.JFLAP:
        diagram = placed(turing_diagram(tm), placement, budget)
        text = write_jflap(tm, jflap_placement(diagram, budget))
        notes += _lost_in_jflap(tm)
    else:
        text = drawn(placed(turing_diagram(tm), placement, budget), PictureFormat(to), budget)
    return ExportResult(len(tm.names), text, notes)


def _lost_in_jflap(tm: Tm) -> tuple[Diagnostic, ...]:
    messages = []
    if tm.rejecting:
        message = "JFLAP has no rejecting states: by halting, a run that ends in one is accepted"
        messages.append(message)
    if tm.blank != BLANK:
        messages.append(f"the blank is {BLANK} in JFLAP, in inputs too")
    return tuple(Diagnostic("note", "jflap-differs", each, "machine") for each in messages)
