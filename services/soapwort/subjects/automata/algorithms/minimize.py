"""Minimise a DFA by Hopcroft's partition refinement (1971).

The DFA is partial and has no dead state, so a missing move differs from every move that exists.
That is why every first block is a splitter, where a complete DFA could leave one out.

Invariant: states in different blocks accept different words, or tag them differently.
Cost: O(m log n) for m moves and n states.
"""

from collections import defaultdict

from soapwort.subjects.automata.algorithms.automata import Dfa


def minimize(dfa: Dfa) -> Dfa:
    blocks = sorted(sorted(block) for block in _equivalent_states(dfa))
    number = {state: new for new, block in enumerate(blocks) for state in block}
    rows = [{symbol: number[t] for symbol, t in dfa.moves[block[0]].items()} for block in blocks]
    return Dfa(dfa.alphabet, rows, [dfa.tags[block[0]] for block in blocks], blocks.__getitem__)


def _equivalent_states(dfa: Dfa) -> list[set[int]]:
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
    return partition.blocks


class _Partition:
    def __init__(self, dfa: Dfa) -> None:
        first = {tag: number for number, tag in enumerate(dict.fromkeys(dfa.tags))}
        self.block_of = [first[tag] for tag in dfa.tags]
        self.blocks: list[set[int]] = [set() for _ in first]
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
