"""This subject's own limits."""

from soapwort.base.budget import Limit

GRAPH_NODES = Limit("graphNodes", 250_000, "the graph has more than {} nodes")
GRAPH_EDGES = Limit(
    "graphEdges",
    250_000,
    "the graph has more than {} edges",
    "They are counted as they are written.",
)
