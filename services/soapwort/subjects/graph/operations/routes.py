"""Shortest paths from one node."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.algorithms.paths import NegativeCycle, PathTree, shortest_from
from soapwort.subjects.graph.algorithms.traversals import path_to
from soapwort.subjects.graph.operations.graphs import (
    GraphSpec,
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
    """`distances` are those of the nodes that can be reached, nearest first.

    `found` is false if the target cannot be reached, or if a `negativeCycle` can. That ends where
    it starts, and then there are no distances.
    """

    graph: Reading
    found: bool
    reached_count: int = 0
    distances: tuple[Distance, ...] = ()
    path: Route | None = None
    negative_cycle: Route | None = None
    picture: str | None = None
    handout: str | None = None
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
    graph: GraphSpec,
    start: str | None = None,
    target: str | None = None,
    summary_only: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> FindShortestPathsResult:
    """Find the shortest paths from a node, or a cycle of negative weight.

    `start` is where they begin, by default the first node. `target` asks for the whole path to one
    node. `export` draws the graph with the distances, and the path or the cycle lit.

    Example: soapwort graph find-shortest-paths examples/graphs/roads.csv --target Mill
    """
    given, notes = read_graph(graph, budget, weighed=True)
    goal = None if target is None else node_named(given, target, "target")
    found = shortest_from(given, node_named(given, start, "start"), Meter(budget))
    if isinstance(found, NegativeCycle):
        lit, lengths = found.nodes, {}
        cycle = Route(float(found.weight), given.named(lit))
        result = FindShortestPathsResult(reading(given), False, negative_cycle=cycle)
    else:
        lengths = {node: float(distance) for node, distance in found.distances.items()}
        lit = path_to(goal, found.parents) if goal is not None and goal in lengths else []
        result = FindShortestPathsResult(
            reading(given),
            found=goal is None or goal in lengths,
            reached_count=len(lengths),
            distances=() if summary_only else _distances(given, found),
            path=Route(lengths[lit[-1]], given.named(lit)) if lit else None,
        )
    if export:
        shown = {node: number_text(length) for node, length in lengths.items()}
        result = replace(result, picture=picture(given, export, budget, notes=shown, lit=lit))
    return with_handout(replace(result, diagnostics=notes), handout, budget)


def _distances(graph: Graph, tree: PathTree) -> tuple[Distance, ...]:
    nearest_first = sorted(tree.distances.items(), key=lambda each: each[1])
    return tuple(
        Distance(graph.names[node], float(distance), graph.name_of(tree.parents[node]))
        for node, distance in nearest_first
    )
