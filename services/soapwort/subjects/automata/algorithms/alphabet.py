"""Group the characters that no label of an automaton tells apart.

Each group is one symbol of the automaton's alphabet, so a construction's cost depends on the labels
and not on the size of Unicode. Symbols are numbered in the order of their first characters, by
`rank`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from soapwort.base.budget import Meter
from soapwort.text.charset import ANY, CharSet, Range, rank

NO_SYMBOL = -1
_WORK_PER_PIECE = 4


class Alphabet:
    def __init__(self, labels: Iterable[CharSet], meter: Meter) -> None:
        distinct = list(dict.fromkeys(labels))
        # The ends of the labels' ranges cut the code points into pieces.
        ranges = (each for label in distinct for each in label.ranges)
        self._cuts = sorted({0, *chain.from_iterable(ranges)})
        covers = [self._pieces(label, meter) for label in distinct]

        labels_over: list[list[int]] = [[] for _ in self._cuts]
        for number, pieces in enumerate(covers):
            for piece in pieces:
                labels_over[piece].append(number)

        groups: dict[tuple[int, ...], list[Range]] = {}
        for piece, over in enumerate(labels_over):
            if over:
                groups.setdefault(tuple(over), []).append(
                    (self._cuts[piece], self._cuts[piece + 1])
                )
        # Neighbouring pieces differ in some label, so a group's ranges do not touch.
        classes = {over: CharSet(tuple(ranges)) for over, ranges in groups.items()}
        order = sorted(classes, key=lambda over: rank(classes[over].first()))
        numbers = {over: symbol for symbol, over in enumerate(order)}
        self._classes = [classes[over] for over in order]
        self.symbol_count = len(order)
        self._sizes = list(map(len, self._classes))
        self._symbol_of_piece = [numbers.get(tuple(over), NO_SYMBOL) for over in labels_over]
        self._symbols = {
            label: tuple(sorted({self._symbol_of_piece[piece] for piece in pieces}))
            for label, pieces in zip(distinct, covers, strict=True)
        }

    def _pieces(self, label: CharSet, meter: Meter) -> list[int]:
        """The stretches between neighbouring cuts that make up a label."""
        pieces: list[int] = []
        for start, end in label.ranges:
            pieces += range(bisect_left(self._cuts, start), bisect_left(self._cuts, end))
        meter.spend(_WORK_PER_PIECE * len(pieces))
        return pieces

    def symbols(self, label: CharSet) -> tuple[int, ...]:
        return self._symbols[label]

    def characters(self, symbols: Iterable[int]) -> CharSet:
        classes = [self._classes[symbol] for symbol in symbols]
        return classes[0] if len(classes) == 1 else CharSet.union(classes)

    def first(self, symbol: int) -> str:
        return self._classes[symbol].first()

    def size(self, symbol: int) -> int:
        """How many characters a symbol stands for."""
        return self._sizes[symbol]

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self._classes)))

    def stretches(self, end: int) -> Iterator[tuple[int, int]]:
        """The code points below `end`, as runs of one symbol: the symbol, and the run's length."""
        cuts = {*self._cuts, *chain.from_iterable(ANY.ranges), end}
        for start, stop in pairwise(sorted(cut for cut in cuts if cut <= end)):
            yield self._symbol(chr(start)), stop - start

    def encode(self, text: str) -> list[int]:
        known = {char: self._symbol(char) for char in set(text)}
        return list(map(known.__getitem__, text))

    def _symbol(self, char: str) -> int:
        # A local file may hold what XML cannot. Such a character still belongs in `.` and `[^a]`.
        code = ord(char if " " <= char <= "~" or char in ANY else "\ufffd")
        return self._symbol_of_piece[bisect_right(self._cuts, code) - 1]
