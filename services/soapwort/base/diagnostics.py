"""Diagnostics are data: one value feeds both a terminal and a SOAP reply."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Annotated, Literal

from soapwort.base.wire import Attribute, Help, Shared

Severity = Literal["error", "warning", "note"]

MAX_DIAGNOSTICS = 100
LONGEST_QUOTE = 60
MAX_SPELLINGS = 500
_LONGEST_SPELLING = 40


@dataclass(frozen=True, slots=True)
class Diagnostic(Shared):
    """A remark on the input. Lines and columns count code points from 1. The end is excluded."""

    severity: Annotated[Severity, Help("error, warning or note.")]
    code: Annotated[str, Help("The kind of remark, for programs. It is stable.")]
    message: Annotated[str, Help("What is wrong, for people.")]
    input: Annotated[str | None, Help("The request's field that the remark is about.")] = None
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    hint: Annotated[str | None, Help("How to mend it, for people.")] = None
    readings: Annotated[
        Attribute[str | None],
        Help(
            "If the text reads two ways, a JSON list of the readings that can be chosen. Each has "
            "a title, and is chosen by its setting, such as syntax=textbook, or else by its edits. "
            "An edit is a line, a column, an end line, an end column and the text to put there."
        ),
    ] = None


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def abridged(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The first diagnostics, and a note if there are more, so that junk gets a short answer."""
    first = tuple(islice(diagnostics, MAX_DIAGNOSTICS + 1))
    if len(first) <= MAX_DIAGNOSTICS:
        return first
    message = f"only the first {MAX_DIAGNOSTICS} diagnostics are shown"
    return (*first[:-1], Diagnostic("note", "too-many-diagnostics", message))


def quoted(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Users' text for a message: short, and with nothing invisible in it."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:longest])
    return f"'{shown}…'" if len(text) > longest else f"'{shown}'"


def character_name(char: str) -> str:
    """Name a character so that it can be told from its look-alikes."""
    if "!" <= char <= "~":
        return quoted(char)
    name = f"U+{ord(char):04X} {unicodedata.name(char, '').lower()}".strip()
    return f"{quoted(char)} ({name})" if char.isprintable() and char != " " else name


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    """Comparing spellings is quadratic, so it is kept to names and lists of a human size."""
    spellings = {
        each.lower(): each for each in islice(known, MAX_SPELLINGS) if len(each) < _LONGEST_SPELLING
    }
    close = get_close_matches(name.lower()[:_LONGEST_SPELLING], spellings, n=1)
    return f"did you mean {quoted(spellings[close[0]])}?" if close else None


def one_of(choices: Sequence[str]) -> str:
    """Join choices as a sentence does: a, b or c."""
    return choices[0] if len(choices) == 1 else f"{', '.join(choices[:-1])} or {choices[-1]}"
