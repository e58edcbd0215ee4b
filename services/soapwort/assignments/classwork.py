"""Marking all that a class handed in, on every core.

Equal texts are marked once. No budget has a clock, so the marks are the same on every run.
"""

import multiprocessing
import os
import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.assignments.marking import Assessment, Examiner, refused
from soapwort.assignments.sheets import Question, Sheet, variant_key
from soapwort.assignments.students import Copy, Download, Student
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.process import collect_rarely, deep_recursion
from soapwort.grading.kinds import Written

# Each batch prepares its question's marker again, and the progress moves only between batches.
_BATCH_TEXTS = 40
# Other processes take a second to start, which a few answers would not repay.
_FEWEST_TO_SHARE = 60
_NO_NAMES = ("Participant", "anon")
_MAX_PROCESSES = 60  # Windows allows no more.

Progress = Callable[[int, int], None]  # It is told how many answers are marked, and of how many.


class Marked(NamedTuple):
    copy: Copy
    assessment: Assessment


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one student did on one question, as it was posed to them."""

    question: Question
    copies: tuple[Marked, ...]
    by_hand: float | None = None
    doubt: str = ""  # Why this may not be the student's own variant.

    @property
    def is_missing(self) -> bool:
        return not self.copies and self.by_hand is None

    @property
    def points(self) -> float | None:
        """None until the teacher settles it. Rival copies need no choice if they earn the same."""
        if self.by_hand is not None:
            return self.by_hand
        if self.doubt or any(each.assessment.verdict == "notGraded" for each in self.copies):
            return None
        earned = {each.assessment.points for each in self.copies} or {0.0}
        return earned.pop() if len(earned) == 1 else None


@dataclass(frozen=True, slots=True)
class Script:
    """One student's work, marked."""

    student: Student
    outcomes: tuple[Outcome, ...]

    @property
    def total(self) -> float:
        return round(sum(each.points or 0.0 for each in self.outcomes), 2)

    @property
    def is_settled(self) -> bool:
        return all(each.points is not None for each in self.outcomes)


class _Batch(NamedTuple):
    question: Question
    variant: str
    texts: Sequence[str]
    budget: Budget


def grade_class(
    sheet: Sheet, download: Download, budget: Budget, progress: Progress = lambda *_: None
) -> list[Script]:
    """The sheet must have been checked."""
    posed: dict[tuple[str, str], Question] = {}
    texts: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for student in download.students:
        for question in sheet.questions:
            key = question.id, _variant(question, student)
            if key not in posed:
                posed[key] = question.posed_to(key[1])
            copies = student.answers.get(question.id, ())
            texts[key] |= {each.text: None for each in copies if not each.problem}
    batches = [
        _Batch(posed[key], key[1], listed[start : start + _BATCH_TEXTS], budget)
        for key, listed in ((key, list(distinct)) for key, distinct in texts.items())
        for start in range(0, len(listed), _BATCH_TEXTS)
    ]
    marks = _all_marks(batches, progress)
    doubts = _doubts(download.students)

    def outcome(student: Student, question: Question) -> Outcome:
        id, variant = question.id, _variant(question, student)
        copies = (
            Marked(each, refused(each.problem) if each.problem else marks[id, variant, each.text])
            for each in student.answers.get(id, ())
        )
        by_hand = (download.points or {}).get((student.label, id))
        doubt = doubts.get(student.label, "") if question.variety and id in student.answers else ""
        return Outcome(posed[id, variant], tuple(copies), by_hand, doubt)

    return [Script(s, tuple(outcome(s, q) for q in sheet.questions)) for s in download.students]


def _variant(question: Question, student: Student) -> str:
    return variant_key(student.variant_name or student.name) if question.variety else ""


def _doubts(students: Sequence[Student]) -> dict[str, str]:
    """By label, why a student may have been marked on variants that are not theirs."""
    names = [(variant_key(each.name), variant_key(each.variant_name)) for each in students]
    uses = Counter(key for pair in names for key in set(pair))
    doubts = {}
    for student, (own, given) in zip(students, names, strict=True):
        # Under blind marking all have one name, which is in the platform's language.
        is_anonymous = student.name in _NO_NAMES or uses[own] == len(students) > 2
        if given not in ("", own) and uses[given] > 1:
            name = quoted(student.variant_name)
            doubts[student.label] = f"it answers the variant for {name}, which is another's too"
        elif is_anonymous and not given:
            doubts[student.label] = "the download hides the name, so the variant is not known"
    return doubts


def _all_marks(
    batches: Sequence[_Batch], progress: Progress
) -> dict[tuple[str, str, str], Assessment]:
    marks: dict[tuple[str, str, str], Assessment] = {}
    count = sum(len(each.texts) for each in batches)
    progress(0, count)
    for batch, assessments in zip(batches, _results(batches, count), strict=True):
        for text, assessment in zip(batch.texts, assessments, strict=True):
            marks[batch.question.id, batch.variant, text] = assessment
        progress(len(marks), count)
    return marks


def _results(batches: Sequence[_Batch], count: int) -> Iterator[list[Assessment]]:
    processes = min(_cores(), len(batches), _MAX_PROCESSES)
    if processes < 2 or count < _FEWEST_TO_SHARE:
        yield from map(_marks, batches)
        return
    # A fork would lack the threads that wasmtime and the progress bar have started.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(processes, context, _start_worker) as pool:
        yield from pool.map(_marks, batches)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_rarely()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _marks(batch: _Batch) -> list[Assessment]:
    with deep_recursion():
        examiner = Examiner(batch.question, batch.budget)
        return [_assessed(examiner, each) for each in batch.texts]


def _assessed(examiner: Examiner, text: str) -> Assessment:
    try:
        return examiner.assess(Written(text))
    except Exception as error:  # A fault of ours must neither stop the class nor become a mark.
        return refused(f"internal error: {type(error).__name__}", "notGraded")
