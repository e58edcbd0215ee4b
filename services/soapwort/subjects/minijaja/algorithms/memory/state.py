"""The memory that both interpreters work on. A docstring gives the course's name for an operation.

Invariant: `index[name]` lists the quadruplets of that name in the order of the stack, so its last
is the topmost. Anonymous entries are never indexed, so no name can collide with omega. A block has
one reference for each entry that holds it, named or not.
"""

from collections import defaultdict
from typing import Any

from soapwort.subjects.minijaja.algorithms.execution import Halt, Problem, wrap
from soapwort.subjects.minijaja.algorithms.memory.heap import Block, Heap
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Entry, Kind, Quadruplet
from soapwort.subjects.minijaja.algorithms.syntax import Method, Type

# An enumeration's members are slow to look up, and these are used at nearly every step.
VAR, CST, VCST, TAB, METH = Kind
PYTHON_TYPES: dict[Type | None, type] = {Type.INT: int, Type.BOOLEAN: bool}


class Memory:
    def __init__(self, heap_cells: int, omega_as_zero: bool) -> None:
        self.omega_as_zero = omega_as_zero
        self.stack: list[Entry] = []
        self.index: defaultdict[str, list[Quadruplet]] = defaultdict(list)
        self.heap = Heap(heap_cells)

    # The stack

    def clear(self) -> None:
        """creer"""
        while self.stack:
            self.pop()

    def push(self, entry: Entry) -> None:
        """empiler"""
        self.stack.append(entry)
        if type(entry) is Quadruplet:
            self.index[entry.name].append(entry)

    def pop(self) -> None:
        """depiler"""
        if not self.stack:
            raise Halt(Problem.EMPTY_STACK)
        entry = self.stack.pop()
        if type(entry) is Quadruplet:
            self.index[entry.name].pop()
            entry = entry.value
        if type(entry) is Block:
            self.heap.release(entry)

    def swap(self) -> None:
        """echanger"""
        stack = self.stack
        if len(stack) < 2:
            raise Halt(Problem.SWAP_NEEDS_TWO)
        under, top = stack[-2], stack[-1]
        stack[-2], stack[-1] = top, under
        if type(top) is Quadruplet and type(under) is Quadruplet and top.name == under.name:
            self.index[top.name][-2:] = top, under

    # Declarations

    def declare_variable(self, name: str, value: int | None, sort: Type | None) -> None:
        """declVar"""
        named = Quadruplet(name, value, VAR, sort)
        self.stack.append(named)
        self.index[name].append(named)

    def declare_constant(self, name: str, value: int | None, sort: Type) -> None:
        """declCst"""
        self.push(Quadruplet(name, value, VCST if value is None else CST, sort))

    def declare_array(self, name: str, length: int, sort: Type) -> None:
        """declTab"""
        self.push(Quadruplet(name, self.heap.allocate(name, length, sort), TAB, sort))

    def declare_method(self, name: str, value: Method | int, sort: Type) -> None:
        """declMeth"""
        self.push(Quadruplet(name, value, METH, sort))

    def identify(self, name: str, sort: Type, depth: int) -> None:
        """declVar1, or identVal: make a variable of the anonymous entry `depth` under the top."""
        stack = self.stack
        if depth >= len(stack):
            raise Halt(Problem.NO_SUCH_ENTRY, name, depth)
        value = stack[-1 - depth]
        if type(value) is Quadruplet:
            raise Halt(Problem.ALREADY_NAMED, value.name)
        if type(value) is not PYTHON_TYPES.get(sort):
            value = initial_value(name, value, sort)
        stack[-1 - depth] = named = Quadruplet(name, value, VAR, sort)
        namesakes = self.index[name]
        place = len(namesakes)
        for above in stack[len(stack) - depth :]:
            if type(above) is Quadruplet and above.name == name:
                place -= 1
        namesakes.insert(place, named)

    def bind_parameters(self, parameters: list[tuple[str, Type]], values: list[int]) -> None:
        """expParam"""
        for place, (name, sort) in enumerate(parameters):
            self.declare_variable(name, values[place], sort)

    def remove(self, name: str) -> None:
        """retirerDecl: remove the topmost quadruplet of a name, wherever it lies."""
        named, stack = self.find(name), self.stack
        if stack[-1] is not named:
            stack.remove(named)
            stack.append(named)
        self.pop()

    # Assignments

    def assign(self, name: str, value: Entry) -> None:
        """affecterVal. An array takes over the reference that came with the value."""
        named = self.find(name)
        kind = named.kind
        if kind is TAB and type(value) is Block and value.sort is named.sort:
            self.heap.release(named.value)
        elif kind is CST:
            raise Halt(Problem.CONSTANT_REASSIGNED, name)
        elif kind is TAB or kind is METH or type(value) is not PYTHON_TYPES.get(named.sort):
            raise Halt(Problem.WRONG_SORT, name)
        elif kind is VCST:
            named.kind = CST
        named.value = value

    def increase(self, name: str, amount: int) -> None:
        named = self.find(name)
        value = named.value
        if type(value) is not int or named.kind is not VAR:
            value = self.value(name)
            if type(value) is not int or named.kind is not VAR:
                raise Halt(
                    Problem.CONSTANT_REASSIGNED if named.kind is CST else Problem.WRONG_SORT, name
                )
        value += amount
        named.value = value if -0x8000_0000 <= value <= 0x7FFF_FFFF else wrap(value)

    def assign_cell(self, name: str, index: int, value: Entry) -> None:
        """affecterValT"""
        cells = self.cells(name)
        if not 0 <= index < len(cells):
            raise Halt(Problem.INDEX_OUT_OF_RANGE, name, index, len(cells))
        if not isinstance(value, int) or type(value) is not type(cells[index]):
            raise Halt(Problem.WRONG_SORT, name)
        cells[index] = value

    def increase_cell(self, name: str, index: int, amount: int) -> None:
        self.assign_cell(name, index, wrap(self.cell(name, index) + amount))

    # Reading

    def find(self, name: str) -> Quadruplet:
        """The topmost quadruplet of a name.

        The course's objet and sorte are its fields. For a method, parametre, declaration and corps
        are parts of its value.
        """
        try:
            return self.index[name][-1]
        except IndexError:
            raise Halt(Problem.NOT_YET_DECLARED, name) from None

    def value(self, name: str) -> Any:
        """val. The value of an array is a new reference to its block."""
        named = self.find(name)
        value = named.value
        if value is None:
            if not self.omega_as_zero:
                raise Halt(Problem.OMEGA_READ, name)
            return False if named.sort is Type.BOOLEAN else 0
        if named.kind is TAB:
            value.references += 1
        elif named.kind is METH:
            raise Halt(Problem.NOT_A_VALUE, name)
        return value

    def cell(self, name: str, index: int) -> int:
        """valT"""
        cells = self.cells(name)
        if not 0 <= index < len(cells):
            raise Halt(Problem.INDEX_OUT_OF_RANGE, name, index, len(cells))
        return cells[index]

    def cells(self, name: str) -> list[int]:
        block = self.find(name).value
        if type(block) is not Block:
            raise Halt(Problem.NOT_AN_ARRAY, name)
        return block.cells


def initial_value(name: str, value: Entry, sort: Type) -> int | None:
    """Check a declaration's value. Some compilers push 0 for omega, whatever the sort."""
    if sort is Type.BOOLEAN and value == 0:
        return False
    if value is None or (isinstance(value, int) and type(value) is PYTHON_TYPES.get(sort)):
        return value
    raise Halt(Problem.WRONG_SORT, name)
