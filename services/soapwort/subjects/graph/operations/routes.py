"""Shortest paths from one node."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.algorithms.paths import NegativeCycle, PathTree, shortest_from
from soapwort.subjects.graph.algorithms.traversals import path_to
from soapwort.subjects.graph.operations.graphs import (
    GraphField,
    Reading,
    node_named,
    read_graph,
    reading,
)
from soapwort.subjects.graph.pictures.answers import number_text, picture


class Distance(NamedTuple):
    """A node's least distance from the start, and the node before it on a path of that length."""

    node: Attribute[str]
    distance: Attribute[float]
    parent: Attribute[str | None] = None


class Route(NamedTuple):
    """Nodes that edges join one to the next, and the sum of those edges' weights."""

    length: float
    nodes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FindShortestPathsResult:
    """The distances from the start, or a negative cycle that can be reached from it."""

    graph: Reading
    found: Annotated[
        bool, Help("False if the target cannot be reached, or if a negative cycle can.")
    ]
    reached_count: int = 0
    distances: Annotated[
        tuple[Distance, ...], Help("Those of the nodes that can be reached, nearest first.")
    ] = ()
    path: Annotated[Route | None, Help("A shortest path to the target.")] = None
    negative_cycle: Annotated[
        Route | None, Help("It ends where it starts. If there is one, there are no distances.")
    ] = None
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [(d.node, number_text(d.distance), d.parent or "") for d in self.distances]
        table = [Table("", ("Node", "Distance", "Parent"), rows)] if rows else []
        return Report([self.graph.sentence(), *table, self._answer()], self.found, self.picture)

    def _answer(self) -> str:
        if route := self.path or self.negative_cycle:
            what = "A shortest path" if self.path else "There is a negative cycle"
            return f"{what}, of length {number_text(route.length)}: {' → '.join(route.nodes)}"
        missed = "" if self.found else ", but not the target"
        return f"Paths from the start reach {counted(self.reached_count, 'node')}{missed}."


def find_shortest_paths(
    budget: Budget,
    graph: GraphField,
    start: Annotated[
        str | None, Help("The node at which the paths begin. By default, the first node.")
    ] = None,
    target: Annotated[str | None, Help("Also give the whole path to this node.")] = None,
    summary_only: Annotated[
        bool, Help("Count the nodes that can be reached, and leave out their distances.")
    ] = False,
    export: Annotated[
        PictureFormat | None,
        Help("Also draw the graph, with the distances, and the path or the cycle highlighted."),
    ] = None,
    handout: Handout = None,
) -> FindShortestPathsResult:
    """Find the shortest paths from a node, or a cycle of negative weight.

    Example: soapwort graph find-shortest-paths examples/graphs/roads.csv --target Mill
    """
    parsed, diagnostics = read_graph(graph, budget, needs_weights=True)
    goal = None if target is None else node_named(parsed, target, "target")
    found = shortest_from(parsed, node_named(parsed, start, "start"), Meter(budget))
    if isinstance(found, NegativeCycle):
        lit, lengths = found.nodes, {}
        cycle = Route(float(found.weight), parsed.named(lit))
        result = FindShortestPathsResult(reading(parsed), False, negative_cycle=cycle)
    else:
        lengths = {node: float(distance) for node, distance in found.distances.items()}
        lit = path_to(goal, found.parents) if goal is not None and goal in lengths else []
        result = FindShortestPathsResult(
            reading(parsed),
            found=goal is None or goal in lengths,
            reached_count=len(lengths),
            distances=() if summary_only else _distances(parsed, found),
            path=Route(lengths[lit[-1]], parsed.named(lit)) if lit else None,
        )
    if export:
        captions = {node: number_text(length) for node, length in lengths.items()}
        result = replace(result, picture=picture(parsed, export, budget, notes=captions, lit=lit))
    return with_handout(replace(result, diagnostics=diagnostics), handout, budget)


def _distances(graph: Graph, tree: PathTree) -> tuple[Distance, ...]:
    nearest_first = sorted(tree.distances.items(), key=lambda each: each[1])
    return tuple(
        Distance(graph.names[node], float(distance), graph.name_of(tree.parents[node]))
        for node, distance in nearest_first
    )
