"""UML's run-to-completion step: fire what an event selects, then the completion transitions.

A transition exits states from the inside out, has its effect, and enters states from the outside
in. Regions are entered in the order written, and exited in the reverse order.

Invariant: between transitions, the top regions and those of the active states have one active
state each, and no other region has any. Cost: linear in the states exited and entered.
"""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.statemachine.algorithms.model import (
    COMPLETION,
    UNSPECIFIED,
    Action,
    History,
    Kind,
    StateMachine,
)
from soapwort.subjects.statemachine.algorithms.selection import Selector
from soapwort.subjects.statemachine.algorithms.variables import Assignment, Oracle, Value, evaluate

# Costs, in the units of the limit `work`.
_WORK_PER_STEP = 60
_WORK_PER_ENTRY = 24  # It includes the later exit.
_WORK_PER_COMPLETION_TEST = 12
_WORK_PER_QUEUEING = 4
_WORK_PER_ASSIGNMENT = 2
_WORK_PER_COPY = 2  # For each state or variable of a configuration.


class Configuration(NamedTuple):
    """The active states, those that a history would restore, and the variables, all in order."""

    active: tuple[int, ...] = ()
    history: tuple[int, ...] = ()
    memory: tuple[tuple[str, Value | None], ...] = ()


class Stimulus(NamedTuple):
    """An event, or a time trigger together with the state whose timer it is."""

    event: str
    state: int | None = None


@dataclass(slots=True)
class Step:
    """What a step did, in order. `rivals` pairs a transition that fired with one that could have.

    `stuck` has the choices that found every guard false. If the step would never end,
    `endless` is a transition of the cycle. A `deferred` event has gone into the pool.
    """

    after: Configuration
    fired: list[int] = field(default_factory=list)
    exited: list[int] = field(default_factory=list)
    entered: list[int] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    rivals: list[tuple[int, int]] = field(default_factory=list)
    stuck: list[int] = field(default_factory=list)
    endless: int | None = None
    deferred: bool = False


def take_step(
    machine: StateMachine,
    before: Configuration,
    stimulus: Stimulus | None,
    oracle: Oracle,
    meter: Meter,
) -> Step:
    """With no stimulus, this starts the machine from a configuration with no states."""
    meter.spend(_WORK_PER_STEP)
    return _Execution(machine, before, oracle, meter).run(stimulus)


def is_finished(machine: StateMachine, configuration: Configuration) -> bool:
    return all(machine.states[state].kind is Kind.FINAL for state in configuration.active)


