"""Fast paths for the commonest instructions, which go straight to the stack and the index.

Each handles only the usual case, in which nothing can go wrong. In any other it changes nothing and
calls the instruction's general form, so all the checks and messages stay in the machine.
"""

from collections.abc import Callable, Mapping
from typing import Any

from soapwort.subjects.minijaja.algorithms.execution import wrap
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import Instruction
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind, Quadruplet
from soapwort.subjects.minijaja.algorithms.memory.state import PYTHON_TYPES, TAB, VAR, Memory
from soapwort.subjects.minijaja.algorithms.syntax import Type

Operation = Callable[[], int]  # It gives the next address.


def with_fast_path(
    instruction: Instruction, after: int, memory: Memory, general: Operation
) -> Operation:
    """The instruction's fast path, or `general` if it has none. `after` is the next address."""
    stack: list[Any] = memory.stack
    match instruction.mnemonic, instruction.operands:
        case "load", (name,):
            return _load(stack, memory.index[name], after, general)
        case "store", (name,):
            return _store(stack, memory.index[name], after, general)
        case "inc", (name,):
            return _increase(stack, memory.index[name], after, general)
        case "aload", (name,):
            return _load_cell(stack, memory.index[name], after, general)
        case "astore", (name,):
            return _store_cell(stack, memory.index[name], after, general)
        case "new", (name, sort, Kind.VAR, 0):
            return _declare(stack, memory.index[name], name, sort, after, general)
        case "if", (target,):
            return _branch(stack, target, after, general)
        case "not", _:
            return _negate(stack, after, general)
        case "swap", _:
            return _swap(stack, after, general)
        case "pop", _:
            return _pop(stack, memory.index, after, general)
        case _:
            return general


def _load(stack: list[Any], named: list[Quadruplet], after: int, general: Operation) -> Operation:
    def run() -> int:
        if named and (top := named[-1]).kind is VAR and top.value is not None:
            stack.append(top.value)
            return after
        return general()

    return run


def _store(stack: list[Any], named: list[Quadruplet], after: int, general: Operation) -> Operation:
    def run() -> int:
        if named and (top := named[-1]).kind is VAR and type(stack[-1]) is int is type(top.value):
            top.value = stack.pop()
            return after
        return general()

    return run


def _increase(
    stack: list[Any], named: list[Quadruplet], after: int, general: Operation
) -> Operation:
    def run() -> int:
        if named and (top := named[-1]).kind is VAR and type(stack[-1]) is int is type(top.value):
            value = top.value + stack.pop()
            top.value = value if -0x8000_0000 <= value <= 0x7FFF_FFFF else wrap(value)
            return after
        return general()

    return run


def _load_cell(
    stack: list[Any], named: list[Quadruplet], after: int, general: Operation
) -> Operation:
    def run() -> int:
        if named and named[-1].kind is TAB:
            cells, index = named[-1].value.cells, stack[-1]
            if type(index) is int and 0 <= index < len(cells):
                stack[-1] = cells[index]
                return after
        return general()

    return run


def _store_cell(
    stack: list[Any], named: list[Quadruplet], after: int, general: Operation
) -> Operation:
    def run() -> int:
        if named and named[-1].kind is TAB and len(stack) > 2:
            cells, index, value = named[-1].value.cells, stack[-2], stack[-1]
            if type(index) is int and 0 <= index < len(cells) and type(value) is type(cells[index]):
                cells[index] = value
                del stack[-2:]
                return after
        return general()

    return run


def _declare(
    stack: list[Any], named: list[Quadruplet], name: str, sort: Type, after: int, general: Operation
) -> Operation:
    wanted = PYTHON_TYPES[sort]

    def run() -> int:
        if stack and type(stack[-1]) is wanted:
            stack[-1] = declared = Quadruplet(name, stack[-1], VAR, sort)
            named.append(declared)
            return after
        return general()

    return run


def _branch(stack: list[Any], target: int, after: int, general: Operation) -> Operation:
    def run() -> int:
        if stack and type(stack[-1]) is bool:
            return target if stack.pop() else after
        return general()

    return run


def _negate(stack: list[Any], after: int, general: Operation) -> Operation:
    def run() -> int:
        if stack and type(stack[-1]) is bool:
            stack[-1] = not stack[-1]
            return after
        return general()

    return run


def _swap(stack: list[Any], after: int, general: Operation) -> Operation:
    def run() -> int:
        if len(stack) > 1 and type(stack[-1]) is not Quadruplet:
            stack[-1], stack[-2] = stack[-2], stack[-1]
            return after
        return general()

    return run


def _pop(
    stack: list[Any], index: Mapping[str, list[Quadruplet]], after: int, general: Operation
) -> Operation:
    def run() -> int:
        if stack and type(top := stack[-1]) is Quadruplet and top.kind is VAR:
            index[stack.pop().name].pop()
            return after
        return general()

    return run
