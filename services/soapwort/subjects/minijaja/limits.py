"""This subject's own limits."""

from soapwort.base.budget import Limit

VARIABLES = Limit("variables", 24_000, "the program declares more than {} variables and parameters")
PARAMETERS = Limit("parameters", 255, "a method has more than {} parameters")
LISTING_LINES = Limit("listingLines", 600_000, "the listing has more than {} instructions")
COMPILED_CHARS = Limit(
    "compiledChars", 30_000_000, "the program compiles to more than {} characters of WebAssembly"
)
# What `native` adds to a node for a turn of a loop, and for work that takes several instructions.
STEPS_PER_TURN, STEPS_PER_CHECKED_WORK = 4, 8
STEPS = Limit(
    "steps",
    15_000_000_000,
    "the program runs for more than {} steps",
    f"On `native` a node counts 1. A turn of a loop adds {STEPS_PER_TURN}. A call, a cell, a write "
    f"and a division by anything but a number add {STEPS_PER_CHECKED_WORK}, and a new array "
    "about 4 a cell. "
    "The interpreters and `Debug` report this name too, with the value of one of the next two.",
)
INTERPRETER_STEPS = Limit(
    "interpreterSteps",
    40_000_000,
    "the interpreter runs for more than {} steps",
    "What `steps` allows on `tree` (nodes) and `jajacode` (instructions).",
)
DEBUG_STEPS = Limit(
    "debugSteps",
    5_000_000,
    "the debugger runs for more than {} steps",
    "What `steps` allows in `Debug`.",
)
DEPTH = Limit(
    "depth",
    12_000,
    "the program has more than {} calls in progress",
    "Thousands of locals on `native`, or a call under hundreds of operators on `tree`, fill the"
    " stack sooner.",
)
STACK_ENTRIES = Limit(
    "stackEntries",
    6_000_000,
    "the stack holds more than {} quadruplets",
    "On `tree` and `jajacode`.",
)
HEAP_CELLS = Limit(
    "heapCells",
    64_000_000,
    "the arrays do not fit in a heap of {} cells",
    "A fragmented heap is full sooner.",
)
OUTPUT_CHARS = Limit("outputChars", 1_000_000, "the program writes more than {} characters")
HIDDEN_CALLS = Limit("hiddenCalls", 200, "there are more than {} calls to make of each program")
PROGRAM_SIZE = Limit("programSize", 1_000, "the size of a generated program is more than {}")
SIZE_OF_DECLARATIONS = 10  # A generated class's take about as long to make as so many instructions.
GENERATED_SIZE = Limit(
    "generatedSize",
    40_000,
    "the sizes of the generated programs add up to more than {}",
    f"Each program counts as {SIZE_OF_DECLARATIONS} more than its size.",
)
