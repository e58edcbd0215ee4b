"""Partition refinement in rounds, as the textbook shows it (Moore, 1956).

It ends with the blocks that `minimize` finds, and is for showing the working only.
Cost: up to one round for each state, and each looks at every move.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.automata.algorithms.automata import Dfa

Block = tuple[int, ...]


class Split(NamedTuple):
    block: Block
    symbol: int
    parts: Sequence[Block]


class Round(NamedTuple):
    splits: Sequence[Split]
    blocks: Sequence[Block]


def rounds(dfa: Dfa, budget: Budget) -> Iterator[Round]:
    """The first has accepting states apart from the rest, and in the last nothing changes."""
    meter = Meter(budget)
    first = [[s for s in range(dfa.size) if (dfa.tags[s] is None) == rejects] for rejects in (1, 0)]
    current = Round((), sorted(tuple(block) for block in first if block))
    yield current
    while True:
        block_of = {state: n for n, block in enumerate(current.blocks) for state in block}
        refined = [_refine(dfa, block, block_of, meter) for block in current.blocks]
        splits = [split for each in refined for split in each.splits]
        current = Round(splits, sorted(block for each in refined for block in each.blocks))
        yield current
        if not splits:
            return


def _refine(dfa: Dfa, block: Block, block_of: dict[int, int], meter: Meter) -> Round:
    """Try each symbol in turn. States stay together if it takes them to the same old block."""
    splits, parts = [], [block]
    for symbol in sorted({symbol for state in block for symbol in dfa.moves[state]}):
        meter.spend(10 + 4 * len(block))
        finer: list[Block] = []
        for part in parts:
            groups: dict[int | None, list[int]] = {}
            for state in part:
                groups.setdefault(block_of.get(dfa.moves[state].get(symbol, -1)), []).append(state)
            finer += map(tuple, groups.values())
            if len(groups) > 1:
                splits.append(Split(part, symbol, finer[-len(groups) :]))
        parts = finer
    return Round(splits, parts)
