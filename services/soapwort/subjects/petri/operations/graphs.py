"""The reachability graph of a bounded net, or the coverability graph of an unbounded one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import Picture, PictureFormat, drawn
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.petri.algorithms.behaviour import Behaviour
from soapwort.subjects.petri.operations.nets import (
    Naming,
    NetField,
    PlaceTokens,
    marking_text,
    read_net,
    term_text,
)
from soapwort.subjects.petri.pictures.nets import marking_diagram


@dataclass(frozen=True, slots=True)
class MarkingNode:
    """A marking. They are numbered from 0, the initial one, in breadth-first order."""

    number: Attribute[int]
    marking: tuple[PlaceTokens, ...] = ()


class MarkingEdge(NamedTuple):
    """Firing `transition` leads from one marking to another."""

    source: Attribute[int]
    transition: Attribute[str]
    target: Attribute[int]


@dataclass(frozen=True, slots=True)
class BuildGraphResult:
    """The graph of a net's markings."""

    kind: Annotated[
        Literal["reachability", "coverability"],
        Help("reachability for a bounded net, and coverability for an unbounded one."),
    ]
    node_count: int
    edge_count: int
    nodes: tuple[MarkingNode, ...] = ()
    edges: tuple[MarkingEdge, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        leaving: list[list[str]] = [[] for _ in self.nodes]
        for source, transition, target in self.edges:
            leaving[source].append(f"{transition} → M{target}")
        rows = [
            (f"M{node.number}", marking_text(node.marking), ", ".join(firings) or "deadlock")
            for node, firings in zip(self.nodes, leaving, strict=True)
        ]
        table = [Table("", ("", "Marking", "Firings"), rows)] if rows else []
        size = f"{counted(self.node_count, 'marking')} and {counted(self.edge_count, 'edge')}"
        return Report([*table, f"The {self.kind} graph has {size}."], document=self.picture)


def build_graph(
    budget: Budget,
    net: NetField,
    summary_only: Annotated[
        bool, Help("Count the nodes and edges, and leave out their lists.")
    ] = False,
    export: Annotated[PictureFormat | None, Help("Also draw the graph.")] = None,
    handout: Handout = None,
) -> BuildGraphResult:
    """Build the reachability graph, or Karp and Miller's coverability graph if that is infinite.

    Example: soapwort petri build-graph examples/petri/vending-machine.net
    """
    parsed, warnings = read_net(net, budget)
    behaviour = Behaviour(parsed, budget)
    search, graph = behaviour.search, behaviour.coverability
    if not behaviour.bounded and not graph:
        assert behaviour.limit
        raise behaviour.limit
    if graph:
        node_count, edge_count = len(graph.nodes), sum(map(len, graph.edges))
    else:
        node_count, edge_count = len(search.markings), sum(map(len, search.enabled))
    if export:
        budget.check(DRAWN_NODES, node_count)
    nodes: Sequence[MarkingNode] = ()
    edges: Sequence[MarkingEdge] = ()
    if export or not summary_only:
        excess = "the graph has more than {} markings and edges to list"
        budget.check(REPLY_ITEMS, node_count + edge_count, excess)
        Meter(budget).spend(node_count * len(parsed.places))
        nodes, edges = _listed(behaviour, Naming(parsed, budget))
    result = BuildGraphResult(
        "coverability" if graph else "reachability",
        node_count,
        edge_count,
        () if summary_only else tuple(nodes),
        () if summary_only else tuple(edges),
        picture=drawn(marking_diagram(_labels(nodes), edges), export, budget) if export else None,
        diagnostics=warnings,
    )
    return with_handout(result, handout, budget)


def _listed(behaviour: Behaviour, naming: Naming) -> tuple[list[MarkingNode], list[MarkingEdge]]:
    search, graph = behaviour.search, behaviour.coverability
    markings: Iterable[Sequence[float]]
    firings: Iterable[tuple[Iterable[int], Iterable[int]]]
    if graph:
        markings = (node[: len(behaviour.net.places)] for node in graph.nodes)
        firings = ((edges.keys(), edges.values()) for edges in graph.edges)
    else:
        markings = map(behaviour.marking, range(len(search.markings)))
        firings = zip(search.enabled, search.successors, strict=True)
    nodes = [MarkingNode(number, naming.marking(each)) for number, each in enumerate(markings)]
    return nodes, [
        MarkingEdge(source, name, target)
        for source, (transitions, targets) in enumerate(firings)
        for name, target in zip(naming.transitions(transitions), targets, strict=True)
    ]


def _labels(nodes: Sequence[MarkingNode]) -> list[list[str]]:
    return [[f"M{node.number}", *map(term_text, node.marking)] for node in nodes]
