"""What a drawing marks: missing moves, and choices."""

from itertools import product
from random import Random

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.automata.operations import sketching
from soapwort.subjects.automata.operations.inspecting import inspect
from soapwort.subjects.automata.operations.languages import FileFormat, Language
from soapwort.subjects.automata.operations.transducers.records import Transducer
from soapwort.subjects.pushdown.algorithms.determinism import competing_moves
from soapwort.subjects.pushdown.operations import machines as pushdown
from soapwort.subjects.pushdown.operations.sketching import sketch as sketch_pushdown
from soapwort.subjects.pushdown.readers.table import write_table
from soapwort.subjects.turing.operations import machines as turing
from soapwort.subjects.turing.operations.sketching import sketch as sketch_turing
from tests.subjects.automata.oracles import random_automaton
from tests.subjects.pushdown.oracles import random_machine

SKETCHES = {
    "finite": lambda text: sketching.sketch(Budget(), Language(text=text, format=FileFormat.AUTO)),
    "transducer": lambda text: sketching.sketch_transducer(Budget(), Transducer(text)),
    "pushdown": lambda text: sketch_pushdown(Budget(), pushdown.Machine(text)),
    "turing": lambda text: sketch_turing(Budget(), turing.Machine(text)),
}


@pytest.mark.parametrize(
    ("kind", "lines", "gaps", "forks"),
    [
        ("finite", "p a,b q; q a,b p", {}, {}),
        ("finite", "p a q; q b p", {"p": "b", "q": "a"}, {}),
        ("finite", "alphabet a b; p a p", {"p": "b"}, {}),
        ("finite", "p a,b p; p a q; q a,b q", {}, {"p": (1, 2)}),
        ("finite", "p a q; p a,b q; q a,b q", {}, {}),
        ("finite", "p [a-z] p; p [0-9] q; p k q", {"q": "[0-9a-z]"}, {"p": (1, 3)}),
        ("finite", "p a p; p ε q; q b q", {"q": "a"}, {"p": (2,)}),
        ("transducer", "p a/0 q; p b/0 q; q b/1 p", {"q": "a"}, {}),
        ("transducer", "alphabet a b; p a/0 p", {"p": "b"}, {}),
        ("pushdown", "alphabet a b; p a Z -> p Z", {"p": "b"}, {}),
        ("pushdown", "accept q; p a Z -> p AZ; p b A -> q ε", {}, {}),
        ("pushdown", "p a Z -> q Z; q b Z -> p Z", {"p": "b", "q": "a"}, {}),
        ("pushdown", "accept q; p a Z -> p A; p a A -> p A; p ε A -> q ε", {}, {"p": (2, 3)}),
        ("turing", "accept q; p a -> p X R; p _ -> q _ S", {"p": "X"}, {}),
        ("turing", "accept q; p ~ -> p ~ R; p _ -> q _ S", {}, {}),
        ("turing", "reject q; p _ -> p _ R; p a -> p a R; p _ -> q _ S", {}, {"p": (1, 3)}),
        ("turing", "accept q; p a _ -> p a a R R; p _ ~ -> q _ _ S S", {"p": "a | a"}, {}),
    ],
)
def test_marks(kind, lines, gaps, forks):
    result = SKETCHES[kind]("start p\n" + lines.replace("; ", "\n"))
    assert {gap.state: gap.symbols for gap in result.gaps} == gaps
    assert {fork.state: fork.moves for fork in result.forks} == forks
    assert SKETCHES[kind](result.report().document).text == result.text


@pytest.mark.parametrize("seed", range(60))
def test_an_automaton_has_a_fork_exactly_if_it_is_not_deterministic(seed):
    automaton = random_automaton(Random(seed))
    forks = sketching.sketch(Budget(), Language(automaton=automaton)).forks
    has_one_start = sum(state.start for state in automaton.states) == 1
    found = inspect(Budget(), Language(automaton=automaton))
    assert found.deterministic == (has_one_start and not forks)


@pytest.mark.parametrize("seed", range(60))
def test_a_pushdown_fork_has_the_moves_that_can_apply_at_once(seed):
    pda = random_machine(Random(seed))
    expected = set()
    for state, word, stack in product(range(3), product("ab", repeat=2), product("AZ", repeat=2)):
        fitting = {
            number: move
            for number, move in enumerate(pda.moves, 1)
            if move.source == state
            and "".join(word).startswith(move.read)
            and stack[: len(move.pop)] == move.pop
        }
        if len(set(fitting.values())) > 1:
            expected |= set(fitting)
    forks = SKETCHES["pushdown"](write_table(pda)).forks
    assert {number for fork in forks for number in fork.moves} == expected
    assert bool(forks) == bool(competing_moves(pda, Budget()))


def test_a_stack_that_was_left_open_stays_open():
    moves = "start p\np a ε -> p A\np b A -> p ε\n"
    assert "stack" not in SKETCHES["pushdown"](moves).text
    assert "\nstack Z\n" in SKETCHES["pushdown"](moves + "stack Z").text


def test_a_stack_that_was_told_from_the_moves_is_written_out():
    text = SKETCHES["pushdown"]("start p\naccept q\np a Z0 -> p AZ0\np b A -> q ε").text
    reading, _ = pushdown.read_to_run(pushdown.Machine(text), None, Budget())
    assert reading.pda.initial_stack == ("Z0",)
