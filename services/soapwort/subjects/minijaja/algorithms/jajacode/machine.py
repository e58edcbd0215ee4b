"""The JajaCode stack machine, over the quadruplet memory. A step is one instruction.

Each instruction becomes a closure once, before the run; it does its work and gives the next
address. A listing may be anyone's, so every operand is checked.
"""

import operator
from collections.abc import Callable
from itertools import repeat
from typing import Any

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.execution import (
    Execution,
    FinalValue,
    Halt,
    Overrun,
    Problem,
    divide,
    wrap,
)
from soapwort.subjects.minijaja.algorithms.jajacode.fast_paths import Operation, with_fast_path
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import Code, Ending, Instruction
from soapwort.subjects.minijaja.algorithms.machine import (
    STEPS_BETWEEN_CHECKS,
    Frame,
    Machine,
    Point,
    final_values,
)
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import (
    Kind,
    NoResult,
    Quadruplet,
    ReturnAddress,
)
from soapwort.subjects.minijaja.algorithms.memory.state import METH, VAR, initial_value
from soapwort.subjects.minijaja.algorithms.naming import source_name
from soapwort.subjects.minijaja.algorithms.syntax import Type

_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": divide}
# The types that both operands may have, and what to do with them.
_LOGIC: dict[str, tuple[tuple[type, ...], Callable[[Any, Any], bool]]] = {
    "sup": ((int,), operator.gt),
    "inf": ((int,), operator.lt),
    "cmp": ((int, bool), operator.eq),
    "and": ((bool,), operator.and_),
    "or": ((bool,), operator.or_),
}
_WANTED = {int: "an int", bool: "a boolean", ReturnAddress: "a return address"}


class _Stopped(Exception):
    """The machine has reached jcstop."""


