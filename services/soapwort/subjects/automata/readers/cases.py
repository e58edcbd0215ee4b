"""Upper and lower case, for rules that ignore the difference."""

from bisect import bisect_left
from functools import lru_cache

from soapwort.base.once import once
from soapwort.text.charset import CharSet

_LAST_CASED = 0x1E943  # No later character has a case.
_CACHE_SIZE = 1024


@lru_cache(_CACHE_SIZE)
def in_both_cases(chars: CharSet) -> CharSet:
    codes, other = _case_pairs()
    added = (
        (other[code], other[code] + 1)
        for start, end in chars.ranges
        for code in codes[bisect_left(codes, start) : bisect_left(codes, end)]
    )
    return CharSet.of_ranges([*chars.ranges, *added])


@once
def _case_pairs() -> tuple[list[int], dict[int, int]]:
    """Only letters that are each other's other case, so that k brings in no Kelvin sign."""
    other = {}
    for char in filter(str.isupper, map(chr, range(_LAST_CASED + 1))):
        lower = char.lower()
        if lower != char and lower.upper() == char and len(lower) == 1:
            other[ord(char)], other[ord(lower)] = ord(lower), ord(char)
    return sorted(other), other
