"""A Turing machine, made ready for drawing."""

from collections.abc import Iterator
from itertools import product

from soapwort.base.budget import Budget, Meter
from soapwort.drawing.placing import layout_line
from soapwort.subjects.automata.operations.sketches import Gap, SketchResult, forks, gap
from soapwort.subjects.turing.algorithms.model import AcceptBy, Tm
from soapwort.subjects.turing.algorithms.rules import Rules, competitions
from soapwort.subjects.turing.operations.machines import MachineField, read_machine
from soapwort.subjects.turing.pictures.machines import turing_diagram
from soapwort.subjects.turing.readers.symbols import write_symbol
from soapwort.subjects.turing.readers.table import write_table

# With more rows of symbols than this under its heads, a machine lacks moves for nearly all.
_MAX_ROWS = 200


def sketch(budget: Budget, machine: MachineField) -> SketchResult:
    """Give each state a place, and find the symbols on which it halts and its choices.

    A state keeps the place that a JFLAP file or a `# layout:` comment gives it. No gaps are given
    if the heads can read more than 200 rows of symbols.

    Example: soapwort turing sketch examples/turing/contains-abb.tm
    """
    tm, warnings = read_machine(machine, budget)
    layout = layout_line(turing_diagram(tm), machine.text, budget)
    sources = [move.source for move in tm.moves]
    return SketchResult(
        write_table(tm) + layout,
        tuple(_gaps(tm, budget)),
        forks(tm.names, sources, _competing(tm, budget)),
        warnings,
    )


def _competing(tm: Tm, budget: Budget) -> Iterator[int]:
    numbers, meter = {move: number for number, move in enumerate(tm.moves)}, Meter(budget)
    # By halting, every move counts, even one that leaves an accepting state.
    for moves, _ in competitions(tm, AcceptBy.HALTING, budget):
        meter.spend(len(moves) * tm.tapes)
        yield from (numbers[move] for move in moves)


def _gaps(tm: Tm, budget: Budget) -> Iterator[Gap]:
    if len(tm.symbols) ** tm.tapes > _MAX_ROWS:
        return
    rules = Rules(tm, AcceptBy.HALTING, budget)
    rows = {row: " | ".join(map(write_symbol, row)) for row in product(tm.symbols, repeat=tm.tapes)}
    for state, name in enumerate(tm.names):
        missing = [spelling for row, spelling in rows.items() if not rules.applicable(state, row)]
        if missing and state not in tm.accepting and state not in tm.rejecting:
            yield gap(name, missing)
