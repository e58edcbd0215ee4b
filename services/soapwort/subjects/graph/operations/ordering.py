"""A topological order, or the cycle that rules one out."""

from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import invalid
from soapwort.base.wire import Help
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Report
from soapwort.subjects.graph.algorithms.structure import sorted_topologically
from soapwort.subjects.graph.algorithms.traversals import first_cycle
from soapwort.subjects.graph.operations.graphs import (
    FIELD,
    GraphField,
    Reading,
    read_graph,
    reading,
)
from soapwort.subjects.graph.pictures.answers import picture


@dataclass(frozen=True, slots=True)
class SortTopologicallyResult:
    """An order if the graph is acyclic, and otherwise a cycle."""

    graph: Reading
    acyclic: bool
    order: Annotated[tuple[str, ...], Help("The nodes, so that every edge leads forwards.")] = ()
    cycle: Annotated[tuple[str, ...], Help("A cycle's nodes. It ends where it starts.")] = ()
    picture: Picture = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        if self.acyclic:
            answer = f"A topological order: {', '.join(self.order)}"
        else:
            answer = f"There is no order, because of the cycle {' → '.join(self.cycle)}"
        return Report([self.graph.sentence(), answer], self.acyclic, self.picture)


def sort_topologically(
    budget: Budget,
    graph: GraphField,
    export: Annotated[
        PictureFormat | None,
        Help("Also draw the graph, with each node's place in the order, or the cycle highlighted."),
    ] = None,
) -> SortTopologicallyResult:
    """Order the nodes so that every edge leads forwards, or give a cycle.

    Of the nodes that may come next, the first in the graph is taken.

    Example: soapwort graph sort-topologically examples/graphs/build.graph
    """
    parsed, diagnostics = read_graph(graph, budget, usually_directed=True)
    if not parsed.directed:
        message = "only a directed graph has a topological order: write a -> b, or set directed"
        raise invalid("undirected", message, FIELD)
    order = sorted_topologically(parsed) or []
    cycle = [] if order else first_cycle(parsed)
    drawing = None
    if export:
        places = {node: f"#{place}" for place, node in enumerate(order, 1)}
        drawing = picture(parsed, export, budget, notes=places, lit=cycle)
    return SortTopologicallyResult(
        reading(parsed), not cycle, parsed.named(order), parsed.named(cycle), drawing, diagnostics
    )
