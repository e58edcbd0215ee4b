"""A pushdown automaton as the textbook draws it."""

from soapwort.drawing.diagrams import Arrow, Diagram, Node
from soapwort.subjects.pushdown.algorithms.model import Pda
from soapwort.subjects.pushdown.readers.labels import write_label


def pushdown_diagram(pda: Pda) -> Diagram:
    """The nth node is state n. An arrow has a line for each move between its two states."""
    nodes = [
        Node((name,), start=state == pda.start, double=state in pda.accepting)
        for state, name in enumerate(pda.names)
    ]
    lines: dict[tuple[int, int], list[str]] = {}
    for move in pda.moves:
        lines.setdefault((move.source, move.target), []).append(
            write_label(move, pda.initial_stack)
        )
    return Diagram(nodes, [Arrow(*ends, tuple(each)) for ends, each in lines.items()])
