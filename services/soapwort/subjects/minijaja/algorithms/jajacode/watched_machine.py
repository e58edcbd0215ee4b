"""A stack machine that wakes a debugger, and knows which call declared each variable.

The stack alone cannot tell. Parameters lie under their call's return address, and stay there after
the return until the caller drops them, which some compilers never do.
"""

from itertools import repeat

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.jajacode.fast_paths import Operation
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import Code
from soapwort.subjects.minijaja.algorithms.jajacode.machine import StackMachine
from soapwort.subjects.minijaja.algorithms.machine import BREAKPOINT_LEVEL, Scopes, Watch
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind, Quadruplet, ReturnAddress


class WatchedMachine(StackMachine):
    def __init__(self, code: Code, budget: Budget, omega_as_zero: bool, watch: Watch) -> None:
        super().__init__(code, budget, omega_as_zero)
        self.watch = watch
        self.alarm = watch.alarm
        self.steps_taken = 0
        self.last_step_at: dict[int, int] = {}  # By level.
        points = map(self.point, range(1, len(code.instructions) + 1))
        self.is_marked = [False, *map(watch.is_breakpoint, points)]  # By address.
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

    def advance(self, operations: list[Operation], steps: int) -> None:
        address, step, (wake_step, wake_level) = self.address, self.steps_taken, self.alarm
        is_marked, last_step_at, end = self.is_marked, self.last_step_at, len(self.is_marked)
        try:
            for _ in repeat(None, steps):
                if address != end:  # Falling off the end of the listing is no step.
                    level = BREAKPOINT_LEVEL if is_marked[address] else self.depth
                    if step >= wake_step and level <= wake_level:
                        self.alarm = self.watch.wake(step, self.point(address), self.depth)
                        wake_step, wake_level = self.alarm
                    last_step_at[level] = step
                    step += 1
                address = operations[address]()
        finally:
            self.address, self.steps_taken = address, step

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
