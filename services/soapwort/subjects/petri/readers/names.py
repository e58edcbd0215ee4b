"""What the readers of Petri nets share: unique names for nodes, and counts of tokens."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from soapwort.base.diagnostics import quoted
from soapwort.subjects.petri.algorithms.model import MAX_TOKENS

_DIGITS = re.compile(r"[0-9]+")
# int() refuses a very long number, so the length is tested first.
_MAX_DIGITS = 20


def unique_names(labels: Sequence[str]) -> list[str]:
    """Number each label that several nodes share: a, b, a become a_1, b, a_2."""
    uses = Counter(labels)
    suffixes = {label: count(1) for label in uses}

    def numbered(label: str) -> str:
        return next(name for n in suffixes[label] if (name := f"{label}_{n}") not in uses)

    return [label if uses[label] == 1 else numbered(label) for label in labels]


def count_fault(text: str, what: str) -> str | None:
    if not _DIGITS.fullmatch(text):
        return f"the {what} {quoted(text)} is not a whole number from 0 up"
    if len(text) > _MAX_DIGITS or int(text) > MAX_TOKENS:
        return f"the {what} {quoted(text)} is more than {MAX_TOKENS:,}"
    return None
