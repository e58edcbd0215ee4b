"""Work done by hand, as questions of an assignment."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.grading.kinds import Finding, Kind, Task, Variants, Working, Written
from soapwort.reports.report import counted
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.kinds import language_figure
from soapwort.subjects.automata.operations.variants import DFA, NFA, REGEX
from soapwort.subjects.exercises.operations import automata, languages, parsing, workings
from soapwort.subjects.exercises.operations.grades import (
    Grades,
    PartMark,
    Submission,
    SubmissionGrade,
)
from soapwort.subjects.parser.kinds import grammar_figure
from soapwort.subjects.parser.operations.variants import CYK, LR, PARSE
from soapwort.subjects.pushdown.kinds import pushdown_figure

_Operation = Callable[..., Grades]
_Work = Callable[[Task, Budget], Working]
_FIGURES = {"grammar": grammar_figure, "regular": language_figure, "machine": pushdown_figure}


def _finding(grade: SubmissionGrade) -> Finding:
    """A remark says what is right, and so may the name of a missing part. Both are hints."""
    if grade.first_mistake is None:
        return Finding()
    wrong = [part for part in grade.parts if part.verdict == "wrong"]
    missing = [part for part in grade.parts if part.verdict == "missing"]
    sentences = []
    if wrong:
        sentences.append(f"{_tally(wrong)}: {wrong[0].name}.")
    if missing:
        sentences.append(f"{_tally(missing)}.")
    return Finding(" ".join(sentences), f"First mistake: {grade.first_mistake}.")


def _tally(parts: Sequence[PartMark]) -> str:
    """How many parts have this verdict, and where the first is."""
    first = parts[0]
    count = f"{counted(len(parts), 'part is', 'parts are')} {first.verdict}"
    if first.line is None:
        return count
    return f"{count}, {'on' if len(parts) == 1 else 'the first on'} line {first.line}"


def _working(work: _Work, task: Task, budget: Budget) -> Working:
    """An exercise may be fair although Parse refuses it, as when precedence rules its word out."""
    try:
        return work(task, budget)
    except InvalidInput:
        return ()


def _solution(
    operation: _Operation, write: Callable[[Task, Budget], str], task: Task, budget: Budget
) -> Written | None:
    """The teacher's, or else our own if it earns full marks."""
    if task.model:
        return task.model
    text = write(task, budget)
    graded = operation(budget, submissions=(Submission("solution", text),), **task.arguments)
    return Written(text) if graded.correct_count else None


def _handout(work: _Work, task: Task, budget: Budget) -> str:
    return write_handout(_working(work, task, budget), Markup.MARKDOWN, budget)


def _word_lists(task: Task, budget: Budget) -> str:
    return workings.word_lists(*workings.sorted_words(task, budget))


def _word_counts(settings: Mapping[str, Any]) -> list[str]:
    inside, outside = (
        settings.get(each, languages.DEFAULT_WORDS) for each in ("inside", "outside")
    )
    return [] if "sort" in settings else [f"Words: {inside} in the language, {outside} not in it"]


def _worked(name: str, operation: _Operation, work: _Work, **variants: Variants) -> Kind:
    return Kind(
        name=name,
        operation=operation,
        finding=_finding,
        solution=partial(_solution, operation, partial(_handout, work)),
        working=partial(_working, work),
        figure=grammar_figure if "grammar" in variants else language_figure,
        variants=variants,
    )


def _words(name: str, given: str, *left_out: str) -> Kind:
    return Kind(
        name=name,
        operation=languages.grade_words,
        finding=_finding,
        given=given,
        left_out=left_out,
        solution=partial(_solution, languages.grade_words, _word_lists),
        working=workings.words,
        terms=_word_counts,
        figure=_FIGURES[given],
    )


KINDS: tuple[Kind, ...] = (
    _worked("subsets", automata.grade_subsets, workings.subsets, nfa=NFA, regex=REGEX),
    _worked("classes", automata.grade_classes, workings.classes, dfa=DFA),
    _worked("item-sets", parsing.grade_item_sets, workings.lr_table, grammar=LR),
    _worked("lr-table", parsing.grade_lr_table, workings.lr_table, grammar=LR),
    _worked("cyk", parsing.grade_cyk, workings.cyk, grammar=CYK),
    _worked("derivation", parsing.grade_derivation, workings.derivation, grammar=PARSE),
    _worked("trace", parsing.grade_trace, workings.trace, grammar=PARSE),
    Kind(name="pumping", operation=languages.grade_pumping, finding=_finding),
    _words("words", "grammar", "regular", "machine", "accept_by"),
    _words("regular-words", "regular", "grammar", "machine", "accept_by"),
    _words("pushdown-words", "machine", "regular", "grammar"),
)
