"""A machine as it was read, and whether it is deterministic."""

from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.wire import Help
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.pushdown.algorithms.determinism import Competition, competing_moves
from soapwort.subjects.pushdown.algorithms.model import Pda
from soapwort.subjects.pushdown.operations.machines import (
    Machine,
    MachineField,
    MachineState,
    MachineTransition,
    read_machine,
)
from soapwort.subjects.pushdown.readers.labels import write_symbols, write_word
from soapwort.subjects.pushdown.readers.table import write_move


@dataclass(frozen=True, slots=True)
class InspectResult:
    """The machine, and whether it is deterministic."""

    deterministic: bool
    machine: Annotated[Machine, Help("The machine as it was read. It can be sent back as it is.")]
    competing: Annotated[
        tuple[int, ...],
        Help(
            "If it is not deterministic, two transitions that can apply at once, numbered from 1."
        ),
    ] = ()
    reason: Annotated[str | None, Help("When those two transitions both apply.")] = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        verdict = f"Not deterministic: {self.reason}." if self.reason else "Deterministic."
        return Report([*machine_parts(self.machine), verdict])


def inspect(budget: Budget, machine: MachineField, handout: Handout = None) -> InspectResult:
    """Show how a machine was read, and tell whether it is deterministic or which moves compete.

    Example: soapwort pushdown inspect examples/pushdown/palindromes.pda
    """
    reading = read_machine(machine, budget)
    rivals = competing_moves(reading.pda, budget)
    result = InspectResult(
        rivals is None,
        machine_record(reading.pda),
        tuple(number + 1 for number in rivals or ()),
        why_not_deterministic(reading.pda, rivals) if rivals else None,
        diagnostics=reading.warnings,
    )
    return with_handout(result, handout, budget)


def why_not_deterministic(pda: Pda, rivals: Competition) -> str:
    first, second = (pda.moves[number] for number in rivals)
    read, pop = max(first.read, second.read, key=len), max(first.pop, second.pop, key=len)
    when = []
    if read:
        when.append(f"{quoted(read)} comes next")
    if pop:
        when.append(f"{quoted(''.join(pop))} is on top")
    moves = " and ".join(quoted(write_move(pda, each)) for each in (first, second))
    return f"the moves {moves} both apply" + (f" when {' and '.join(when)}" if when else "")


def machine_record(pda: Pda) -> Machine:
    names, initial = pda.names, pda.initial_stack
    states = (
        MachineState(name, n == pda.start, n in pda.accepting) for n, name in enumerate(names)
    )
    transitions = (
        MachineTransition(
            names[move.source],
            names[move.target],
            write_word(move.read),
            write_symbols(move.pop, initial),
            write_symbols(move.push, initial),
        )
        for move in pda.moves
    )
    return Machine(None, None, tuple(states), tuple(transitions), write_symbols(initial, ()))


def machine_parts(machine: Machine) -> list[str | Table]:
    start = next(state.name for state in machine.states if state.start)
    accepting = ", ".join(state.name for state in machine.states if state.accepting) or "none"
    rows = [
        [str(number), move.source, move.read or "", move.pop or "", move.target, move.push or ""]
        for number, move in enumerate(machine.transitions, 1)
    ]
    title = f"{counted(len(machine.states), 'state')} and {counted(len(rows), 'move')}"
    return [
        Table(title, ["Move", "From", "Read", "Pop", "To", "Push"], rows),
        f"Start: {start}. Accepting: {accepting}. Initial stack: {machine.initial_stack}.",
    ]
