"""The two rounds, with a marker whose answers say what they cost."""

import time

import pytest

from soapwort.base.budget import WORK, Budget, Meter
from soapwort.base.errors import invalid
from soapwort.grading.marker import Mark, mark_class
from soapwort.grading.scores import Tally, agreement, wrong_score
from tests.support import limited

BUDGET = limited(work=1_000)


class Spender:
    def __init__(self):
        self.tried = []

    def mark(self, answer, budget):
        self.tried.append(answer)
        if answer == "junk":
            raise invalid("junk", "this is junk")
        if answer == "partly":
            return Mark("wrong", budget.allowed(WORK) / 10_000, provisional=True)
        Meter(budget).spend(answer)
        return Mark("correct", 1.0)


def test_cheap_answers_are_marked_first_and_once():
    marker = Spender()
    marks = mark_class(marker, [5_000, 500, "junk", 5], BUDGET)
    assert [mark.verdict for mark in marks] == ["limitExceeded", "correct", "invalid", "correct"]
    assert marker.tried == [5_000, 500, "junk", 5, 5_000, 500]


def test_a_provisional_mark_stands_only_with_the_whole_budget():
    assert [mark.score for mark in mark_class(Spender(), ["partly"], BUDGET)] == [0.1]


def test_nothing_is_marked_after_the_deadline():
    late = Budget(started=time.process_time() - 60)
    assert mark_class(Spender(), [1], late) == [Mark("notGraded")]


@pytest.mark.parametrize(
    ("tallies", "score"),
    [
        ([Tally(0, 3, 1, 0, 0), Tally(0, 6, 2, 0, 0)], 0),
        ([Tally(3, 0, 0, 1, 0), Tally(8, 0, 0, 0, 0)], 0),
        ([Tally(1, 2, 1, 0, 0), Tally(2, 6, 0, 0, 0)], 0.75),
        ([Tally(1, 1, 0, 0, 3)], 0.25),
        ([Tally(1, 1, 0, 0, 0)], 0.99),
    ],
)
def test_scores(tallies, score):
    assert wrong_score(agreement(tallies)) == score
