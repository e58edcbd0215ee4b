"""Guards: Boolean formulas over names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, assert_never


@dataclass(frozen=True, slots=True)
class Not:
    operand: "Formula"


@dataclass(frozen=True, slots=True)
class And:
    operands: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Or:
    operands: tuple["Formula", ...]


Formula = bool | str | Not | And | Or
Valuation = Callable[[str], bool]


class Guard(NamedTuple):
    """`[else]` has no formula. `size` bounds the steps that an evaluation takes."""

    text: str
    formula: Formula | None
    size: int


def holds(formula: Formula, value: Valuation) -> bool:
    """Asks only for the names that matter, from left to right."""
    match formula:
        case bool():
            return formula
        case str():
            return value(formula)
        case Not(operand):
            return not holds(operand, value)
        case And(operands) | Or(operands):
            decisive = isinstance(formula, Or)
            for operand in operands:
                if holds(operand, value) == decisive:
                    return decisive
            return not decisive
        case _:
            assert_never(formula)
