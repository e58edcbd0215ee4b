"""Minimise a DFA by Hopcroft's partition refinement (1971).

The DFA is partial and has no dead state, so a missing move differs from every move that exists.
That is why every first block is a splitter, where a complete DFA could leave one out.

Invariant: states in different blocks accept different words, or tag them differently.
Cost: O(m log n) for m moves and n states.

A large DFA first gets a few rounds of Moore's plainer method in `kernel.wat`, which settle most.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache

from soapwort.subjects.automata.algorithms.automata import Dfa

# The kernel takes about as long to start as Python takes over so many states.
KERNEL_FROM = 2_000


def minimize(dfa: Dfa) -> Dfa:
    """The blocks of equivalent states are numbered in the order of their first states."""
    block_of = _in_kernel(dfa) or _numbered(_by_hopcroft(dfa))
    firsts: list[int] = []
    for state, block in enumerate(block_of):
        if block == len(firsts):
            firsts.append(state)
    if len(firsts) == dfa.size:
        return Dfa(dfa.alphabet, dfa.moves, dfa.tags, lambda state: [state])
    rows = [{symbol: block_of[t] for symbol, t in dfa.moves[state].items()} for state in firsts]

    @cache
    def blocks() -> list[list[int]]:
        members: list[list[int]] = [[] for _ in firsts]
        for state, block in enumerate(block_of):
            members[block].append(state)
        return members

    tags = [dfa.tags[state] for state in firsts]
    return Dfa(dfa.alphabet, rows, tags, lambda block: blocks()[block])


def _numbered(values: Sequence[Hashable]) -> list[int]:
    """Equal values get one number, in the order in which they first come."""
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return [numbers[value] for value in values]


def _in_kernel(dfa: Dfa) -> list[int] | None:
    if dfa.size <= KERNEL_FROM:
        return None
    from soapwort.subjects.automata.algorithms import kernel

    return kernel.refined(dfa, _numbered(dfa.tags))


def _by_hopcroft(dfa: Dfa) -> list[int]:
    entering: list[list[tuple[int, int]]] = [[] for _ in range(dfa.size)]
    for source, row in enumerate(dfa.moves):
        for symbol, target in row.items():
            entering[target].append((symbol, source))

    partition = _Partition(dfa)
    while partition.splitters:
        sources_by_symbol = defaultdict(list)
        for state in partition.blocks[partition.splitters.pop()]:
            for symbol, source in entering[state]:
                sources_by_symbol[symbol].append(source)
        for sources in sources_by_symbol.values():
            partition.refine(sources)
    return partition.block_of


class _Partition:
    def __init__(self, dfa: Dfa) -> None:
        self.block_of = _numbered(dfa.tags)
        self.blocks: list[set[int]] = [set() for _ in set(dfa.tags)]
        for state, number in enumerate(self.block_of):
            self.blocks[number].add(state)
        self.splitters = list(range(len(self.blocks)))

    def refine(self, states: list[int]) -> None:
        """Split each block that lies partly in `states`."""
        inside = defaultdict(list)
        for state in states:
            inside[self.block_of[state]].append(state)
        for number, part in inside.items():
            block = self.blocks[number]
            if len(part) == len(block):
                continue
            # The smaller half moves out, which is what bounds the cost.
            smaller = set(part) if 2 * len(part) <= len(block) else block.difference(part)
            block -= smaller
            for state in smaller:
                self.block_of[state] = len(self.blocks)
            self.splitters.append(len(self.blocks))
            self.blocks.append(smaller)
