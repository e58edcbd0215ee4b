"""Everything that a machine can do, by breadth-first search of its configurations.

Any event may come at any time, and inputs may change between steps. A step is run once for each way
of answering the conditions that it asks for and cannot compute, not for every valuation.

A counter may grow for ever, so only its first values are followed. That is enough if the search has
by then found all that a second one finds, in which every variable is an input.

Cost: orthogonal regions multiply the configurations, so the search may stop short, at `work`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.statemachine.algorithms.execution import (
    Configuration,
    Step,
    Stimulus,
    take_step,
)
from soapwort.subjects.statemachine.algorithms.model import COMPLETION, StateMachine

_MAX_MEMORIES = 1_000  # Valuations of the variables that are followed for the same states.
_WORK_PER_ANSWER = 4  # The `work` of an answer to a guard, and of copying each earlier one.


class Trail(NamedTuple):
    """A step, with the guard values that it needs and the steps since the start."""

    previous: "Trail | None"
    before: Configuration
    stimulus: Stimulus | None
    values: dict[str, bool]

    def from_start(self) -> list["Trail"]:
        trails = [self]
        while previous := trails[-1].previous:
            trails.append(previous)
        return trails[::-1]


@dataclass(slots=True)
class Behaviour:
    """Each trail is a shortest one to its pair of rivals, its stuck choice or its endless cycle.

    Unless the search is `complete`, more states may be entered and more transitions fire.
    """

    complete: bool = True
    configurations: int = 0
    entered: set[int] = field(default_factory=set)
    fired: set[int] = field(default_factory=set)
    rivals: dict[tuple[int, int], Trail] = field(default_factory=dict)
    stuck: dict[int, Trail] = field(default_factory=dict)
    endless: dict[int, Trail] = field(default_factory=dict)

    def covers(self, other: "Behaviour") -> bool:
        return (
            self.entered >= other.entered
            and self.fired >= other.fired
            and self.rivals.keys() >= other.rivals.keys()
            and self.stuck.keys() >= other.stuck.keys()
            and self.endless.keys() >= other.endless.keys()
        )


def explore(machine: StateMachine, inputs: frozenset[str], budget: Budget) -> Behaviour:
    """The variables among the `inputs` may be changed from outside."""
    behaviour, with_all_inputs, meter = Behaviour(), Behaviour(), Meter(budget)
    try:
        _search(machine, inputs, behaviour, meter)
        if not behaviour.complete:
            _search(machine, machine.attributes.tracked, with_all_inputs, meter)
            behaviour.complete = behaviour.covers(with_all_inputs)
    except LimitExceeded:
        behaviour.complete = False
    return behaviour


def _search(
    machine: StateMachine, inputs: frozenset[str], behaviour: Behaviour, meter: Meter
) -> None:
    seen: set[Configuration] = set()
    memories: Counter[Configuration] = Counter()
    start = Configuration(memory=tuple(machine.attributes.initial.items()))
    pending: list[tuple[Configuration, Trail | None]] = [(start, None)]
    for before, previous in pending:
        # The first step starts the machine, and has no stimulus.
        stimuli = _stimuli(machine, before) if previous else [None]
        for stimulus in stimuli:
            for values, step in _outcomes(machine, before, stimulus, meter):
                trail = Trail(previous, before, stimulus, values)
                _note(behaviour, step, trail)
                active, history, memory = step.after
                kept = tuple(each for each in memory if each[0] not in inputs)
                after, states = Configuration(active, history, kept), Configuration(active, history)
                if step.endless is not None or after in seen:
                    continue
                if memories[states] == _MAX_MEMORIES:
                    behaviour.complete = False
                    continue
                seen.add(after)
                memories[states] += 1
                behaviour.configurations = len(memories)
                pending.append((after, trail))


def _stimuli(machine: StateMachine, configuration: Configuration) -> list[Stimulus | None]:
    """The trigger `unspecified` stands for every event that no active state knows."""
    stimuli: dict[Stimulus | None, None] = {}  # A set that keeps its order.
    for state in configuration.active:
        for trigger in machine.outgoing[state]:
            if trigger != COMPLETION and (state, trigger) not in machine.preempted_timers:
                stimuli[Stimulus(trigger, state if trigger in machine.timers else None)] = None
    return list(stimuli)


def _outcomes(
    machine: StateMachine, before: Configuration, stimulus: Stimulus | None, meter: Meter
) -> Iterator[tuple[dict[str, bool], Step]]:
    """Answer each new guard with false, and come back later to answer it with true."""
    pending: list[dict[str, bool]] = [{}]

    def oracle(name: str, _is_input: bool) -> bool:
        if name not in values:
            meter.spend(_WORK_PER_ANSWER * (1 + len(values)))
            first, *others = machine.attributes.possible_values(name, values, meter) or [False]
            pending.extend(values | {name: other} for other in others)
            values[name] = first
        return values[name]

    while pending:
        values = pending.pop()
        yield values, take_step(machine, before, stimulus, oracle, meter)


def _note(behaviour: Behaviour, step: Step, trail: Trail) -> None:
    behaviour.entered.update(step.entered)
    behaviour.fired.update(step.fired)
    for pair in step.rivals:
        behaviour.rivals.setdefault(pair, trail)
    for state in step.stuck:
        behaviour.stuck.setdefault(state, trail)
    if step.endless is not None:
        behaviour.endless.setdefault(step.endless, trail)
