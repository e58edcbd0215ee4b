"""MiniJaJa's abstract syntax.

Nodes compare by identity, so that side tables can tell two uses of `x` apart.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar, dataclass_transform

from soapwort.base.source import Span

T = TypeVar("T")

MAX_INT = 2**31 - 1
# This many digits are always too many for an int. Readers convert no more, since Python refuses to
# convert thousands.
TOO_MANY_DIGITS = 11


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: type[T]) -> type[T]:
    return dataclass(frozen=True, slots=True, eq=False)(cls)


class Type(StrEnum):
    INT = "int"
    BOOLEAN = "boolean"
    VOID = "void"


@node
class Number:
    value: int
    span: Span


@node
class Boolean:
    value: bool
    span: Span


@node
class Name:
    text: str
    span: Span


@node
class Cell:
    array: Name
    index: "Expression"
    span: Span


@node
class Length:
    array: Name
    span: Span


@node
class Call:
    method: Name
    arguments: tuple["Expression", ...]
    span: Span


@node
class Unary:
    operator: str
    operand: "Expression"
    span: Span


@node
class Binary:
    operator: str
    left: "Expression"
    right: "Expression"
    operator_span: Span
    span: Span


Expression = Number | Boolean | Name | Cell | Length | Call | Unary | Binary
Place = Name | Cell


@node
class Assign:
    place: Place
    value: Expression
    span: Span


@node
class AddTo:
    """`place += amount`, or `place++` if there is no amount."""

    place: Place
    amount: Expression | None
    span: Span


@node
class Return:
    value: Expression
    span: Span


@node
class Write:
    value: Expression | str
    newline: bool
    span: Span


@node
class If:
    condition: Expression
    then: "Block"
    otherwise: "Block"
    span: Span


@node
class While:
    condition: Expression
    body: "Block"
    span: Span


Instruction = Assign | AddTo | Call | Return | Write | If | While
Block = tuple[Instruction, ...]


@node
class Scalar:
    type: Type
    name: Name
    initial: Expression | None
    final: bool


@node
class Array:
    type: Type
    name: Name
    size: Expression


@node
class Parameter:
    type: Type
    name: Name


Variable = Scalar | Array | Parameter


@node
class Body:
    variables: tuple[Scalar | Array, ...]
    instructions: Block
    end: Span  # Its closing brace.


@node
class Method:
    type: Type
    name: Name
    parameters: tuple[Parameter, ...]
    body: Body


Declaration = Scalar | Array | Method


@node
class Program:
    name: Name
    declarations: tuple[Declaration, ...]
    main: Body


def can_complete(block: Block) -> bool:
    """Whether some path through a block may reach its end without a `return`."""
    for instruction in block:
        match instruction:
            case Return() | While(condition=Boolean(value=True)):
                return False
            case If(_, then, otherwise) if not (can_complete(then) or can_complete(otherwise)):
                return False
    return True
