"""The ways in which a request gives a graph, and how a reply says what was read."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from soapwort.base.budget import REPLY_CHARS, Budget
from soapwort.base.diagnostics import Diagnostic, abridged, did_you_mean, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import counted
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.reader import GraphFormat, read_graph_text

FIELD = "graph"


class Edge(NamedTuple):
    """An edge between two named nodes."""

    source: Annotated[Attribute[str], Help("The name of the node at which it starts.")]
    target: Annotated[Attribute[str], Help("The name of the node at which it ends.")]
    weight: Annotated[Attribute[float | None], Help("With no weight, an edge counts as 1.")] = None


_Format = Annotated[GraphFormat | None, Help("How to read a text that can be read in two ways.")]
_Directed = Annotated[
    bool | None,
    Help("Whether the edges have a direction. It overrides what a text's arrows or dashes say."),
]
_Sort = Annotated[
    bool, Help("Take nodes and neighbours in the order of their names, not as they are written.")
]


@dataclass(frozen=True, slots=True)
class GraphSpec:
    """A graph: either a text, or nodes and edges."""

    text: Annotated[
        str | None,
        Help("A list of edges, such as a -> b or a -- b, an adjacency matrix, DOT or GraphML."),
    ] = None
    format: _Format = None
    nodes: Annotated[
        tuple[str, ...], Help("The names of any nodes that are to come first or have no edge.")
    ] = ()
    edges: Annotated[tuple[Edge, ...], Help("The edges, in place of a `text`.")] = ()
    directed: _Directed = None
    sort: _Sort = False

    @classmethod
    def from_text(
        cls,
        text: str,
        file: str | None,
        *,
        format: _Format = None,
        directed: _Directed = None,
        sort: _Sort = False,
    ) -> Self:
        """A list of edges, such as a -> b or a -- b, an adjacency matrix, DOT or GraphML."""
        return cls(text, format, directed=directed, sort=sort)


GraphField = Annotated[GraphSpec, Help("The graph.")]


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


ParsedGraph = tuple[Graph, tuple[Diagnostic, ...]]


def read_graph(
    spec: GraphSpec, budget: Budget, *, usually_directed: bool = False, needs_weights: bool = False
) -> ParsedGraph:
    """`usually_directed` gives the direction if neither the request nor the text does.

    With `needs_weights`, ambiguous weights are an error rather than a warning.
    """
    draft = _read_draft(spec, budget)
    if needs_weights and draft.weight_ambiguity:
        raise InvalidInput((replace(draft.weight_ambiguity, severity="error"),))
    is_stated = (spec.directed, draft.declared, draft.suggested) != (None, None, None)
    if draft.direction_ambiguity and not is_stated and not usually_directed:
        raise InvalidInput((draft.direction_ambiguity,))
    directed = _direction(spec, draft)
    if directed is None:
        directed = usually_directed
        if not directed:
            draft.check_undirected()
    return _finished(spec, draft, directed)


def read_undirected(spec: GraphSpec, budget: Budget) -> ParsedGraph:
    """For a question in which directions play no part."""
    draft = _read_draft(spec, budget)
    if _direction(spec, draft):
        message = "the directions of the edges play no part here"
        draft.diagnostics.append(Diagnostic("note", "directions-ignored", message, FIELD))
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


def _read_draft(spec: GraphSpec, budget: Budget) -> Draft:
    has_text, has_lists = spec.text is not None, bool(spec.nodes or spec.edges)
    if has_text == has_lists:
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


def _finished(spec: GraphSpec, draft: Draft, directed: bool) -> ParsedGraph:
    if draft.weight_ambiguity:
        draft.diagnostics.append(draft.weight_ambiguity)
    graph = draft.finish(directed, sort=spec.sort)
    # A name that is written once, before a list of neighbours, can come back with each of them.
    lengths = list(map(len, graph.names))
    size = sum(lengths[a] + lengths[b] for a, b in graph.edges)
    draft.budget.check(REPLY_CHARS, size, "the names in the edges have more than {} characters")
    return graph, abridged(draft.diagnostics)
