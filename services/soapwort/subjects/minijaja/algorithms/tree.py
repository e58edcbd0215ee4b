"""Interpret the abstract syntax over the quadruplet memory.

Each node becomes a closure once, before the run, so that running it again repeats no dispatch and
no look-up in the side tables. An instruction's closure gives None, or the value of a `return`.
A step is one node.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, assert_never

from soapwort.base.budget import Budget
from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms import syntax
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import (
    Execution,
    FinalValue,
    Halt,
    Overrun,
    Problem,
    divide,
    wrap,
)
from soapwort.subjects.minijaja.algorithms.machine import (
    STEPS_BETWEEN_CHECKS,
    Frame,
    Machine,
    Point,
    final_values,
)
from soapwort.subjects.minijaja.algorithms.naming import source_name, stack_names

Evaluation = Callable[[], Any]
Action = Callable[[], int | None]
# What a debugger steps over: its place, its number of nodes, and what it does.
Step = tuple[Point, int, Action]

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_LOGIC = {
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "&&": operator.and_,
    "||": operator.or_,
}


class TreeInterpreter(Machine):
    def __init__(self, checked: Checked, budget: Budget, omega_as_zero: bool) -> None:
        super().__init__(budget, omega_as_zero)
        self.checked = checked
        self.names = stack_names(checked)
        self.calls: list[tuple[Frame, int]] = []  # Each with the height of the stack under it.
        self.bodies: dict[syntax.Method, Action] = {}
        self.nodes = 0  # Of the step that is being translated.
        # The steps that may still be taken before the next checkpoint, and how many were granted.
        self.fuel = self.granted = 0

    def frames(self) -> list[Frame]:
        return [frame for frame, _ in self.calls]

    def run(self) -> Execution:
        program = self.checked.program
        declare_class = partial(self.memory.declare_variable, self.names[program], None, None)
        steps = [self.step(program.name.span, declare_class)]
        steps += [self.declaration(each) for each in program.declarations]
        start = self.sequence(steps + self.body(program.main))
        try:
            _on_large_frame_stack(start)
        except Halt as halt:
            return Execution(self.output, failure=halt.failure(source_name(halt.name)))
        except RecursionError:
            return Execution(self.output, failure=Halt(Overrun.DEPTH).failure(""))
        return Execution(self.output, self.finish())

    def finish(self) -> tuple[FinalValue, ...]:
        """Remove every declaration, last first, noting the variables as they go."""
        program, values = self.checked.program, list[FinalValue]()
        for declaration in reversed((program, *program.declarations, *program.main.variables)):
            name = self.names[declaration]
            if isinstance(declaration, syntax.Scalar | syntax.Array):
                # The class itself is the bottom entry.
                in_class = len(self.memory.stack) <= 1 + len(program.declarations)
                entry = declaration.name.text, self.memory.find(name)
                values += final_values("class" if in_class else "main", [entry])
            self.memory.remove(name)
        return tuple(reversed(values))

    def checkpoint(self, point: Point) -> None:
        """Charge the fuel that was used, and grant more."""
        try:
            self.charge(self.granted - self.fuel)
        except Halt as halt:
            raise halt.at(point.span) from None
        self.fuel = self.granted = min(STEPS_BETWEEN_CHECKS, self.steps_left)

    def sequence(self, steps: Sequence[Step]) -> Action:
        def run() -> int | None:
            for point, nodes, action in steps:
                self.fuel -= nodes
                if self.fuel < 0:
                    self.checkpoint(point)
                result = action()
                if result is not None:
                    return result
            return None

        return run

    def step(self, span: Span, action: Action) -> Step:
        nodes, self.nodes = self.nodes + 1, 0
        return Point(span, begins=span), nodes, action

    # Declarations

    def body(self, body: syntax.Body) -> list[Step]:
        steps = [self.declaration(each) for each in body.variables]
        steps += [self.instruction(each) for each in body.instructions]
        # A step at the closing brace lets a debugger show what the last instruction did.
        return [*steps, self.step(body.end, lambda: None)]

    def declaration(self, declared: syntax.Declaration) -> Step:
        name, sort, span = self.names[declared], declared.type, declared.name.span
        match declared:
            case syntax.Method():
                (point, nodes, action), *others = self.body(declared.body)
                entry = point._replace(enters=True), nodes, action
                self.bodies[declared] = self.sequence([entry, *others])
                return self.step(span, lambda: self.memory.declare_method(name, declared, sort))
            case syntax.Array():
                size = self.expression(declared.size)
                allocate = partial(self.declare_array, sort=sort)
                return self.step(span, _with_error_span(allocate, name, size, declared.size.span))
            case syntax.Scalar():
                value = self.expression(declared.initial) if declared.initial else lambda: None
                memory = self.memory
                declare = memory.declare_constant if declared.final else memory.declare_variable
                return self.step(span, lambda: declare(name, value(), sort))
            case _:
                assert_never(declared)

    # Instructions

    def instruction(self, instruction: syntax.Instruction) -> Step:
        memory = self.memory
        match instruction:
            case syntax.Assign(syntax.Name() as name, value) if self.is_plain_variable(name):
                action = self.assignment(name, value)
            case syntax.Assign(place, value):
                action = self.change(place, value, memory.assign, memory.assign_cell)
            case syntax.AddTo(place, amount, span):
                value = amount or syntax.Number(1, span)
                action = self.change(place, value, memory.increase, memory.increase_cell)
            case syntax.Call():
                action = self.call(instruction, used=False)
            case syntax.Return(value):
                action = self.expression(value)
            case syntax.Write():
                action = self.writing(instruction)
            case syntax.If():
                return self.conditional(instruction)
            case syntax.While():
                return self.loop(instruction)
            case _:
                assert_never(instruction)
        return self.step(instruction.span, action)

    def block(self, block: syntax.Block) -> Action:
        return self.sequence([self.instruction(each) for each in block])

    def is_plain_variable(self, name: syntax.Name) -> bool:
        variable = self.checked.variable_of[name]
        is_constant = isinstance(variable, syntax.Scalar) and variable.final
        return not is_constant and not isinstance(variable, syntax.Array)

    def assignment(self, name: syntax.Name, value: syntax.Expression) -> Action:
        """The checker has seen to the value's sort, so this goes straight to the index."""
        new, stack_name = self.expression(value), self.name(name)
        namesakes = self.memory.index[stack_name]

        def run() -> None:
            value = new()
            if not namesakes:
                raise Halt(Problem.NOT_YET_DECLARED, stack_name).at(name.span)
            namesakes[-1].value = value

        return run

    def change(
        self,
        place: syntax.Place,
        value: syntax.Expression,
        of_variable: Callable[[str, Any], None],
        of_cell: Callable[[str, int, Any], None],
    ) -> Action:
        if isinstance(place, syntax.Name):
            return _with_error_span(
                of_variable, self.name(place), self.expression(value), place.span
            )
        name = self.name(place.array)
        index, new = self.expression(place.index), self.expression(value)

        def run() -> None:
            try:
                of_cell(name, index(), new())
            except Halt as halt:
                raise halt.at(place.span) from None

        return run

    def writing(self, write: syntax.Write) -> Action:
        written, end = write.value, "\n" if write.newline else ""
        value = None if isinstance(written, str) else self.expression(written)

        def run() -> None:
            try:
                self.write(f"{str(value()).lower() if value else written}{end}")
            except Halt as halt:
                raise halt.at(write.span) from None

        return run

    def conditional(self, branch: syntax.If) -> Step:
        then, otherwise = self.block(branch.then), self.block(branch.otherwise)
        holds = self.expression(branch.condition)
        if not branch.otherwise:
            return self.step(branch.span, lambda: then() if holds() else None)
        return self.step(branch.span, lambda: then() if holds() else otherwise())

    def loop(self, loop: syntax.While) -> Step:
        steps = [self.instruction(each) for each in loop.body]
        holds = self.expression(loop.condition)
        point, nodes, nothing = self.step(loop.span, lambda: None)
        # Each turn ends with the step that will test the condition again.
        turn = self.sequence([*steps, (point, nodes, nothing)])

        def run() -> int | None:
            while holds():
                result = turn()
                if result is not None:
                    return result
            return None

        return point, nodes, run

    # Expressions

    def name(self, name: syntax.Name) -> str:
        return self.names[self.checked.variable_of[name]]

    def expression(self, expression: syntax.Expression) -> Evaluation:
        self.nodes += 1
        match expression:
            case syntax.Number(value) | syntax.Boolean(value):
                return lambda: value
            case syntax.Name():
                return self.variable(expression)
            case syntax.Cell(array, index, span):
                return _with_error_span(
                    self.memory.cell, self.name(array), self.expression(index), span
                )
            case syntax.Length(array, span):
                cells = self.reading(self.memory.cells, self.name(array), span)
                return lambda: len(cells())
            case syntax.Call():
                return self.call(expression, used=True)
            case syntax.Unary(sign, operand):
                inner = self.expression(operand)
                return (lambda: not inner()) if sign == "!" else (lambda: wrap(-inner()))
            case syntax.Binary():
                return self.binary(expression)
            case _:
                assert_never(expression)

    def variable(self, name: syntax.Name) -> Evaluation:
        """Nearly half of all nodes are these, so the usual case goes straight to the index."""
        in_general = self.reading(self.memory.value, self.name(name), name.span)
        if isinstance(self.checked.variable_of[name], syntax.Array):
            return in_general
        namesakes = self.memory.index[self.name(name)]

        def run() -> Any:
            value = namesakes[-1].value if namesakes else None
            return in_general() if value is None else value

        return run

    def reading(self, read: Callable[[str], Any], name: str, span: Span) -> Evaluation:
        def run() -> Any:
            try:
                return read(name)
            except Halt as halt:
                raise halt.at(span) from None

        return run

    def binary(self, binary: syntax.Binary) -> Evaluation:
        left, right = self.expression(binary.left), self.expression(binary.right)
        if logic := _LOGIC.get(binary.operator):
            return lambda: logic(left(), right())
        calculate = _ARITHMETIC.get(binary.operator, divide)

        def run() -> Any:
            try:
                value = calculate(left(), right())
            except Halt as halt:
                raise halt.at(binary.operator_span) from None
            return value if -0x8000_0000 <= value <= 0x7FFF_FFFF else wrap(value)

        return run

    def call(self, call: syntax.Call, *, used: bool) -> Evaluation:
        method, memory, calls = self.checked.method_of[call], self.memory, self.calls
        name, frame = self.names[method], Frame(method.name.text, Point(call.span))
        arguments = [self.expression(each) for each in call.arguments]
        parameters = [(self.names[each], each.type) for each in method.parameters]
        declared = range(len(parameters) + len(method.body.variables))

        def run() -> int | None:
            values = []
            for argument in arguments:
                values.append(argument())
            try:
                body = self.bodies[memory.find(name).value]
            except Halt as halt:
                raise halt.at(call.span) from None
            if len(calls) >= self.max_depth:
                raise Halt(Overrun.DEPTH).at(call.span)
            calls.append((frame, len(memory.stack)))
            memory.bind_parameters(parameters, values)
            result = body()
            for _ in declared:
                memory.pop()
            calls.pop()
            if used and result is None:
                raise Halt(Problem.NO_RESULT, name).at(call.span)
            return result if used else None

        return run


def _with_error_span(
    operation: Callable[[str, Any], Any], name: str, operand: Evaluation, span: Span
) -> Evaluation:
    """Apply an operation of the memory, and give any error that it meets its place."""

    def run() -> Any:
        try:
            return operation(name, operand())
        except Halt as halt:
            raise halt.at(span) from None

    return run


def _on_large_frame_stack(action: Action) -> None:
    """Run on one large chunk of Python's frame stack.

    CPython maps a new 16 KB chunk whenever a call crosses the end of one, and unmaps it on
    return, which makes recursion several times slower. This frame claims 8 MB that it never
    touches, so it is given a chunk twice that size, and the rest is left for the calls under it.
    """
    action()


_FRAME_SLOTS = 1 << 20  # Of eight bytes each.
_on_large_frame_stack.__code__ = _on_large_frame_stack.__code__.replace(co_stacksize=_FRAME_SLOTS)
