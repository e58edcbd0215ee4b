"""Random nets against a search that knows only the firing rule. Every witness is replayed."""

import random
from collections import Counter

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.petri.algorithms.behaviour import Behaviour
from soapwort.subjects.petri.algorithms.coverability import OMEGA
from soapwort.subjects.petri.algorithms.futures import EVERYTHING
from soapwort.subjects.petri.algorithms.model import Net, Place, Transition
from tests.support import limited

FAR = 400


def random_net(seed):
    rng = random.Random(seed)
    places = []
    for number in range(rng.randint(1, 4)):
        capacity = rng.choice([None, None, None, 1, 3])
        places.append(Place(f"p{number}", rng.randint(0, capacity or 2), capacity))

    def arcs(sizes):
        chosen = rng.sample(range(len(places)), min(len(places), rng.choice(sizes)))
        return {place: rng.choice([1, 1, 1, 2, 3]) for place in chosen}

    names = [f"t{number}" for number in range(rng.randint(1, 4))]
    return Net(places, [Transition(n, n, arcs([0, 1, 1, 1, 2]), arcs([0, 1, 2])) for n in names])


def firings(net, marking):
    found = {}
    for number, each in enumerate(net.transitions):
        left = [tokens - each.inputs.get(place, 0) for place, tokens in enumerate(marking)]
        after = tuple(tokens + each.outputs.get(place, 0) for place, tokens in enumerate(left))
        fits = all(n <= (p.capacity or n) for p, n in zip(net.places, after, strict=True))
        if min(left) >= 0 and fits:
            found[number] = after
    return found


def distances(net, start, max_markings=FAR):
    """The nearest markings, and whether they are all that there are."""
    found, pending = {start: 0}, [start]
    for marking in pending:
        for after in firings(net, marking).values():
            if after not in found:
                found[after] = found[marking] + 1
                pending.append(after)
        if len(found) > max_markings:
            return found, False
    return found, True


def future(net, marking):
    found, whole = distances(net, marking, 60)
    return {number for each in found for number in firings(net, each)}, whole


def replay(net, sequence, start=None):
    marking = start or net.initial
    for transition in sequence:
        marking = firings(net, marking)[transition]
    return marking


class Oracle:
    def __init__(self, net, budget):
        self.net = net
        self.behaviour = Behaviour(net, budget, horizon=100)
        self.near, self.whole = distances(net, net.initial)

    def end(self, number):
        sequence = self.behaviour.search.sequence(number)
        marking = replay(self.net, sequence)
        assert marking == self.behaviour.marking(number)
        return marking, len(sequence)

    def check(self, finding, test):
        """The finding is about markings that pass the test."""
        nearest = min((far for marking, far in self.near.items() if test(marking)), default=None)
        if finding.marking is not None:
            marking, length = self.end(finding.marking)
            assert finding.possible
            assert test(marking)
            assert nearest in (length, None)
        if finding.possible is False:
            assert nearest is None
        if self.whole and not self.behaviour.limit:
            assert finding.possible == (nearest is not None) == (finding.marking is not None)


def check_bounds(oracle):
    for place, (tokens, number) in enumerate(oracle.behaviour.bounds()):
        seen = max(marking[place] for marking in oracle.near)
        assert tokens is None or seen <= tokens
        assert not (oracle.whole and tokens == OMEGA)
        if number is not None:
            marking, length = oracle.end(number)
            assert marking[place] == tokens
            assert all(far >= length for m, far in oracle.near.items() if m[place] == tokens)


def check_pump(net, pump):
    before = replay(net, pump.prefix)
    after = replay(net, pump.loop * 5, before)
    assert pump.growing == [place for place, tokens in enumerate(before) if after[place] != tokens]
    assert pump.growing
    assert all(after[place] > before[place] for place in pump.growing)


def check_loss(oracle, transition):
    net, finding = oracle.net, oracle.behaviour.loses(1 << transition)
    if finding.marking is not None:
        assert transition not in future(net, oracle.end(finding.marking)[0])[0]
    if len(oracle.near) <= 60:
        oracle.check(finding, lambda marking: transition not in future(net, marking)[0])
    elif finding.possible is False:
        for marking in list(oracle.near)[:8]:
            fires, whole = future(net, marking)
            assert transition in fires or not whole
    return finding.possible


def check_net(net, budget):
    oracle = Oracle(net, budget)
    behaviour = oracle.behaviour
    goal = tuple(random.Random(len(oracle.near)).choices(range(4), k=len(net.places)))
    for wanted in (goal, list(oracle.near)[:30][-1]):
        oracle.check(behaviour.reaches(wanted), wanted.__eq__)
    oracle.check(behaviour.covers({0: 3}), lambda marking: marking[0] >= 3)
    assert behaviour.bounded in ((oracle.whole, None) if behaviour.limit else (oracle.whole,))
    if behaviour.bounded:
        assert len(behaviour.search.markings) == len(oracle.near)
        edges = sum(len(firings(net, marking)) for marking in oracle.near)
        assert sum(map(len, behaviour.search.successors)) == edges
    if behaviour.pump:
        check_pump(net, behaviour.pump)
    check_bounds(oracle)
    oracle.check(behaviour.loses(EVERYTHING), lambda marking: not firings(net, marking))
    for number, finding in enumerate(behaviour.enables()):
        oracle.check(finding, lambda marking, number=number: number in firings(net, marking))
    return {(behaviour.bounded, check_loss(oracle, n)) for n in range(len(net.transitions))}


def test_random_nets():
    kinds = Counter(kind for seed in range(150) for kind in check_net(random_net(seed), Budget()))
    assert all(kinds[bounded, lost] > 3 for bounded in (True, False) for lost in (True, False))


@pytest.mark.parametrize("limits", [{"markings": 3}, {"work": 80}])
def test_a_limit_makes_answers_unknown_and_never_wrong(limits):
    budget = limited(**limits)
    kinds = {kind for seed in range(50) for kind in check_net(random_net(seed), budget)}
    assert (None, None) in kinds


def test_tokens_outgrow_the_fields_that_they_started_in():
    places = [Place("p0", 1), *(Place(f"p{n}") for n in range(1, 4))]
    triples = [Transition(f"t{n}", "", {n: 1}, {n + 1: 3}) for n in range(3)]
    net = Net(places, triples)
    check_net(net, Budget())
    assert [bound.tokens for bound in Behaviour(net, Budget()).bounds()] == [1, 3, 9, 27]
