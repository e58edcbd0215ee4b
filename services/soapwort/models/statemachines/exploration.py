"""Everything that a machine can do, by breadth-first search of its configurations.

Any event may come at any time, any timer may run out first, and guards may change between steps.
A step is run once for each way of answering the guards that it asks for, not for every valuation.

Cost: orthogonal regions multiply the configurations, so the search may stop short, at `work`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.models.statemachines.execution import Configuration, Step, Stimulus, take_step
from soapwort.models.statemachines.model import COMPLETION, StateMachine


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


def explore(machine: StateMachine, budget: Budget) -> Behaviour:
    behaviour = Behaviour()
    try:
        _search(machine, behaviour, Meter(budget))
    except LimitExceeded:
        behaviour.complete = False
    return behaviour


def _search(machine: StateMachine, behaviour: Behaviour, meter: Meter) -> None:
    seen: set[Configuration] = set()
    pending: list[tuple[Configuration, Trail | None]] = [(Configuration(), None)]
    for before, previous in pending:
        for stimulus in _stimuli(machine, before) if previous else [None]:
            for values, step in _outcomes(machine, before, stimulus, meter):
                trail = Trail(previous, before, stimulus, values)
                _note(behaviour, step, trail)
                if step.endless is None and step.after not in seen:
                    seen.add(step.after)
                    behaviour.configurations += 1
                    pending.append((step.after, trail))


def _stimuli(machine: StateMachine, configuration: Configuration) -> list[Stimulus | None]:
    """The trigger `unspecified` stands for every event that no active state knows."""
    stimuli = (
        Stimulus(trigger, state if trigger in machine.timers else None)
        for state in configuration.active
        for trigger in machine.outgoing[state]
        if trigger != COMPLETION
    )
    return list(dict.fromkeys(stimuli))


def _outcomes(
    machine: StateMachine, before: Configuration, stimulus: Stimulus | None, meter: Meter
) -> Iterator[tuple[dict[str, bool], Step]]:
    """Answer each new guard with false, and come back later to answer it with true."""
    pending: list[dict[str, bool]] = [{}]

    def value(name: str) -> bool:
        if name not in values:
            meter.spend(4 + 4 * len(values))
            pending.append(values | {name: True})
            values[name] = False
        return values[name]

    while pending:
        values = pending.pop()
        yield values, take_step(machine, before, stimulus, value, meter)


def _note(behaviour: Behaviour, step: Step, trail: Trail) -> None:
    behaviour.entered.update(step.entered)
    behaviour.fired.update(step.fired)
    for pair in step.rivals:
        behaviour.rivals.setdefault(pair, trail)
    for state in step.stuck:
        behaviour.stuck.setdefault(state, trail)
    if step.endless is not None:
        behaviour.endless.setdefault(step.endless, trail)
