"""A machine that runs: it takes events, changes of guard values, and the passing of time.

A timer starts when its state is entered, and stops when the state is exited. Of timers that are
due together, the innermost state's runs out first. After an endless step, the caller must stop.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from soapwort.base.budget import Budget, Meter
from soapwort.models.statemachines.execution import Configuration, Step, Stimulus, take_step
from soapwort.models.statemachines.model import UNSPECIFIED, StateMachine
from soapwort.models.statemachines.selection import Selector


class Simulation:
    def __init__(self, machine: StateMachine, budget: Budget) -> None:
        self.machine = machine
        self.configuration = Configuration()
        self.values: dict[str, bool] = {}
        # The guards that were asked for before they had a value, and so were taken to be false.
        self.assumed: dict[str, None] = {}
        self.now = Decimal(0)
        self._due: dict[tuple[int, str], Decimal] = {}
        self._meter = Meter(budget)

    def start(self) -> Step:
        return self._step(None)

    def send(self, event: str, state: int | None = None) -> Iterator[Step]:
        """A time trigger ends its timers at once: that of `state`, or else every active one."""
        if event not in self.machine.timers:
            yield self._step(Stimulus(event))
            return
        self._meter.spend(4 * len(self.configuration.active))
        owners = [
            each
            for each in sorted(self.configuration.active, key=self._innermost_first)
            if state in (None, each) and event in self.machine.outgoing[each]
        ]
        if not owners:
            yield Step(self.configuration)
        exited: set[int] = set()
        for owner in owners:
            if owner not in exited:
                step = self._run_out(owner, event)
                exited.update(step.exited)
                yield step

    def wait(self, seconds: Decimal) -> Iterator[tuple[str, Step]]:
        """Each timer that runs out meanwhile, with its step."""
        end = self.now + seconds
        while self._due:
            self._meter.spend(6 * len(self._due))
            state, event = min(self._due, key=lambda t: (self._due[t], self._innermost_first(t[0])))
            if self._due[state, event] > end:
                break
            self.now = self._due[state, event]
            yield event, self._run_out(state, event)
        self.now = end

    def enabled(self) -> list[str]:
        """The events that would fire a transition now."""
        selector = Selector(self.machine, lambda name: self.values.get(name, False), self._meter)
        triggers = {
            trigger
            for state in self.configuration.active
            for trigger in self.machine.outgoing[state]
            if selector.for_state(state, trigger) is not None
        }
        if UNSPECIFIED in triggers:
            triggers.update(self.machine.events - self.machine.timers.keys())
        return [event for event in self.machine.events if event in triggers]

    def _innermost_first(self, state: int) -> tuple[int, int]:
        return self.machine.states[state].members.stop, -state

    def _run_out(self, state: int, event: str) -> Step:
        self._due.pop((state, event), None)
        if self.machine.timers[event].repeats:
            self._start_timers(state, [event])
        return self._step(Stimulus(event, state))

    def _step(self, stimulus: Stimulus | None) -> Step:
        step = take_step(self.machine, self.configuration, stimulus, self._value, self._meter)
        self.configuration = step.after
        for state in set(step.exited):
            for event in self.machine.timed[state]:
                self._due.pop((state, event), None)
        for state in set(step.entered).intersection(step.after.active):
            self._start_timers(state, self.machine.timed[state])
        return step

    def _start_timers(self, state: int, events: Iterable[str]) -> None:
        for event in events:
            self._meter.spend(8)
            if (seconds := self.machine.timers[event].seconds) is not None:
                self._due[state, event] = self.now + seconds

    def _value(self, name: str) -> bool:
        if name not in self.values:
            self.assumed[name] = None
        return self.values.get(name, False)
