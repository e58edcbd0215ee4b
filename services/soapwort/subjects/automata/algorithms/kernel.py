"""The subsets and the equivalent states of a large DFA, in WebAssembly. See `kernel.wat`.

Its tables are dense and its methods plain. Where they would cost more than Python's, a function
gives None, and the caller does the work itself.
"""

import secrets
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from soapwort.base.budget import WORK, Budget
from soapwort.base.kernels import WORD_BYTES, Instance, running
from soapwort.subjects.automata.algorithms.automata import Dfa
from soapwort.subjects.automata.algorithms.steppers import BitStepper
from soapwort.subjects.automata.limits import DFA_STATES

_MODULE = Path(__file__).with_suffix(".wat")
_NONE = -1
_MAX_SYMBOLS = 64
_MAX_NFA_MOVES = 20_000
_MAX_STATES = 1_000_000  # Whatever `dfaStates` is, since room for all of them is reserved.
_BYTES_PER_WORK = 64
_WORK_PER_MOVE = 3  # Of the result, which takes memory and time to hand over.
# A chain of n states takes n rounds. By this many, Hopcroft's algorithm would have finished.
MAX_ROUNDS = 40


def subsets(stepper: BitStepper, budget: Budget) -> tuple[list[int], list[dict[int, int]]] | None:
    """The sets and the rows that `LazyDfa` would find."""
    symbols = sorted(stepper.after)
    if len(symbols) > _MAX_SYMBOLS or sum(map(len, stepper.after.values())) > _MAX_NFA_MOVES:
        return None
    size = WORD_BYTES * (stepper.size // (8 * WORD_BYTES) + 1)
    max_states = min(budget.allowed(DFA_STATES), _MAX_STATES)
    with running(_MODULE) as kernel:
        moves = kernel.put(b"".join(_moves(stepper.after[each], size) for each in symbols))
        out = kernel.reserve(WORD_BYTES * len(symbols) * (max_states + 1))
        keys, forget_keys = _key_table(kernel, size, max_states + 1)
        forget_keys()
        kernel.write(keys, stepper.start.to_bytes(size, "little"))
        work = _BYTES_PER_WORK * min(budget.allowed(WORK), WORK.default)
        count = kernel.call("explore", moves, len(symbols), out, max_states, work)
        budget.check(DFA_STATES, count)
        if not 0 < count <= max_states:
            return None
        data, targets = kernel.read(keys, size * count), kernel.words(out, len(symbols) * count)
    stepper.meter.spend(_WORK_PER_MOVE * (len(targets) - targets.count(_NONE)))
    sets = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    rows: list[dict[int, int]] = [{} for _ in sets]
    states = list(range(count))  # So that all the moves to a state share one int.
    for column, symbol in enumerate(symbols):
        for row, target in zip(rows, targets[column :: len(symbols)], strict=True):
            if target != _NONE:
                row[symbol] = states[target]
    return sets, rows


def _moves(after: dict[int, int], size: int) -> bytes:
    moves = (_word(source) + targets.to_bytes(size, "little") for source, targets in after.items())
    return b"".join(moves) + _word(_NONE)


def _word(number: int) -> bytes:
    return number.to_bytes(WORD_BYTES, "little", signed=True)


def refined(dfa: Dfa, first_blocks: Sequence[int]) -> list[int] | None:
    """Each state's block once no round splits any, numbered in the order of their first states."""
    symbols = set[int]().union(*dfa.moves)
    if len(symbols) > _MAX_SYMBOLS:
        return None
    # The first column is the state itself, so that blocks never merge.
    width = 1 + len(symbols)
    table = array("i", [_NONE]) * (width * dfa.size)
    table[0::width] = array("i", range(dfa.size))
    for column, symbol in enumerate(symbols, 1):
        table[column::width] = array("i", [row.get(symbol, _NONE) for row in dfa.moves])
    with running(_MODULE) as kernel:
        targets, blocks = kernel.put(table), array("i", [_NONE, *first_blocks])
        old, new = (kernel.put(blocks) + WORD_BYTES for _ in range(2))
        _, forget_keys = _key_table(kernel, WORD_BYTES * width, dfa.size)
        before = 0
        for _ in range(MAX_ROUNDS):
            forget_keys()
            count = kernel.call("refine", targets, dfa.size, old, new)
            if count in (before, dfa.size):
                return kernel.words(new, dfa.size).tolist()
            old, new, before = new, old, count
    return None


def _key_table(kernel: Instance, size: int, max_keys: int) -> tuple[int, Callable[[], None]]:
    """Where the keys will lie, and a function that makes the table empty."""
    slots = 2 << max_keys.bit_length()
    keys, index = kernel.reserve(size * (max_keys + 1)), kernel.reserve(WORD_BYTES * slots)
    salt = secrets.randbits(63) | 1
    return keys, partial(kernel.call, "forget_keys", keys, size, index, slots, salt)
