"""Drawing a machine."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.base.wire import Help
from soapwort.reports.report import Report
from soapwort.subjects.statemachine.operations.machines import Machine, read_machine
from soapwort.subjects.statemachine.pictures.svg import statechart_svg


class StatechartFormat(StrEnum):
    """svg, an image, is the only format."""

    SVG = "svg"


@dataclass(frozen=True, slots=True)
class ExportResult:
    """The state diagram."""

    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def export(
    budget: Budget,
    machine: Machine,
    to: Annotated[StatechartFormat, Help("The format of the diagram.")] = StatechartFormat.SVG,
) -> ExportResult:
    """Draw a state machine, with its nested states and regions.

    Example: soapwort statemachine export examples/statemachines/garage-door.ump --out door.svg
    """
    model, notes = read_machine(machine, budget, to_run=False)
    return ExportResult(statechart_svg(model, (), {}, budget), abridged(notes))
