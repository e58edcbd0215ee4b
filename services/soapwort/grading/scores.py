"""The score of a wrong language, from the words that it sorts as the reference does."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

# Lengths are compared this far past the reference's shortest word.
LENGTHS_PAST_SHORTEST = 12
# A wrong language never looks right, even once its score is rounded.
BEST_WRONG_SCORE = 0.99


class Tally(NamedTuple):
    """The words of one length, counted by which of the two languages has them.

    `foreign` counts the answer's words that have a symbol which the reference never uses. The
    others count only words over the reference's symbols.
    """

    both: int
    neither: int
    only_reference: int
    only_answer: int
    foreign: int


def agreement(tallies: Sequence[Tally]) -> float:
    """The lesser of the agreement on what to accept and the agreement on what to reject.

    Taking the lesser gives 0 both to accepting nothing and to accepting everything.
    """
    accepting = _mean_share((t.both, t.only_reference + t.only_answer + t.foreign) for t in tallies)
    rejecting = _mean_share((t.neither, t.only_reference + t.only_answer) for t in tallies)
    return min(accepting, rejecting)


def wrong_score(share: float) -> float:
    return min(round(share, 3), BEST_WRONG_SCORE)


def _mean_share(counts: Iterable[tuple[int, int]]) -> float:
    """Each length weighs the same, or the longest words would decide alone."""
    shares = [agreed / (agreed + disputed) for agreed, disputed in counts if agreed + disputed]
    return fmean(shares) if shares else 0.0
