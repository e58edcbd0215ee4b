"""Millicommands, functional units, and the bus between them.

No unit holds a reference to another. It answers a millicommand with further millicommands, and the
bus delivers those before any that were waiting, as if they were calls. So the deliveries are the
whole of the work, and the trace is their list.

Cost: constant for each millicommand, with no recursion. Each counts against `work`.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from soapwort.base.budget import REPLY_CHARS, Budget, Meter
from soapwort.subjects.pushdown.limits import BUS_TRACE

T = TypeVar("T")

# A delivery takes about as long as this many of the elementary steps that `work` counts.
_WORK_PER_DELIVERY = 5


@dataclass(frozen=True, slots=True)
class Millicommand:
    """An attribute, which tells a unit what to do, and a load to do it with."""

    unit: str
    attribute: str
    load: object = None

    def carrying(self, load: object) -> "Millicommand":
        return Millicommand(self.unit, self.attribute, load)

    def __str__(self) -> str:
        name = f"{self.unit}.{self.attribute}"
        return name if self.load is None else f"{name}={spell(self.load)}"


Program = tuple[Millicommand, ...]

STOP = Millicommand("Bus", "Stop")


@dataclass(frozen=True, slots=True)
class Query(Generic[T]):
    """A load that asks about something, and names the millicommand that is to carry the answer."""

    about: T
    reply: Millicommand

    def __str__(self) -> str:
        return f"{{{spell(self.about)} {self.reply}}}"


def spell(load: object) -> str:
    """A load in the manner of the OA language: strings in quotes, and capsules in braces."""
    match load:
        case None:
            return ""
        case str():
            return json.dumps(load, ensure_ascii=False)
        case tuple():
            return "{" + " ".join(map(spell, load)) + "}"
        case _:
            return str(load)


class Unit:
    """A functional unit: registers of its own, and a handler for each attribute that it knows."""

    def __init__(self, name: str, **handlers: Callable[[Any], Program | None]) -> None:
        self.name = name
        self.handlers = handlers


class Delivery(NamedTuple):
    """One millicommand as it crossed the bus."""

    sender: str
    receiver: str
    attribute: str
    load: str


class Bus:
    """Connects units by name. If it is `traced`, it keeps every delivery in `trace`."""

    def __init__(self, budget: Budget, traced: bool) -> None:
        self.meter = Meter(budget)
        self.delivered = 0
        self.trace: list[Delivery] = []
        self._traced = traced
        self._traced_chars = 0
        self._waiting: list[tuple[str, Millicommand]] = []
        self._units = {"Bus": Unit("Bus", Stop=lambda _: self._waiting.clear())}

    def connect(self, *units: Unit) -> None:
        self._units.update((unit.name, unit) for unit in units)

    def run(self, program: Program) -> None:
        """Deliver a program and all that comes of it, up to a `STOP`."""
        waiting = self._waiting = [("Bus", command) for command in reversed(program)]
        while waiting:
            sender, command = waiting.pop()
            self.meter.spend(_WORK_PER_DELIVERY)
            self.delivered += 1
            if self._traced:
                self._record(sender, command)
            if answer := self._units[command.unit].handlers[command.attribute](command.load):
                waiting += [(command.unit, each) for each in reversed(answer)]

    def _record(self, sender: str, command: Millicommand) -> None:
        delivery = Delivery(sender, command.unit, command.attribute, spell(command.load))
        self.trace.append(delivery)
        self._traced_chars += sum(map(len, delivery))
        self.meter.budget.check(BUS_TRACE, len(self.trace))
        excess = "the bus traces have more than {} characters"
        self.meter.budget.check(REPLY_CHARS, self._traced_chars, excess)
