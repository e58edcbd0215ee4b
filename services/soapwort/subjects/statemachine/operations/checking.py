"""Checking a machine, with a shortest run to each fault that a run can show."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, abridged, one_of, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.reports.report import Report, counted
from soapwort.subjects.statemachine.algorithms.exploration import Behaviour, Trail, explore
from soapwort.subjects.statemachine.algorithms.model import StateMachine
from soapwort.subjects.statemachine.operations import problems
from soapwort.subjects.statemachine.operations.machines import GuardValue, Machine, read_machine
from soapwort.subjects.statemachine.operations.problems import Problem, ProblemKind
from soapwort.subjects.statemachine.readers.script import Setting, stimulus_text
from soapwort.text.tidied import tidied

_MAX_ATTRIBUTES_NAMED = 10

_Verdict = Literal["sound", "faulty", "unknown"]


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault, and its place in the text."""

    kind: Annotated[
        ProblemKind,
        Help(
            "competing-transitions, stuck-choice, endless-cycle, unreachable-state or"
            " dead-transition. The first three come with `events` and `guards`."
        ),
    ]
    message: str
    line: int
    column: int
    events: Annotated[
        tuple[str, ...],
        Help("They make Simulate meet the fault at its last step. No run with fewer events does."),
    ] = ()
    guards: Annotated[tuple[GuardValue, ...], Help("The values at the start of that run.")] = ()

    def lines(self) -> Iterator[str]:
        yield f"Line {self.line}: {self.message}."
        options = (f"--guards={Setting(each.name, each.value)}" for each in self.guards)
        if self.events or self.guards:
            yield f"  To see it, simulate: {shlex.join([*self.events, *options])}"


@dataclass(frozen=True, slots=True)
class CheckResult:
    """What a search of the machine's configurations found.

    A configuration is a set of active states, with what the histories remember.
    """

    verdict: Annotated[_Verdict, Help("sound, faulty or unknown.")]
    complete: Annotated[
        bool,
        Help(
            "False if there were too many configurations to try. The findings still hold, but"
            " nothing is called unreachable or dead."
        ),
    ]
    state_count: int
    transition_count: int
    configuration_count: int
    unreachable: Annotated[tuple[str, ...], Help("The states that no run enters.")] = ()
    findings: Annotated[tuple[Finding, ...], Help("The faults, at most 100.")] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        tried = counted(self.configuration_count, "configuration")
        lines = [
            f"{counted(self.state_count, 'state')}, {counted(self.transition_count, 'transition')},"
            f" {'' if self.complete else 'at least '}{tried}.",
            *(line for each in self.findings for line in each.lines()),
        ]
        if self.verdict == "sound":
            lines.append("Every state is reached, every transition can fire, and none compete.")
        if not self.complete:
            lines.append("There are too many to try them all, so some faults may be missed.")
        return Report(lines, yes=self.verdict == "sound")


def check(budget: Budget, machine: Machine) -> CheckResult:
    """Find a machine's unreachable states and competing transitions.

    It also finds transitions that never fire, choices with no way out, and cycles that need no
    event. Every order of events is tried, with every value of the guards that the attributes allow.

    Example: soapwort statemachine check examples/statemachines/mistakes.ump
    """
    model, notes = read_machine(machine, budget)
    source, meter = tidied(Source(machine.text, "machine")), Meter(budget)
    behaviour = _behaviour(model, budget)
    found = list(islice(_problems(model, behaviour), MAX_DIAGNOSTICS))
    found.sort(key=lambda each: each[0].span)
    findings = tuple(
        Finding(kind, message, *source.locate(span.start), *_witness(model, trail, meter))
        for (kind, message, span), trail in found
    )
    never_entered = (
        state.name for n, state in enumerate(model.states) if n not in behaviour.entered
    )
    return CheckResult(
        _verdict(findings, behaviour),
        behaviour.complete,
        len(model.states),
        len(model.transitions),
        behaviour.configurations,
        tuple(never_entered) if behaviour.complete else (),
        findings,
        abridged(notes),
    )


def _verdict(findings: tuple[Finding, ...], behaviour: Behaviour) -> _Verdict:
    if findings:
        return "faulty"
    return "sound" if behaviour.complete else "unknown"


def _behaviour(machine: StateMachine, budget: Budget) -> Behaviour:
    """Refuses a machine whose findings depend on whether an attribute is settable."""
    settable, maybe_settable = machine.attributes.settable, machine.attributes.maybe_settable
    closed = explore(machine, settable, budget)
    if not maybe_settable:
        return closed
    opened = explore(machine, settable | maybe_settable, budget)
    if closed.complete and not closed.covers(opened):
        names = one_of([quoted(name) for name in sorted(maybe_settable)[:_MAX_ATTRIBUTES_NAMED]])
        message = f"the findings depend on whether {names} can be changed from outside the machine"
        hint = "declare it as an attribute: 'settable' if it can, and 'internal' if it cannot"
        raise InvalidInput(
            (Diagnostic("error", "doubtful-attribute", message, "machine", hint=hint),)
        )
    closed.complete = closed.complete and opened.complete
    return closed


def _problems(
    machine: StateMachine, behaviour: Behaviour
) -> Iterator[tuple[Problem, Trail | None]]:
    for pair, trail in behaviour.rivals.items():
        yield problems.competing(machine, *pair), trail
    for choice, trail in behaviour.stuck.items():
        yield problems.stuck(machine, choice), trail
    for number, trail in behaviour.endless.items():
        yield problems.endless(machine, number), trail
    if not behaviour.complete:
        return
    # What only follows from another finding is left out.
    entered, losers = behaviour.entered, {loser for _, loser in behaviour.rivals}
    for number, state in enumerate(machine.states):
        if number not in entered and (state.parent is None or state.parent in entered):
            yield problems.unreachable(machine, number), None
    for number, transition in enumerate(machine.transitions):
        if transition.source in entered and number not in behaviour.fired and number not in losers:
            yield problems.dead(machine, number), None


def _witness(
    machine: StateMachine, trail: Trail | None, meter: Meter
) -> tuple[tuple[str, ...], tuple[GuardValue, ...]]:
    if trail is None:
        return (), ()
    attributes = machine.attributes
    start, *steps = trail.from_start()
    values, events = dict(start.values), list[str]()
    for step in steps:
        assert step.stimulus
        meter.spend(1 + len(step.values) + len(step.before.active))
        for name, value in step.values.items():
            # An action may have undone an earlier setting.
            may_be_undone = attributes.conditions[name].reads & attributes.tracked
            if values.get(name) != value or may_be_undone:
                events.append(str(Setting(name, value)))
        events.append(stimulus_text(machine, step.stimulus, step.before.active))
        values |= step.values
    return tuple(events), tuple(GuardValue(*each) for each in start.values.items())
