"""How much of a language is right: the words that two languages share, length by length.

Words are counted on the product automaton, never listed.
Cost: the number of lengths, times the moves from the states that words of one length reach.
"""

from collections import defaultdict
from collections.abc import Iterator

from soapwort.regular.products import BOTH, Pair
from soapwort.regular.subsets import LazyDfa

# Lengths go this far past the reference's shortest word.
LENGTHS_PAST_SHORTEST = 12
# Counting stops where the words of one length reach more states than this.
MOST_STATES = 5_000


def overlaps(product: LazyDfa[Pair], longest: int) -> Iterator[float]:
    """For each length that has words, the share of those in either language that are in both."""
    alphabet = product.explorable.alphabet
    sizes = [alphabet.size(symbol) for symbol in alphabet]
    words = {0: 1}
    for length in range(longest + 1):
        in_both = in_either = 0
        for state, count in words.items():
            if tag := product.tag(state):
                in_either += count
                in_both += count * (tag == BOTH)
        if in_either:
            yield in_both / in_either
        if length == longest or len(words) > MOST_STATES:
            return
        longer: defaultdict[int, int] = defaultdict(int)
        for state, count in words.items():
            for symbol, target in product.row(state).items():
                longer[target] += count * sizes[symbol]
        words = longer
