"""The label of a transition in JFLAP's finite automata: what JFLAP reads, and what may be meant."""

import re

from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.automata.readers.classes import EPSILONS, read_label
from soapwort.text.charset import CharSet
from soapwort.text.machine_text import EMPTY_WORD_NAMES

# One character of a set, or a whole string. The empty string is a λ move.
Choice = CharSet | str

EMPTY_WORDS = {*EPSILONS, "λ", "Λ", "ɛ", *EMPTY_WORD_NAMES}

_RANGE = re.compile(r"\[.-.\]", re.DOTALL)
_CLASS = re.compile(r"\[[^][]++\]")
_BRACKETED_LIST = re.compile(r"[{(](\w++(?: ?, ?\w++)++)[})]")
_PART = re.compile(r"(?:^|,) *+(\[.-.\] *+(?=,|$)|[^,]*)")
_BARE_RANGE = re.compile(r"(\w) ?(?:-|–|\.\.\.?|…) ?(\w)")
_SINGLES = re.compile(
    r"\w(?:(?: ?[+/;，] ?| U |(?<![A-Z])U(?![A-Z])| or | )\w)++,?|\w,|[^|](?: ?[|∪] ?[^|])++"
)
_SINGLE = re.compile(r"(?:^|(?: ?[+/;|∪U，] ?| or | ))(.)")
_LIST = re.compile(r".[ |,].|\w[-+∪，]\w")
_PROSE = {"other", "others", "otherwise", "else", "any", "digit", "letter", "space", "del"}
_PROSE |= {"digits", "letters", "...", "…"}


def is_broken_range(label: str) -> bool:
    """Whether JFLAP would look beyond the label's end, and fail."""
    return "[" in label and len(label) - label.index("[") < len("[a-z")


def as_jflap_reads(label: str) -> Choice:
    """JFLAP takes the first and third characters after a [ as a range, and ignores the rest."""
    at = label.find("[")
    if at < 0:
        return label
    first, last = label[at + 1], label[at + 3]
    return CharSet.between(first, last) if first <= last else CharSet()


def parts(label: str) -> list[str]:
    """The parts of a,b or {a, b}, with a typed λ made empty. Any other label is one part."""
    listed = _BRACKETED_LIST.fullmatch(label)
    found = [part.strip(" ") for part in _PART.findall(listed[1] if listed else label)]
    if len(found) == 1 or not all(found) or label[0] == "," or _CLASS.fullmatch(label):
        found = [label]
    return ["" if part.strip().lower() in EMPTY_WORDS else part for part in found]


def as_meant(part: str) -> list[Choice]:
    """What an author who did not know JFLAP's rules would have meant."""
    text = part.strip() or part
    if (ends := _BARE_RANGE.fullmatch(text)) and ends[1] < ends[2]:
        return [CharSet.between(ends[1], ends[2])]
    if _SINGLES.fullmatch(text):
        return ["" if char in EMPTY_WORDS else char for char in _SINGLE.findall(text)]
    if _CLASS.fullmatch(text) and (chars := _as_class(text)):
        return [chars]
    return [as_jflap_reads(part) if "[" in part else text]


def _as_class(text: str) -> CharSet | None:
    if _RANGE.fullmatch(text):
        return None
    try:
        return read_label(Source(re.sub(r"(?<=\w), ?(?=\w)", "", text), "label"))
    except InvalidInput:
        return None


def is_prose(part: str) -> bool:
    """Whether it describes characters, as `other` and `[a-z] but x` do, in a way we cannot read."""
    text = part.strip()
    if _BARE_RANGE.fullmatch(text) or _SINGLES.fullmatch(text) or _CLASS.fullmatch(text):
        return False
    has_stray_range = "[" in text and not _RANGE.fullmatch(part)
    has_list = "[" not in text and _LIST.search(text) is not None
    return has_stray_range or has_list or text.lower() in _PROSE or text == "Σ"
