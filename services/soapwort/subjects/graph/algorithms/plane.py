"""Where to put the nodes of a planar graph so that straight edges do not cross."""

from soapwort.subjects.graph.algorithms.model import networkx
from soapwort.subjects.graph.algorithms.planarity import Embedding


def grid_points(size: int, embedding: Embedding) -> list[tuple[int, int]]:
    """Chrobak and Payne's drawing, from networkx. The y axis points up."""
    converted = networkx().PlanarEmbedding()
    converted.add_nodes_from(range(size))
    converted.set_data({node: list(around) for node, around in embedding.items()})
    points = networkx().combinatorial_embedding_to_pos(converted)
    return [points[node] for node in range(size)]
