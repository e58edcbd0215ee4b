"""What the headings of a table of processes mean, in English and in French."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from soapwort.text.sheets import is_number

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
_IRRELEVANT = frozenset(("priority", "priorite", "prio", "note", "notes", "comment", "deadline"))
_NUMBERING = frozenset(("no", "nr", "sno", "index"))
_RESULT_WORDS = (
    "wait waiting wt attente turnaround turn around tat tt rotation sejour response rt reponse"
    " completion ct finish finished exit end fin"
)
_RESULTS = frozenset(_RESULT_WORDS.split())
# This is a result beside an arrival, and may otherwise be the arrival.
_STARTS = frozenset(("start", "debut", "st"))
_BLOCKING = re.compile(r"\b(?:i[/.]?o|e/s)(?![a-z])|sleep|block", re.IGNORECASE)
_UNITS = {"ms": "ms", "msec": "ms", "s": "s", "sec": "s", "seconds": "s", "min": "min", "h": "h"}
_UNITS |= {"milliseconds": "ms", "minutes": "min", "us": "us"}
_FILLERS = re.compile(r"time|temps|date|instant|of|in|de|du|d|en|no|number|ms|s|sec|units?")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def role_of(heading: str) -> Role | None:
    words = _words(heading)
    roles = {_ROLES.get(word) for word in words}
    if words in (["time"], ["temps"]):
        return "burst"
    if is_blocking(heading) or not (_IRRELEVANT | _RESULTS | _STARTS).isdisjoint(words):
        return None
    return next((role for role in _WORDS if role in roles), None)


def is_irrelevant(heading: str) -> bool:
    """No policy here looks at a priority or a deadline."""
    return not (_IRRELEVANT | _NUMBERING).isdisjoint(_words(heading))


def is_result(heading: str, *, has_arrival: bool) -> bool:
    results = _RESULTS | _STARTS if has_arrival else _RESULTS
    return not results.isdisjoint(_words(heading))


def is_blocking(heading: str) -> bool:
    return bool(_BLOCKING.search(heading))


def unit_of(heading: str) -> str | None:
    return next((_UNITS[word] for word in _words(heading) if word in _UNITS), None)


def is_header(cells: Sequence[str]) -> bool:
    """A title such as "CPU scheduling" passes too, so the last such row is the header."""
    return not any(map(is_number, cells)) and any(role_of(cell) == "burst" for cell in cells)


def joined_headings(words: Sequence[str]) -> list[str]:
    """Put "Process ID Arrival Time CPU Burst (ms)", cut at its blanks, back into three headings."""
    kept: list[str] = []
    for word in words:
        if not all(map(_FILLERS.fullmatch, _words(word))):
            kept.append(word)
        elif kept:
            kept[-1] += f" {word}"
    if not any(role_of(word) == "burst" for word in kept):
        return list(words)
    return [" ".join(group) for _, group in groupby(kept, lambda word: role_of(word) or word)]


def _words(heading: str) -> list[str]:
    plain = re.sub(
        r"[\u0300-\u036f]|(?<=[A-Z])\.(?=[A-Z]\b)", "", unicodedata.normalize("NFD", heading)
    )
    return [word.lower() for word in _WORD.findall(plain)]