class StackMachine(Machine):
    def __init__(self, code: Code, budget: Budget, omega_as_zero: bool) -> None:
        super().__init__(budget, omega_as_zero)
        self.code = code
        self.stack: list[Any] = self.memory.stack
        self.address = 1
        self.depth = 0
        self.values: list[FinalValue] = []

    def frames(self) -> list[Frame]:
        pending = (entry for entry in self.stack if isinstance(entry, ReturnAddress))
        return [
            Frame(self.display_name(each.method), self.point(each.address - 1)) for each in pending
        ]

    def point(self, address: int) -> Point:
        instruction = self.code.instructions[address - 1]
        return Point(instruction.span, address, instruction.begins)

    def display_name(self, name: str) -> str:
        return source_name(name) if self.code.ending else name

    def run(self) -> Execution:
        operations = self.operations()
        try:
            while True:
                batch = max(1, min(STEPS_BETWEEN_CHECKS, self.steps_left))
                self.charge(batch)
                self.advance(operations, batch)
        except _Stopped:
            return Execution(self.output, tuple(self.final_variables()))
        except Halt as halt:
            halt.at(self.point(min(self.address, len(self.code.instructions))).span)
            return Execution(self.output, failure=halt.failure(self.display_name(halt.name)))

    def advance(self, operations: list[Operation], steps: int) -> None:
        address = self.address
        try:
            for _ in repeat(None, steps):
                address = operations[address]()
        finally:
            self.address = address

    def final_variables(self) -> list[FinalValue]:
        if self.code.ending:
            return self.values
        named = (entry for entry in self.stack if isinstance(entry, Quadruplet))
        return final_values(None, ((entry.name, entry) for entry in named))

    def operations(self) -> list[Operation]:
        """The operation at each address, with one that fails on either side."""
        operations: list[Operation] = [_fall_off]
        for at, instruction in enumerate(self.code.instructions, 1):
            general = self.operation(instruction, at + 1)
            operations.append(with_fast_path(instruction, at + 1, self.memory, general))
        operations.append(_fall_off)
        if ending := self.code.ending:
            operations[ending.address] = self.recording_values(ending, operations[ending.address])
        return operations

    def recording_values(self, ending: Ending, operation: Operation) -> Operation:
        """Compiled code removes its variables before it stops, so they are read as `main` ends."""

        def variables(entries: list[Quadruplet]) -> list[tuple[str, Quadruplet]]:
            return [
                (self.display_name(each.name), each) for each in entries if each.kind is not METH
            ]

        def run() -> int:
            self.values = final_values("class", variables(self.stack[: ending.class_entries]))
            self.values += final_values("main", variables(self.stack[ending.class_entries :]))
            return operation()

        return run

    def take(self, wanted: type) -> Any:
        if not self.stack or type(self.stack[-1]) is not wanted:
            raise self.operand_error(_WANTED[wanted])
        return self.stack.pop()

    def take_value(self) -> Any:
        if not self.stack or type(self.stack[-1]) is Quadruplet:
            raise self.operand_error("a value")
        return self.stack.pop()

    def operand_error(self, wanted: str) -> Halt:
        return Halt(Problem.WRONG_OPERAND, wanted) if self.stack else Halt(Problem.EMPTY_STACK)

    def operation(self, instruction: Instruction, after: int) -> Operation:
        """The general form of an instruction. `after` is the address that follows it."""
        memory, take, take_value = self.memory, self.take, self.take_value
        match instruction.mnemonic, instruction.operands:
            case "push", (value,):
                return self.pushing(value, after)
            case "load" | "aload" | "length" as mnemonic, (name,):
                return self.reading(mnemonic, name, after)
            case "store", (name,):
                return self.assigning(name, after)
            case "inc", (name,):
                return self.increasing(name, after)
            case "pop", _:
                return _doing(memory.pop, after)
            case "swap", _:
                return _doing(memory.swap, after)
            case "goto", (target,):
                return lambda: target
            case "if", (target,):
                return lambda: target if take(bool) else after
            case "not" | "neg" as mnemonic, _:
                return self.negation(mnemonic, after)
            case "astore", (name,):
                return self.cell_change(memory.assign_cell, name, take_value, after)
            case "ainc", (name,):
                return self.cell_change(memory.increase_cell, name, lambda: take(int), after)
            case "new", (name, sort, Kind.VAR, depth) if depth > 0:
                return self.naming(name, sort, depth, after)
            case "new", (name, sort, kind, _):
                return lambda: self.declare(name, sort, kind, after)
            case "newarray", (name, sort):
                return lambda: self.allocate(name, sort, after)
            case "invoke", (name,):
                return self.invocation(ReturnAddress(after, name))
            case "return", _:
                return self.leave
            case "write" | "writeln" as mnemonic, _:
                return lambda: self.write_top("\n" if mnemonic == "writeln" else "", after)
            case "init", _:
                return _doing(memory.clear, after)
            case "nop", _:
                return lambda: after
            case "jcstop", _:
                return _stop
            case mnemonic, _ if mnemonic in _ARITHMETIC:
                return self.arithmetic(_ARITHMETIC[mnemonic], after)
            case _:
                return self.logic(*_LOGIC[instruction.mnemonic], after)

    def pushing(self, value: object, after: int) -> Operation:
        stack = self.stack

        def run() -> int:
            stack.append(value)
            return after

        return run

    def reading(self, mnemonic: str, name: str, after: int) -> Operation:
        stack, memory = self.stack, self.memory
        if mnemonic == "load":

            def run() -> int:
                stack.append(memory.value(name))
                return after

        elif mnemonic == "aload":

            def run() -> int:
                stack.append(memory.cell(name, self.take(int)))
                return after

        else:

            def run() -> int:
                stack.append(len(memory.cells(name)))
                return after

        return run

    def assigning(self, name: str, after: int) -> Operation:
        memory = self.memory

        def run() -> int:
            memory.assign(name, self.take_value())
            return after

        return run

    def increasing(self, name: str, after: int) -> Operation:
        memory = self.memory

        def run() -> int:
            memory.increase(name, self.take(int))
            return after

        return run

    def naming(self, name: str, sort: Type, depth: int, after: int) -> Operation:
        memory = self.memory

        def run() -> int:
            memory.identify(name, sort, depth)
            return after

        return run

    def negation(self, mnemonic: str, after: int) -> Operation:
        stack = self.stack

        def logical() -> int:
            stack.append(not self.take(bool))
            return after

        def arithmetic() -> int:
            stack.append(wrap(-self.take(int)))
            return after

        return logical if mnemonic == "not" else arithmetic

    def arithmetic(self, calculate: Callable[[int, int], int], after: int) -> Operation:
        stack = self.stack

        def run() -> int:
            if len(stack) < 2 or type(left := stack[-2]) is not int or type(stack[-1]) is not int:
                raise self.operand_error("two ints")
            value = calculate(left, stack[-1])
            stack.pop()
            stack[-1] = value if -0x8000_0000 <= value <= 0x7FFF_FFFF else wrap(value)
            return after

        return run

    def logic(
        self, types: tuple[type, ...], test: Callable[[Any, Any], bool], after: int
    ) -> Operation:
        stack = self.stack
        wanted = " or ".join("two ints" if each is int else "two booleans" for each in types)

        def run() -> int:
            if (
                len(stack) < 2
                or type(stack[-1]) not in types
                or type(stack[-2]) is not type(stack[-1])
            ):
                raise self.operand_error(wanted)
            right = stack.pop()
            stack[-1] = test(stack[-1], right)
            return after

        return run

    def cell_change(
        self,
        change: Callable[[str, int, Any], None],
        name: str,
        take: Callable[[], Any],
        after: int,
    ) -> Operation:
        def run() -> int:
            value = take()
            change(name, self.take(int), value)
            return after

        return run

    def declare(self, name: str, sort: Type, kind: Kind, after: int) -> int:
        if kind is METH:
            entry = self.take(int)
            if not 1 <= entry <= len(self.code.instructions):
                raise Halt(Problem.NO_SUCH_ADDRESS, value=entry)
            self.memory.declare_method(name, entry, sort)
            return after
        # Some compilers push nothing for omega.
        if not self.stack or type(self.stack[-1]) in (Quadruplet, ReturnAddress):
            self.stack.append(None)
        if kind is VAR:
            self.memory.identify(name, sort, 0)
        else:
            self.memory.declare_constant(name, initial_value(name, self.stack.pop(), sort), sort)
        return after

    def allocate(self, name: str, sort: Type, after: int) -> int:
        self.declare_array(name, self.take(int), sort)
        return after

    def write_top(self, end: str, after: int) -> int:
        if not self.stack or type(self.stack[-1]) not in (int, bool, str):
            raise self.operand_error("an int, a boolean or a string")
        value = self.stack.pop()
        self.write((value if isinstance(value, str) else str(value).lower()) + end)
        return after

    def invocation(self, back: ReturnAddress) -> Operation:
        name = back.method

        def run() -> int:
            method = self.memory.find(name)
            if method.kind is not METH:
                raise Halt(Problem.NOT_A_METHOD, name)
            if self.depth >= self.max_depth:
                raise Halt(Overrun.DEPTH)
            self.depth += 1
            self.stack.append(back)
            entry: int = method.value
            return entry

        return run

    def leave(self) -> int:
        back: ReturnAddress = self.take(ReturnAddress)
        self.depth -= 1
        if self.stack and type(self.stack[-1]) is NoResult and not self.discards(back.address):
            raise Halt(Problem.NO_RESULT, back.method).at(self.point(back.address - 1).span)
        return back.address

    def discards(self, address: int) -> bool:
        """Whether a caller pops the result once it has dropped the arguments.

        If it does not, the run fails at the call, before a later operand has had an effect.
        """
        code, index = self.code.instructions, address - 1
        while index + 1 < len(code) and code[index].mnemonic == "swap":
            if code[index + 1].mnemonic != "pop":
                return False
            index += 2
        return index < len(code) and code[index].mnemonic == "pop"


def _doing(action: Callable[[], None], after: int) -> Operation:
    def run() -> int:
        action()
        return after

    return run


def _stop() -> int:
    raise _Stopped


def _fall_off() -> int:
    raise Halt(Problem.NO_JCSTOP)
