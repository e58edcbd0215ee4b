from functools import reduce
from itertools import combinations
from random import Random

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.pushdown.algorithms.determinism import competing_moves
from soapwort.subjects.pushdown.algorithms.membership import Recognizer
from soapwort.subjects.pushdown.algorithms.model import AcceptBy
from soapwort.subjects.pushdown.operations.inspecting import inspect
from soapwort.subjects.pushdown.operations.machines import Machine
from soapwort.subjects.pushdown.operations.matching import match_words
from tests.subjects.pushdown.oracles import WORDS, accepts, after, distances, random_machine
from tests.support import ROOT, limited

BUDGET = Budget()
ANBN = Machine((ROOT / "examples/pushdown/anbn.pda").read_text("utf-8"))
PALINDROMES = Machine((ROOT / "examples/pushdown/palindromes.pda").read_text("utf-8"))


def test_verdicts_and_runs_agree_with_a_breadth_first_search():
    random = Random(1)
    for _ in range(200):
        pda = random_machine(random)
        for word in random.sample(WORDS[:15], 8):
            found, complete = distances(pda, word)
            for mode in AcceptBy:
                outcome = Recognizer(pda, mode, BUDGET).decide(word)
                run = [pda.moves[number] for number in outcome.run(Meter(BUDGET))]
                end = reduce(lambda at, move: after(move, at), run, next(iter(found)))
                assert outcome.accepted == accepts(pda, mode, end)
                assert (outcome.run_length, outcome.read) == (len(run), len(word) - len(end[1]))
                if lengths := [n for each, n in found.items() if accepts(pda, mode, each)]:
                    assert (outcome.accepted, len(run)) == (True, min(lengths))
                furthest = max(len(word) - len(unread) for _, unread, _ in found)
                assert outcome.read == furthest if complete else outcome.read >= furthest


def test_competing_moves_are_those_that_apply_at_once():
    def compete(one, other):
        read, pop = max(one.read, other.read, key=len), max(one.pop, other.pop, key=len)
        return one != other and all(after(m, (one.source, read, pop)) for m in (one, other))

    random = Random(2)
    for _ in range(2000):
        pda = random_machine(random)
        if rivals := competing_moves(pda, BUDGET):
            assert compete(*(pda.moves[number] for number in rivals))
        else:
            assert not any(compete(*pair) for pair in combinations(pda.moves, 2))


def test_inspect_names_the_competing_moves():
    assert inspect(BUDGET, ANBN).deterministic
    result = inspect(BUDGET, PALINDROMES)
    assert (result.deterministic, result.competing) == (False, (1, 3))
    assert result.reason.endswith("'push ε ε -> pop ε' both apply when 'a' comes next")


def test_a_loop_that_pushes_for_ever_is_decided():
    text = "start p\naccept f\np ε ε -> p AA\np ε ε -> q ε\nq c A -> q ε\nq d Z -> f ε"
    result = match_words(BUDGET, Machine(text), ("d", "cd", "c" * 100 + "d", "c" * 101 + "d"))
    assert [each.accepted for each in result.verdicts] == [True, False, True, False]


def test_a_deterministic_machine_reads_a_long_word():
    assert match_words(BUDGET, ANBN, ("a" * 50_000 + "b" * 50_000,)).accepted_count == 1


def test_too_much_work_is_a_limit_and_not_a_rejection():
    with pytest.raises(LimitExceeded, match="work"):
        match_words(limited(work=100_000), PALINDROMES, ("a" * 1000,))


def test_a_run_of_exponential_length_is_found_but_not_shown():
    moves = "".join(f"p ε <{n}> -> p <{n + 1}><{n + 1}>\n" for n in range(99))
    machine = Machine(f"start p\nstack 0\n{moves}p ε <99> -> p ε")
    assert match_words(BUDGET, machine, ("",), AcceptBy.EMPTY_STACK).accepted_count == 1
    with pytest.raises(LimitExceeded, match="replyItems"):
        match_words(BUDGET, machine, ("",), AcceptBy.EMPTY_STACK, trace=True)


def test_a_run_shows_each_configuration():
    [verdict] = match_words(BUDGET, ANBN, ("ab",), trace=True).verdicts
    assert verdict.steps == (
        ("q0", "ab", "Z", None),
        ("q0", "b", "AZ", "q0 a Z -> q0 AZ"),
        ("q1", "", "Z", "q0 b A -> q1 ε"),
        ("q2", "", "ε", "q1 ε Z -> q2 ε"),
    )


@pytest.mark.parametrize(
    ("word", "mode", "stopped_at", "reason"),
    [
        ("aabab", "finalState", 3, "character 4 is 'a': no run goes on from 'q1'"),
        ("aab", "finalState", 3, "the word ends in 'q1', and not in an accepting state"),
        ("aab", "emptyStack", 3, "the word ends in 'q1' with symbols left on the stack"),
    ],
)
def test_a_rejection_says_how_far_a_run_got(word, mode, stopped_at, reason):
    [verdict] = match_words(BUDGET, ANBN, (word,), AcceptBy(mode)).verdicts
    assert (verdict.accepted, verdict.stopped_at, verdict.reason) == (False, stopped_at, reason)


@pytest.mark.parametrize(
    ("moves", "mode", "code", "line", "hint"),
    [
        ("p a z -> q ε\naccept q", "finalState", "never-pushed", 2, "did you mean 'Z'?"),
        ("p 0 Z0 -> q 0Z0\naccept q", "finalState", "stuck-at-start", 2, "one symbol 'Z'"),
        ("p a Z -> q ε", "finalState", "no-accepting-state", None, "empty stack"),
        ("p a Z -> q AZ", "emptyStack", "never-empty", None, "final state"),
        ("p a Z -> q ε\nQ a Z -> q ε", "emptyStack", "unreachable-state", 3, "spelling"),
    ],
)
def test_likely_slips_get_a_warning(moves, mode, code, line, hint):
    [warning] = match_words(
        BUDGET, Machine(f"start p\n{moves}\nstack Z"), (), AcceptBy(mode)
    ).diagnostics
    assert (warning.code, warning.line) == (code, line)
    assert hint in warning.hint
