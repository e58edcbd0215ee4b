import random

import pytest

from soapwort.base.graphs import bits, propagate, reachable, strong_components


@pytest.mark.parametrize("seed", range(40))
def test_components_and_propagation_agree_with_reachability(seed):
    rng = random.Random(seed)
    graph = [rng.sample(range(12), rng.randint(0, 2)) for _ in range(12)]
    reach = [reachable(graph, [vertex]) for vertex in range(12)]
    mutual = {frozenset(w for w in reach[v] if v in reach[w]) for v in range(12)}
    assert set(map(frozenset, strong_components(graph))) == mutual
    assert [set(bits(each)) for each in propagate(graph, [1 << v for v in range(12)])] == reach
