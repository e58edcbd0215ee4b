"""Compare a name or a title in a gradebook with one that was written somewhere else."""

import re
import unicodedata
from collections import Counter

from soapwort.base.source import UNDECODED

Words = tuple[str, ...]

# Unicode does not take these letters apart. Moodle drops apostrophes from a file's name.
_PLAIN = str.maketrans("øłđı", "oldi", "'’")
_WORD = re.compile(rf"\d+|(?:[^\W\d_]|{UNDECODED})+")


def words(text: str) -> Words:
    """Without case, accents and punctuation. HW1 is HW 1, but 1.1 is not 11."""
    apart = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return tuple(_WORD.findall("".join(c for c in apart if not unicodedata.combining(c))))


def spellings(text: str) -> set[Words]:
    """Its words, and those that are left of it in a file that was saved in a Windows code page."""
    damaged = re.sub(r"(?![ -~])\w", UNDECODED, unicodedata.normalize("NFC", text))
    is_recognisable = 2 * damaged.count(UNDECODED) < len(damaged)
    return {words(text), words(damaged) if is_recognisable else ()} - {()}


def could_be_one_person(name: str, other: str) -> bool:
    """Whether one has all the letters of the other: Canvas's zip has mllerzo for Müller, Zoë."""
    if UNDECODED in name + other:
        return True
    first, second = Counter("".join(words(name))), Counter("".join(words(other)))
    return first <= second or second <= first
