"""The label of a transition in JFLAP's finite automata: what it reads, and what may be meant."""

import re
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.regular.charset import CharSet
from soapwort.regular.classes import EPSILONS, write_label

_RANGE = re.compile(r"\[.-.\]", re.DOTALL)
_CHOICE = re.compile(r"(?:^|,) *+(\[.-.\] *+(?=,|$)|[^,]*)")
_BARE_RANGE = re.compile(r"\w ?(-|–|\.\.\.?) ?\w")
_UNION = re.compile(r"\w ?[+/] ?\w|[^|]+\|.+")
_EMPTY_WORDS = {*EPSILONS, "λ", "eps", "epsilon", "lambda"}
_PROSE = {"other", "others", "otherwise", "else", "any", "digit", "letter", "space", "del"}


class Doubt(NamedTuple):
    message: str
    hint: str


def choices(label: str) -> list[str]:
    """The parts of `a,b` or `a, b`. Any other label is its own only part."""
    parts = [part.strip(" ") for part in _CHOICE.findall(label)]
    return parts if len(parts) > 1 and all(parts) and label[0] != "," else [label]


def is_broken_range(label: str) -> bool:
    """Whether JFLAP would look beyond the label's end, and fail."""
    return "[" in label and len(label) - label.index("[") <= 3


def range_of(label: str) -> CharSet | None:
    """JFLAP takes the first and third characters after a [ as a range, and ignores the rest."""
    at = label.find("[")
    if at < 0:
        return None
    first, last = label[at + 1], label[at + 3]
    return CharSet.between(first, last) if first <= last else CharSet()


def doubt_about(label: str) -> Doubt | None:
    shown = quoted(label)
    chars = range_of(label)
    if len(choices(label)) > 1:
        reading = "one string, commas included" if chars is None else "one range"
        hint = "draw a transition for each choice, or use splitCommas (--split-commas)"
        return Doubt(f"JFLAP reads the label {shown} as {reading}", hint)
    if chars is not None:
        if chars and _RANGE.fullmatch(label):
            return None
        reading = f"only {quoted(write_label(chars))}" if chars else "no character at all"
        hint = "a label holds one range, such as [a-z], and nothing else"
        return Doubt(f"in JFLAP, the label {shown} reads {reading}", hint)
    if label.strip().lower() in _EMPTY_WORDS:
        message = f"JFLAP reads the label {shown} as text, not as the empty word"
        return Doubt(message, "leave the label empty for a λ move")
    if label != label.strip():
        return Doubt(f"the label {shown} reads a blank", "delete it, unless words hold blanks")
    if _BARE_RANGE.fullmatch(label):
        hint = f"write [{label[0]}-{label[-1]}] for a range"
        return Doubt(f"JFLAP reads the label {shown} as one string", hint)
    if _UNION.fullmatch(label) or " " in label or label.lower() in _PROSE:
        hint = "draw a transition for each character or range that is meant"
        return Doubt(f"JFLAP reads the label {shown} as one string", hint)
    return None
