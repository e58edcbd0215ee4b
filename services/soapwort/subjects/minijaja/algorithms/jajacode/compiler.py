"""Compile a checked program to JajaCode, by the course's rules.

Three things are added, each only where it is needed, so that a classic program keeps its classic
listing: a `return` that is not last jumps to the method's exit; a method whose end can be reached
without one pushes `noresult` there; and some names have a suffix (see `naming`).
"""

from dataclasses import replace
from typing import assert_never

from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms import syntax
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import (
    BINARY,
    Code,
    Ending,
    Instruction,
)
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind, NoResult
from soapwort.subjects.minijaja.algorithms.naming import stack_names


def compile_program(checked: Checked) -> Code:
    return _Compiler(checked).program(checked.program)


class _Compiler:
    def __init__(self, checked: Checked) -> None:
        self.checked = checked
        self.names = stack_names(checked)
        self.code: list[Instruction] = []
        self.begins: Span | None = None
        self.returns: list[int] = []  # The jumps that wait for the address of the method's exit.

    @property
    def here(self) -> int:
        """The address of the next instruction."""
        return len(self.code) + 1

    def emit(self, span: Span, mnemonic: str, *operands: object) -> int:
        self.code.append(Instruction(mnemonic, operands, span, self.begins))
        self.begins = None
        return len(self.code)

    def patch_jump(self, address: int) -> None:
        """Make the jump at `address` lead to the next instruction to be emitted."""
        self.code[address - 1] = replace(self.code[address - 1], operands=(self.here,))

    def drop(self, span: Span, count: int) -> None:
        """Remove entries from under the top value."""
        for _ in range(count):
            self.emit(span, "swap")
            self.emit(span, "pop")

    def program(self, program: syntax.Program) -> Code:
        self.begins = program.name.span
        self.emit(program.name.span, "init")
        for declaration in program.declarations:
            self.declaration(declaration)
        main = program.main
        self.body(main, tail=False)
        ending = Ending(self.emit(main.end, "push", 0), len(program.declarations))
        self.drop(main.end, len(main.variables) + len(program.declarations))
        self.emit(main.end, "pop")
        self.emit(main.end, "jcstop")
        return Code(self.code, ending)

    def body(self, body: syntax.Body, *, tail: bool) -> None:
        for variable in body.variables:
            self.declaration(variable)
        self.block(body.instructions, tail=tail)
        self.begins = body.end

    def declaration(self, declared: syntax.Declaration) -> None:
        self.begins = declared.name.span
        name, span = self.names[declared], declared.name.span
        match declared:
            case syntax.Scalar(sort, _, initial, final):
                if initial:
                    self.expression(initial)
                else:
                    self.emit(span, "push", None)
                self.emit(span, "new", name, sort, Kind.CST if final else Kind.VAR, 0)
            case syntax.Array(sort, _, size):
                self.expression(size)
                self.emit(size.span, "newarray", name, sort)
            case syntax.Method(sort):
                self.emit(span, "push", self.here + 3)  # The body follows push, new and goto.
                self.emit(span, "new", name, sort, Kind.METH, 0)
                past_body = self.emit(span, "goto")
                self.method(declared)
                self.patch_jump(past_body)
            case _:
                assert_never(declared)

    def method(self, method: syntax.Method) -> None:
        for depth, parameter in enumerate(reversed(method.parameters), 1):
            name = self.names[parameter]
            self.emit(parameter.name.span, "new", name, parameter.type, Kind.VAR, depth)
        body, is_void = method.body, method.type is syntax.Type.VOID
        needs_push = is_void or syntax.can_complete(body.instructions)
        self.returns = []
        self.body(body, tail=not needs_push)
        if needs_push:
            self.emit(body.end, "push", 0 if is_void else NoResult.NO_RESULT)
        self.begins = None
        for jump in self.returns:
            self.patch_jump(jump)
        self.drop(body.end, len(body.variables))
        self.emit(body.end, "swap")
        self.emit(body.end, "return")

    def block(self, block: syntax.Block, *, tail: bool) -> None:
        """In tail position, the end of the block leads straight to the method's exit."""
        for instruction in block:
            self.begins = instruction.span
            self.instruction(instruction, tail=tail and instruction is block[-1])

    def instruction(self, instruction: syntax.Instruction, *, tail: bool) -> None:
        span = instruction.span
        match instruction:
            case syntax.Assign(place, value):
                self.change(place, value, "store")
            case syntax.AddTo(place, amount):
                self.change(place, amount or syntax.Number(1, span), "inc")
            case syntax.Call():
                self.expression(instruction)
                self.emit(span, "pop")
            case syntax.Return(value):
                self.expression(value)
                if not tail:
                    self.returns.append(self.emit(span, "goto"))
            case syntax.Write(written, newline):
                if isinstance(written, str):
                    self.emit(span, "push", written)
                else:
                    self.expression(written)
                self.emit(span, "writeln" if newline else "write")
            case syntax.If():
                self.conditional(instruction, tail=tail)
            case syntax.While():
                self.loop(instruction)
            case _:
                assert_never(instruction)

    def change(self, place: syntax.Place, value: syntax.Expression, mnemonic: str) -> None:
        if isinstance(place, syntax.Name):
            self.expression(value)
            self.emit(place.span, mnemonic, self.name(place))
        else:
            self.expression(place.index)
            self.expression(value)
            self.emit(place.span, f"a{mnemonic}", self.name(place.array))

    def conditional(self, branch: syntax.If, *, tail: bool) -> None:
        self.expression(branch.condition)
        to_then = self.emit(branch.span, "if")
        self.block(branch.otherwise, tail=tail)
        to_end = self.emit(branch.span, "goto")
        self.patch_jump(to_then)
        self.block(branch.then, tail=tail)
        self.patch_jump(to_end)

    def loop(self, loop: syntax.While) -> None:
        test = self.here
        self.expression(loop.condition)
        self.emit(loop.span, "not")
        to_end = self.emit(loop.span, "if")
        self.block(loop.body, tail=False)
        self.emit(loop.span, "goto", test)
        self.patch_jump(to_end)

    def name(self, name: syntax.Name) -> str:
        return self.names[self.checked.variable_of[name]]

    def expression(self, expression: syntax.Expression) -> None:
        span = expression.span
        match expression:
            case syntax.Number(value) | syntax.Boolean(value):
                self.emit(span, "push", value)
            case syntax.Name():
                self.emit(span, "load", self.name(expression))
            case syntax.Cell(array, index):
                self.expression(index)
                self.emit(span, "aload", self.name(array))
            case syntax.Length(array):
                self.emit(span, "length", self.name(array))
            case syntax.Call(_, arguments):
                for argument in arguments:
                    self.expression(argument)
                self.emit(span, "invoke", self.names[self.checked.method_of[expression]])
                self.drop(span, len(arguments))
            case syntax.Unary(operator, operand):
                self.expression(operand)
                self.emit(span, "not" if operator == "!" else "neg")
            case syntax.Binary(operator, left, right, operator_span):
                self.expression(left)
                self.expression(right)
                self.emit(operator_span, BINARY[operator])
            case _:
                assert_never(expression)
