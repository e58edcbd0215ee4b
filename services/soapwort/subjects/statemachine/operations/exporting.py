"""Drawing a machine."""

from dataclasses import dataclass
from enum import StrEnum

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.reports.report import Report
from soapwort.subjects.statemachine.operations.machines import UmpleModel, read_machine
from soapwort.subjects.statemachine.pictures.svg import statechart_svg


class StatechartFormat(StrEnum):
    """The format of a state diagram."""

    SVG = "svg"


@dataclass(frozen=True, slots=True)
class ExportResult:
    """The state diagram."""

    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def export(
    budget: Budget, machine: UmpleModel, to: StatechartFormat = StatechartFormat.SVG
) -> ExportResult:
    """Draw a state machine, with its nested states and regions.

    Example: soapwort statemachine export examples/statemachines/garage-door.ump --out door.svg
    """
    model, notes = read_machine(machine, budget, to_run=False)
    return ExportResult(statechart_svg(model, (), budget), abridged(notes))
