"""A graph as it was read."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.drawing.writers import Export, Picture
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.graph.operations.graphs import (
    Edge,
    GraphField,
    Reading,
    read_graph,
    reading,
)
from soapwort.subjects.graph.pictures.answers import number_text, picture


@dataclass(frozen=True, slots=True)
class InspectResult:
    """The nodes and edges, in the order in which every operation takes them."""

    graph: Reading
    nodes: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        neighbours: dict[str, list[str]] = {name: [] for name in self.nodes}
        for source, target, weight in self.edges:
            suffix = "" if weight is None else f" ({number_text(weight)})"
            neighbours[source].append(target + suffix)
            if not self.graph.directed and source != target:
                neighbours[target].append(source + suffix)
        rows = [(name, ", ".join(others)) for name, others in neighbours.items()]
        table = Table("", ("Node", "Neighbours"), rows)
        return Report([self.graph.sentence(), table], document=self.picture)


def inspect(
    budget: Budget,
    graph: GraphField,
    export: Export = None,
    handout: Handout = None,
) -> InspectResult:
    """Show how a graph is read.

    Example: soapwort graph inspect examples/graphs/roads.csv
    """
    parsed, diagnostics = read_graph(graph, budget)
    weights = [None] * len(parsed.edges) if parsed.weights is None else parsed.weights
    edges = tuple(
        Edge(parsed.names[source], parsed.names[target], weight)
        for (source, target), weight in zip(parsed.edges, weights, strict=True)
    )
    drawing = picture(parsed, export, budget) if export else None
    result = InspectResult(
        reading(parsed), tuple(parsed.names), edges, drawing, diagnostics=diagnostics
    )
    return with_handout(result, handout, budget)
