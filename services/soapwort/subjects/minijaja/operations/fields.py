"""The request fields that several operations have.

The shortcuts `soapwort run`, `check`, `compile` and so on show the same help. They are loaded
with every command, so this module imports no parser and no engine.
"""

from dataclasses import dataclass
from typing import Annotated

from soapwort.base.wire import Help, Long

PROGRAM_HELP = "A MiniJaJa program."
ENGINE_HELP = "The engine that runs a program."
DEBUG_ENGINE_HELP = "The engine: by default, tree for a program and jajacode for a listing."
OMEGA_AS_ZERO_HELP = "Read a variable that has no value as 0 or false, instead of failing."
STEPS_HELP = (
    "The maximum number of steps, if below the server's. A step is a node on tree, and an"
    " instruction on jajacode. On native it is a node, with more for costly ones."
)
DEPTH_HELP = "The maximum number of calls in progress, if below the server's."
HEAP_CELLS_HELP = "The number of cells in the heap of arrays, if below the server's."
OUTPUT_CHARS_HELP = "The maximum length of the output in code points, if below the server's."
SEED_HELP = "The seed of the first program. The next one has the next seed."
COUNT_HELP = "The number of programs."
SIZE_HELP = "The number of instructions in main, each of which may have blocks."
CLASSIC_HELP = (
    "Keep to the language as it is classically taught: no overloading, hiding, early return, use"
    " before a declaration, constant without a value or <, and only names and strings in write."
)
RUNTIME_ERRORS_HELP = "Let a program end in a runtime error, as many then do."
DEFAULT_SIZE = 8
MAX_SEED = 2_000_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    """Limits on one run. They can only lower the server's own."""

    steps: Annotated[Long | None, Help(STEPS_HELP)] = None
    depth: Annotated[Long | None, Help(DEPTH_HELP)] = None
    heap_cells: Annotated[Long | None, Help(HEAP_CELLS_HELP)] = None
    output_chars: Annotated[Long | None, Help(OUTPUT_CHARS_HELP)] = None


ProgramText = Annotated[str, Help(PROGRAM_HELP)]
RunLimits = Annotated[Limits | None, Help("Stricter limits than the server's, for each run.")]
OmegaAsZero = Annotated[bool, Help(OMEGA_AS_ZERO_HELP)]
