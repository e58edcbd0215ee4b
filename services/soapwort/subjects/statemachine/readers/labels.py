"""The parts of a transition's label: triggers, guards and actions.

Each operand of a guard's `!`, `&&` and `||` counts as a name, even `count > 3`. A comparison and
its opposite are one name.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from soapwort.base.budget import NESTING, Budget, Meter
from soapwort.subjects.statemachine.algorithms.guards import And, Formula, Guard, Not, Or
from soapwort.subjects.statemachine.algorithms.model import Timer
from soapwort.subjects.statemachine.readers.tokens import (
    END,
    Cursor,
    Token,
    as_written,
    canonical_name,
)

LANGUAGES = frozenset(
    {"Java", "Php", "PHP", "Python", "Ruby", "Cpp", "RTCpp", "SimpleCpp", "Alloy", "UmpleInternal"}
)
_NOT = ("!", "not", "¬")
_AND = ("&&", "&", "and", "∧")
_OR = ("||", "|", "or", "∨")
_ENDS = (*_AND, *_OR, ")", END)
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_WORK_PER_TOKEN = 4  # The `work` of passing over a token in brackets.
_CONSTANTS = {"true": True, "false": False}
_SECONDS: dict[str, Decimal | int] = {"ms": Decimal("0.001"), "s": 1, "min": 60, "h": 3600}
_DURATION = re.compile(r"(\d{1,9}(?:\.\d{1,6})?|\.\d{1,6}) ?(ms|s|min|h)?")


def read_duration(text: str) -> Decimal | None:
    """Seconds, from a number and perhaps a unit."""
    found = _DURATION.fullmatch(text)
    return Decimal(found[1]) * _SECONDS[found[2] or "s"] if found else None


def read_trigger(cursor: Cursor) -> tuple[str, Timer | None]:
    """trigger = ("after" | "afterEvery") "(" delay ")" | name [ "(" parameters ")" ]"""
    name = cursor.name("an event").text
    inside = cursor.group() if cursor.at("(") else ()
    if name not in ("after", "afterEvery") or not inside:
        return name, None
    delay = "".join(token.text for token in inside)
    return f"{name}({delay})", Timer(read_duration(delay), name == "afterEvery")


def read_action(cursor: Cursor) -> Sequence[Token]:
    """action = block { language block } | name [ "(" arguments ")" ], after its "/" or "do"."""
    bodies = []
    while cursor.at("{") or (cursor.at(*LANGUAGES) and cursor.peek(1).text in ("{", ",")):
        while cursor.accept(*LANGUAGES, ","):
            pass
        if not cursor.at("{"):
            raise cursor.expected("'{'")
        bodies.append(cursor.group())
    if bodies:
        return bodies[0]
    start = cursor.position
    cursor.name("an action, such as { open(); }")
    if cursor.at("("):
        cursor.group()
    return cursor.taken_since(start)


def action_text(action: Sequence[Token]) -> str:
    return as_written(action).rstrip("; ")


class GuardReader:
    """Reads the guards of one class, and keeps their names, with their tokens, in order."""

    def __init__(self, budget: Budget) -> None:
        self.names: dict[str, Sequence[Token]] = {}
        self._meter = Meter(budget)

    def read(self, cursor: Cursor) -> Guard:
        """guard = "[" ( "else" | disjunction ) "]" """
        tokens = cursor.group()
        if [token.text for token in tokens] == ["else"]:
            return Guard("else", None, 1)
        formula = self.formula(Cursor(cursor.source, tokens, cursor.previous.start))
        return Guard(as_written(tokens), formula, len(tokens))

    def formula(self, cursor: Cursor, depth: int = 0) -> Formula:
        """disjunction = conjunction { or conjunction }, up to the cursor's end."""
        operands = [self._conjunction(cursor, depth)]
        while cursor.accept(*_OR):
            operands.append(self._conjunction(cursor, depth))
        if not cursor.at(END):
            raise cursor.expected("the end of the guard")
        return Or(tuple(operands)) if len(operands) > 1 else operands[0]

    def _conjunction(self, cursor: Cursor, depth: int) -> Formula:
        operands = [self._operand(cursor, depth)]
        while cursor.accept(*_AND):
            operands.append(self._operand(cursor, depth))
        return And(tuple(operands)) if len(operands) > 1 else operands[0]

    def _operand(self, cursor: Cursor, depth: int) -> Formula:
        """operand = not operand | "(" disjunction ")" | condition"""
        self._meter.budget.check(NESTING, depth)
        if cursor.accept(*_NOT):
            return Not(self._operand(cursor, depth + 1))
        start, comparisons = cursor.position, []
        if cursor.at(*_ENDS):
            raise cursor.expected("a condition")
        while not cursor.at(*_ENDS):
            if cursor.at(*_OPPOSITES):
                comparisons.append(cursor.position - start)
            if not cursor.at("(", "["):
                cursor.take()
                continue
            whole = cursor.position == start and cursor.at("(")
            inside = cursor.group()
            self._meter.spend(_WORK_PER_TOKEN * len(inside))
            if whole and cursor.at(*_ENDS):
                return self.formula(Cursor(cursor.source, inside, cursor.previous.start), depth + 1)
        return self._condition(cursor.taken_since(start), comparisons)

    def _condition(self, tokens: Sequence[Token], comparisons: Sequence[int]) -> Formula:
        name = canonical_name(tokens)
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if len(comparisons) == 1:
            (at,) = comparisons
            left, sign, right = (
                canonical_name(tokens[:at]),
                tokens[at].text,
                canonical_name(tokens[at + 1 :]),
            )
            if left and sign in ("==", "!=") and right in _CONSTANTS:
                self.names[left] = tokens[:at]
                return left if _CONSTANTS[right] == (sign == "==") else Not(left)
            if (opposite := left + _OPPOSITES[sign] + right) in self.names:
                return Not(opposite)
        self.names[name] = tokens
        return name
