"""Check a program's names and types, and record what each name refers to.

An expression whose error has been reported has the type None, which fits everywhere, so that one
mistake gives one message.
"""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import assert_never

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import (
    MAX_DIAGNOSTICS,
    Diagnostic,
    abridged,
    did_you_mean,
    one_of,
    quoted,
)
from soapwort.base.source import Source, Span
from soapwort.subjects.minijaja.algorithms.syntax import (
    AddTo,
    Array,
    Assign,
    Binary,
    Block,
    Body,
    Boolean,
    Call,
    Cell,
    Declaration,
    Expression,
    If,
    Instruction,
    Length,
    Method,
    Name,
    Number,
    Place,
    Program,
    Return,
    Scalar,
    Type,
    Unary,
    Variable,
    While,
    Write,
    can_complete,
)
from soapwort.subjects.minijaja.limits import VARIABLES

INT, BOOLEAN, VOID = Type.INT, Type.BOOLEAN, Type.VOID

# The type of both operands, and of the result.
_OPERATORS = {
    **dict.fromkeys("+-*/", (INT, INT)),
    **dict.fromkeys("<>", (INT, BOOLEAN)),
    **dict.fromkeys(("&&", "||"), (BOOLEAN, BOOLEAN)),
}
_MAX_OVERLOADS_NAMED = 5
_FOREIGN_METHODS = {"print": "write", "println": "writeln", "longueur": "length"}
_BUILT_IN = {"method": ("write", "writeln", "length"), "variable": ("true", "false")}


@dataclass(frozen=True, slots=True)
class Checked:
    """A program with its side tables."""

    program: Program
    variable_of: dict[Name, Variable] = field(default_factory=dict)
    method_of: dict[Call, Method] = field(default_factory=dict)
    type_written: dict[Write, Type] = field(default_factory=dict)
    # The class's declarations that each method names, with None for the rest of the program.
    uses: dict[Method | None, set[Declaration | Variable]] = field(
        default_factory=lambda: defaultdict(set)
    )
    # The class's declarations whose initialisers call a method.
    initialised_by_call: set[Variable] = field(default_factory=set)


def check(program: Program, source: Source, budget: Budget) -> tuple[Checked, Sequence[Diagnostic]]:
    checker = _Checker(Checked(program), source, budget)
    checker.program(program)
    room_for_warnings = max(0, MAX_DIAGNOSTICS - len(checker.errors))
    found = checker.errors + checker.warnings[:room_for_warnings]
    return checker.tables, abridged(sorted(found, key=lambda d: (d.line or 0, d.column or 0)))


def _signature(name: str, types: Iterable[Type | None]) -> str:
    return f"{name}({', '.join(each or '?' for each in types)})"


def _parameter_types(method: Method) -> tuple[Type, ...]:
    return tuple(parameter.type for parameter in method.parameters)


