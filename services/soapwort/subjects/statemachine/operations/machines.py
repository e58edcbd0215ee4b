"""How a request gives a machine, and the values of its guards."""

from dataclasses import dataclass
from typing import Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Attribute
from soapwort.subjects.statemachine.algorithms.model import StateMachine
from soapwort.subjects.statemachine.readers.reader import read_umple
from soapwort.subjects.statemachine.readers.script import Setting, read_setting
from soapwort.text.tidied import tidied


@dataclass(frozen=True, slots=True)
class UmpleModel:
    """A state machine in Umple.

    `name` picks a class, a machine or Class.machine, and is needed if several classes have one.
    """

    text: str
    name: str | None = None


@dataclass(frozen=True, slots=True)
class GuardValue:
    """The value of a name that guards use.

    In a reply, it is `unknown` if it depends on code that is not run. `value` then means nothing.
    """

    name: str
    value: bool
    unknown: Attribute[bool | None] = None

    def __str__(self) -> str:
        return f"{self.name} is unknown" if self.unknown else str(Setting(self.name, self.value))

    @classmethod
    def from_word(cls, word: str) -> Self:
        """A guard's name and its value, such as ready=true."""
        return cls(*read_setting(word, "guards"))


def read_machine(
    model: UmpleModel, budget: Budget, *, to_run: bool = True
) -> tuple[StateMachine, list[Diagnostic]]:
    return read_umple(tidied(Source(model.text, "machine")), model.name, budget, to_run=to_run)
