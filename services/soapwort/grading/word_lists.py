"""Lists of words to accept and to reject, where a teacher gives no model."""

from collections.abc import Callable
from typing import NamedTuple

from soapwort.grading.scores import Tally, agreement, wrong_score


class Mistake(NamedTuple):
    word: str
    is_accepted: bool  # By the answer.


class Sorting(NamedTuple):
    """How an answer sorted the words. Its mistakes come shortest first."""

    score: float
    mistakes: tuple[Mistake, ...]


class WordLists(NamedTuple):
    accept: tuple[str, ...]
    reject: tuple[str, ...]

    def sorted_by(self, accepts: Callable[[str], bool]) -> Sorting:
        """As with a model, accepting everything and accepting nothing both score 0."""
        lacking = [Mistake(word, False) for word in self.accept if not accepts(word)]
        extra = [Mistake(word, True) for word in self.reject if accepts(word)]
        if not lacking and not extra:
            return Sorting(1.0, ())
        tally = Tally(
            both=len(self.accept) - len(lacking),
            neither=len(self.reject) - len(extra),
            only_reference=len(lacking),
            only_answer=len(extra),
            foreign=0,
        )
        mistakes = sorted(lacking + extra, key=lambda each: (len(each.word), each.word))
        return Sorting(wrong_score(agreement([tally])), tuple(mistakes))
