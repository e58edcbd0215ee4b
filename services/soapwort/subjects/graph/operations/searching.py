"""Depth-first and breadth-first search, with their steps."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute
from soapwort.drawing.diagrams import Arrow
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.graph.algorithms import traversals
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.algorithms.paths import fewest_edges
from soapwort.subjects.graph.algorithms.traversals import EdgeKind, Forest
from soapwort.subjects.graph.operations.graphs import (
    GraphSpec,
    Reading,
    node_named,
    read_graph,
    reading,
)
from soapwort.subjects.graph.pictures.answers import picture


class DepthVisit(NamedTuple):
    """A node in a depth-first search. A root has no parent.

    `number` counts the nodes in preorder, from 1. One clock gives `discovered` and `finished`.
    `low` is the least number that a back edge from the node's subtree reaches, if less than its
    own.
    """

    node: Attribute[str]
    number: Attribute[int]
    discovered: Attribute[int]
    finished: Attribute[int]
    low: Attribute[int]
    parent: Attribute[str | None] = None


class SearchedEdge(NamedTuple):
    """An edge in the direction in which it was met. `kind` is tree, back, forward or cross."""

    source: Attribute[str]
    target: Attribute[str]
    kind: Attribute[EdgeKind]


@dataclass(frozen=True, slots=True)
class SearchDepthFirstResult:
    """The nodes and the edges, in the order in which the search meets them."""

    graph: Reading
    tree_count: int
    acyclic: bool
    visits: tuple[DepthVisit, ...] = ()
    edges: tuple[SearchedEdge, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        header = ("Node", "Number", "Discovered", "Finished", "Low", "Parent")
        rows = [(each.node, *map(str, each[1:5]), each.parent or "") for each in self.visits]
        tables = [Table("", header, rows), Table("", ("From", "To", "Kind"), self.edges)]
        cycles = "no back edge, so no cycle" if self.acyclic else "a back edge, so a cycle"
        end = f"The search makes {counted(self.tree_count, 'tree')}. There is {cycles}."
        parts: list[str | Table] = [self.graph.sentence(), *(t for t in tables if t.rows), end]
        return Report(parts, document=self.picture)


class BreadthVisit(NamedTuple):
    """A node as it leaves the queue. `level` counts the edges from the start.

    `queue` is what is waiting once its neighbours have been added, from the front.
    """

    node: Attribute[str]
    level: Attribute[int]
    parent: Attribute[str | None] = None
    queue: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SearchBreadthFirstResult:
    """The nodes that can be reached from the start, in the order of their visits."""

    graph: Reading
    reached_count: int
    visits: tuple[BreadthVisit, ...] = ()
    unreached: tuple[str, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        width = 4 if any(each.queue for each in self.visits) else 3
        rows = [(v.node, str(v.level), v.parent or "", ", ".join(v.queue)) for v in self.visits]
        header = ("Node", "Level", "Parent", "Queue")[:width]
        table = [Table("", header, [row[:width] for row in rows])] if rows else []
        missed = f", but not {', '.join(self.unreached)}" if self.unreached else ""
        end = f"The search reaches {counted(self.reached_count, 'node')}{missed}."
        return Report([self.graph.sentence(), *table, end], document=self.picture)


def search_depth_first(
    budget: Budget,
    graph: GraphSpec,
    start: str | None = None,
    summary_only: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> SearchDepthFirstResult:
    """Search a graph depth first, numbering its nodes and giving each edge its kind.

    `start` is the first root, by default the first node. The search goes on from each node that is
    still unseen. `export` draws the graph with the times and the kinds.

    Example: soapwort graph search-depth-first examples/graphs/calls.graph
    """
    given, notes = read_graph(graph, budget)
    forest = traversals.search_depth_first(given, node_named(given, start, "start"))
    edges = (SearchedEdge(given.names[a], given.names[b], kind) for a, b, kind in forest.edges)
    result = SearchDepthFirstResult(
        reading(given),
        tree_count=forest.parent.count(None),
        acyclic=all(kind != "back" for _, _, kind in forest.edges),
        visits=() if summary_only else tuple(_depth_visits(given, forest)),
        edges=() if summary_only else tuple(edges),
        picture=_forest_picture(given, forest, export, budget) if export else None,
        diagnostics=notes,
    )
    return with_handout(result, handout, budget)


def search_breadth_first(
    budget: Budget,
    graph: GraphSpec,
    start: str | None = None,
    explain: bool = False,
    summary_only: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> SearchBreadthFirstResult:
    """Search a graph breadth first, giving each node's level and parent.

    `start` is the root, by default the first node. `explain` gives the queue after each visit.
    `export` draws the tree of the search.

    Example: soapwort graph search-breadth-first examples/graphs/calls.graph --explain
    """
    given, notes = read_graph(graph, budget)
    levels, parents = fewest_edges(given, node_named(given, start, "start"))
    queues = _queues(given, parents, budget) if explain else [()] * len(parents)
    visits = (
        BreadthVisit(given.names[node], int(levels[node]), given.name_of(parent), queue)
        for (node, parent), queue in zip(parents.items(), queues, strict=True)
    )
    unreached = (node for node in range(len(given.names)) if node not in parents)
    result = SearchBreadthFirstResult(
        reading(given),
        reached_count=len(parents),
        visits=() if summary_only else tuple(visits),
        unreached=() if summary_only else given.named(unreached),
        picture=_tree_picture(given, parents, export, budget) if export else None,
        diagnostics=notes,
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
    joined, listed, size = 1, 0, 0
    for left, node in enumerate(parents, 1):
        joined += children[node]
        yield (queue := order[left:joined])
        listed, size = listed + len(queue), size + sum(map(len, queue))
        budget.check(REPLY_ITEMS, listed)
        budget.check(REPLY_CHARS, size)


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
