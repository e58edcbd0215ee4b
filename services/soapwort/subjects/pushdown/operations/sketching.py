"""A pushdown automaton, made ready for drawing."""

from collections.abc import Iterator

from soapwort.base.budget import Budget, Meter
from soapwort.drawing.placing import layout_line
from soapwort.subjects.automata.operations.sketches import (
    Gap,
    SketchResult,
    declared_symbols,
    forks,
    gap,
    rivals,
)
from soapwort.subjects.pushdown.algorithms.determinism import compete
from soapwort.subjects.pushdown.algorithms.model import BOTTOM, Pda
from soapwort.subjects.pushdown.operations.machines import MachineField, read_machine
from soapwort.subjects.pushdown.pictures.machines import pushdown_diagram
from soapwort.subjects.pushdown.readers.labels import read_word, write_word
from soapwort.subjects.pushdown.readers.table import write_table


def sketch(budget: Budget, machine: MachineField) -> SketchResult:
    """Give each state a place, and find the symbols that it never reads and its choices.

    A state keeps the place that a JFLAP file or a `# layout:` comment gives it.

    Example: soapwort pushdown sketch examples/pushdown/anbn.pda
    """
    reading, meter = read_machine(machine, budget), Meter(budget)
    pda = reading.pda
    layout = layout_line(pushdown_diagram(pda), machine.text, budget)
    sources = [move.source for move in pda.moves]
    competing = rivals(sources, lambda one, other: compete(pda.moves[one], pda.moves[other]), meter)
    lines = write_table(pda).splitlines(keepends=True)
    # Left open, the stack starts empty for a machine that must empty it and never looks at Z.
    lines = [line for line in lines if reading.names_stack or line != f"stack {BOTTOM}\n"]
    return SketchResult(
        "".join(lines) + layout,
        tuple(_gaps(pda, declared_symbols(machine.text, read_word), meter)),
        forks(pda.names, sources, competing),
        reading.warnings,
    )


def _gaps(pda: Pda, declared: list[str], meter: Meter) -> Iterator[Gap]:
    """An accepting state with no moves is meant as an end, and an ε move may lead to a reader."""
    read = [char for move in pda.moves for char in move.read]
    alphabet = {char: write_word(char) for char in read + declared}
    meter.spend(len(pda.names) * (len(alphabet) + len(pda.moves)))
    for state, name in enumerate(pda.names):
        firsts = {move.read[:1] for move in pda.moves if move.source == state}
        is_an_end = state in pda.accepting and not firsts
        missing = [spelling for char, spelling in alphabet.items() if char not in firsts]
        if missing and "" not in firsts and not is_an_end:
            yield gap(name, missing)
