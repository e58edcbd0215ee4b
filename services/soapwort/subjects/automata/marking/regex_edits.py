"""Every regex that is one symbol away from a given one: inserted, deleted or replaced."""

import re
import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.regex import Regex
from soapwort.subjects.automata.readers.regexes.parser import COUNT, parse
from soapwort.subjects.automata.readers.regexes.tokens import tokenize
from soapwort.subjects.automata.readers.regexes.writer import Style, write_characters
from soapwort.text.charset import CharSet

_WORK_PER_EDIT = 5
_WORK_PER_CHARACTER = 8
# A book's syntax has no empty choice, as in (a|): it writes ε there.
_EMPTY_CHOICE = re.compile(r"(?:^|[(|])\||\|(?:$|\))")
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
    """`labels` are the symbols to try, in order, after the operators."""
    text = practical.text
    operators = [sign for sign, has in (("+", style.plus), ("?", style.optional)) if has]
    symbols = ["", "*", "|", "ε", *operators, *map(write_characters, labels)]
    seen = {text}
    for edit in _edits(practical, symbols):
        meter.spend(_WORK_PER_EDIT)
        if _is_futile(edit, text, accepts_too_much):
            continue
        meter.spend(_WORK_PER_CHARACTER * len(text))
        edited = text[: edit.span.start] + edit.new + text[edit.span.end :]
        if edited not in seen and (style.optional or not _EMPTY_CHOICE.search(edited)):
            seen.add(edited)
            with suppress(InvalidInput):
                yield edit, parse(Source(edited, practical.name), meter.budget)


def _is_futile(edit: RegexEdit, text: str, accepts_too_much: bool) -> bool:
    """Reading a candidate is most of the cost, so those that cannot help are left out."""
    start, end = edit.span
    before, after = text[start - 1 : start], text[end : end + 1]
    is_alone = before in "(|" and after in ")|"
    if not edit.new:
        return is_alone  # It is better to say: replace it by ε.
    if edit.new == "ε":
        # Anywhere else it does no more than a deletion.
        return not edit.old or not (is_alone or after in _REPEATS)
    if edit.new in _REPEATS and "[" not in text and "\\" not in text:
        return before in "(|" or (accepts_too_much and not edit.old)
    return False


def _edits(practical: Source, symbols: Sequence[str]) -> Iterator[RegexEdit]:
    text = practical.text
    # The characters that stand for one sign, as those of Σ do, have no places of their own.
    cuts = {at for at in range(len(text)) if practical.locate(at) != practical.locate(at + 1)}
    cuts.add(len(text))
    # A class, an escape or a count is one symbol too. A parenthesis cannot change alone.
    spans = [token.span for token in tokenize(text) if token.text[0] in "[\\{"]
    spans += [Span(at, at + 1) for at, char in enumerate(text) if char not in "()"]
    spans += [Span(at, at) for at in range(len(text) + 1)]
    spans = [span for span in spans if cuts.issuperset(span)]
    for new, span in product(symbols, spans):
        yield RegexEdit(span, text[span.start : span.end], new)
    for count in COUNT.finditer(text):
        for at, digit in product(range(count.start() + 1, count.end()), string.digits + ","):
            yield RegexEdit(Span(at, at + 1), text[at], digit)
            yield RegexEdit(Span(at, at), "", digit)
