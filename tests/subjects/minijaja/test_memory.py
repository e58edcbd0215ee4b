import contextlib
import random
from itertools import groupby

import pytest

from soapwort.subjects.minijaja.algorithms.execution import Halt, Overrun, Problem
from soapwort.subjects.minijaja.algorithms.memory.heap import Heap
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind, Quadruplet
from soapwort.subjects.minijaja.algorithms.memory.state import Memory
from soapwort.subjects.minijaja.algorithms.syntax import Type

INT, BOOLEAN = Type.INT, Type.BOOLEAN


@pytest.fixture
def memory():
    return Memory(heap_cells=512, omega_as_zero=False)


def cause_of(operation, *arguments):
    with pytest.raises(Halt) as raised:
        operation(*arguments)
    return raised.value.cause


def test_a_deferred_constant_takes_one_value(memory):
    memory.declare_constant("k", None, INT)
    assert (memory.find("k").kind, cause_of(memory.value, "k")) == (Kind.VCST, Problem.OMEGA_READ)
    memory.assign("k", 4)
    assert (memory.find("k").kind, memory.value("k")) == (Kind.CST, 4)
    assert cause_of(memory.assign, "k", 5) is Problem.CONSTANT_REASSIGNED


def test_a_variable_without_a_sort_takes_no_value(memory):
    memory.declare_variable("Omega", None, None)
    memory.push(None)
    assert cause_of(memory.assign, "Omega", True) is Problem.WRONG_SORT


def test_misuse(memory):
    assert cause_of(memory.pop) is Problem.EMPTY_STACK
    memory.declare_method("f", 3, INT)
    assert cause_of(memory.swap) is Problem.SWAP_NEEDS_TWO
    assert cause_of(memory.remove, "x") is Problem.NOT_YET_DECLARED
    assert cause_of(memory.identify, "x", INT, 0) is Problem.ALREADY_NAMED
    assert cause_of(memory.identify, "x", INT, 1) is Problem.NO_SUCH_ENTRY
    assert cause_of(memory.value, "f") is Problem.NOT_A_VALUE
    assert cause_of(memory.cell, "f", 0) is Problem.NOT_AN_ARRAY


def test_a_shared_block_lives_until_its_last_name_goes(memory):
    memory.declare_array("a", 256, INT)
    memory.declare_array("b", 256, INT)
    assert cause_of(memory.declare_array, "c", 1, INT) is Overrun.HEAP
    memory.assign("a", memory.value("b"))
    memory.assign_cell("b", 255, 7)
    memory.remove("b")
    assert (memory.cell("a", 255), memory.find("a").value.references) == (7, 1)
    assert cause_of(memory.declare_array, "c", 257, INT) is Overrun.HEAP
    memory.clear()
    memory.declare_array("c", 512, BOOLEAN)
    assert memory.cell("c", 511) is False


@pytest.mark.parametrize("seed", range(20))
def test_the_index_always_finds_what_a_search_from_the_top_finds(memory, seed):
    rng = random.Random(seed)
    for number in range(300):
        name = rng.choice("xy")
        operation, *arguments = rng.choice(
            [
                *[(memory.push, number)] * 2,
                (memory.declare_variable, name, number, INT),
                (memory.identify, name, INT, rng.randrange(4)),
                (memory.remove, name),
                (memory.swap,),
                (memory.pop,),
            ]
        )
        with contextlib.suppress(Halt):
            operation(*arguments)
        named = [entry for entry in memory.stack if isinstance(entry, Quadruplet)]
        assert all(memory.index[n] == [each for each in named if each.name == n] for n in "xy")


@pytest.mark.parametrize("seed", range(20))
def test_the_heap_is_first_fit_with_merged_holes(seed):
    rng, heap, cells, live = random.Random(seed), Heap(40), [" "] * 40, []
    for _ in range(200):
        length = rng.randint(1, 12)
        address = "".join(cells).find(" " * length)
        if live and rng.random() < 0.45:
            block = live.pop(rng.randrange(len(live)))
            heap.release(block)
            cells[block.address : block.address + len(block.cells)] = " " * len(block.cells)
        elif address < 0:
            assert cause_of(heap.allocate, "t", length, INT) is Overrun.HEAP
        else:
            live.append(heap.allocate("t", length, INT))
            assert live[-1].address == address
            cells[address : address + length] = "x" * length
        runs = [list(run) for mark, run in groupby(range(40), cells.__getitem__) if mark == " "]
        assert heap.holes == [(run[0], len(run)) for run in runs]
