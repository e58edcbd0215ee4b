"""Attributes, the assignments that change them, and the conditions that guards put on them.

A variable that is absent from a memory is an input: the text says nothing of its value. One whose
value is None has been set by code that is not computed.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.statemachine.algorithms.guards import Valuation

# Beyond this, what arithmetic gives depends on the language that the class is compiled to.
_MAX_NUMBER = 2**31 - 1
# The `work` of a node of an expression, and of testing one comparison near another's constant.
_WORK_PER_NODE = 4
_WORK_PER_SAMPLE = 6
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}

Value = bool | float | str
Memory = Mapping[str, Value | None]
# Answers a condition that cannot be computed. It is told whether the condition is an input.
Oracle = Callable[[str, bool], bool]


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Expression"
    right: "Expression"


# None stands for any code that is not computed.
Expression = Value | Variable | Operation | None


class Assignment(NamedTuple):
    name: str
    value: Expression


class Comparison(NamedTuple):
    """A `subject` compared with a constant. It is `whole` if the subject is always an integer."""

    subject: str
    sign: str
    constant: float
    whole: bool


class Condition(NamedTuple):
    """What a name in a guard means, and the variables that it `reads`."""

    expression: Expression
    reads: frozenset[str]
    comparison: Comparison | None


@dataclass(frozen=True, slots=True)
class Attributes:
    """Of a class's variables, only the `tracked` matter to a guard.

    Anyone may change the `settable` between two steps. The `maybe_settable` may be meant that way
    too, since they are not private and the machine only ever gives them one value.
    """

    conditions: Mapping[str, Condition]
    initial: Memory
    tracked: frozenset[str]
    settable: frozenset[str]
    maybe_settable: frozenset[str]

    def valuation(self, memory: Memory, oracle: Oracle, meter: Meter) -> Valuation:
        def value(name: str) -> bool:
            expression, reads, _ = self.conditions[name]
            if reads and memory.keys().isdisjoint(reads):
                return oracle(name, True)
            meter.spend(len(reads))
            computed = evaluate(expression, memory, meter)
            return computed if isinstance(computed, bool) else oracle(name, not reads)

        return value

    def possible_values(self, name: str, answers: Mapping[str, bool], meter: Meter) -> list[bool]:
        """False and true, less what the answers rule out: n < 2 cannot hold beside n > 5."""
        asked = self.conditions[name].comparison
        if asked is None:
            return [False, True]
        known = [
            (comparison, answer)
            for other, answer in answers.items()
            if (comparison := self.conditions[other].comparison)
            and comparison.subject == asked.subject
        ]
        meter.spend(len(answers) + _WORK_PER_SAMPLE * (len(known) + 1) ** 2)
        constants = {asked.constant, *(each.constant for each, _ in known)}
        fitting = (
            number
            for number in _samples(sorted(constants), asked.whole)
            if all(_holds(each, number) == answer for each, answer in known)
        )
        return sorted({_holds(asked, number) for number in fitting})


def evaluate(expression: Expression, memory: Memory, meter: Meter) -> Value | None:
    meter.spend(_WORK_PER_NODE)
    match expression:
        case Variable(name):
            return memory.get(name)
        case Operation(sign, left, right):
            return _apply(sign, evaluate(left, memory, meter), evaluate(right, memory, meter))
        case _:
            return expression


def variables_in(expression: Expression) -> set[str]:
    match expression:
        case Variable(name):
            return {name}
        case Operation(_, left, right):
            return variables_in(left) | variables_in(right)
        case _:
            return set()


def _apply(sign: str, left: Value | None, right: Value | None) -> Value | None:
    if left is None or type(left) is not type(right):
        return None
    if sign in COMPARISONS:
        return COMPARISONS[sign](left, right)
    if isinstance(left, bool):
        return {"&&": left and right, "||": left or right}.get(sign)
    if isinstance(left, float) and sign in _ARITHMETIC:
        result: float = _ARITHMETIC[sign](left, right)
        return result if abs(result) <= _MAX_NUMBER else None
    return None


def _holds(comparison: Comparison, number: float) -> bool:
    return COMPARISONS[comparison.sign](number, comparison.constant)


def _samples(constants: list[float], whole: bool) -> Iterator[float]:
    """A number from each interval into which the constants cut the line."""
    if whole:
        for each in constants:
            yield from range(math.floor(each) - 1, math.floor(each) + 2)
    else:
        yield from (constants[0] - 1, *constants, constants[-1] + 1)
        yield from ((low + high) / 2 for low, high in pairwise(constants))
