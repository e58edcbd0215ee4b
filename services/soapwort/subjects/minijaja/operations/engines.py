"""The engines by name. The command line lists them without loading any."""

from enum import StrEnum

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS, STEPS


class Engine(StrEnum):
    """The choices all give the same answers.

    `native` compiles the program to WebAssembly, and is by far the fastest. `tree` interprets its
    abstract syntax, and `jajacode` compiles it for the stack machine; both use the course's memory.
    """

    NATIVE = "native"
    TREE = "tree"
    JAJACODE = "jajacode"

    def steps(self, budget: Budget) -> int:
        return budget.allowed(STEPS) if self is Engine.NATIVE else budget.allowed(INTERPRETER_STEPS)


class DebugEngine(StrEnum):
    """`tree` pauses before each MiniJaJa instruction, and `jajacode` before each JajaCode one."""

    TREE = "tree"
    JAJACODE = "jajacode"
