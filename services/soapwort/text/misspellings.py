"""Names that may be misspellings of one another. Cost: linear in the number of names."""

import re
import unicodedata
from collections.abc import Iterable

_SHORTEST = 4
_LONGEST = 40
_DIGITS = re.compile(r"[0-9]+")


def twins(names: Iterable[str], shortest: int = 2) -> tuple[str, str] | None:
    """Two spellings of one name, as Mill and mill. Case does tell apart names under `shortest`."""
    spellings: dict[str, str] = {}
    for name in names:
        plain = unicodedata.normalize("NFKC", name).rstrip(".")
        first = spellings.setdefault(plain.casefold() if len(plain) >= shortest else plain, name)
        if first != name:
            return first, name
    return None


class Spellings:
    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[str, list[str]] = {}
        for name in names:
            for key in _keys(name):
                self._names.setdefault(key, []).append(name)

    def like(self, name: str) -> str | None:
        """Another name that differs in case or by about one letter, but not just in a number."""
        others = (other for key in _keys(name) for other in self._names.get(key, ())[:2])
        return next((other for other in others if _may_be_misspelling(name, other)), None)


def _may_be_misspelling(name: str, other: str) -> bool:
    """Another first or last letter makes another word: lock and block, send and sent."""
    one, two = name.casefold(), other.casefold()
    if one == two:
        return name != other
    return one[0] == two[0] and one[:-1] != two[:-1]


def _keys(name: str) -> list[str]:
    """The name in lower case, and what is left of it without any one letter."""
    folded = name.casefold()
    if not _SHORTEST <= len(_DIGITS.sub("", name)) <= _LONGEST or len(name) > 2 * _LONGEST:
        return [folded]
    # A final capital counts things as a number does, as in fork and forkB.
    last = len(folded) - 1 if name[-1].isupper() else len(folded)
    letters = (at for at in range(last) if not folded[at].isdigit())
    return list(dict.fromkeys([folded, *(folded[:at] + folded[at + 1 :] for at in letters)]))
