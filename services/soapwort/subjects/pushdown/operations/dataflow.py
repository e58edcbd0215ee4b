"""Words against a deterministic machine, run as functional units on a bus."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.automata.operations.matching import Words
from soapwort.subjects.automata.operations.views import visible_word
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Bus
from soapwort.subjects.pushdown.algorithms.dataflow.machine import DataflowMachine, Outcome
from soapwort.subjects.pushdown.algorithms.determinism import competing_moves
from soapwort.subjects.pushdown.operations.dataflow_traces import (
    BusStep,
    BusTrace,
    bus_steps,
    trace_table,
)
from soapwort.subjects.pushdown.operations.inspecting import why_not_deterministic
from soapwort.subjects.pushdown.operations.machines import (
    AcceptByField,
    MachineField,
    MachineReading,
    read_to_run,
)


class DataflowVerdict(NamedTuple):
    """How the run on one word ended."""

    word: Attribute[str]
    accepted: bool
    outcome: Annotated[
        Attribute[Outcome],
        Help("accepted, stuck (no move applies) or looping (ε-moves would go on for ever)."),
    ]
    read: Annotated[Attribute[int], Help("The number of characters that the run read.")]
    millicommand_count: Attribute[int]
    steps: tuple[BusStep, ...] = ()


@dataclass(frozen=True, slots=True)
class RunDataflowResult:
    """A verdict for each word, in the order given."""

    accepted_count: int
    verdicts: tuple[DataflowVerdict, ...] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [
            [
                visible_word(v.word),
                "yes" if v.accepted else "no",
                str(v.millicommand_count),
                _why_not(v),
            ]
            for v in self.verdicts
        ]
        title = f"{self.accepted_count} of {counted(len(rows), 'word')} accepted"
        traces = (
            trace_table(f"The bus for {visible_word(v.word)}", v.steps)
            for v in self.verdicts
            if v.steps
        )
        table = Table(title, ["Word", "Accepted", "Millicommands", "Why not"], rows)
        return Report([*traces, table], yes=self.accepted_count == len(rows))


def run_dataflow(
    budget: Budget,
    machine: MachineField,
    words: Words = (),
    accept_by: AcceptByField = None,
    trace: BusTrace = False,
    handout: Handout = None,
) -> RunDataflowResult:
    """Run a deterministic machine as functional units that exchange millicommands over a bus.

    Example: soapwort pushdown run-dataflow examples/oa/sums.pda 'y=1+(1)' --trace
    """
    reading, accept_by = read_to_run(machine, accept_by, budget)
    _require_determinism(reading, budget)
    bus = Bus(budget, trace)
    units = DataflowMachine(reading.pda, accept_by, bus)
    verdicts = []
    for word in words:
        before = bus.delivered
        outcome, read = units.run(word)
        count, steps = bus.delivered - before, bus_steps(bus.trace[before:])
        verdicts.append(DataflowVerdict(word, outcome == "accepted", outcome, read, count, steps))
    accepted = sum(each.accepted for each in verdicts)
    return with_handout(
        RunDataflowResult(accepted, tuple(verdicts), None, reading.warnings), handout, budget
    )


def _require_determinism(reading: MachineReading, budget: Budget) -> None:
    if rivals := competing_moves(reading.pda, budget):
        message = f"the machine is not deterministic: {why_not_deterministic(reading.pda, rivals)}"
        hint = "MatchWords runs any machine"
        error = Diagnostic("error", "nondeterministic", message, "machine", hint=hint)
        raise InvalidInput((error, *reading.warnings))


def _why_not(verdict: DataflowVerdict) -> str:
    if verdict.accepted:
        return ""
    problem = "ε-moves go on for ever" if verdict.outcome == "looping" else "no move applies"
    if verdict.read == len(verdict.word):
        return f"{problem} at the end of the word"
    return f"{problem} at character {verdict.read + 1}"
