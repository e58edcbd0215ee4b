"""A graph's picture, with an answer written on it."""

from collections.abc import Collection, Mapping, Sequence

from soapwort.base.budget import Budget
from soapwort.drawing.diagrams import Arrow, Diagram, Node
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.subjects.graph.algorithms.model import Graph


def picture(
    graph: Graph,
    export: PictureFormat,
    budget: Budget,
    *,
    notes: Mapping[int, str] | None = None,
    lit: Collection[int] = (),
    arrows: Sequence[Arrow] | None = None,
    tree: bool = False,
) -> str:
    """`notes` go under the nodes' names. `arrows` stand in for the graph's own edges."""
    budget.check(DRAWN_NODES, len(graph.names))
    nodes = [
        Node((name, notes[node]) if notes and node in notes else (name,), lit=node in lit)
        for node, name in enumerate(graph.names)
    ]
    diagram = Diagram(nodes, _arrows(graph) if arrows is None else arrows, tree, graph.directed)
    return drawn(diagram, export, budget)


def number_text(number: float) -> str:
    # Adding 0.0 turns -0.0 into 0.0.
    return repr(number + 0.0).removesuffix(".0")


def _arrows(graph: Graph) -> list[Arrow]:
    if graph.weights is None:
        return [Arrow(*ends) for ends in graph.edges]
    weighted = zip(graph.edges, graph.weights, strict=True)
    return [Arrow(*ends, (number_text(weight),)) for ends, weight in weighted]
