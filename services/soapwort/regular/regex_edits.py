"""Every regex that is one symbol away from a given one: inserted, deleted or replaced."""

import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.regular.charset import CharSet
from soapwort.regular.parser import COUNT, parse
from soapwort.regular.regex import Regex
from soapwort.regular.tokens import tokenize
from soapwort.regular.writer import Style, write_characters

_WORK_A_CHARACTER = 10
_REPEATS = {"*", "+", "?", "{"}


class RegexEdit(NamedTuple):
    span: Span
    old: str
    new: str

    def described(self, style: Style) -> str:
        signs = {"|": style.union.strip(), "+": style.plus or "+", "ε": style.empty_word}
        old, new = (quoted(signs.get(text, text)) for text in (self.old, self.new))
        if self.old and self.new:
            return f"replace {old} by {new}"
        return f"delete {old}" if self.old else f"insert {new}"


def regex_edits(
    practical: Source, style: Style, labels: Sequence[CharSet], accepts_too_much: bool, meter: Meter
) -> Iterator[tuple[RegexEdit, Regex]]:
    """`labels` are the symbols to try. Their number makes the cost known at the outset."""
    text = practical.text
    symbols = [*map(write_characters, labels), "*", "|", "ε"]
    symbols += [sign for sign, has in (("+", style.plus), ("?", style.optional)) if has]
    meter.spend(_WORK_A_CHARACTER * len(text) * 2 * len(text) * len(symbols))
    seen = {text}
    for edit in _edits(text, symbols):
        if _is_futile(edit, text, accepts_too_much):
            continue
        edited = text[: edit.span.start] + edit.new + text[edit.span.end :]
        if edited and edited not in seen:
            seen.add(edited)
            with suppress(InvalidInput):
                yield edit, parse(Source(edited, practical.name), meter.budget)


def _is_futile(edit: RegexEdit, text: str, accepts_too_much: bool) -> bool:
    """Reading a candidate is most of the cost, so those that cannot help are left out."""
    before, after = text[: edit.span.start][-1:], text[edit.span.end :][:1]
    if edit.new == "ε":
        # Unless it is repeated or stands alone, it does no more than a deletion.
        return not edit.old or (after not in _REPEATS and edit.old != text)
    if edit.new in _REPEATS and "[" not in text and "\\" not in text:
        return before in ("", "(", "|") or (accepts_too_much and not edit.old)
    return False


def _edits(text: str, symbols: Sequence[str]) -> Iterator[RegexEdit]:
    # A class, an escape or a count is one symbol too. A parenthesis cannot change alone.
    wholes = [token for token in tokenize(text) if token.text[0] in "[\\{"]
    spans = [Span(at, at + 1) for at, char in enumerate(text) if char not in "()"]
    for span in (*(token.span for token in wholes), *spans):
        yield from (RegexEdit(span, text[span.start : span.end], new) for new in ("", *symbols))
    for at in range(len(text) + 1):
        yield from (RegexEdit(Span(at, at), "", new) for new in symbols)
    for count in COUNT.finditer(text):
        for at in range(count.start() + 1, count.end()):
            for digit in string.digits + ",":
                yield RegexEdit(Span(at, at + 1), text[at], digit)
                yield RegexEdit(Span(at, at), "", digit)
