"""The readings that a refusal offers, so that an editor can let its user choose with one click.

They travel as JSON in one attribute of the diagnostic, since a strict client fails on an element
that it does not know.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput
from soapwort.base.source import LINE_BREAK, Source, Span

# Some offers are found by reading the text again in several ways, so a longer text gets none.
LONGEST_REREAD = 20_000
_MAX_EDITS = 2_000


class Edit(NamedTuple):
    """What to write at a place in the text as it was sent."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Offer(NamedTuple):
    """One reading. The `edits` choose it, and so does the `setting`, such as `syntax=textbook`.

    The `title` ends the sentence "Read it ...".
    """

    title: str
    edits: Sequence[Edit] = ()
    setting: str | None = None


def edit(source: Source, span: Span, text: str) -> Edit:
    return Edit(*source.locate(span.start), *source.locate(span.end), text)


def first_line(text: str) -> Edit:
    return Edit(1, 1, 1, 1, f"{text}\n")


def edited(text: str, edits: Iterable[Edit]) -> str:
    starts = [0, *(found.end() for found in LINE_BREAK.finditer(text))]
    pieces, done = [], 0
    for each in sorted(edits):
        pieces += [text[done : starts[each.line - 1] + each.column - 1], each.text]
        done = starts[each.end_line - 1] + each.end_column - 1
    return "".join(pieces) + text[done:]


def with_offers(diagnostic: Diagnostic, *offers: Offer) -> Diagnostic:
    """An offer that has no way to choose it is left out."""
    readings = []
    for title, edits, setting in offers:
        in_order = sorted(set(edits)) if len(edits) <= _MAX_EDITS else []
        if in_order or setting:
            readings.append({"title": title, "edits": in_order, "setting": setting})
    if not readings:
        return diagnostic
    return replace(diagnostic, readings=json.dumps(readings, separators=(",", ":")))


def offering(refusal: InvalidInput, *offers: Offer) -> InvalidInput:
    """For a refusal with one diagnostic."""
    return InvalidInput((with_offers(refusal.diagnostics[0], *offers),))
