"""Long stretches of a one-tape run, in WebAssembly. `kernel.wat` describes the memory."""

import struct
from collections.abc import Sequence
from pathlib import Path

from soapwort.base.kernels import FIRST_ADDRESS, running
from soapwort.subjects.turing.algorithms.model import Configuration, Tape
from soapwort.subjects.turing.algorithms.rules import Rules

_ENTRY = struct.Struct("<IBbxx")
_MODULE = Path(__file__).with_suffix(".wat")


class Kernel:
    """A machine as a table. `symbols` has all that can be on the tape, the blank first."""

    def __init__(self, rules: Rules, symbols: Sequence[str]) -> None:
        self._symbols = "".join(symbols)
        self._codes = {ord(symbol): code for code, symbol in enumerate(symbols)}
        self._row_bytes = _ENTRY.size * len(symbols)
        states = range(len(rules.tm.names))
        entries = (self._entry(rules, state, symbol) for state in states for symbol in symbols)
        self._table = b"".join(entries)

    def advance(self, start: Configuration, count: int, room: int) -> tuple[Configuration, int]:
        """As `stepping.advance`, for a `count` from 1 up."""
        (tape,) = start.tapes
        # These positions are enough for the cells there are, and for any that it can reach.
        low = max(-room, min(tape.first, tape.head - count))
        size = min(room, max(tape.end, tape.head + count)) - low + 1
        cells = tape.cells.translate(self._codes).encode("latin-1")
        with running(_MODULE) as kernel:
            kernel.put(self._table)
            tape_at = kernel.reserve(2 * size)
            zero_at = tape_at - low
            kernel.write(zero_at + tape.first, cells)
            kernel.write(zero_at + tape.first + size, cells)
            row, head_at, left = kernel.call(
                "advance", self._row(start.state), zero_at + tape.head, tape_at, size, count
            )
            steps = count - left
            first = max(low, min(tape.first, tape.head - steps))
            end = min(low + size, max(tape.end, tape.head + steps))
            written = kernel.read(zero_at + first, end - first)
        state = (row - FIRST_ADDRESS) // self._row_bytes
        return Configuration(state, (self._tape(written, first, head_at - zero_at),)), steps

    def _row(self, state: int) -> int:
        return FIRST_ADDRESS + state * self._row_bytes

    def _entry(self, rules: Rules, state: int, symbol: str) -> bytes:
        moves = rules.applicable(state, (symbol,))
        if len(moves) != 1:
            return bytes(_ENTRY.size)
        _, _, target, (write,), (shift,) = moves[0]
        return _ENTRY.pack(self._row(target), self._codes[ord(write or symbol)], shift)

    def _tape(self, written: bytes, first: int, head: int) -> Tape:
        # Most of it is blank, and bytes are stripped faster than they are translated.
        rest = written.lstrip(b"\0")
        cells = rest.rstrip(b"\0").decode("latin-1").translate(self._symbols)
        return Tape.of(cells, first + len(written) - len(rest), head)
