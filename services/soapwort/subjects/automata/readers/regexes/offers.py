"""How to choose one reading of a regex: by a syntax, or by a spelling that has no other reading.

Each candidate is read back, so the reader's rules are not repeated here.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from soapwort.base.budget import Meter
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.offers import LONGEST_REREAD, Offer, edit
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.subjects.automata.readers.regexes.conventions import Syntax
from soapwort.subjects.automata.readers.regexes.writer import (
    PRACTICAL,
    RAISED_PLUS,
    Style,
    write_regex,
)

Reader = Callable[[Source, Syntax | None], Sequence[Reading]]

# The first that fits is offered, so those that assume least come first.
_SYNTAXES = (Syntax.PRACTICAL, Syntax.COURSE, Syntax.TEXTBOOK)
_STYLES = (RAISED_PLUS, PRACTICAL, replace(PRACTICAL, bracketed="e&U"))


def regex_offer(
    read: Reader, source: Source, stated: Syntax | None, reading: Reading, title: str
) -> Offer:
    if len(source.text) > LONGEST_REREAD:
        return Offer(title)
    meant = _written(reading, PRACTICAL)

    def is_sure(text: str, syntax: Syntax | None) -> bool:
        try:
            found = read(Source(text, source.name), syntax)
            return {_written(each, PRACTICAL) for each in found} == {meant}
        except (InvalidInput, LimitExceeded):
            return False

    settings = (f"syntax={each}" for each in _SYNTAXES if is_sure(source.text, each))
    spellings = (_written(reading, style) for style in (reading.style, *_STYLES))
    spelling = next((each for each in spellings if is_sure(each, stated)), None)
    edits = [edit(source, Span(0, len(source.text)), spelling)] if spelling else []
    return Offer(title, edits, next(settings, None))


def _written(reading: Reading, style: Style) -> str:
    assert not isinstance(reading.form, NamedNfa)
    return write_regex(reading.form, Meter(reading.budget), style)
