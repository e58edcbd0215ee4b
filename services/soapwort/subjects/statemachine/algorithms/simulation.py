"""A machine that runs: it takes events, changes of guard values, and the passing of time.

A timer starts when its state is entered, and stops when the state is exited. Of timers that are
due together, the innermost state's runs out first. After an endless step, the caller must stop.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.subjects.statemachine.algorithms.execution import (
    Configuration,
    Step,
    Stimulus,
    take_step,
)
from soapwort.subjects.statemachine.algorithms.guards import Valuation
from soapwort.subjects.statemachine.algorithms.model import UNSPECIFIED, StateMachine
from soapwort.subjects.statemachine.algorithms.selection import Selector
from soapwort.subjects.statemachine.algorithms.variables import (
    Expression,
    Variable,
    evaluate,
    variables_in,
)

# Costs, in the units of the limit `work`.
_WORK_PER_SCAN = 2  # For each active state that is looked at.
_WORK_PER_SORT = 4  # For each active state that is sorted.
_WORK_PER_POOL = 4  # For each event that is tested for pooling.
_WORK_PER_DUE = 6  # For each running timer, in the search for the next that is due.
_WORK_PER_TIMER_START = 8


class Simulation:
    def __init__(self, machine: StateMachine, budget: Budget) -> None:
        self.machine = machine
        self.configuration = Configuration(memory=tuple(machine.attributes.initial.items()))
        # The guards that were asked for before they had a value, and so were taken to be false.
        self.assumed: dict[str, None] = {}
        # Those whose value was to be shown, but depends on code that is not run.
        self.unknown: dict[str, None] = {}
        self.now = Decimal(0)
        self._due: dict[tuple[int, str], Decimal] = {}
        self._guard_values: dict[str, bool] = {}
        self._pool: list[str] = []
        self._events = set(machine.events)
        self._meter = Meter(budget)

    def set_guard(self, name: str, value: bool) -> None:
        """A value that contradicts the variables makes them unknown, until actions set them."""
        attributes, memory = self.machine.attributes, dict(self.configuration.memory)
        self._meter.spend(len(memory))
        expression: Expression = Variable(name)
        if name in attributes.conditions:
            self._guard_values[name] = value
            expression = attributes.conditions[name].expression
        if isinstance(expression, Variable) and expression.name in attributes.tracked:
            memory[expression.name] = value
        elif evaluate(expression, memory, self._meter) is (not value):
            memory.update(dict.fromkeys(variables_in(expression)))
        self.configuration = self.configuration._replace(memory=tuple(memory.items()))

    def start(self) -> Step:
        return self._step(None)

    def send(self, event: str, state: int | None = None) -> Iterator[Step]:
        """A time trigger ends its timers at once: that of `state`, or else every active one."""
        if event not in self.machine.timers:
            if (
                self.machine.pooled
                and event in self._events
                and not self._has_transition_for(event)
            ):
                self._pool.append(event)
                yield Step(self.configuration, deferred=True)
            else:
                yield self._step(Stimulus(event))
            return
        self._meter.spend(_WORK_PER_SORT * len(self.configuration.active))
        owners = [
            each
            for each in sorted(self.configuration.active, key=self._innermost_first)
            if state in (None, each) and event in self.machine.outgoing[each]
        ]
        if not owners:
            yield Step(self.configuration)
        exited: set[int] = set()
        for owner in owners:
            if owner not in exited and owner in self.configuration.active:
                step = self._expire(owner, event)
                exited.update(step.exited)
                yield step

    def drain(self) -> Iterator[tuple[str, Step]]:
        """The pooled events that can now be taken, the oldest first. Call it after every step."""
        while event := next(filter(self._has_transition_for, self._pool), None):
            self._pool.remove(event)
            yield event, self._step(Stimulus(event))

    def _has_transition_for(self, event: str) -> bool:
        self._meter.spend(_WORK_PER_POOL + _WORK_PER_SCAN * len(self.configuration.active))
        return any(event in self.machine.outgoing[state] for state in self.configuration.active)

    def wait(self, seconds: Decimal) -> Iterator[tuple[str, Step]]:
        """Each timer that runs out meanwhile, with its step."""
        end = self.now + seconds
        self._refuse_unknown_delay(end)
        while self._due:
            self._meter.spend(_WORK_PER_DUE * len(self._due))
            state, event = min(self._due, key=lambda t: (self._due[t], self._innermost_first(t[0])))
            if self._due[state, event] > end:
                break
            self.now = self._due[state, event]
            yield event, self._expire(state, event)
            self._refuse_unknown_delay(end)
        self.now = end

    def _refuse_unknown_delay(self, end: Decimal) -> None:
        for state in self.configuration.active:
            self._meter.spend(_WORK_PER_SCAN + len(self.machine.timed[state]))
            for event in self.machine.timed[state]:
                if self.now < end and self.machine.timers[event].seconds is None:
                    message = f"the delay of {quoted(event)} is not known, so time cannot pass"
                    raise invalid("unknown-delay", f"{message}: send it as an event", "events")

    def valuation(self) -> Valuation:
        """The conditions as they stand, for showing. Those that have no value are false."""

        def answer(name: str, is_input: bool) -> bool:
            value = self._known_value(name)
            if value is None and not is_input:
                self.unknown[name] = None
            return bool(value)

        return self.machine.attributes.valuation(
            dict(self.configuration.memory), answer, self._meter
        )

    def enabled(self) -> list[str]:
        """The events that would fire a transition now."""
        selector = Selector(self.machine, self.valuation(), self._meter)
        triggers = {
            trigger
            for state in self.configuration.active
            for trigger in self.machine.outgoing[state]
            if selector.for_state(state, trigger) is not None
        }
        if UNSPECIFIED in triggers:
            triggers.update(self.machine.events - self.machine.timers.keys())
        return [event for event in self.machine.events if event in triggers]

    def firing(self, events: Iterable[str]) -> Iterator[tuple[int, Stimulus]]:
        """Each transition that one of these events would fire now, with what to send for it."""
        selector = Selector(self.machine, self.valuation(), self._meter)
        active = {self.machine.states[state].region: state for state in self.configuration.active}
        for event in events:
            if event in self.machine.timers:
                for state in active.values():
                    if (number := selector.for_state(state, event)) is not None:
                        yield number, Stimulus(event, state)
            else:
                for number in selector.for_event(active, event):
                    yield number, Stimulus(event)

    def _innermost_first(self, state: int) -> tuple[int, int]:
        return self.machine.states[state].members.stop, -state

    def _expire(self, state: int, event: str) -> Step:
        self._due.pop((state, event), None)
        if self.machine.timers[event].repeats:
            self._start_timers(state, [event])
        return self._step(Stimulus(event, state))

    def _step(self, stimulus: Stimulus | None) -> Step:
        step = take_step(self.machine, self.configuration, stimulus, self._answer, self._meter)
        self.configuration = step.after
        for state in set(step.exited):
            for event in self.machine.timed[state]:
                self._due.pop((state, event), None)
        for state in set(step.entered).intersection(step.after.active):
            self._start_timers(state, self.machine.timed[state])
        return step

    def _start_timers(self, state: int, events: Iterable[str]) -> None:
        for event in events:
            self._meter.spend(_WORK_PER_TIMER_START)
            if (seconds := self.machine.timers[event].seconds) is not None:
                self._due[state, event] = self.now + seconds

    def _answer(self, name: str, is_input: bool) -> bool:
        value = self._known_value(name)
        if value is None and not is_input:
            message = f"the guard {quoted(name)} depends on code that is not run"
            hint = f"give it a value, as {quoted(f'{name}=true')}"
            raise invalid("guard-value", f"{message}: {hint}", "guards")
        if value is None:
            self.assumed[name] = None
        return bool(value)

    def _known_value(self, name: str) -> bool | None:
        """The value that was given, or that follows from those given to other comparisons."""
        if name in self._guard_values:
            return self._guard_values[name]
        possible = self.machine.attributes.possible_values(name, self._guard_values, self._meter)
        return possible[0] if len(possible) == 1 else None
