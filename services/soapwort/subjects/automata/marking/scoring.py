"""Count the words of each length by which of two languages has them.

Words are counted on the product automaton, never listed.
Cost: the number of lengths, times the moves from the states that words of one length reach.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from soapwort.base.budget import Meter
from soapwort.grading.scores import Tally
from soapwort.subjects.automata.algorithms.products import BOTH, LEFT, RIGHT, Pair
from soapwort.subjects.automata.algorithms.subsets import LazyDfa
from soapwort.text.charset import CharSet

# Counting stops where the words of one length reach more states than this.
MAX_STATES = 5_000
# The counts grow with the length, and so does the work of adding them.
_BITS_PER_STEP = 16


def tallies(
    product: LazyDfa[Pair], symbols: CharSet, longest: int, meter: Meter
) -> Iterator[Tally]:
    """The reference is left, and `symbols` are its own."""
    alphabet = product.explorable.alphabet
    sizes = [alphabet.size(symbol) for symbol in alphabet]
    own_sizes = [sizes[s] - len(alphabet.characters([s]) - symbols) for s in alphabet]
    # For each state, the number of words that reach it: all of them, and those over `symbols`.
    words = own_words = {0: 1}
    all_own_words = 1
    for length in range(longest + 1):
        bits = max([all_own_words, *words.values()]).bit_length()
        meter.spend((1 + len(words)) * (1 + bits // _BITS_PER_STEP))
        own = _by_tag(product, own_words)
        neither = all_own_words - own[BOTH] - own[LEFT] - own[RIGHT]
        foreign = 0 if words is own_words else _by_tag(product, words)[RIGHT] - own[RIGHT]
        yield Tally(own[BOTH], neither, own[LEFT], own[RIGHT], foreign)
        if length == longest or len(words) > MAX_STATES:
            return
        all_own_words *= len(symbols)
        words = _longer(product, words, sizes)
        own_words = words if sizes == own_sizes else _longer(product, own_words, own_sizes)


def _by_tag(product: LazyDfa[Pair], words: Mapping[int, int]) -> Counter[int | None]:
    counts: Counter[int | None] = Counter()
    for state, count in words.items():
        counts[product.tag(state)] += count
    return counts


def _longer(
    product: LazyDfa[Pair], words: Mapping[int, int], sizes: Sequence[int]
) -> dict[int, int]:
    longer: defaultdict[int, int] = defaultdict(int)
    for state, count in words.items():
        for symbol, target in product.row(state).items():
            longer[target] += count * sizes[symbol]
    return longer
