"""What the stack holds: quadruplets <identifier, value, object, sort>."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any, NamedTuple

from soapwort.subjects.minijaja.algorithms.memory.heap import Block
from soapwort.subjects.minijaja.algorithms.syntax import Type


class Kind(StrEnum):
    """The course calls this a quadruplet's object."""

    VAR = "var"
    CST = "cst"
    VCST = "vcst"  # A constant that has no value yet.
    TAB = "tab"
    METH = "meth"


SORT_NAMES = {Type.INT: "entier", Type.BOOLEAN: "booleen", Type.VOID: "rien"}


@dataclass(eq=False, slots=True)
class Quadruplet:
    """None is omega. A method's value is its tree or its address, and an array's is its block."""

    name: str
    value: Any
    kind: Kind
    sort: Type | None
    call: "ReturnAddress | None" = None  # The one that declared it. Only a debugger notes this.


class ReturnAddress(NamedTuple):
    address: int
    method: str


class NoResult(Enum):
    """What a method gives when it reaches no `return`. It is not omega, which could be stored."""

    NO_RESULT = "noresult"


Value = int | bool | str | Block | ReturnAddress | NoResult | None

# An anonymous quadruplet is always <ω, v, cst, ω>, so the stack holds it as the bare value v.
Entry = Quadruplet | Value
