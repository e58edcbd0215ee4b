"""A Mealy or a Moore machine as a picture, a table or a file."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.drawing.placing import jflap_placement, placed
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.reports.report import Report
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.algorithms.transducers.model import Machine
from soapwort.subjects.automata.operations.export_formats import ExportFormat, ExportTo
from soapwort.subjects.automata.operations.transducers.records import (
    TransducerField,
    check_size,
    load,
)
from soapwort.subjects.automata.pictures.transducers import transducer_diagram, transducer_table
from soapwort.subjects.automata.readers.transducers.jflap import (
    LITERAL_HINT,
    misread_labels,
    write_jflap,
)
from soapwort.subjects.automata.readers.transducers.moves import write_moves
from soapwort.text.placements import UNPLACED, Placement, read_placement, write_placement


@dataclass(frozen=True, slots=True)
class ExportTransducerResult:
    """The text of the picture, table or file, and the number of states in it."""

    state_count: int
    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def export_transducer(
    budget: Budget, machine: TransducerField, to: ExportTo
) -> ExportTransducerResult:
    """Write a Mealy or a Moore machine as a picture, a table or a JFLAP file.

    Example: soapwort automata export-transducer examples/automata/increment.mealy --to svg
    """
    transducer, warnings = load(machine, budget)
    notes = export_notes(transducer, to)
    text = exported(transducer, to, budget, read_placement(machine.text))
    return ExportTransducerResult(transducer.size, text, warnings + notes)


def exported(
    machine: Machine, to: ExportFormat, budget: Budget, placement: Placement = UNPLACED
) -> str:
    check_size(machine, budget)
    if to is ExportFormat.TABLE:
        return write_moves(machine) + write_placement(placement)
    if to in (ExportFormat.MARKDOWN, ExportFormat.LATEX):
        return write_handout([transducer_table(machine, "", budget)], Markup(to), budget)
    diagram = placed(transducer_diagram(machine), placement, budget)
    if to is ExportFormat.JFLAP:
        return write_jflap(machine, jflap_placement(diagram, budget))
    return drawn(diagram, PictureFormat(to), budget)


def export_notes(machine: Machine, to: ExportFormat | None) -> tuple[Diagnostic, ...]:
    label = next(misread_labels(machine), None) if to is ExportFormat.JFLAP else None
    if label is None:
        return ()
    message = f"the label {quoted(label)} is meant as it stands, which is how JFLAP reads it"
    return (Diagnostic("note", "jflap-label", message, "machine", hint=LITERAL_HINT),)
