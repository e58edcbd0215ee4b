"""Run statements from left to right, on a stack of values."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import Diagnostic, did_you_mean, one_of, quoted
from soapwort.base.source import Source
from soapwort.subjects.calculator.algorithms.arithmetic import (
    Arithmetic,
    Undefined,
    length_of,
    scale_of,
)
from soapwort.subjects.calculator.limits import DIGITS, HELD_DIGITS
from soapwort.subjects.parser.algorithms.syntax_trees import Node, popped, postorder

SCALE = "scale"

_OPERATORS = {
    "+": Arithmetic.add,
    "-": Arithmetic.subtract,
    "*": Arithmetic.multiply,
    "/": Arithmetic.divide,
    "%": Arithmetic.remainder,
    "^": Arithmetic.power,
}
_FUNCTIONS: dict[str, Callable[[Arithmetic, Decimal], Decimal]] = {
    "sqrt": Arithmetic.sqrt,
    "length": lambda _, number: Decimal(length_of(number)),
    SCALE: lambda _, number: Decimal(scale_of(number)),
}
# Taken for plain variables, these would let a bc program silently give a wrong answer.
_BASES = ("ibase", "obase")


class Step(NamedTuple):
    node: Node
    operands: list[Decimal]
    value: Decimal
    exact: bool


class Evaluator:
    def __init__(self, meter: Meter) -> None:
        self.variables: dict[str, Decimal] = {}
        self.watch: Callable[[Step], None] | None = None  # It is told of each operation.
        self._notes: list[Diagnostic] = []
        self._arithmetic = Arithmetic(meter)
        self._budget = meter.budget
        # The digits on the stack, and of every statement's value so far.
        self._held_digits = 0

    def run(self, statement: Node, source: Source) -> Decimal:
        stack: list[Decimal] = []
        for node in postorder(statement, attrgetter("children")):
            operands = popped(stack, len(node.children))
            self._arithmetic.inexact = False
            try:
                value = self._value(node, operands)
            except Undefined as error:
                code, message, *hint = error.args
                raise source.invalid(code, message, node.span, *hint) from None
            stack.append(value)
            self._held_digits += length_of(value) - sum(map(length_of, operands))
            self._budget.check(HELD_DIGITS, self._held_digits)
            if self._arithmetic.inexact and not self._notes and SCALE not in self.variables:
                self._notes.append(_cut_short(source, node))
            if self.watch and operands:
                self.watch(Step(node, operands, value, not self._arithmetic.inexact))
        return stack[0]

    def take_notes(self) -> list[Diagnostic]:
        """Where digits were first lost with no scale chosen, since this was last asked."""
        notes, self._notes = self._notes, []
        return notes

    def assign(self, name: str, value: Decimal) -> Decimal:
        if name in _BASES:
            raise Undefined("number-base", f"there is no {name}: numbers are always in base ten")
        if name == SCALE:
            if value > self._budget.allowed(DIGITS):
                raise self._budget.exceeded(DIGITS, "the scale is more than {} decimals")
            if value < 0 or value != int(value):
                raise Undefined("scale", "the scale must be a whole number, 0 or more")
            self._arithmetic.scale = int(value)
            value = Decimal(int(value))
        self.variables[name] = value
        return value

    def _value(self, node: Node, operands: list[Decimal]) -> Decimal:
        match node.kind:
            case "number":
                return self._arithmetic.number(node.text)
            case "operator":
                return _OPERATORS[node.text](self._arithmetic, *operands)
            case "negation":
                return self._arithmetic.negate(*operands)
            case "call":
                return _function(node.text)(self._arithmetic, *operands)
            case "assignment":
                return self.assign(node.text, *operands)
            case _:
                return self._variable(node.text)

    def _variable(self, name: str) -> Decimal:
        if name in self.variables:
            return self.variables[name]
        if name == SCALE:
            return Decimal(self._arithmetic.scale)
        hint = did_you_mean(name, self.variables) or "assign it first, or give it a binding"
        raise Undefined("unbound-name", f"{quoted(name)} has no value", hint)


def _function(name: str) -> Callable[[Arithmetic, Decimal], Decimal]:
    if name not in _FUNCTIONS:
        usual = f"call {one_of(list(_FUNCTIONS))}, or write * for a product"
        message = f"there is no function {quoted(name)}"
        raise Undefined("unknown-function", message, did_you_mean(name, _FUNCTIONS) or usual)
    return _FUNCTIONS[name]


def _cut_short(source: Source, node: Node) -> Diagnostic:
    message = "this result is cut short, because the scale is 0 unless it is set"
    hint = "for 20 decimals, begin with scale = 20;"
    return replace(source.warning("cut-short", message, node.span, hint), severity="note")
