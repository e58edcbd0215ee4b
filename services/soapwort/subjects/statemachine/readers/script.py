"""What a simulation is told to do: events, guard values and waits, spelt as in the machine.

item = guard "=" ( "true" | "false" ) | "+" duration | [ state "." ] trigger { [ "," ] trigger }
"""

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, did_you_mean, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.subjects.statemachine.algorithms.execution import Stimulus
from soapwort.subjects.statemachine.algorithms.guards import Not
from soapwort.subjects.statemachine.algorithms.model import UNSPECIFIED, StateMachine
from soapwort.subjects.statemachine.readers.labels import GuardReader, read_duration, read_trigger
from soapwort.subjects.statemachine.readers.tokens import END, Cursor, scan
from soapwort.text.misspellings import Spellings
from soapwort.text.tidied import tidied


class Setting(NamedTuple):
    name: str
    value: bool

    def __str__(self) -> str:
        return f"{self.name}={str(self.value).lower()}"


class Wait(NamedTuple):
    seconds: Decimal


ScriptItem = Stimulus | Setting | Wait


def read_setting(text: str, field: str) -> Setting:
    name, sign, value = text.rpartition("=")
    value = value.strip().lower()
    if not sign or value not in ("true", "false"):
        message = f"{quoted(text)} gives a guard no value: write it as ready=true or 'n>3=false'"
        raise invalid("guard-value", message, field)
    return Setting(name.rstrip("=").strip(), value == "true")


def stimulus_text(machine: StateMachine, stimulus: Stimulus, active: tuple[int, ...]) -> str:
    """A time trigger needs its state's name only if another active state has it too."""
    owners = sum(stimulus.event in machine.outgoing[state] for state in active)
    if stimulus.state is None or owners == 1:
        return stimulus.event
    return f"{machine.states[stimulus.state].name}.{stimulus.event}"


class ScriptReader:
    """A name that the machine lacks changes nothing, so one script can try many machines.

    But one that may be a misspelling of a name that it has is refused.
    """

    def __init__(self, machine: StateMachine, budget: Budget, warnings: list[Diagnostic]) -> None:
        self._machine = machine
        self._budget = budget
        self._warnings = warnings
        self._triggers = dict.fromkeys(each.trigger for each in machine.transitions if each.trigger)
        self._states = {state.name: number for number, state in enumerate(machine.states)}
        self._guards = dict.fromkeys(machine.attributes.conditions, ())
        self._spellings = Spellings([*machine.events, *self._guards])
        self._guard_reader = GuardReader(budget)
        self._guard_reader.names.update(self._guards)
        self._unknown: set[tuple[str, str]] = set()

    def read(self, text: str, field: str) -> Iterator[ScriptItem]:
        text = text.strip()
        if text in self._triggers:
            yield Stimulus(text)
        elif text.startswith("+"):
            yield self._wait(text, field)
        elif "=" in text:
            yield self.setting(read_setting(text, field), field)
        else:
            yield from self._stimuli(text, field)

    def setting(self, setting: Setting, field: str) -> Setting:
        """The setting under the machine's own name: `n <= 3` may be the opposite of its `n>3`."""
        if setting.name in self._guards:
            return setting
        try:
            formula = self._guard_reader.formula(self._cursor(setting.name, field))
        except InvalidInput:
            formula = setting.name
        name, value = formula, setting.value
        while isinstance(name, Not):
            name, value = name.operand, not value
        if not isinstance(name, str):
            message = f"{quoted(setting.name)} is not one name: give each name in it a value"
            raise invalid("guard-value", message, field)
        is_known = name in self._guards or name in self._machine.attributes.tracked
        if not is_known and self._is_new("guard", name):
            self._report_unknown(
                "unknown-guard", f"no guard uses {quoted(name)}", name, self._guards, field
            )
        return Setting(name, value)

    def _wait(self, text: str, field: str) -> Wait:
        seconds = read_duration(text[1:].strip())
        if seconds is None:
            message = f"{quoted(text)} is not a duration: write it as +3, +20ms, +5min or +1h"
            raise invalid("duration", message, field)
        return Wait(seconds)

    def _stimuli(self, text: str, field: str) -> Iterator[Stimulus]:
        state, dot, rest = text.rpartition(".after")
        if dot and state in self._states and f"after{rest}" in self._machine.timers:
            yield Stimulus(f"after{rest}", self._states[state])
            return
        for event in self._events(text, field):
            known = event in self._triggers or UNSPECIFIED in self._triggers
            if not known and self._is_new("event", event):
                if event in self._guards:
                    message = f"{quoted(event)} is a guard, not an event: write {event}=true"
                    raise invalid("unknown-event", message, field)
                message = f"no transition has the event {quoted(event)}"
                self._report_unknown("unknown-event", message, event, self._triggers, field)
            yield Stimulus(event)

    def _events(self, text: str, field: str) -> list[str]:
        events = []
        try:
            cursor = self._cursor(text, field)
            while not cursor.at(END):
                if not cursor.accept(",", ";"):
                    events.append(read_trigger(cursor)[0])
        except InvalidInput:
            message = f"{quoted(text)} is not an event, a value (ready=true) or a wait (+3s)"
            raise invalid("event", message, field) from None
        return events

    def _cursor(self, text: str, field: str) -> Cursor:
        source = tidied(Source(text, field))
        return Cursor(source, list(scan(source, self._budget)), len(source.text))

    def _report_unknown(
        self, code: str, message: str, name: str, known: Collection[str], field: str
    ) -> None:
        if (other := self._spellings.like(name)) and other in known:
            raise invalid(code, f"{message}: did you mean {quoted(other)}?", field)
        hint = did_you_mean(name, known)
        self._warnings.append(Diagnostic("warning", code, message, field, hint=hint))

    def _is_new(self, kind: str, name: str) -> bool:
        if len(self._unknown) > MAX_DIAGNOSTICS or (kind, name) in self._unknown:
            return False
        self._unknown.add((kind, name))
        return True
