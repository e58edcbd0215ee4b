"""A graph as it was read."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.graph.operations.graphs import Edge, GraphSpec, Reading, read_graph, reading
from soapwort.subjects.graph.pictures.answers import number_text, picture


@dataclass(frozen=True, slots=True)
class InspectResult:
    """The nodes and edges, in the order in which every operation takes them."""

    graph: Reading
    nodes: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        neighbours: dict[str, list[str]] = {name: [] for name in self.nodes}
        for source, target, weight in self.edges:
            weighed = "" if weight is None else f" ({number_text(weight)})"
            neighbours[source].append(target + weighed)
            if not self.graph.directed and source != target:
                neighbours[target].append(source + weighed)
        rows = [(name, ", ".join(others)) for name, others in neighbours.items()]
        table = Table("", ("Node", "Neighbours"), rows)
        return Report([self.graph.sentence(), table], document=self.picture)


def inspect(
    budget: Budget,
    graph: GraphSpec,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> InspectResult:
    """Show how a graph is read.

    `export` draws it.

    Example: soapwort graph inspect examples/graphs/roads.csv
    """
    given, notes = read_graph(graph, budget)
    weights = given.weights or (None for _ in given.edges)
    edges = tuple(
        Edge(given.names[source], given.names[target], weight)
        for (source, target), weight in zip(given.edges, weights, strict=True)
    )
    drawing = picture(given, export, budget) if export else None
    result = InspectResult(reading(given), tuple(given.names), edges, drawing, diagnostics=notes)
    return with_handout(result, handout, budget)
