"""Sets of characters as ranges of code points, so that `[^a]` costs no more than `a`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse

Range = tuple[int, int]  # The end is excluded.

# The first code point that needs more than 16 bits, which is all that a character of Java has.
FIRST_ASTRAL = 0x10000
_CODE_POINTS = 0x110000
_CACHE_SIZE = 4096

# Every character that XML 1.0 can carry, so that any word of any language can be sent.
_ALPHABET = ((0x9, 0xB), (0xD, 0xE), (0x20, 0xD800), (0xE000, 0xFFFE), (FIRST_ASTRAL, _CODE_POINTS))


@dataclass(frozen=True)
class CharSet:
    """Invariant: the ranges are sorted, do not touch, and lie within the alphabet."""

    ranges: tuple[Range, ...] = ()

    @staticmethod
    def of(characters: str) -> "CharSet":
        if len(characters) == 1:
            return _singleton(characters)
        return CharSet.of_ranges((ord(char), ord(char) + 1) for char in characters)

    @staticmethod
    def between(first: str, last: str) -> "CharSet":
        return CharSet.of_ranges([(ord(first), ord(last) + 1)])

    @staticmethod
    def of_ranges(ranges: Iterable[Range]) -> "CharSet":
        merged: list[Range] = []
        for start, end in sorted(ranges):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return CharSet(
            tuple(
                (max(start, low), min(end, high))
                for start, end in merged
                for low, high in _ALPHABET
                if start < high and low < end
            )
        )

    @staticmethod
    def union(sets: Iterable["CharSet"]) -> "CharSet":
        return CharSet.of_ranges(each for chars in sets for each in chars.ranges)

    def in_order(self) -> Iterator[str]:
        """The characters, sorted by `rank`."""
        for start, end in self.ranges:
            yield from filter(_is_visible, map(chr, range(_first_visible(start, end), end)))
        for start, end in self.ranges:
            yield from filterfalse(_is_visible, map(chr, range(start, end)))

    def first(self) -> str:
        return next(self.in_order())

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # One large class can label thousands of edges, and each is looked up.
        return hash(self.ranges)

    def __invert__(self) -> "CharSet":
        gap_starts = [0, *(end for _, end in self.ranges)]
        gap_ends = [*(start for start, _ in self.ranges), _CODE_POINTS]
        return CharSet.of_ranges(zip(gap_starts, gap_ends, strict=True))

    def __sub__(self, other: "CharSet") -> "CharSet":
        return ~CharSet.union((~self, other))

    def __contains__(self, char: str) -> bool:
        return any(start <= ord(char) < end for start, end in self.ranges)

    def __bool__(self) -> bool:
        return bool(self.ranges)

    def __len__(self) -> int:
        return sum(end - start for start, end in self.ranges)


def rank(char: str) -> tuple[bool, str]:
    """Visible characters come first, so that an example can be read and typed."""
    return not _is_visible(char), char


def fits_xml(text: str) -> bool:
    """Whether XML can carry each of its characters."""
    return text.isprintable() or all(char in ANY for char in text)


def _is_visible(char: str) -> bool:
    return char != " " and char.isprintable()


@lru_cache(_CACHE_SIZE)
def _first_visible(start: int, end: int) -> int:
    """Remembered, since a range can begin with a million characters that have no glyph."""
    return next((code for code in range(start, end) if _is_visible(chr(code))), end)


@lru_cache(_CACHE_SIZE)
def _singleton(char: str) -> CharSet:
    return CharSet.of_ranges([(ord(char), ord(char) + 1)])


ANY = CharSet(_ALPHABET)
LINE_FEED = CharSet.of("\n")
DIGIT = CharSet.between("0", "9")
SPACE = CharSet.of(" \t\r\n")
WORD = CharSet.union((DIGIT, CharSet.between("a", "z"), CharSet.between("A", "Z"), CharSet.of("_")))
