"""A pasted text as it was first typed, for the notations in which a look-alike is never meant.

Cost: linear, and nothing for a text in ASCII.
"""

import re
import unicodedata
from bisect import bisect_right

from soapwort.base.pasted import PASTED, as_typed
from soapwort.base.source import Source

# macOS and PDFs part a letter from its accent.
UNTIDY = re.compile(rf"{PASTED.pattern}|[\u0300-\u036f]")
# The bound keeps normalising linear.
_STRETCH = rf"{PASTED.pattern}|\w[\u0300-\u036f]{{1,4}}+"


def tidied(source: Source, verbatim: str = "(?!)") -> Source:
    """`verbatim` is the pattern of what must stay as it is, such as a string in quotes."""
    if source.text.isascii() or not UNTIDY.search(source.text):
        return source
    return _Tidied(source, re.compile(f"(?P<verbatim>{verbatim})|{_STRETCH}"))


class _Tidied(Source):
    """Diagnostics give places in the text as it was sent."""

    def __init__(self, sent: Source, pattern: re.Pattern[str]) -> None:
        self.name = sent.name
        self._sent = sent
        # From each of these offsets on, the text that was sent is longer by that much.
        self._offsets, self._shifts = [0], [0]
        self.text = pattern.sub(self._replacement, sent.text)

    def _replacement(self, found: re.Match[str]) -> str:
        if found["verbatim"]:
            return found[0]
        typed = unicodedata.normalize("NFC", as_typed(found[0]))
        if len(typed) != len(found[0]):
            self._shifts.append(self._shifts[-1] + len(found[0]) - len(typed))
            self._offsets.append(found.end() - self._shifts[-1])
        return typed

    def locate(self, offset: int) -> tuple[int, int]:
        shift = self._shifts[bisect_right(self._offsets, offset) - 1]
        return self._sent.locate(min(offset + shift, len(self._sent.text)))
