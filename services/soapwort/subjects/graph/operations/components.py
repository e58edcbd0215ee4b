"""Connected, strongly connected and biconnected components."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.wire import Help
from soapwort.drawing.diagrams import Arrow
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.graph.algorithms.model import Ends, Graph
from soapwort.subjects.graph.algorithms.structure import biconnected, connected, strongly_connected
from soapwort.subjects.graph.operations.graphs import (
    FIELD,
    Edge,
    GraphField,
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
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        kind = "strongly connected" if self.graph.directed else "connected"
        end = f"It has {counted(self.component_count, f'{kind} component')}."
        return Report([self.graph.sentence(), *_table(self.components), end], document=self.picture)


@dataclass(frozen=True, slots=True)
class FindBiconnectedComponentsResult:
    """A graph's biconnected components, and the nodes and edges that hold it together."""

    graph: Reading
    biconnected: Annotated[
        bool, Help("Whether the graph is connected, and stays so without any one node.")
    ]
    component_count: int
    components: Annotated[
        tuple[Component, ...],
        Help("A bridge is a component by itself, and a node with no edge is in none."),
    ] = ()
    articulation_points: Annotated[
        tuple[str, ...], Help("The nodes at which components meet.")
    ] = ()
    bridges: Annotated[tuple[Edge, ...], Help("The edges that are on no cycle.")] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        parts = [self.graph.sentence(), *_table(self.components)]
        if self.articulation_points:
            parts.append(f"Articulation points: {', '.join(self.articulation_points)}")
        if self.bridges:
            parts.append(f"Bridges: {', '.join(f'{a} – {b}' for a, b, _ in self.bridges)}")
        count = counted(self.component_count, "biconnected component")
        verdict = "biconnected" if self.biconnected else "not biconnected"
        parts.append(f"It is {verdict}, and has {count}.")
        return Report(parts, document=self.picture)


def find_components(
    budget: Budget,
    graph: GraphField,
    strong: Annotated[
        bool,
        Help(
            "Follow the edges' directions, to find the strongly connected components."
            " Each is listed after all those that it can reach."
        ),
    ] = False,
    summary_only: Annotated[bool, Help("Count the components, and leave out their list.")] = False,
    export: Annotated[
        PictureFormat | None, Help("Also draw the graph, with the number of each node's component.")
    ] = None,
    handout: Handout = None,
) -> FindComponentsResult:
    """Find a graph's connected components, or its strongly connected ones.

    Example: soapwort graph find-components examples/graphs/calls.graph --strong
    """
    if strong:
        parsed, diagnostics = read_graph(graph, budget, usually_directed=True)
    else:
        parsed, diagnostics = read_undirected(graph, budget)
    found = strongly_connected(parsed) if parsed.directed else connected(parsed)
    drawing = None
    if export:
        numbers = {node: f"#{number}" for number, nodes in enumerate(found, 1) for node in nodes}
        drawing = picture(parsed, export, budget, notes=numbers)
    components = () if summary_only else _records(parsed, found)
    result = FindComponentsResult(
        reading(parsed), len(found), components, drawing, None, diagnostics
    )
    return with_handout(result, handout, budget)


def find_biconnected_components(
    budget: Budget,
    graph: GraphField,
    summary_only: Annotated[
        bool, Help("Leave out the lists of components, articulation points and bridges.")
    ] = False,
    export: Annotated[
        PictureFormat | None,
        Help(
            "Also draw the graph, with the articulation points highlighted"
            " and the number of each edge's component."
        ),
    ] = None,
    handout: Handout = None,
) -> FindBiconnectedComponentsResult:
    """Find a graph's articulation points, bridges and biconnected components.

    Example: soapwort graph find-biconnected-components examples/graphs/roads.csv
    """
    parsed, diagnostics = read_undirected(graph, budget)
    blocks, points, bridges = biconnected(parsed)
    _check_bridges(parsed, bridges)
    bridge_edges = (Edge(parsed.names[a], parsed.names[b]) for a, b in bridges)
    result = FindBiconnectedComponentsResult(
        reading(parsed),
        biconnected=len(blocks) == 1 and len(blocks[0]) == len(parsed.names),
        component_count=len(blocks),
        components=() if summary_only else _records(parsed, blocks),
        articulation_points=() if summary_only else parsed.named(points),
        bridges=() if summary_only else tuple(bridge_edges),
        picture=_blocks_picture(parsed, blocks, points, export, budget) if export else None,
        diagnostics=diagnostics,
    )
    return with_handout(result, handout, budget)


def _check_bridges(graph: Graph, bridges: Sequence[Ends]) -> None:
    repeated = set(map(frozenset, graph.repeated))
    for bridge in bridges:
        if frozenset(bridge) in repeated:
            ends = " and ".join(map(quoted, graph.named(bridge)))
            message = f"the edge between {ends} is repeated, so it may or may not be a bridge"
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
    labels: dict[tuple[int, ...], tuple[str, ...]] = {}
    for number, block in enumerate(blocks, 1):
        for pair in permutations(block, 2):
            labels[pair] = (f"#{number}",)
    arrows = [Arrow(*ends, labels.get(ends, ())) for ends in graph.edges]
    return picture(graph, export, budget, lit=points, arrows=arrows)
