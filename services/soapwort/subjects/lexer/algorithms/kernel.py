"""Cut a long text in WebAssembly. `kernel.wat` describes the tables."""

import sys
from array import array
from collections.abc import Generator, Sequence
from pathlib import Path

from soapwort.base.budget import Meter
from soapwort.base.kernels import WORD_BYTES, running
from soapwort.subjects.automata.algorithms.alphabet import NO_SYMBOL, Alphabet
from soapwort.subjects.automata.algorithms.automata import Dfa
from soapwort.subjects.lexer.algorithms.batches import BATCH_SIZE, Batch

_MODULE = Path(__file__).with_suffix(".wat")
_LEXEME_BYTES = 3 * WORD_BYTES
_HEADER_WORDS = 2
_ASCII = 128
_NONE = -1


def cut(
    dfa: Dfa, first: int, skipped: Sequence[bool], text: str, max_backup: int, meter: Meter
) -> Generator[Batch, None, int]:
    """Returns where it stopped: at the end, or before a search that backs up too far."""
    width = _word_of(dfa.alphabet.symbol_count)
    with running(_MODULE) as kernel:
        text_at = kernel.put(text.encode("utf-32-le", "surrogatepass"))
        columns = kernel.put(_columns(dfa.alphabet, text))
        table = kernel.put(_table(dfa, skipped, width))
        tables = columns, table, WORD_BYTES * width * first, max_backup
        out = kernel.reserve(_LEXEME_BYTES * BATCH_SIZE)
        start = 0
        end = full = out + _LEXEME_BYTES * BATCH_SIZE
        while end == full:
            start, end, in_vain = kernel.call("cut", text_at, start, len(text), *tables, out, full)
            meter.spend(in_vain)
            words = kernel.words(out, (end - out) // WORD_BYTES)
            yield Batch(words[0::3], words[1::3], words[2::3])
    return start


def _word_of(symbol: int) -> int:
    """The place of a symbol's move in a row. `NO_SYMBOL` has the first, which leads nowhere."""
    return _HEADER_WORDS + symbol - NO_SYMBOL


def _columns(alphabet: Alphabet, text: str) -> "array[int]":
    columns = array("i")
    for symbol, length in alphabet.stretches(_ASCII if text.isascii() else sys.maxunicode + 1):
        columns += array("i", [WORD_BYTES * _word_of(symbol)]) * length
    return columns


def _table(dfa: Dfa, skipped: Sequence[bool], width: int) -> "array[int]":
    table = array("i", [_NONE]) * (width * dfa.size)
    for state, (moves, rule) in enumerate(zip(dfa.moves, dfa.tags, strict=True)):
        row = width * state
        if rule is not None:
            table[row], table[row + 1] = rule, not skipped[rule]
        for symbol, target in moves.items():
            table[row + _word_of(symbol)] = WORD_BYTES * width * target
    return table
