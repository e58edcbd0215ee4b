"""Shift the tokens of a long text in WebAssembly. `lr_kernel.wat` describes the tables."""

import struct
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from soapwort.base.graphs import bits
from soapwort.base.kernels import WORD_BYTES, running
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT
from soapwort.subjects.parser.algorithms.parsing.lr_table import LrTable
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Tokens

_MODULE = Path(__file__).with_suffix(".wat")
# A table that needs more on average may be going round for ever, which only Python can tell.
_MAX_REDUCTIONS_PER_TOKEN = 32


class Progress(NamedTuple):
    states: Sequence[int]  # The stack, from just above its bottom.
    shifts: int
    reductions: int


def shift(table: LrTable, tokens: Tokens, max_reductions: int) -> Progress:
    """Stop at the last shift before the end of input, an error, or too many reductions."""
    grammar, count = table.automaton.grammar, len(tokens.terminals) - 1
    width = _column(len(grammar.names))
    max_reductions = min(max_reductions, _MAX_REDUCTIONS_PER_TOKEN * count)
    rules = array("i", [n for head, body in grammar.productions for n in (head, len(body))])
    with running(_MODULE) as kernel:
        terminals = kernel.put(struct.pack(f"{count + 1}i", *tokens.terminals))
        actions = kernel.put(_actions(table, width)) + WORD_BYTES * _column(0)
        tables = actions, width, kernel.put(rules)
        stack = kernel.reserve(WORD_BYTES * (1 + count + max_reductions))

        def run(count: int) -> list[int]:
            results: list[int] = kernel.call(
                "shift", terminals, count, *tables, stack, max_reductions
            )
            return results

        shifts, top, reductions = run(count)
        if shifts < count:  # It has reduced for the next token, and that cannot be undone.
            shifts, top, reductions = run(shifts)
        return Progress(
            kernel.words(stack, (top - stack) // WORD_BYTES + 1)[1:], shifts, reductions
        )


def _column(symbol: int) -> int:
    """`UNKNOWN` has the first, which is all errors."""
    return symbol - UNKNOWN


def _actions(table: LrTable, width: int) -> "array[int]":
    actions = array("i", [0]) * (width * len(table.reductions))
    for state, reductions in enumerate(table.reductions):
        row = width * state
        for terminal in {each for _, lookahead in reductions for each in bits(lookahead)}:
            production = table.reduction(state, terminal)
            if production is not None and production != ACCEPT:
                actions[row + _column(terminal)] = -1 - production
        for symbol, target in table.automaton.goto[state].items():
            actions[row + _column(symbol)] = target
    return actions
