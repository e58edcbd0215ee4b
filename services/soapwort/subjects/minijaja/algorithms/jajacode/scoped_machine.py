"""A stack machine that knows which call declared each variable, as a debugger needs it to.

The stack alone cannot tell. Parameters lie under their call's return address, and stay there after
the return until the caller drops them, which some compilers never do.
"""

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.jajacode.fast_paths import Operation
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import Code
from soapwort.subjects.minijaja.algorithms.jajacode.machine import StackMachine
from soapwort.subjects.minijaja.algorithms.machine import Scopes, Watcher
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind, Quadruplet, ReturnAddress


class ScopedMachine(StackMachine):
    def __init__(self, code: Code, budget: Budget, omega_as_zero: bool, watcher: Watcher) -> None:
        super().__init__(code, budget, omega_as_zero, watcher)
        # A call is known by the identity of its return address. None stands for no call.
        self.calls: list[ReturnAddress | None] = [None]

    def scopes(self) -> Scopes:
        pending = [entry for entry in self.stack if isinstance(entry, ReturnAddress)]
        depths = {id(call): depth for depth, call in enumerate([None, *pending])}
        calls = [
            depths.get(id(entry.call)) if isinstance(entry, Quadruplet) else None
            for entry in self.stack
        ]
        return Scopes(calls, self.code.ending.class_entries if self.code.ending else None)

    def operations(self) -> list[Operation]:
        operations = super().operations()
        for address, instruction in enumerate(self.code.instructions, 1):
            match instruction.mnemonic, instruction.operands:
                case "new", (_, _, Kind.VAR, depth):
                    operations[address] = self.declaring(operations[address], depth)
                case "new" | "newarray", _:
                    operations[address] = self.declaring(operations[address], 0)
                case "invoke", _:
                    operations[address] = self.entering(operations[address])
                case "return", _:
                    operations[address] = self.leaving(operations[address])
        return operations

    def declaring(self, operation: Operation, depth: int) -> Operation:
        def run() -> int:
            after = operation()
            self.stack[-1 - depth].call = self.calls[-1]
            return after

        return run

    def entering(self, operation: Operation) -> Operation:
        def run() -> int:
            after = operation()
            # An invoke pushes the same object each time, so each call is given a copy.
            self.stack[-1] = call = ReturnAddress(*self.stack[-1])
            self.calls.append(call)
            return after

        return run

    def leaving(self, operation: Operation) -> Operation:
        def run() -> int:
            after = operation()
            self.calls.pop()
            return after

        return run
