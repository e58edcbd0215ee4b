"""Depth-first and breadth-first search, with their steps."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.diagrams import Arrow
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.graph.algorithms import traversals
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.algorithms.paths import fewest_edges
from soapwort.subjects.graph.algorithms.traversals import EdgeKind, Forest
from soapwort.subjects.graph.operations.graphs import (
    GraphField,
    Reading,
    node_named,
    read_graph,
    reading,
)
from soapwort.subjects.graph.pictures.answers import picture

_Start = Annotated[
    str | None, Help("The node at which the search begins. By default, the first node.")
]


class DepthVisit(NamedTuple):
    """A node in a depth-first search."""

    node: Attribute[str]
    number: Annotated[Attribute[int], Help("Its number in preorder, from 1.")]
    discovered: Annotated[Attribute[int], Help("The time at which the search enters it.")]
    finished: Annotated[
        Attribute[int], Help("The time at which the search leaves it, by the same clock.")
    ]
    low: Annotated[
        Attribute[int],
        Help("The least number that a back edge from its subtree reaches, if less than its own."),
    ]
    parent: Annotated[Attribute[str | None], Help("Absent for a root.")] = None


class SearchedEdge(NamedTuple):
    """An edge in the direction in which it was met."""

    source: Attribute[str]
    target: Attribute[str]
    kind: Annotated[Attribute[EdgeKind], Help("One of tree, back, forward and cross.")]


@dataclass(frozen=True, slots=True)
class SearchDepthFirstResult:
    """The nodes and the edges, in the order in which the search meets them."""

    graph: Reading
    tree_count: int
    acyclic: bool
    visits: tuple[DepthVisit, ...] = ()
    edges: tuple[SearchedEdge, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        header = ("Node", "Number", "Discovered", "Finished", "Low", "Parent")
        rows = [
            (node, str(number), str(discovered), str(finished), str(low), parent or "")
            for node, number, discovered, finished, low, parent in self.visits
        ]
        tables = [Table("", header, rows), Table("", ("From", "To", "Kind"), self.edges)]
        cycles = "no back edge, so no cycle" if self.acyclic else "a back edge, so a cycle"
        end = f"The search makes {counted(self.tree_count, 'tree')}. There is {cycles}."
        parts: list[str | Table] = [self.graph.sentence(), *(t for t in tables if t.rows), end]
        return Report(parts, document=self.picture)


class BreadthVisit(NamedTuple):
    """A node as it leaves the queue."""

    node: Attribute[str]
    level: Annotated[Attribute[int], Help("The number of edges from the start to it.")]
    parent: Attribute[str | None] = None
    queue: Annotated[
        tuple[str, ...],
        Help("With `explain`, the queue from its front, once this node's neighbours are added."),
    ] = ()


@dataclass(frozen=True, slots=True)
class SearchBreadthFirstResult:
    """The nodes that can be reached from the start, in the order of their visits."""

    graph: Reading
    reached_count: int
    visits: tuple[BreadthVisit, ...] = ()
    unreached: tuple[str, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        header = ["Node", "Level", "Parent"]
        rows = [[each.node, str(each.level), each.parent or ""] for each in self.visits]
        if any(each.queue for each in self.visits):
            header.append("Queue")
            for row, visit in zip(rows, self.visits, strict=True):
                row.append(", ".join(visit.queue))
        table = [Table("", header, rows)] if rows else []
        missed = f", but not {', '.join(self.unreached)}" if self.unreached else ""
        end = f"The search reaches {counted(self.reached_count, 'node')}{missed}."
        return Report([self.graph.sentence(), *table, end], document=self.picture)


def search_depth_first(
    budget: Budget,
    graph: GraphField,
    start: _Start = None,
    summary_only: Annotated[bool, Help("Leave out the lists of nodes and edges.")] = False,
    export: Annotated[
        PictureFormat | None,
        Help("Also draw the graph, with each node's times and each edge's kind."),
    ] = None,
    handout: Handout = None,
) -> SearchDepthFirstResult:
    """Search a graph depth first, numbering its nodes and giving each edge its kind.

    After the first tree, the search goes on from each node that is still unseen.

    Example: soapwort graph search-depth-first examples/graphs/calls.graph
    """
    parsed, diagnostics = read_graph(graph, budget)
    forest = traversals.search_depth_first(parsed, node_named(parsed, start, "start"))
    edges = (SearchedEdge(parsed.names[a], parsed.names[b], kind) for a, b, kind in forest.edges)
    result = SearchDepthFirstResult(
        reading(parsed),
        tree_count=forest.parent.count(None),
        acyclic=all(kind != "back" for _, _, kind in forest.edges),
        visits=() if summary_only else tuple(_depth_visits(parsed, forest)),
        edges=() if summary_only else tuple(edges),
        picture=_forest_picture(parsed, forest, export, budget) if export else None,
        diagnostics=diagnostics,
    )
    return with_handout(result, handout, budget)


def search_breadth_first(
    budget: Budget,
    graph: GraphField,
    start: _Start = None,
    explain: Annotated[bool, Help("Also give the queue after each visit.")] = False,
    summary_only: Annotated[
        bool, Help("Count the nodes that are reached, and leave out the lists of nodes.")
    ] = False,
    export: Annotated[PictureFormat | None, Help("Also draw the tree of the search.")] = None,
    handout: Handout = None,
) -> SearchBreadthFirstResult:
    """Search a graph breadth first, giving each node's level and parent.

    Example: soapwort graph search-breadth-first examples/graphs/calls.graph --explain
    """
    parsed, diagnostics = read_graph(graph, budget)
    levels, parents = fewest_edges(parsed, node_named(parsed, start, "start"))
    queues = _queues(parsed, parents, budget) if explain else [()] * len(parents)
    visits = (
        BreadthVisit(parsed.names[node], int(levels[node]), parsed.name_of(parent), queue)
        for (node, parent), queue in zip(parents.items(), queues, strict=True)
    )
    unreached = (node for node in range(len(parsed.names)) if node not in parents)
    result = SearchBreadthFirstResult(
        reading(parsed),
        reached_count=len(parents),
        visits=() if summary_only else tuple(visits),
        unreached=() if summary_only else parsed.named(unreached),
        picture=_tree_picture(parsed, parents, export, budget) if export else None,
        diagnostics=diagnostics,
    )
    return with_handout(result, handout, budget)


def _depth_visits(graph: Graph, forest: Forest) -> Iterator[DepthVisit]:
    for node in forest.order:
        times = forest.number[node], forest.discovered[node], forest.finished[node]
        parent = graph.name_of(forest.parent[node])
        yield DepthVisit(graph.names[node], *times, forest.low[node], parent)


def _queues(
    graph: Graph, parents: Mapping[int, int | None], budget: Budget
) -> Iterator[tuple[str, ...]]:
    """Nodes leave the queue in the order in which they join it, so it is a window on that order."""
    order, children = graph.named(parents), Counter(parents.values())
    back, items, chars = 1, 0, 0
    for front, node in enumerate(parents, 1):
        back += children[node]
        queue = order[front:back]
        yield queue
        items += len(queue)
        chars += sum(map(len, queue))
        budget.check(REPLY_ITEMS, items, "the queues would list more than {} nodes")
        budget.check(REPLY_CHARS, chars, "the queues would have more than {} characters")


def _forest_picture(graph: Graph, forest: Forest, export: PictureFormat, budget: Budget) -> str:
    times = {node: f"{forest.discovered[node]}/{forest.finished[node]}" for node in forest.order}
    arrows = [Arrow(a, b, () if kind == "tree" else (kind,)) for a, b, kind in forest.edges]
    roots = {node for node in forest.order if forest.parent[node] is None}
    return picture(graph, export, budget, notes=times, lit=roots, arrows=arrows)


def _tree_picture(
    graph: Graph, parents: Mapping[int, int | None], export: PictureFormat, budget: Budget
) -> str:
    arrows = [Arrow(parent, node) for node, parent in parents.items() if parent is not None]
    return picture(graph, export, budget, lit=parents.keys(), arrows=arrows, tree=True)
