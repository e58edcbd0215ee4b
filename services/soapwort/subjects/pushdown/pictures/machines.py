"""A pushdown automaton as the textbook draws it."""

from collections.abc import Callable

from soapwort.drawing.diagrams import Arrow, Diagram, Node
from soapwort.subjects.pushdown.algorithms.model import Move, Pda


def pushdown_diagram(pda: Pda, label: Callable[[Move], str]) -> Diagram:
    """The nth node is state n. An arrow has a line for each move between its two states."""
    nodes = [
        Node((name,), start=state == pda.start, double=state in pda.accepting)
        for state, name in enumerate(pda.names)
    ]
    lines: dict[tuple[int, int], list[str]] = {}
    for move in pda.moves:
        lines.setdefault((move.source, move.target), []).append(label(move))
    return Diagram(nodes, [Arrow(*ends, tuple(each)) for ends, each in lines.items()])
