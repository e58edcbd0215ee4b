"""What the headings of a table of processes mean, in English and in French."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from soapwort.formats.sheets import is_number

Role = Literal["name", "burst", "arrival"]

# In the order in which they decide: "process arrival" is an arrival.
_WORDS: dict[Role, str] = {
    "arrival": "arrival arrivals arrive arrives arrived arrivee at release submit soumission",
    "burst": (
        "burst bursts bt cpu duration duree execution exec length processing run runtime service"
    ),
    "name": "name nom process processes processus proc job task tache thread pid id",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_FILLERS = re.compile(r"time|temps|date|instant|of|in|de|du|d|en|no|number|ms|s|sec|units?")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def role_of(heading: str) -> Role | None:
    words = _words(heading)
    roles = {_ROLES.get(word) for word in words}
    if words in (["time"], ["temps"]):
        return "burst"
    return next((role for role in _WORDS if role in roles), None)


def is_header(cells: Sequence[str]) -> bool:
    """A title such as "CPU scheduling" passes too, so the last such row is the header."""
    return not any(map(is_number, cells)) and any(role_of(cell) == "burst" for cell in cells)


def joined_headings(words: Sequence[str]) -> list[str]:
    """Put "Process ID Arrival Time CPU Burst (ms)", cut at its blanks, back into three headings."""
    kept = [word for word in words if not all(map(_FILLERS.fullmatch, _words(word)))]
    if not any(role_of(word) == "burst" for word in kept):
        return list(words)
    return [" ".join(group) for _, group in groupby(kept, lambda word: role_of(word) or word)]


def _words(heading: str) -> list[str]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", heading))
    return [word.lower() for word in _WORD.findall(plain)]
