"""A graph while it is being read, before it is known whether its edges have a direction."""

import re
from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.offers import Offer, with_offers
from soapwort.subjects.graph.algorithms.model import Ends, Graph
from soapwort.subjects.graph.limits import GRAPH_EDGES, GRAPH_NODES
from soapwort.text.sheets import name_fault

MAX_WEIGHT = 1e15

_DIGITS = re.compile(r"([0-9]+)")

# A source, a target and any weight.
_Edge = tuple[int, int, float | None]


class Draft:
    def __init__(self, field: str, budget: Budget) -> None:
        self.field = field
        self.budget = budget
        self.nodes: dict[str, int] = {}  # Each name's number.
        self.edges: list[_Edge] = []
        self.diagnostics: list[Diagnostic] = []
        # Whether the graph is directed, as a line `directed` declares or a title suggests.
        self.declared: bool | None = None
        self.suggested: bool | None = None
        self.has_arrows = False
        self.dashes: list[int] = []  # The numbers of the edges that are written as undirected.
        # In a matrix or in lists of neighbours, an undirected edge is written from both ends.
        self.from_both_ends = False
        # Each is a reason to refuse a question whose answer depends on it.
        self.weight_ambiguity: Diagnostic | None = None
        self.direction_ambiguity: Diagnostic | None = None

    def node(self, name: str) -> int:
        number = self.nodes.get(name)
        if number is None:
            if fault := name_fault(name):
                raise invalid("node-name", fault, self.field)
            number = self.nodes[name] = len(self.nodes)
            self.budget.check(GRAPH_NODES, number + 1)
        return number

    def edge(
        self, source: str, target: str, weight: float | None = None, *, directed: bool | None = None
    ) -> None:
        if weight is not None and not abs(weight) <= MAX_WEIGHT:
            message = f"the weight from {quoted(source)} to {quoted(target)} must be within ±10^15"
            raise invalid("weight", message, self.field)
        if len(self.edges) >= self.budget.allowed(GRAPH_EDGES):
            raise self.budget.exceeded(GRAPH_EDGES)
        if directed:
            self.has_arrows = True
        elif directed is not None:
            self.dashes.append(len(self.edges))
        self.edges.append((self.node(source), self.node(target), weight))

    def stated_direction(self) -> bool | None:
        if self.declared is not None:
            return self.declared
        if self.has_arrows or self.dashes:
            return self.has_arrows
        if self.suggested is not None:
            return self.suggested
        if self.from_both_ends and set(self.edges) != {(b, a, w) for a, b, w in self.edges}:
            return True
        return None

    def check_undirected(self) -> None:
        """Refuse to take the graph as undirected if an edge and its reverse differ in weight."""
        weights = {(source, target): weight for source, target, weight in self.edges}
        for (source, target), weight in weights.items():
            if weights.get((target, source), weight) != weight:
                ends = " and ".join(quoted(list(self.nodes)[end]) for end in (source, target))
                message = f"the two edges between {ends} may be one each way, or both undirected"
                raise InvalidInput((unclear_direction(message, self.field),))

    def finish(self, directed: bool, *, sort: bool) -> Graph:
        if not self.nodes:
            raise invalid("empty-graph", "the graph has no node; an edge is: a -> b", self.field)
        names, edges = list(self.nodes), self.edges
        if directed and self.has_arrows and self.dashes:
            edges = list(self._dashes_both_ways())
        if sort:
            names.sort(key=_natural_order)
            edges = _renumbered(edges, [self.nodes[name] for name in names], directed)
        weights, repeated = self._merged(edges, names, directed)
        missing = sum(weight is None for _, _, weight in edges)
        if missing == len(edges):
            return Graph(names, list(weights), directed, repeated=repeated)
        if missing:
            self.warn("missing-weight", f"an edge with no weight counts as 1 ({missing:,} found)")
        return Graph(names, list(weights), directed, list(weights.values()), repeated)

    def warn(self, code: str, message: str, hint: str | None = None) -> None:
        self.diagnostics.append(Diagnostic("warning", code, message, self.field, hint=hint))

    def _dashes_both_ways(self) -> Iterator[_Edge]:
        dashes = set(self.dashes)
        for number, (source, target, weight) in enumerate(self.edges):
            yield source, target, weight
            if number in dashes and source != target:
                yield target, source, weight

    def _merged(
        self, edges: Sequence[_Edge], names: Sequence[str], directed: bool
    ) -> tuple[dict[Ends, float], list[Ends]]:
        weights: dict[Ends, float] = {}
        repeated = []
        for source, target, given in edges:
            weight = 1.0 if given is None else float(given)
            mirrored = not directed and (target, source) in weights
            ends = (target, source) if mirrored else (source, target)
            if ends in weights:
                if not (mirrored and weights[ends] == weight):
                    repeated.append(ends)
                weight = min(weight, weights[ends])
            weights[ends] = weight
        if repeated:
            ends_named = " to ".join(quoted(names[node]) for node in repeated[0])
            message = f"a repeated edge, such as {ends_named}, counts once, with its least weight"
            self.warn("repeated-edge", message)
        return weights, repeated


def unclear_direction(message: str, field: str) -> Diagnostic:
    hint = "start the text with a line 'directed' or 'undirected', or set directed"
    return with_offers(
        Diagnostic("error", "unclear-direction", message, field, hint=hint),
        Offer("as a directed graph", setting="directed=true"),
        Offer("as an undirected graph", setting="directed=false"),
    )


def _natural_order(name: str) -> list[str | int]:
    """So that v2 comes before v10."""
    parts = _DIGITS.split(name.casefold())
    return [int(part) if _DIGITS.fullmatch(part) else part for part in parts]


def _renumbered(edges: Sequence[_Edge], order: Sequence[int], directed: bool) -> list[_Edge]:
    numbers = {old: new for new, old in enumerate(order)}
    renumbered = [(numbers[source], numbers[target], weight) for source, target, weight in edges]
    if directed:
        return sorted(renumbered, key=lambda edge: edge[:2])
    return sorted(renumbered, key=lambda edge: sorted(edge[:2]))
