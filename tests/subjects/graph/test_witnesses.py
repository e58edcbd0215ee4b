"""Every answer on random graphs is checked from its definition, or by a slow and obvious method."""

import math
import random
from fractions import Fraction
from itertools import combinations, pairwise, product

import networkx
import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.graph.operations.components import (
    find_biconnected_components,
    find_components,
)
from soapwort.subjects.graph.operations.graphs import Edge, GraphSpec
from soapwort.subjects.graph.operations.ordering import sort_topologically
from soapwort.subjects.graph.operations.planarity import check_planarity
from soapwort.subjects.graph.operations.routes import find_shortest_paths
from soapwort.subjects.graph.operations.searching import search_breadth_first, search_depth_first

BUDGET = Budget()
EITHER_WAY = pytest.mark.parametrize("directed", [False, True])


def spec(nodes, pairs, directed=False):
    edges = tuple(Edge(str(a), str(b), *weight) for a, b, *weight in pairs)
    return GraphSpec(nodes=tuple(map(str, nodes)), edges=edges, directed=directed)


def random_graphs(directed, count=200, max_nodes=8, weights=(None,)):
    rng = random.Random(1)
    for _ in range(count):
        nodes = range(rng.randint(1, max_nodes))
        pairs = [(a, b) for a, b in product(nodes, nodes) if directed or a <= b]
        chosen = rng.sample(pairs, min(len(pairs), rng.randint(0, 2 * len(nodes))))
        yield spec(nodes, [(*pair, rng.choice(weights)) for pair in chosen], directed)


def arcs(graph):
    """Each way in which an edge can be taken, with its exact weight."""
    found = {}
    for a, b, weight in graph.edges:
        found[a, b] = Fraction(str(1 if weight is None else weight))
        if not graph.directed:
            found[b, a] = found[a, b]
    return found


def distances(nodes, weights):
    """Floyd and Warshall's."""
    least = {(a, b): weights.get((a, b), math.inf) for a, b in product(nodes, nodes)}
    least |= {(a, a): min(0, least[a, a]) for a in nodes}
    for via, a, b in product(nodes, repeat=3):
        least[a, b] = min(least[a, b], least[a, via] + least[via, b])
    return least


def classes(nodes, pairs):
    least = distances(nodes, dict.fromkeys(pairs, 1))
    return {tuple(b for b in nodes if least[a, b] + least[b, a] < math.inf) for a in nodes}


@EITHER_WAY
def test_depth_first_search_is_the_recursive_one(directed):
    for graph in random_graphs(directed):
        result = search_depth_first(BUDGET, graph, graph.nodes[-1])
        visits = {each.node: each for each in result.visits}
        events = recursive_search(graph)
        assert [each.number for each in result.visits] == list(range(1, len(graph.nodes) + 1))
        assert list(visits) == list(dict.fromkeys(events))
        for node, visit in visits.items():
            times = [time for time, each in enumerate(events, 1) if each == node]
            assert [visit.discovered, visit.finished] == times
            backs = [b for a, b, way in result.edges if way == "back" and below(a, node, visits)]
            assert visit.low == min(visits[each].number for each in [node, *backs])
        assert len({edge[:2] for edge in result.edges} & set(arcs(graph))) == len(graph.edges)
        assert [edge.kind for edge in result.edges] == [kind(*e[:2], visits) for e in result.edges]


def recursive_search(graph):
    events = []

    def visit(node):
        if node not in events:
            events.append(node)
            for other in (b for a, b in arcs(graph) if a == node):
                visit(other)
            events.append(node)

    for root in (graph.nodes[-1], *graph.nodes):
        visit(root)
    return events


def below(node, ancestor, visits):
    return node == ancestor or (node is not None and below(visits[node].parent, ancestor, visits))


def kind(source, target, visits):
    if visits[target].parent == source:
        return "tree"
    if below(source, target, visits):
        return "back"
    return "forward" if below(target, source, visits) else "cross"


@EITHER_WAY
def test_breadth_first_search_follows_its_queue(directed):
    for graph in random_graphs(directed):
        result, edges = search_breadth_first(BUDGET, graph, explain=True), arcs(graph)
        least, queue, parents = distances(graph.nodes, edges), ["0"], {"0": None}
        for visit in result.visits:
            node = queue.pop(0)
            new = [b for a, b in edges if a == node and b not in parents]
            queue += new
            parents |= dict.fromkeys(new, node)
            assert visit == (node, least["0", node], parents[node], tuple(queue))
        assert result.unreached == tuple(n for n in graph.nodes if least["0", n] == math.inf)


def test_an_order_leads_forwards_and_a_cycle_closes():
    answers = set()
    for graph in random_graphs(directed=True):
        result = sort_topologically(BUDGET, graph)
        answers.add(result.acyclic)
        assert result.acyclic == search_depth_first(BUDGET, graph).acyclic
        if result.acyclic:
            assert sorted(result.order) == sorted(graph.nodes)
            assert all(result.order.index(a) < result.order.index(b) for a, b in arcs(graph))
        else:
            assert result.cycle[0] == result.cycle[-1]
            assert len(set(result.cycle)) == len(result.cycle) - 1
            assert set(pairwise(result.cycle)) <= set(arcs(graph))
    assert answers == {False, True}


def test_components_are_the_nodes_that_reach_each_other():
    for graph in random_graphs(directed=True):
        strong = [each.nodes for each in find_components(BUDGET, graph, strong=True).components]
        assert sorted(strong) == sorted(classes(graph.nodes, arcs(graph)))
        places = {node: place for place, nodes in enumerate(strong) for node in nodes}
        assert all(places[a] >= places[b] for a, b in arcs(graph))
        both_ways = [*arcs(graph), *((b, a) for a, b in arcs(graph))]
        weak = [each.nodes for each in find_components(BUDGET, graph).components]
        assert weak == sorted(classes(graph.nodes, both_ways))


