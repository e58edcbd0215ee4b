"""The ways in which a request gives a graph, and how a reply says what was read."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from soapwort.base.budget import REPLY_CHARS, Budget
from soapwort.base.diagnostics import Diagnostic, abridged, did_you_mean, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute
from soapwort.reports.report import counted
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.reader import GraphFormat, read_graph_text

FIELD = "graph"


class Edge(NamedTuple):
    """An edge between two named nodes. With no weight, it counts as 1."""

    source: Attribute[str]
    target: Attribute[str]
    weight: Attribute[float | None] = None


@dataclass(frozen=True, slots=True)
class GraphSpec:
    """A graph: either a text, or edges and any nodes that are to come first or have no edge.

    A text may be DOT or GraphML. `format` chooses where another text can be read in two ways.
    `directed` overrides what a text's arrows or dashes say. `sort` takes nodes and neighbours in
    the order of their names, not as they are written.
    """

    text: str | None = None
    format: GraphFormat | None = None
    nodes: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    directed: bool | None = None
    sort: bool = False

    @classmethod
    def from_text(
        cls,
        text: str,
        file: str | None,
        *,
        format: GraphFormat | None = None,
        directed: bool | None = None,
        sort: bool = False,
    ) -> Self:
        """A list of edges, such as a -> b or a -- b, an adjacency matrix, DOT or GraphML.

        `directed` overrides what the text's arrows or dashes say. `sort` takes nodes and neighbours
        in the order of their names.
        """
        return cls(text, format, directed=directed, sort=sort)


class Reading(NamedTuple):
    """How a graph was read."""

    directed: Attribute[bool]
    weighted: Attribute[bool]
    node_count: Attribute[int]
    edge_count: Attribute[int]

    def sentence(self) -> str:
        kind = "A directed" if self.directed else "An undirected"
        edges = counted(self.edge_count, "weighted edge" if self.weighted else "edge")
        return f"{kind} graph of {counted(self.node_count, 'node')} and {edges}."


Given = tuple[Graph, tuple[Diagnostic, ...]]


def read_graph(
    spec: GraphSpec, budget: Budget, *, usually_directed: bool = False, weighed: bool = False
) -> Given:
    """`usually_directed` decides where neither the request nor the text does.

    `weighed` says that the answer depends on the weights.
    """
    draft = _drafted(spec, budget)
    if weighed and draft.weight_doubt:
        raise InvalidInput((replace(draft.weight_doubt, severity="error"),))
    is_told = (spec.directed, draft.declared, draft.suggested) != (None, None, None)
    if draft.direction_doubt and not is_told and not usually_directed:
        raise InvalidInput((draft.direction_doubt,))
    directed = _direction(spec, draft)
    if directed is None and not usually_directed:
        draft.check_undirected()
    return _finished(spec, draft, usually_directed if directed is None else directed)


def read_undirected(spec: GraphSpec, budget: Budget) -> Given:
    """For a question in which directions play no part."""
    draft = _drafted(spec, budget)
    if _direction(spec, draft):
        message = "the directions of the edges play no part here"
        draft.notes.append(Diagnostic("note", "directions-ignored", message, FIELD))
    return _finished(spec, draft, directed=False)


def reading(graph: Graph) -> Reading:
    return Reading(graph.directed, graph.weights is not None, len(graph.names), len(graph.edges))


def node_named(graph: Graph, name: str | None, field: str) -> int:
    """The first node if there is no name."""
    if name is None:
        return 0
    if name not in graph.names:
        message, hint = f"the graph has no node {quoted(name)}", did_you_mean(name, graph.names)
        raise invalid("unknown-node", message, field, hint)
    return graph.names.index(name)


def _drafted(spec: GraphSpec, budget: Budget) -> Draft:
    if bool(spec.nodes or spec.edges) == (spec.text is not None):
        raise invalid("graph", "give either a text, or nodes and edges", FIELD)
    draft = Draft(FIELD, budget)
    if spec.text is not None:
        read_graph_text(Source(spec.text, FIELD), spec.format, draft)
    for name in spec.nodes:
        draft.node(name)
    for edge in spec.edges:
        draft.edge(*edge)
    return draft


def _direction(spec: GraphSpec, draft: Draft) -> bool | None:
    return draft.stated_direction() if spec.directed is None else spec.directed


def _finished(spec: GraphSpec, draft: Draft, directed: bool) -> Given:
    if draft.weight_doubt:
        draft.notes.append(draft.weight_doubt)
    graph = draft.finish(directed, sort=spec.sort)
    # A name that is written once, before a list of neighbours, can come back with each of them.
    lengths = list(map(len, graph.names))
    draft.budget.check(REPLY_CHARS, sum(lengths[a] + lengths[b] for a, b in graph.edges))
    return graph, abridged(draft.notes)
