"""A marking as one integer, so that firing is an addition and comparing is a subtraction.

Each place has a field: its tokens, then an overflow bit, then a guard bit that is always set.
Subtracting more tokens than a place has borrows its guard, and leaves the next field alone.

Python hashes an integer modulo 2**61 - 1, which cannot tell apart places 61 fields from each other.
So above the fields lies a sum of the tokens with random weights. It is linear too, and thus free.
"""

from collections.abc import Iterator, Sequence
from random import Random

from soapwort.base.graphs import bits
from soapwort.subjects.petri.algorithms.model import Arcs, Marking

_WEIGHT_BITS = 28


class Packing:
    """For markings with fewer than 2**width tokens in each place."""

    def __init__(self, places: int, width: int) -> None:
        self.width = width
        self._stride = width + 2  # With the overflow and guard bits.
        self.size = places * self._stride
        self.fields = (1 << self.size) - 1
        ones = self.fields // ((1 << self._stride) - 1)
        self.overflows = ones << width
        self.guards = ones << (width + 1)
        random = Random(0)
        self._weights = [random.getrandbits(_WEIGHT_BITS) for _ in range(places)]

    def amount(self, tokens: Arcs) -> int:
        """What to subtract from a marking to test it for these tokens."""
        return sum(count << (place * self._stride) for place, count in tokens.items())

    def change(self, tokens: Arcs) -> int:
        """What to add to a marking to give it these tokens, which may be negative."""
        weighted = sum(count * self._weights[place] for place, count in tokens.items())
        return self.amount(tokens) + (weighted << self.size)

    def pack(self, marking: Sequence[int]) -> int:
        return self.guards + self.change({p: count for p, count in enumerate(marking) if count})

    def tokens(self, packed: int, place: int) -> int:
        return (packed >> (place * self._stride)) & ((1 << self.width) - 1)

    def unpack(self, packed: int) -> Marking:
        digits = f"{packed & self.fields:b}"
        ends = range(self.size, 0, -self._stride)
        return tuple(int(digits[end - self.width : end], 2) for end in ends)

    def amount_in(self, packed: int) -> int:
        """A marking's own tokens, as `amount` would give them."""
        return (packed & self.fields) ^ self.guards

    def holds(self, packed: int, amount: int) -> bool:
        return (packed - amount) & self.guards == self.guards

    def lacking(self, packed: int, amount: int) -> Iterator[int]:
        """The places in which the marking has less than the amount."""
        return (bit // self._stride for bit in bits(~(packed - amount) & self.guards))
