"""A topological order, or the cycle that rules one out."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import invalid
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report
from soapwort.subjects.graph.algorithms.structure import sorted_topologically
from soapwort.subjects.graph.algorithms.traversals import first_cycle
from soapwort.subjects.graph.operations.graphs import FIELD, GraphSpec, Reading, read_graph, reading
from soapwort.subjects.graph.pictures.answers import picture


@dataclass(frozen=True, slots=True)
class SortTopologicallyResult:
    """An `order` in which every edge leads forwards, or a `cycle`, which ends where it starts."""

    graph: Reading
    acyclic: bool
    order: tuple[str, ...] = ()
    cycle: tuple[str, ...] = ()
    picture: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        answer = f"A topological order: {', '.join(self.order)}"
        if not self.acyclic:
            answer = f"There is no order, because of the cycle {' → '.join(self.cycle)}"
        return Report([self.graph.sentence(), answer], self.acyclic, self.picture)


def sort_topologically(
    budget: Budget, graph: GraphSpec, export: PictureFormat | None = None
) -> SortTopologicallyResult:
    """Order the nodes so that every edge leads forwards, or give a cycle.

    Of the nodes that may come next, the first in the graph does. `export` draws the graph with each
    node's place, or with the cycle lit.

    Example: soapwort graph sort-topologically examples/graphs/build.graph
    """
    given, notes = read_graph(graph, budget, usually_directed=True)
    if not given.directed:
        message = "only a directed graph has a topological order: write a -> b, or set directed"
        raise invalid("undirected", message, FIELD)
    order = sorted_topologically(given) or []
    cycle = [] if order else first_cycle(given)
    drawing = None
    if export:
        places = {node: f"#{place}" for place, node in enumerate(order, 1)}
        drawing = picture(given, export, budget, notes=places, lit=cycle)
    return SortTopologicallyResult(
        reading(given), not cycle, given.named(order), given.named(cycle), drawing, notes
    )
