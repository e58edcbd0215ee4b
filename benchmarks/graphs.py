"""How the graph operations grow from 25,000 edges to 100,000. A ratio of 4 is linear.

Times are of the processor, in process, from the text to the whole result, at Python's own recursion
limit. The last table shows why planarity does not come from networkx.
"""

import gc
import math
import random
import time
from collections.abc import Callable
from functools import partial

import networkx
from harness import print_table

from soapwort.base.budget import Budget
from soapwort.subjects.graph.operations.components import (
    find_biconnected_components,
    find_components,
)
from soapwort.subjects.graph.operations.graphs import GraphSpec
from soapwort.subjects.graph.operations.inspecting import inspect
from soapwort.subjects.graph.operations.ordering import sort_topologically
from soapwort.subjects.graph.operations.planarity import check_planarity
from soapwort.subjects.graph.operations.routes import find_shortest_paths
from soapwort.subjects.graph.operations.searching import search_breadth_first, search_depth_first

Edges = list[tuple[int, int]]

SMALL, LARGE = 25_000, 100_000
OPERATIONS: dict[str, Callable[[Budget, GraphSpec], object]] = {
    "Inspect": inspect,
    "SearchDepthFirst": search_depth_first,
    "SearchBreadthFirst": search_breadth_first,
    "SortTopologically": sort_topologically,
    "FindComponents": find_components,
    "FindComponents, strong": partial(find_components, strong=True),
    "FindBiconnectedComponents": find_biconnected_components,
    "FindShortestPaths": find_shortest_paths,
    "CheckPlanarity": check_planarity,
}


def path(size: int) -> Edges:
    return [(node, node + 1) for node in range(size - 1)]


def star(size: int) -> Edges:
    return [(0, node + 1) for node in range(size)]


def crossed_grid(size: int) -> Edges:
    """Planar but for the two edges between opposite corners."""
    side = math.isqrt(size // 2) + 1
    last = side * side - 1
    across = [(node, node + 1) for node in range(last) if (node + 1) % side]
    down = [(node, node + side) for node in range(last + 1 - side)]
    return [*across, *down, (0, last), (side - 1, last + 1 - side)]


def tangle(size: int) -> Edges:
    rng = random.Random(1)
    return [(rng.randrange(size // 4), rng.randrange(size // 4)) for _ in range(size)]


def written(edges: Edges) -> GraphSpec:
    return GraphSpec("".join(f"{a} {b} {1 + (a + b) % 9}\n" for a, b in edges))


def seconds(call: Callable[..., object], *arguments: object) -> float:
    gc.collect()
    start = time.process_time()
    call(*arguments)
    return time.process_time() - start


def growth(small: float, large: float) -> str:
    return f"{large:.2f} s, {large / small:.1f}×"


def our_operations() -> None:
    shapes = {"Path": path, "Star": star, "Crossed grid": crossed_grid, "Random": tangle}
    pairs = [(written(shape(SMALL)), written(shape(LARGE))) for shape in shapes.values()]
    rows = [
        [name, *(growth(*(seconds(call, Budget(), each) for each in pair)) for pair in pairs)]
        for name, call in OPERATIONS.items()
    ]
    print_table([f"{LARGE:,} edges, and the ratio to {SMALL:,}", *shapes], rows)


def planarity_beside_networkx() -> None:
    rows = []
    for name, shape, size in (("Star", star, 40_000), ("Crossed grid", crossed_grid, 1_000)):
        graphs = shape(size // 4), shape(size)
        ours = (seconds(check_planarity, Budget(), written(each)) for each in graphs)
        theirs = (seconds(networkx.check_planarity, networkx.Graph(each), True) for each in graphs)
        rows.append([f"{name}, {len(graphs[1]):,} edges", growth(*ours), growth(*theirs)])
    print_table(["Planarity with its proof, and the ratio to a quarter", "Ours", "networkx"], rows)


if __name__ == "__main__":
    our_operations()
    planarity_beside_networkx()
