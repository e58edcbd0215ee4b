"""The engines by name. The command line lists them without loading any."""

from enum import StrEnum

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS, STEPS


class Engine(StrEnum):
    """What runs a program. All three give the same answers.

    `native` compiles it to WebAssembly, and is by far the fastest. `tree` interprets its abstract
    syntax, and `jajacode` compiles it for the stack machine; both use the course's memory.
    """

    NATIVE = "native"
    TREE = "tree"
    JAJACODE = "jajacode"

    def steps(self, budget: Budget) -> int:
        return budget.allowed(STEPS) if self is Engine.NATIVE else budget.allowed(INTERPRETER_STEPS)


class DebugEngine(StrEnum):
    """An engine that can be paused: `tree` by instruction of the source, `jajacode` by its own."""

    TREE = "tree"
    JAJACODE = "jajacode"
