"""How a request gives a machine, and the values of its guards."""

from dataclasses import dataclass
from typing import Annotated, Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.subjects.statemachine.algorithms.model import StateMachine
from soapwort.subjects.statemachine.readers.reader import read_umple
from soapwort.subjects.statemachine.readers.script import Setting, read_setting
from soapwort.text.tidied import tidied


@dataclass(frozen=True, slots=True)
class UmpleModel:
    """A state machine in Umple."""

    text: Annotated[str, Help("Text in Umple, with or without a class around the machine.")]
    name: Annotated[
        str | None,
        Help(
            "The class, the machine or the Class.machine to use. It is needed if several classes"
            " have machines."
        ),
    ] = None


Machine = Annotated[UmpleModel, Help("The state machine.")]


@dataclass(frozen=True, slots=True)
class GuardValue:
    """The value of a name that guards use."""

    name: Annotated[str, Help("A name or a comparison in a guard, such as ready or n>3.")]
    value: Annotated[bool, Help("Whether it holds.")]
    unknown: Annotated[
        Attribute[bool | None],
        Help(
            "In a reply, true if it depends on code that is not run. `value` then means nothing,"
            " and a request ignores it."
        ),
    ] = None

    def __str__(self) -> str:
        return f"{self.name} is unknown" if self.unknown else str(Setting(self.name, self.value))

    @classmethod
    def from_word(cls, word: str) -> Self:
        """Write each as ready=true."""
        return cls(*read_setting(word, "guards"))


def read_machine(
    model: UmpleModel, budget: Budget, *, to_run: bool = True
) -> tuple[StateMachine, list[Diagnostic]]:
    return read_umple(tidied(Source(model.text, "machine")), model.name, budget, to_run=to_run)
