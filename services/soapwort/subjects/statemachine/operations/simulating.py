"""Running a machine on a list of events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, TRACE_STEPS, Budget
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, abridged, quoted
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.statemachine.algorithms.execution import Step, Stimulus, is_finished
from soapwort.subjects.statemachine.algorithms.model import StateMachine
from soapwort.subjects.statemachine.algorithms.simulation import Simulation
from soapwort.subjects.statemachine.operations import problems
from soapwort.subjects.statemachine.operations.exporting import StatechartFormat
from soapwort.subjects.statemachine.operations.machines import GuardValue, Machine, read_machine
from soapwort.subjects.statemachine.operations.problems import Problem
from soapwort.subjects.statemachine.pictures.svg import statechart_svg
from soapwort.subjects.statemachine.readers.script import (
    ScriptItem,
    ScriptReader,
    Setting,
    Wait,
    stimulus_text,
)
from soapwort.text.tidied import tidied

_Status = Literal["running", "finished", "endless"]
ActiveStates = Annotated[
    tuple[str, ...], Help("The states that are active afterwards, each before those within it.")
]


@dataclass(frozen=True, slots=True)
class MachineStep:
    """What an event did, with the completion transitions that followed."""

    time: Annotated[Attribute[float], Help("Seconds since the start.")]
    event: Annotated[Attribute[str | None], Help("The first step, the start, has none.")] = None
    deferred: Annotated[
        Attribute[bool | None],
        Help("A pooled machine kept the event. It gets a second step once a state takes it."),
    ] = None
    fired: Annotated[
        tuple[str, ...], Help("The transitions fired, in order: none if the event was ignored.")
    ] = ()
    exited: Annotated[tuple[str, ...], Help("The states exited, in order.")] = ()
    entered: Annotated[tuple[str, ...], Help("The states entered, in order.")] = ()
    actions: Annotated[tuple[str, ...], Help("The actions performed, in order.")] = ()
    active: ActiveStates = ()
    innermost: Annotated[tuple[str, ...], Help("The active states that hold no others.")] = ()

    def cells(self) -> tuple[str, str, str, str]:
        idle = "(deferred)" if self.deferred else "(ignored)"
        done = "; ".join(self.actions) if self.fired or not self.event else idle
        return f"{self.time:.15g}", self.event or "(start)", done, ", ".join(self.innermost)


@dataclass(frozen=True, slots=True)
class MachineEvent:
    """An event or a time trigger of the machine."""

    name: Attribute[str]
    enabled: Annotated[Attribute[bool], Help("Whether it would fire a transition now.")]


@dataclass(frozen=True, slots=True)
class SimulateResult:
    """The machine after its last step, and the steps that led there."""

    status: Annotated[
        _Status,
        Help(
            "running, finished (in final states) or endless (stopped in a cycle that needs no"
            " event)."
        ),
    ]
    time: Annotated[float, Help("Seconds since the start.")]
    active: ActiveStates = ()
    events: Annotated[tuple[MachineEvent, ...], Help("All the machine's events.")] = ()
    guards: Annotated[tuple[GuardValue, ...], Help("The value of each name that guards use.")] = ()
    steps: tuple[MachineStep, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        first = 0 if self.time else 1  # There is no column for the time unless some has passed.
        header = ("Time", "Event", "Actions", "State")[first:]
        table = Table("", header, [step.cells()[first:] for step in self.steps])
        parts: list[str | Table] = [table] if self.steps else []
        parts += self._summary()
        return Report(parts, yes=self.status != "endless", document=self.picture)

    def _summary(self) -> Iterator[str]:
        verb = {"running": "Now", "finished": "Finished", "endless": "Stopped in an endless cycle,"}
        yield f"{verb[self.status]} in {', '.join(self.active)}."
        if self.status == "running":
            enabled = ", ".join(each.name for each in self.events if each.enabled)
            yield f"Enabled events: {enabled or 'none'}."
        if self.guards:
            yield f"Guards: {', '.join(map(str, self.guards))}."


def simulate(
    budget: Budget,
    machine: Machine,
    events: Annotated[
        tuple[str, ...],
        Help(
            "The events to send, in order. Among them, ready=false changes a guard's value, and +3s"
            " lets time pass."
        ),
    ] = (),
    guards: Annotated[
        tuple[GuardValue, ...],
        Help(
            "The values of guards at the start. One that is not given follows from the class's"
            " attributes, or else is false."
        ),
    ] = (),
    summary_only: Annotated[bool, Help("Give the final state, and leave out the steps.")] = False,
    export: Annotated[
        StatechartFormat | None, Help("Also draw the machine, with its active states highlighted.")
    ] = None,
    handout: Handout = None,
) -> SimulateResult:
    """Send events to a UML state machine, and give its actions and active states after each.

    Example: soapwort statemachine simulate examples/statemachines/garage-door.ump buttonPressed
    doorClosed --guards isFunctioning=true
    """
    excess = "there are more than {} events and guard values"
    budget.check(TRACE_STEPS, len(events) + len(guards), excess)
    model, notes = read_machine(machine, budget)
    reader, run = ScriptReader(model, budget, notes), Simulation(model, budget)
    for number, each in enumerate(guards, 1):
        if not each.unknown:
            run.set_guard(*reader.setting(Setting(each.name, each.value), f"guards[{number}]"))
    items = (item for n, text in enumerate(events, 1) for item in reader.read(text, f"events[{n}]"))
    log = _Log(model, budget, keeps_steps=not summary_only)
    for event, step in _with_pooled(run, _steps(run, items)):
        log.add(event, float(run.now), step)
        if step.endless is not None:
            break
    source = tidied(Source(machine.text, "machine"))
    notes += (problem.warning(source) for problem in islice(log.problems(), MAX_DIAGNOSTICS))
    status, active = _status(run, log), run.configuration.active
    enabled = set() if status == "endless" else set(run.enabled())
    values = tuple(_guard_values(run))
    notes += _remarks(run)
    result = SimulateResult(
        status,
        float(run.now),
        log.names(active),
        tuple(MachineEvent(name, name in enabled) for name in model.events),
        values,
        tuple(log.steps),
        _picture(run, enabled, budget) if export else None,
        diagnostics=abridged(notes),
    )
    return with_handout(result, handout, budget)


def _picture(run: Simulation, enabled: Iterable[str], budget: Budget) -> str:
    model, active = run.machine, run.configuration.active
    sends = {number: stimulus_text(model, each, active) for number, each in run.firing(enabled)}
    return statechart_svg(model, active, sends, budget)


def _status(run: Simulation, log: "_Log") -> _Status:
    if log.endless is not None:
        return "endless"
    return "finished" if is_finished(run.machine, run.configuration) else "running"


def _steps(run: Simulation, items: Iterable[ScriptItem]) -> Iterator[tuple[str | None, Step]]:
    yield None, run.start()
    for item in items:
        match item:
            case Setting(name, value):
                run.set_guard(name, value)
            case Wait(seconds):
                yield from run.wait(seconds)
            case Stimulus(event, state):
                yield from ((event, step) for step in run.send(event, state))


def _with_pooled(
    run: Simulation, steps: Iterable[tuple[str | None, Step]]
) -> Iterator[tuple[str | None, Step]]:
    for event, step in steps:
        yield event, step
        if step.fired:
            yield from run.drain()


def _guard_values(run: Simulation) -> Iterator[GuardValue]:
    valuation = run.valuation()
    for name in run.machine.attributes.conditions:
        value = valuation(name)
        yield GuardValue(name, value, unknown=True if name in run.unknown else None)


def _remarks(run: Simulation) -> Iterator[Diagnostic]:
    for name in islice(run.unknown, MAX_DIAGNOSTICS):
        message = f"{quoted(name)} depends on code that is not run, and may enable more events"
        hint = f"give it a value, as {quoted(f'{name}=true')}"
        yield Diagnostic("note", "unknown-value", message, "guards", hint=hint)
    for name in islice(run.assumed, MAX_DIAGNOSTICS):
        message = f"the guard {quoted(name)} had no value, and was taken to be false"
        hint = f"give it one, as {quoted(f'{name}=true')}"
        yield Diagnostic("note", "assumed-guard", message, "guards", hint=hint)


class _Log:
    """The steps of a run, and each problem that it meets, once."""

    def __init__(self, machine: StateMachine, budget: Budget, *, keeps_steps: bool) -> None:
        self.steps: list[MachineStep] = []
        self.endless: int | None = None
        self._rivals: dict[tuple[int, int], None] = {}
        self._stuck: dict[int, None] = {}
        self._machine = machine
        self._budget = budget
        self._keeps_steps = keeps_steps
        self._count = self._items = self._chars = 0

    def add(self, event: str | None, time: float, step: Step) -> None:
        self._budget.check(TRACE_STEPS, self._count, "the simulation takes more than {} steps")
        self._count += 1
        self._rivals.update(dict.fromkeys(step.rivals))
        self._stuck.update(dict.fromkeys(step.stuck))
        self.endless = step.endless
        if self._keeps_steps:
            self.steps.append(self._record(event, time, step))

    def problems(self) -> Iterator[Problem]:
        if self.endless is not None:
            yield problems.endless(self._machine, self.endless)
        yield from (problems.competing(self._machine, *pair) for pair in self._rivals)
        yield from (problems.stuck(self._machine, choice) for choice in self._stuck)

    def names(self, states: Iterable[int]) -> tuple[str, ...]:
        return self._counted(self._machine.states[state].name for state in states)

    def _record(self, event: str | None, time: float, step: Step) -> MachineStep:
        active = step.after.active
        return MachineStep(
            time,
            event,
            step.deferred or None,
            self._counted(map(self._machine.transition_text, step.fired)),
            self.names(step.exited),
            self.names(step.entered),
            self._counted(step.actions),
            self.names(active),
            self.names(each for each in active if not self._machine.states[each].regions),
        )

    def _counted(self, texts: Iterable[str]) -> tuple[str, ...]:
        """A long name may come at every step, so a small request can ask for a huge reply."""
        kept = []
        for text in texts:
            self._chars += len(text)
            self._budget.check(REPLY_CHARS, self._chars)
            kept.append(text)
        self._items += len(kept)
        self._budget.check(REPLY_ITEMS, self._items)
        return tuple(kept)
