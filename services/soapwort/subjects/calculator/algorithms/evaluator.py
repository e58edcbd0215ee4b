"""Run statements from left to right, on a stack of values."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter
from typing import Literal, NamedTuple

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

# Why a value may not be the true one, although its own operation lost no digit.
Caveat = Literal["cutOperand", "scaledRemainder"]


class Step(NamedTuple):
    node: Node
    operands: list[Decimal]
    value: Decimal
    exact: bool
    caveat: Caveat | None


class Evaluator:
    def __init__(self, meter: Meter, *, usual_remainder: bool = False) -> None:
        self.variables: dict[str, Decimal] = {}
        self.watch: Callable[[Step], None] | None = None  # It is told of each operation.
        self._notes: list[Diagnostic] = []
        self._arithmetic = Arithmetic(meter)
        self._arithmetic.usual_remainder = usual_remainder
        self._budget = meter.budget
        # The variables whose values come from a result that was cut short.
        self._cut_variables: set[str] = set()
        # The digits on the stack, and of every statement's value so far.
        self._held_digits = 0

    def run(self, statement: Node, source: Source) -> Decimal:
        stack: list[Decimal] = []
        cut_stack: list[bool] = []  # For each value, whether digits were lost on the way to it.
        for node in postorder(statement, attrgetter("children")):
            operands = popped(stack, len(node.children))
            has_cut_operand = any(popped(cut_stack, len(node.children)))
            self._arithmetic.inexact = self._arithmetic.scaled_remainder = False
            try:
                value = self._value(node, operands)
            except Undefined as error:
                code, message, *hint = error.args
                raise source.invalid(code, message, node.span, *hint) from None
            stack.append(value)
            cut_stack.append(self._follow_cut(node, has_cut_operand))
            self._held_digits += length_of(value) - sum(map(length_of, operands))
            self._budget.check(HELD_DIGITS, self._held_digits)
            if self._arithmetic.inexact and not self._notes and SCALE not in self.variables:
                self._notes.append(_cut_short(source, node))
            if self.watch and operands:
                exact = not self._arithmetic.inexact
                self.watch(Step(node, operands, value, exact, self._caveat(has_cut_operand)))
        return stack[0]

    def _follow_cut(self, node: Node, has_cut_operand: bool) -> bool:
        """Whether digits were lost on the way to the value that this node has just been given."""
        if node.kind == "name":
            return node.text in self._cut_variables
        if node.kind == "assignment":
            self._cut_variables.discard(node.text)
            if has_cut_operand:
                self._cut_variables.add(node.text)
        return has_cut_operand or self._arithmetic.inexact

    def _caveat(self, has_cut_operand: bool) -> Caveat | None:
        if self._arithmetic.scaled_remainder:
            return "scaledRemainder"
        return "cutOperand" if has_cut_operand else None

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
                if node.text == SCALE:  # A text that sets the scale is a program for bc.
                    self._arithmetic.usual_remainder = False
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