class _Checker:
    def __init__(self, tables: Checked, source: Source, budget: Budget) -> None:
        self.tables = tables
        self.source = source
        self.budget = budget
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.class_scope: dict[str, Variable] = {}
        self.scope = self.class_scope  # The innermost.
        self.methods: dict[str, dict[tuple[Type | None, ...], Method]] = defaultdict(dict)
        self.method: Method | None = None
        self.returns = self.variables = 0

    def error(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        if len(self.errors) <= MAX_DIAGNOSTICS:
            self.errors.append(self.source.error(code, message, span, hint))

    def program(self, program: Program) -> None:
        # An initialiser sees only earlier declarations, but a method's body sees them all.
        for declaration in program.declarations:
            if isinstance(declaration, Method):
                self.declare_method(declaration)
            else:
                calls = len(self.tables.method_of)
                self.declare(declaration)
                if len(self.tables.method_of) > calls:
                    self.tables.initialised_by_call.add(declaration)
        for declaration in program.declarations:
            if isinstance(declaration, Method):
                self.method_body(declaration)
        self.method = None
        self.body((), program.main)

    def declare_method(self, method: Method) -> None:
        name, types = method.name.text, _parameter_types(method)
        if self.methods[name].setdefault(types, method) is not method:
            message = f"the method {_signature(name, types)} is already declared"
            self.error("duplicate", message, method.name.span)

    def declare(self, variable: Variable) -> None:
        self.variables += 1
        self.budget.check(VARIABLES, self.variables)
        name = variable.name
        if variable.type is VOID:
            self.error("void-variable", f"{quoted(name.text)} cannot be void", name.span)
        elif isinstance(variable, Array):
            self.expect(variable.size, INT, "an array's size")
        elif isinstance(variable, Scalar) and variable.initial:
            self.expect(variable.initial, variable.type, f"the value of {quoted(name.text)}")
        first = self.scope.setdefault(name.text, variable)
        if first is not variable:
            line, _ = self.source.locate(first.name.span.start)
            message = f"{quoted(name.text)} is already declared on line {line}"
            self.error("duplicate", message, name.span)

    def method_body(self, method: Method) -> None:
        self.method, self.returns = method, 0
        self.body(method.parameters, method.body)
        name, span = quoted(method.name.text), method.name.span
        if method.type is VOID:
            return
        if not self.returns:
            self.error(
                "no-return",
                f"{name} must return {_with_article(method.type)}, but never does",
                span,
            )
        elif can_complete(method.body.instructions):
            message = f"{name} may reach its end without a return"
            self.warnings.append(self.source.warning("missing-return", message, span))

    def body(self, parameters: Sequence[Variable], body: Body) -> None:
        self.scope = {}
        for variable in (*parameters, *body.variables):
            self.declare(variable)
        self.block(body.instructions)

    def block(self, block: Block) -> None:
        for instruction in block:
            self.instruction(instruction)

    def instruction(self, instruction: Instruction) -> None:
        match instruction:
            case Assign(place, value):
                self.assignment(place, value)
            case AddTo(place, amount):
                self.addition(place, amount)
            case Call():
                self.call(instruction)
            case Return():
                self.return_(instruction)
            case Write(value):
                if not isinstance(value, str) and (type_ := self.value(value)):
                    self.tables.type_written[instruction] = type_
            case If(condition, then, otherwise):
                self.expect(condition, BOOLEAN, "a condition")
                self.block(then)
                self.block(otherwise)
            case While(condition, body):
                self.expect(condition, BOOLEAN, "a condition")
                self.block(body)
            case _:
                assert_never(instruction)

    def assignment(self, place: Place, value: Expression) -> None:
        name = place if isinstance(place, Name) else place.array
        target = self.find(name) if isinstance(place, Name) else None
        if isinstance(target, Array):
            self.array_assignment(name, value)
            return
        if isinstance(target, Scalar) and target.final and target.initial:
            self.error("constant", f"the constant {quoted(name.text)} has its value", name.span)
        self.expect(value, self.value(place), f"a value for {quoted(name.text)}")

    def array_assignment(self, name: Name, value: Expression) -> None:
        target = self.variable(name)
        if not isinstance(value, Name):
            self.value(value)
            message = f"the array {quoted(name.text)} can only be assigned another array"
            self.error("type-mismatch", message, value.span, f"a cell is written {name.text}[i]")
        elif (other := self.array(value)) and target and other.type != target.type:
            message = f"an array of {other.type} cannot be assigned to an array of {target.type}"
            self.error("type-mismatch", message, value.span)

    def addition(self, place: Place, amount: Expression | None) -> None:
        target = self.find(place) if isinstance(place, Name) else None
        if isinstance(target, Scalar) and target.final:
            message = f"the constant {quoted(target.name.text)} cannot be increased"
            self.error("constant", message, place.span)
        self.expect(place, INT, f"what '{'+=' if amount else '++'}' increases")
        if amount:
            self.expect(amount, INT, "what '+=' adds")

    def return_(self, instruction: Return) -> None:
        self.returns += 1
        if self.method and self.method.type is not VOID:
            role = f"the result of {quoted(self.method.name.text)}"
            self.expect(instruction.value, self.method.type, role)
            return
        where = "a void method" if self.method else "main"
        self.error("misplaced-return", f"{where} cannot return a value", instruction.span)
        self.value(instruction.value)

    def expect(self, expression: Expression, wanted: Type | None, role: str) -> None:
        found = self.value(expression)
        if found and wanted and found != wanted:
            message = f"{role} must be {_with_article(wanted)}, but this is {_with_article(found)}"
            self.error("type-mismatch", message, expression.span)

    def value(self, expression: Expression) -> Type | None:
        match expression:
            case Name():
                return self.scalar(expression)
            case Number():
                return INT
            case Binary():
                return self.binary(expression)
            case Boolean():
                return BOOLEAN
            case Cell(name, index):
                array = self.array(name)
                self.expect(index, INT, "an index")
                return array.type if array else None
            case Length(name):
                self.array(name)
                return INT
            case Call():
                return self.result(expression)
            case Unary(operator, operand):
                type_ = BOOLEAN if operator == "!" else INT
                self.expect(operand, type_, f"the operand of '{operator}'")
                return type_
            case _:
                assert_never(expression)

    def binary(self, binary: Binary) -> Type:
        if binary.operator == "==":
            left, right = self.value(binary.left), self.value(binary.right)
            if left and right and left != right:
                message = f"'==' cannot compare {_with_article(left)} with {_with_article(right)}"
                self.error("type-mismatch", message, binary.span)
            return BOOLEAN
        operands, result = _OPERATORS[binary.operator]
        for operand in (binary.left, binary.right):
            self.expect(operand, operands, f"an operand of '{binary.operator}'")
        return result

    def find(self, name: Name) -> Variable | None:
        return self.scope.get(name.text) or self.class_scope.get(name.text)

    def variable(self, name: Name) -> Variable | None:
        variable = self.find(name)
        if variable is None:
            self.unknown("variable", name, ChainMap(self.scope, self.class_scope))
            return None
        self.tables.variable_of[name] = variable
        if variable is self.class_scope.get(name.text):
            self.tables.uses[self.method].add(variable)
        return None if variable.type is VOID else variable

    def scalar(self, name: Name) -> Type | None:
        variable = self.variable(name)
        if isinstance(variable, Array):
            hint = f"use a cell, {name.text}[i], or length({name.text})"
            self.error("array-as-value", f"{quoted(name.text)} is a whole array", name.span, hint)
            return None
        return variable.type if variable else None

    def array(self, name: Name) -> Array | None:
        variable = self.variable(name)
        if variable is None or isinstance(variable, Array):
            return variable
        self.error("not-an-array", f"{quoted(name.text)} is not an array", name.span)
        return None

    def result(self, call: Call) -> Type | None:
        method = self.call(call)
        if method and method.type is VOID:
            self.error("void-value", f"{quoted(call.method.text)} returns no value", call.span)
            return None
        return method.type if method else None

    def call(self, call: Call) -> Method | None:
        name, types = call.method.text, tuple([self.value(each) for each in call.arguments])
        overloads = self.methods.get(name)
        if not overloads:
            self.unknown("method", call.method, self.methods)
        elif types in overloads:
            self.tables.method_of[call] = overloads[types]
            self.tables.uses[self.method].add(overloads[types])
            return overloads[types]
        elif None not in types:
            named = list(overloads)[:_MAX_OVERLOADS_NAMED]
            declared = one_of([_signature(name, each) for each in named])
            message = f"there is no method {_signature(name, types)}"
            self.error("arguments", message, call.span, f"the class declares {declared}")
        return None

    def unknown(self, kind: str, name: Name, known: Iterable[str]) -> None:
        if len(self.errors) <= MAX_DIAGNOSTICS:
            hint = self.advice(kind, name.text, known)
            self.error("unknown-name", f"unknown {kind} {quoted(name.text)}", name.span, hint)

    def advice(self, kind: str, name: str, known: Iterable[str]) -> str | None:
        if kind == "method" and name in _FOREIGN_METHODS:
            return f"did you mean '{_FOREIGN_METHODS[name]}'?"
        if kind == "variable" and name in self.methods:
            return f"the method is called as {name}(…)"
        in_class = self.scope is self.class_scope
        if in_class and any(each.name.text == name for each in self.tables.program.declarations):
            return "an initialiser sees only the declarations above it"
        return did_you_mean(name, chain(_BUILT_IN[kind], known))


def _with_article(type_: Type) -> str:
    return "an int" if type_ is INT else "a boolean"
