"""Deterministic machines on the bus, against the ordinary simulator."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.reports.tables import Markup
from soapwort.subjects.pushdown.algorithms.determinism import competing_moves
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Move, Pda
from soapwort.subjects.pushdown.operations.dataflow import run_dataflow
from soapwort.subjects.pushdown.operations.inspecting import machine_record
from soapwort.subjects.pushdown.operations.machines import Machine
from soapwort.subjects.pushdown.operations.matching import match_words
from tests.support import ROOT, limited

SUMS = Machine((ROOT / "examples/oa/sums.pda").read_text())


def verdict(machine, word, **options):
    return run_dataflow(Budget(), machine, (word,), **options).verdicts[0]


@pytest.mark.parametrize(
    ("word", "outcome", "read"),
    [
        ("y=((1)+1)+(1+(1+1))", "accepted", 19),
        ("y=(1)+1", "accepted", 7),
        ("y=(1)(1)", "stuck", 5),
        ("y=(1+1))", "stuck", 7),
        ("y=((1)", "stuck", 6),
        ("y=1+1+", "stuck", 6),
        ("", "stuck", 0),
    ],
)
def test_sums(word, outcome, read):
    assert verdict(SUMS, word)[1:4] == (outcome == "accepted", outcome, read)


@pytest.mark.parametrize(
    ("moves", "word", "outcome"),
    [
        ("p ε ε -> p ε", "", "looping"),
        ("p ε ε -> p A", "a", "looping"),
        ("p ε Z -> p ABZ; p ε AB -> q ε; q ε Z -> p ZZ", "", "looping"),
        ("p ε ε -> f A; f ε ε -> p A", "", "accepted"),
        ("p ε ε -> f A; f ε ε -> p A", "a", "looping"),
        ("p a ε -> f ε; f ε Z -> q ε", "a", "accepted"),
        # The same move comes again and again, but ever deeper, or on what another has uncovered.
        ("p ab ε -> q AAAA; q ε A -> q ε; q ε Z -> f ε", "ab", "accepted"),
        ("p ε Z -> q BBZ; q ε B -> q AA; q ε A -> q ε; q ε Z -> f ε", "", "accepted"),
        ("p ε ZZ -> f ε", "", "stuck"),
        ("p ε Z -> Stack ε; Stack a ε -> Bus ε; Bus ε ε -> f ε", "a", "accepted"),
    ],
)
def test_chains_of_empty_moves(moves, word, outcome):
    machine = Machine("start p\naccept f\n" + moves.replace("; ", "\n"))
    assert verdict(machine, word).outcome == outcome


def random_machine(generator):
    def some(symbols, *lengths):
        return tuple(generator.choices(symbols, k=generator.choice(lengths)))

    accepting = frozenset(some(range(3), 1, 2))
    pda = Pda(("p", "q", "r"), 0, accepting, (), some("Z", 0, 1, 1, 1))
    for _ in range(14):
        source, target = some(range(3), 2)
        read = "".join(some("ab", 0, 0, 1, 1, 2))
        move = Move(source, read, some("AZ", 0, 1, 1, 2), target, some("AZ", 0, 0, 1, 2, 3))
        larger = replace(pda, moves=(*pda.moves, move))
        pda = pda if competing_moves(larger, Budget()) else larger
    return machine_record(pda)


@pytest.mark.parametrize("accept_by", AcceptBy)
def test_verdicts_are_the_ordinary_simulators(accept_by):
    generator, outcomes = random.Random(accept_by.value), Counter()
    words = tuple("".join(each) for length in range(4) for each in product("ab", repeat=length))
    for _ in range(200):
        machine = random_machine(generator)
        ours = run_dataflow(Budget(), machine, words, accept_by).verdicts
        theirs = match_words(Budget(), machine, words, accept_by).verdicts
        assert [each.accepted for each in ours] == [each.accepted for each in theirs], machine
        outcomes.update(each.outcome for each in ours)
    assert min(outcomes[each] for each in ("accepted", "stuck", "looping")) > 20


def test_the_trace_alone_rebuilds_the_stack():
    found, stack, tallest = verdict(SUMS, "y=((1)+1)", trace=True), [], []
    for sender, receiver, attribute, load in found.steps:
        if (receiver, attribute) == ("Stack", "LineAdd"):
            stack.append(load)
        elif (receiver, attribute) == ("Stack", "LastPop"):
            del stack[-int(load) :]
        elif attribute == "FindAnd":
            assert sender == "Stack"
            assert load in ("{}", f"{{{stack[-1]}}}")
        tallest = max(tallest, stack.copy(), key=len)
    assert tallest == ['"Z"', '"("', '"("']
    assert found.steps[-2] == ("Tape", "Out", "Accept", "9")
    assert len(found.steps) == found.millicommand_count


def test_a_word_owes_nothing_to_the_one_before():
    first, _, again = run_dataflow(Budget(), SUMS, ("y=1", "y=((", "y=1"), trace=True).verdicts
    assert first == again


def test_a_nondeterministic_machine_is_refused():
    with pytest.raises(InvalidInput, match="'p a ε -> p A' and 'p ε Z -> f ε' both apply"):
        verdict(Machine("start p\naccept f\np a ε -> p A\np ε Z -> f ε"), "a")


def test_deep_nesting():
    assert verdict(SUMS, "y=" + "(" * 10_000 + "1" + ")" * 10_000).accepted


@pytest.mark.parametrize(
    ("budget", "limit"), [(limited(work=5_000), "work"), (limited(bus_trace=100), "busTrace")]
)
def test_limits_hold_for_all_the_words_together(budget, limit):
    assert run_dataflow(budget, SUMS, ("y=1",), trace=True).accepted_count == 1
    with pytest.raises(LimitExceeded) as caught:
        run_dataflow(budget, SUMS, ("y=1",) * 100, trace=True)
    assert caught.value.limit == limit


def test_the_handout():
    result = run_dataflow(Budget(), SUMS, ("y=)",), trace=True, handout=Markup.MARKDOWN)
    assert "The bus for" in result.handout
    assert "no move applies at character 3" in result.handout
