"""A function's code as it is written: its instructions, its locals and its count of steps.

The code counts its own steps, so they do not depend on how it is compiled. A method receives the
steps so far in `$steps` and gives them back as its last result. They are compared with the limit at
each turn of a loop and before each call.
"""

from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms.execution import Failure, Overrun
from soapwort.subjects.minijaja.algorithms.syntax import Variable
from soapwort.subjects.minijaja.algorithms.wasm.module import STEP_LIMIT_AT, Module

# $a and $b hold operands for the few instructions of a check, and never across an expression.
_SCRATCH = "(local $a i32) (local $b i32) (local $array i32)"


class Code:
    """That of a function, or of a body that is inlined `level` calls deep within one."""

    def __init__(self, module: Module, level: int) -> None:
        self.module = module
        self.level = level
        self.code: list[str] = []
        self.locals: dict[str, None] = {}  # A set that keeps its order.
        self.loops: list[Span] = []  # Those around the code in hand.
        # The steps of the code just emitted. They are added to $steps only where paths meet.
        self.uncharged = 0

    def emit(self, *instructions: str) -> None:
        self.code += instructions

    def text(self, header: str) -> str:
        locals_ = (f"(local {name} i32)" for name in self.locals)
        return "\n".join([f"(func {header}", _SCRATCH, *locals_, *self.code, ")"])

    def fail_if(self, failure: Failure, details: str = "") -> None:
        """Trap if the top of the stack is true, after running the code in `details`."""
        self.emit(f"if {details} i32.const {self.module.site(failure)}")
        self.emit("global.set $failed unreachable end")

    # Steps

    def charge(self) -> None:
        if self.uncharged:
            self.emit(f"local.get $steps i64.const {self.uncharged} i64.add local.set $steps")
        self.uncharged = 0

    def check_steps(self, span: Span) -> None:
        # The host may lower the limit at any moment, so an optimiser must not keep what it read.
        load = "i64.load" if self.module.plain_sizes is None else "i64.atomic.load"
        self.emit(f"local.get $steps i32.const {STEP_LIMIT_AT} {load} i64.gt_s")
        self.fail_if(Failure(Overrun.STEPS, self.loops[-1] if self.loops else span))

    def call_heap(self, function: str, span: Span) -> None:
        self.module.releases_arrays |= function != "$allocate"
        self.emit(f"local.get $steps call {function} local.set $steps")
        self.check_steps(span)

    # Where variables are kept

    def name(self, variable: Variable, part: str = "v") -> str:
        """A method may be inlined within itself, so each level has its own locals."""
        name = f"${part}{self.module.number(variable)}"
        return f"{name}_{self.level}" if self.level and self.storage(variable) == "local" else name

    def get(self, variable: Variable, part: str = "v") -> str:
        return f"{self.storage(variable)}.get {self.name(variable, part)}"

    def set(self, variable: Variable, part: str = "v") -> str:
        return f"{self.storage(variable)}.set {self.name(variable, part)}"

    def storage(self, variable: Variable) -> str:
        """A local can live in a register, so only what a method can see is a global."""
        return "global" if variable in self.module.seen_by_methods else "local"