class _Execution:
    def __init__(
        self, machine: StateMachine, before: Configuration, oracle: Oracle, meter: Meter
    ) -> None:
        self.machine = machine
        self.states = machine.states
        self.meter = meter
        self.memory = dict(before.memory)
        self.selector = Selector(
            machine, machine.attributes.valuation(self.memory, oracle, meter), meter
        )
        self.active = {self.states[state].region: state for state in before.active}
        self.history = {self.states[state].region: state for state in before.history}
        # A queue of the states that may have completed. Exiting a state takes it out.
        self.completing: dict[int, None] = {}
        self.step = Step(before, rivals=self.selector.rivals)

    def run(self, stimulus: Stimulus | None) -> Step:
        if stimulus is None:
            for region in self.machine.top:
                self._resume(region, None)
        else:
            for number in self._select(stimulus):
                self._fire(number)
        self._run_to_completion()
        self.step.after = self._configuration()
        return self.step

    def _select(self, stimulus: Stimulus) -> list[int]:
        if stimulus.state is not None:
            own = self.selector.for_state(stimulus.state, stimulus.event)
            return [] if own is None else [own]
        chosen = self.selector.for_event(self.active, stimulus.event)
        return chosen or self.selector.for_event(self.active, UNSPECIFIED)

    def _run_to_completion(self) -> None:
        seen: set[tuple[Configuration, tuple[int, ...]]] = set()
        count = 0
        while self.completing:
            state = next(iter(self.completing))
            del self.completing[state]
            if not self._is_complete(state):
                continue
            number = self.selector.for_state(state, COMPLETION)
            if number is None:
                if self.states[state].kind is Kind.CHOICE:
                    self.step.stuck.append(state)
                continue
            self._fire(number)
            count += 1
            # Inputs keep their values through a step, so one repetition means an endless cycle.
            # Testing for that is costly, and can wait until some transition has fired twice.
            if count > len(self.machine.transitions):
                moment = (self._configuration(), tuple(self.completing))
                if moment in seen:
                    self.step.endless = number
                    return
                seen.add(moment)

    def _is_complete(self, state: int) -> bool:
        self.meter.spend(_WORK_PER_COMPLETION_TEST + len(self.states[state].regions))
        for region in self.states[state].regions:
            inner = self.active[region]
            if self.states[inner].kind is Kind.FINAL:
                continue
            if not (self.machine.is_whole_region(inner) and self._is_complete(inner)):
                return False
        return True

    def _fire(self, number: int) -> None:
        transition = self.machine.transitions[number]
        self.step.fired.append(number)
        if transition.leaves is not None:
            self._exit(transition.leaves)
        if transition.effect:
            self.step.actions.append(transition.effect)
            self._assign(transition.assignments)
        if transition.leaves is not None and transition.target is not None:
            region = self.states[transition.leaves].region
            self._descend(region, transition.target, transition.history)

    def _exit(self, number: int) -> None:
        state = self.states[number]
        for region in reversed(state.regions):
            self._exit(self.active[region])
        self._perform(state.exit)
        self.step.exited.append(number)
        del self.active[state.region]
        self.completing.pop(number, None)

    def _descend(self, region: int, target: int, history: History | None) -> None:
        """Enter a region on the way to a target, or one of the target's own regions."""
        if target not in self.machine.regions[region].members:
            first = self.states[self.machine.regions[region].states[0]]
            self._resume(region, history if first.parent == target else None)
            return
        states = self.machine.regions[region].states
        state = states[bisect_right(states, target) - 1]
        self._enter(state)
        for inner in self.states[state].regions:
            self._descend(inner, target, history)

    def _resume(self, region: int, history: History | None) -> None:
        last = self.history.get(region) if history else None
        state = self.machine.regions[region].states[0] if last is None else last
        self._enter(state)
        for inner in self.states[state].regions:
            self._resume(inner, history if history is History.DEEP and last is not None else None)

    def _enter(self, number: int) -> None:
        state = self.states[number]
        self.meter.spend(_WORK_PER_ENTRY)
        self.active[state.region] = number
        self.step.entered.append(number)
        self._perform(state.entry + state.activities)
        if state.kind is Kind.FINAL:
            self.history.pop(state.region, None)
            self._may_complete(state.parent)
        elif not state.regions:
            self._may_complete(number)
        if state.kind is Kind.ORDINARY and state.region in self.machine.history_regions:
            self.history[state.region] = number

    def _may_complete(self, state: int | None) -> None:
        while state is not None:
            self.meter.spend(_WORK_PER_QUEUEING)
            if COMPLETION in self.machine.outgoing[state]:
                self.completing[state] = None
            state = self.states[state].parent if self.machine.is_whole_region(state) else None

    def _perform(self, actions: Iterable[Action]) -> None:
        for action in actions:
            if self.selector.passes(action.guard):
                self.step.actions.append(action.text)
                self._assign(action.assignments)

    def _assign(self, assignments: Iterable[Assignment]) -> None:
        for name, value in assignments:
            self.meter.spend(_WORK_PER_ASSIGNMENT)
            if name in self.machine.attributes.tracked:
                self.memory[name] = evaluate(value, self.memory, self.meter)

    def _configuration(self) -> Configuration:
        self.meter.spend(_WORK_PER_COPY * (len(self.active) + len(self.history) + len(self.memory)))
        active, history = sorted(self.active.values()), sorted(self.history.values())
        return Configuration(tuple(active), tuple(history), tuple(sorted(self.memory.items())))
