"""The faults that both a simulation and a check can meet, in words."""

from typing import Literal, NamedTuple

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.statemachine.algorithms.model import StateMachine

ProblemKind = Literal[
    "competing-transitions", "stuck-choice", "endless-cycle", "unreachable-state", "dead-transition"
]


class Problem(NamedTuple):
    kind: ProblemKind
    message: str
    span: Span

    def warning(self, source: Source) -> Diagnostic:
        return source.warning(self.kind, self.message, self.span)


def competing(machine: StateMachine, winner: int, loser: int) -> Problem:
    first, second = (quoted(machine.transition_text(each)) for each in (winner, loser))
    message = f"{first} and {second} compete, and the first is taken"
    return Problem("competing-transitions", message, machine.transitions[loser].span)


def stuck(machine: StateMachine, choice: int) -> Problem:
    state = machine.states[choice]
    message = f"no guard holds at the choice {quoted(state.name)}, which has no [else]"
    return Problem("stuck-choice", message, state.span)


def endless(machine: StateMachine, transition: int) -> Problem:
    written = quoted(machine.transition_text(transition))
    message = f"{written} fires for ever, with no event, while the guards keep their values"
    return Problem("endless-cycle", message, machine.transitions[transition].span)


def unreachable(machine: StateMachine, number: int) -> Problem:
    state = machine.states[number]
    within = ", nor any state in it" if state.regions else ""
    message = f"the state {quoted(state.name)} is never entered{within}"
    return Problem("unreachable-state", message, state.span)


def dead(machine: StateMachine, transition: int) -> Problem:
    message = f"{quoted(machine.transition_text(transition))} never fires"
    return Problem("dead-transition", message, machine.transitions[transition].span)
