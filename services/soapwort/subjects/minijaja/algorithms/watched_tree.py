"""A tree interpreter that numbers its steps and wakes a debugger, which a plain run is spared."""

from bisect import bisect_right
from collections.abc import Sequence

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.machine import BREAKPOINT_LEVEL, Scopes, Watch
from soapwort.subjects.minijaja.algorithms.syntax import Type
from soapwort.subjects.minijaja.algorithms.tree import Action, Step, TreeInterpreter


class WatchedTree(TreeInterpreter):
    def __init__(self, checked: Checked, budget: Budget, omega_as_zero: bool, watch: Watch) -> None:
        super().__init__(checked, budget, omega_as_zero)
        self.watch = watch
        self.wake_step, self.wake_level = watch.alarm
        self.steps_taken = 0
        self.last_step_at: dict[int, int] = {}  # By level.

    def scopes(self) -> Scopes:
        bases = [base for _, base in self.calls]
        calls: list[int | None] = [bisect_right(bases, at) for at in range(len(self.memory.stack))]
        # The class itself is the bottom entry.
        return Scopes(calls, 1 + len(self.checked.program.declarations))

    def declare_array(self, name: str, length: int, sort: Type) -> None:
        # Its cells are charged apart from the fuel. Settling first keeps the limit to the step.
        self.steps_left -= self.granted - self.fuel
        self.fuel = self.granted = 0
        super().declare_array(name, length, sort)

    def sequence(self, steps: Sequence[Step]) -> Action:
        calls, wake, is_breakpoint = self.calls, self.watch.wake, self.watch.is_breakpoint
        last_step_at = self.last_step_at
        marked = [(point, nodes, action, is_breakpoint(point)) for point, nodes, action in steps]

        def run() -> int | None:
            for point, nodes, action, is_marked in marked:
                self.fuel -= nodes
                if self.fuel < 0:
                    self.checkpoint(point)
                step, level = self.steps_taken, BREAKPOINT_LEVEL if is_marked else len(calls)
                if step >= self.wake_step and level <= self.wake_level:
                    self.wake_step, self.wake_level = wake(step, point, len(calls))
                last_step_at[level] = step
                self.steps_taken = step + 1
                result = action()
                if result is not None:
                    return result
            return None

        return run
