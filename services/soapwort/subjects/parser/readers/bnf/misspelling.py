"""Find the nonterminal that a terminal may be a misspelling of.

Two words are near if deleting at most one letter of each makes them equal. An index of
those deletions makes each search independent of the number of nonterminals. Keywords are often near
a nonterminal on purpose (`if` and `If`, `arg` and `args`), so such pairs are passed over.
"""

from collections.abc import Collection, Iterable
from itertools import islice

_MIN_LENGTH, _MAX_LENGTH = 3, 40
# A word must be this long to be a typo for a head that is in use, and longer if a letter differs.
_MIN_LENGTH_IF_USED, _MIN_LENGTH_IF_REPLACED = 4, 6
_MAX_COMPARED = 20
_NUMBERING = "0123456789_'"


class Speller:
    """`unused` are the heads that the start never reaches, which makes a typo likelier."""

    def __init__(self, heads: Iterable[str], unused: Collection[str]) -> None:
        self._unused = unused
        self._near: dict[str, list[str]] = {}
        for head in heads:
            for key in _deletions(head):
                self._near.setdefault(key, []).append(head)

    def nearest(self, word: str) -> str | None:
        """For a word that is known to be a mistake."""
        return next(iter(self._candidates(word)), None)

    def meant(self, word: str) -> str | None:
        """For a word that may well be a terminal."""
        return next((head for head in self._candidates(word) if self._is_typo(word, head)), None)

    def _candidates(self, word: str) -> Iterable[str]:
        near = (head for key in _deletions(word) for head in self._near.get(key, ()))
        return islice((head for head in near if head != word), _MAX_COMPARED)

    def _is_typo(self, word: str, head: str) -> bool:
        if word.isupper() != head.isupper() or head.lower() == f"{word.lower()}s":
            return False
        if word.lower() == head.lower():
            return head in self._unused or head.islower()
        if word.rstrip(_NUMBERING) == head.rstrip(_NUMBERING):
            return False
        if head in self._unused:
            return True
        if len(word) < _MIN_LENGTH_IF_USED or word[0] != head[0]:
            return False
        if len(word) != len(head) or sorted(word) == sorted(head):
            return True
        # Short words that differ in one letter are mostly different words: `true` and `tree`.
        return len(word) >= _MIN_LENGTH_IF_REPLACED and sum(map(str.__ne__, word, head)) == 1


def _deletions(word: str) -> list[str]:
    if not _MIN_LENGTH <= len(word) <= _MAX_LENGTH:
        return []
    lower = word.lower()
    return [lower, *(lower[:at] + lower[at + 1 :] for at in range(len(lower)))]