def test_articulation_points_and_bridges_disconnect():
    for graph in random_graphs(directed=False, count=120, max_nodes=7):
        result, nodes, edges = find_biconnected_components(BUDGET, graph), graph.nodes, arcs(graph)
        count = len(classes(nodes, edges))
        points = tuple(n for n in nodes if len(classes(sorted({*nodes} - {n}), edges)) > count)
        assert result.articulation_points == points
        assert result.biconnected == (count == 1 and not points and len(nodes) > 1)
        assert {bridge[:2] for bridge in result.bridges} == {
            (a, b)
            for a, b, _ in graph.edges
            if len(classes(nodes, edges.keys() - {(a, b), (b, a)})) > count
        }
        blocks = [set(each.nodes) for each in result.components]
        assert all(sum({a, b} <= block for block in blocks) == 1 for a, b in edges if a != b)
        assert all(len(classes(block - {n}, edges)) == 1 for block in blocks for n in block)
        # Blocks hang together as a forest, so no two could be joined into a larger one.
        assert sum(len(block) - 1 for block in blocks) == len(nodes) - count


@EITHER_WAY
@pytest.mark.parametrize("weights", [(None,), (0, 0.1, 0.2, 3), (-0.3, 0, 0.1, 0.2, 1)])
def test_paths_are_shortest_and_negative_cycles_are_negative(directed, weights):
    for graph in random_graphs(directed, count=120, max_nodes=6, weights=weights):
        result, edges = find_shortest_paths(BUDGET, graph, target=graph.nodes[-1]), arcs(graph)
        least = distances(graph.nodes, edges)
        reached = {node: least["0", node] for node in graph.nodes if least["0", node] < math.inf}
        if route := result.path or result.negative_cycle:
            assert route.length == float(sum(edges[pair] for pair in pairwise(route.nodes)))
        assert result.found == bool(result.path)
        if any(least[node, node] < 0 for node in reached):
            assert result.negative_cycle.length < 0
            assert route.nodes[0] == route.nodes[-1] in reached
            continue
        assert {d.node: d.distance for d in result.distances} == {
            node: float(distance) for node, distance in reached.items()
        }
        for node, _, parent in result.distances:
            assert node == "0" or reached[parent] + edges[parent, node] == reached[node]
        ends = result.path and (route.nodes[0], route.nodes[-1], route.length)
        last = graph.nodes[-1]
        assert ends == (("0", last, float(reached[last])) if last in reached else None)


def proven_planarity(graph):
    result = check_planarity(BUDGET, graph)
    edges = {(a, b) for a, b in arcs(graph) if a != b}
    if result.planar:
        assert {(node, other) for node, around in result.embedding for other in around} == edges
        embedding = networkx.PlanarEmbedding()
        embedding.set_data({node: list(around) for node, around in result.embedding})
        embedding.check_structure()  # By Euler's formula.
        return "planar"
    kind, corners, paths = result.subdivision
    assert len(corners) == {"K5": 5, "K3,3": 6}[kind]
    wanted = combinations(corners, 2) if kind == "K5" else product(corners[:3], corners[3:])
    assert sorted(sorted((p.nodes[0], p.nodes[-1])) for p in paths) == sorted(map(sorted, wanted))
    used = [*corners, *(node for path in paths for node in path.nodes[1:-1])]
    assert len(used) == len(set(used))
    assert all(set(pairwise(path.nodes)) <= edges for path in paths)
    return kind


def test_planarity_of_small_graphs_is_proven_either_way():
    rng, answers = random.Random(2), set()
    for _ in range(600):
        size = rng.randint(1, 14)
        pairs = list(combinations(range(size), 2))
        chosen = rng.sample(pairs, min(len(pairs), rng.randint(size, 3 * size)))
        answers.add(proven_planarity(spec(range(size), [*chosen, (0, 0)])))
    assert answers == {"planar", "K5", "K3,3"}


def test_planarity_of_nearly_planar_graphs_is_proven_either_way():
    rng, answers = random.Random(3), set()
    for _ in range(80):
        faces, pairs, size = [(0, 1, 2)] * 2, [(0, 1), (1, 2), (0, 2)], rng.randint(10, 80)
        for node in range(3, size):
            face = faces.pop(rng.randrange(len(faces)))
            faces += [(a, b, node) for a, b in combinations(face, 2)]
            pairs += [(corner, node) for corner in face]
        kept = rng.sample(pairs, rng.randint(size, len(pairs)))
        extra = [rng.sample(range(size), 2) for _ in range(rng.randint(0, 2))]
        answers.add(proven_planarity(spec(range(size), kept + extra)))
    assert answers >= {"planar", "K3,3"}


def test_a_long_cycle_needs_no_recursion():
    size = 3_000
    ring = [(node, (node + 1) % size) for node in range(size)]
    graph = spec((), ring, directed=True)
    assert search_depth_first(BUDGET, graph).visits[0].finished == 2 * size
    assert search_breadth_first(BUDGET, graph).visits[-1].level == size - 1
    assert len(sort_topologically(BUDGET, graph).cycle) == size + 1
    assert find_components(BUDGET, graph, strong=True).component_count == 1
    assert find_biconnected_components(BUDGET, graph).biconnected
    assert find_shortest_paths(BUDGET, graph, "1", "0").path.length == size - 1
    assert proven_planarity(spec((), ring)) == "planar"
    assert proven_planarity(spec((), [*ring, (0, 1500), (500, 2000), (1000, 2500)])) == "K3,3"
