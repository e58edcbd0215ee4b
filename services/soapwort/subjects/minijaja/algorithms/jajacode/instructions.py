"""JajaCode's instructions, and how a listing prints them. Addresses start at 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import SORT_NAMES, NoResult
from soapwort.subjects.minijaja.algorithms.syntax import Type

BINARY = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "div",
    "==": "cmp",
    ">": "sup",
    "<": "inf",
    "&&": "and",
    "||": "or",
}

# Each mnemonic, with what its operands are.
OPERANDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("init", "jcstop", "nop", "pop", "swap", "return", "write", "writeln"), ()),
    **dict.fromkeys((*BINARY.values(), "neg", "not"), ()),
    **dict.fromkeys(("load", "store", "inc", "aload", "astore", "ainc"), ("name",)),
    **dict.fromkeys(("length", "invoke"), ("name",)),
    **dict.fromkeys(("goto", "if"), ("address",)),
    "push": ("value",),
    "new": ("name", "type", "object", "depth"),
    "newarray": ("name", "type"),
}


@dataclass(frozen=True, slots=True)
class Instruction:
    """`span` is where it comes from: in the program if it was compiled, or else in the listing."""

    mnemonic: str
    operands: tuple[Any, ...]
    span: Span
    begins: Span | None  # The instruction or declaration of the source that it is the first of.

    def __str__(self) -> str:
        if self.mnemonic == "push":
            return f"push({_pushed(*self.operands)})"
        inside = ",".join(_TYPE_NAMES[o] if isinstance(o, Type) else str(o) for o in self.operands)
        return f"{self.mnemonic}({inside})" if inside else self.mnemonic


@dataclass(frozen=True, slots=True)
class Ending:
    """Where a compiled program's `main` ends, and how many entries the class then has."""

    address: int
    class_entries: int


@dataclass(frozen=True, slots=True)
class Code:
    instructions: Sequence[Instruction]
    ending: Ending | None = None

    def __str__(self) -> str:
        return "".join(f"{address} {each}\n" for address, each in enumerate(self.instructions, 1))


_TYPE_NAMES = SORT_NAMES | {Type.VOID: "void"}


def _pushed(value: int | str | NoResult | None) -> str:
    match value:
        case None:
            return ""
        case str():
            return f'"{value}"'
        case NoResult():
            return value.value
        case _:
            return str(value).lower()
