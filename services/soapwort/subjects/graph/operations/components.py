"""Connected, strongly connected and biconnected components."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.drawing.diagrams import Arrow
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.graph.algorithms.model import Ends, Graph
from soapwort.subjects.graph.algorithms.structure import biconnected, connected, strongly_connected
from soapwort.subjects.graph.operations.graphs import (
    FIELD,
    Edge,
    GraphSpec,
    Reading,
    read_graph,
    read_undirected,
    reading,
)
from soapwort.subjects.graph.pictures.answers import picture


class Component(NamedTuple):
    """The nodes of a component, in the graph's order."""

    node_count: int
    nodes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FindComponentsResult:
    """Components that share no node, and cover the graph."""

    graph: Reading
    component_count: int
    components: tuple[Component, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        kind = "strongly connected" if self.graph.directed else "connected"
        end = f"It has {counted(self.component_count, f'{kind} component')}."
        return Report([self.graph.sentence(), *_table(self.components), end], document=self.picture)


@dataclass(frozen=True, slots=True)
class FindBiconnectedComponentsResult:
    """The graph is `biconnected` if it is connected, and stays so without any one node.

    Components meet at the articulation points. A bridge is a component by itself, and a node with
    no edge is in none.
    """

    graph: Reading
    biconnected: bool
    component_count: int
    components: tuple[Component, ...] = ()
    articulation_points: tuple[str, ...] = ()
    bridges: tuple[Edge, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        parts = [self.graph.sentence(), *_table(self.components)]
        if self.articulation_points:
            parts.append(f"Articulation points: {', '.join(self.articulation_points)}")
        if self.bridges:
            parts.append(f"Bridges: {', '.join(f'{a} – {b}' for a, b, _ in self.bridges)}")
        count = counted(self.component_count, "biconnected component")
        parts.append(f"It is {'' if self.biconnected else 'not '}biconnected, and has {count}.")
        return Report(parts, document=self.picture)


def find_components(
    budget: Budget,
    graph: GraphSpec,
    strong: bool = False,
    summary_only: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> FindComponentsResult:
    """Find a graph's connected components, or its strongly connected ones.

    `strong` follows the directions, and lists each component after all those that it can reach.
    `export` draws the graph with the number of each node's component.

    Example: soapwort graph find-components examples/graphs/calls.graph --strong
    """
    if strong:
        given, notes = read_graph(graph, budget, usually_directed=True)
    else:
        given, notes = read_undirected(graph, budget)
    found = strongly_connected(given) if given.directed else connected(given)
    drawing = None
    if export:
        numbers = {node: f"#{number}" for number, nodes in enumerate(found, 1) for node in nodes}
        drawing = picture(given, export, budget, notes=numbers)
    components = () if summary_only else _records(given, found)
    result = FindComponentsResult(reading(given), len(found), components, drawing, None, notes)
    return with_handout(result, handout, budget)


def find_biconnected_components(
    budget: Budget,
    graph: GraphSpec,
    summary_only: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> FindBiconnectedComponentsResult:
    """Find a graph's articulation points, bridges and biconnected components.

    `export` draws the graph with the articulation points lit, and each edge's component.

    Example: soapwort graph find-biconnected-components examples/graphs/roads.csv
    """
    given, notes = read_undirected(graph, budget)
    blocks, points, bridges = biconnected(given)
    _check_bridges(given, bridges)
    result = FindBiconnectedComponentsResult(
        reading(given),
        biconnected=list(map(len, blocks)) == [len(given.names)],
        component_count=len(blocks),
        components=() if summary_only else _records(given, blocks),
        articulation_points=() if summary_only else given.named(points),
        bridges=()
        if summary_only
        else tuple(Edge(given.names[a], given.names[b]) for a, b in bridges),
        picture=_blocks_picture(given, blocks, points, export, budget) if export else None,
        diagnostics=notes,
    )
    return with_handout(result, handout, budget)


def _check_bridges(graph: Graph, bridges: Sequence[Ends]) -> None:
    repeated = set(map(frozenset, graph.repeated))
    for bridge in bridges:
        if frozenset(bridge) in repeated:
            ends = " and ".join(map(quoted, graph.named(bridge)))
            message = f"the edge between {ends} is repeated: as one it is a bridge, and as two not"
            hint = "give it once, or put a node of its own on the second edge"
            raise invalid("repeated-edge", message, FIELD, hint)


def _records(graph: Graph, components: Sequence[Sequence[int]]) -> tuple[Component, ...]:
    return tuple(Component(len(nodes), graph.named(nodes)) for nodes in components)


def _table(components: Sequence[Component]) -> list[str | Table]:
    rows = [(str(number), ", ".join(each.nodes)) for number, each in enumerate(components, 1)]
    return [Table("", ("Component", "Nodes"), rows)] if rows else []


def _blocks_picture(
    graph: Graph,
    blocks: Sequence[Sequence[int]],
    points: Sequence[int],
    export: PictureFormat,
    budget: Budget,
) -> str:
    budget.check(DRAWN_NODES, len(graph.names))
    numbers = {
        (a, b): (f"#{number}",)
        for number, block in enumerate(blocks, 1)
        for a in block
        for b in block
        if a != b
    }
    arrows = [Arrow(*ends, numbers.get(ends, ())) for ends in graph.edges]
    return picture(graph, export, budget, lit=points, arrows=arrows)
