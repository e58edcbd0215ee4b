"""A text in which some stretches were replaced, with diagnostics placed in the text as sent."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from soapwort.base.source import Source


class Rewritten(Source):
    def __init__(self, sent: Source, pieces: Iterable[tuple[int, str]]) -> None:
        """A piece is an offset in `sent`, and what stands for the text from there to the next."""
        sent_starts, texts = zip(*pieces, (len(sent.text), ""), strict=True)
        self.text = "".join(texts)
        self.name = sent.name
        self._sent = sent
        self._sent_starts: tuple[int, ...] = (*sent_starts, len(sent.text))
        self._starts = list(accumulate(map(len, texts[:-1]), initial=0))

    def locate(self, offset: int) -> tuple[int, int]:
        piece = bisect_right(self._starts, offset) - 1
        start, end = self._sent_starts[piece : piece + 2]
        return self._sent.locate(min(start + offset - self._starts[piece], end))


def rewritten(
    sent: Source, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]
) -> Source:
    """As `re.sub` would make it."""

    def pieces() -> Iterator[tuple[int, str]]:
        end = 0
        for found in pattern.finditer(sent.text):
            yield end, sent.text[end : found.start()]
            yield found.start(), replacement(found)
            end = found.end()
        yield end, sent.text[end:]

    return Rewritten(sent, pieces())
