"""A user's text, and the way from an offset in it to a line and a column."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, Severity
from soapwort.base.errors import InvalidInput
from soapwort.base.pasted import PASTED, explained

LINE_BREAK = re.compile(r"\r\n?|\n")
# What a decoder puts in place of a byte that it cannot decode.
UNDECODED = "\ufffd"
_LOST_LETTER = "a byte here is not UTF-8, so its letter is lost (U+FFFD): save the file as UTF-8"
_BLANK = re.compile(r"[ \t\r\n]")
# A pasted character is looked for in so many characters around an error, and within it.
_NEARBY = 40
_WITHIN = 400


class Span(NamedTuple):
    """Offsets in code points from 0, with the end excluded."""

    start: int
    end: int


class Source:
    """The text of the request field `name`."""

    def __init__(self, text: str, name: str) -> None:
        # Java and PHP pass a file's byte-order mark on as if it were text.
        self.text = text.removeprefix("\ufeff")
        self.name = name

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in LINE_BREAK.finditer(self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def locate_all(self, offsets: Sequence[int]) -> tuple[list[int], list[int]]:
        """The lines and the columns of offsets in rising order, found a line at a time."""
        starts, lines, columns = self._line_starts, list[int](), list[int]()
        while (done := len(lines)) < len(offsets):
            line = bisect_right(starts, offsets[done])
            stop = bisect_left(offsets, starts[line], done) if line < len(starts) else len(offsets)
            before = starts[line - 1] - 1
            lines += [line] * (stop - done)
            columns += [at - before for at in offsets[done:stop]]
        return lines, columns

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        end = LINE_BREAK.search(self.text, start)
        return self.text[start : end.start() if end else None]

    def error(self, code: str, message: str, span: Span, hint: str | None = None) -> Diagnostic:
        # A reader that quotes an undecoded byte stumbled on that, whatever it expected there.
        if UNDECODED in message and (cause := self.undecoded(span)):
            return cause
        return self._diagnostic("error", code, message, span, self._pasted(message, span) or hint)

    def warning(self, code: str, message: str, span: Span, hint: str | None = None) -> Diagnostic:
        return self._diagnostic("warning", code, message, span, hint)

    def invalid(self, code: str, message: str, span: Span, hint: str | None = None) -> InvalidInput:
        return InvalidInput((self.error(code, message, span, hint),))

    def undecoded(self, span: Span | None = None) -> Diagnostic | None:
        """An error for the first byte that could not be decoded, in a span or in the whole."""
        start, end = span or Span(0, len(self.text))
        at = self.text.find(UNDECODED, start, end)
        if at < 0:
            return None
        return self._diagnostic("error", "encoding", _LOST_LETTER, Span(at, at + 1), None)

    def refuse_undecoded(self, span: Span | None = None) -> None:
        """For all that has a meaning: é and è would be one letter. In a comment it does no harm."""
        if cause := self.undecoded(span):
            raise InvalidInput((cause,))

    def _pasted(self, message: str, span: Span) -> str | None:
        """A hint that names a look-alike or a lost letter in the words at fault."""
        before = self.text[max(0, span.start - _NEARBY) : span.start]
        after = self.text[span.end : span.end + _NEARBY]
        within = self.text[span.start : min(span.end, span.start + _WITHIN)]
        words = _BLANK.split(before)[-1] + within + _BLANK.split(after)[0]
        if UNDECODED in words:
            return _LOST_LETTER
        found = PASTED.search(words)
        return explained(found[0]) if found and "U+" not in message else None

    def _diagnostic(
        self, severity: Severity, code: str, message: str, span: Span, hint: str | None
    ) -> Diagnostic:
        start, end = self.locate(span.start), self.locate(span.end)
        return Diagnostic(severity, code, message, self.name, *start, *end, hint)


class Excerpt(Source):
    """A stretch of a text, for a reader of its own. Diagnostics give places in the whole."""

    def __init__(self, whole: Source, span: Span) -> None:
        self.text = whole.text[span.start : span.end]
        self.name = whole.name
        self._whole = whole
        self._start = span.start

    def locate(self, offset: int) -> tuple[int, int]:
        return self._whole.locate(self._start + offset)
