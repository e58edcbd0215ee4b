"""Questions on grammars, their FIRST and FOLLOW sets, and their LL(1) tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import invalid
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import (
    Figure,
    Finding,
    Kind,
    Marking,
    Task,
    Working,
    Written,
    mark_of,
    shown_word,
)
from soapwort.grading.marker import Mark
from soapwort.grading.scores import LENGTHS_PAST_SHORTEST
from soapwort.grading.word_lists import WordLists
from soapwort.reports.report import counted
from soapwort.subjects.parser.algorithms.grammars.respelling import in_letters
from soapwort.subjects.parser.algorithms.parsing.earley import Recognizer
from soapwort.subjects.parser.operations import variants
from soapwort.subjects.parser.operations.analysing import analyze
from soapwort.subjects.parser.operations.checking import (
    SetsAnswer,
    TableAnswer,
    check_sets,
    check_table,
)
from soapwort.subjects.parser.operations.comparing import Compared, length_to_check
from soapwort.subjects.parser.operations.grading import GrammarMarker, form_error, grade
from soapwort.subjects.parser.operations.grammars import Grammar, GrammarFormat, format_of, read
from soapwort.subjects.parser.operations.language_marker import FormCheck
from soapwort.subjects.parser.operations.marking import CellMark
from soapwort.subjects.parser.operations.methods import TableMethod
from soapwort.subjects.parser.operations.requirements import Requirement
from soapwort.subjects.parser.operations.sides import Side, possible_sides
from soapwort.subjects.parser.operations.tables import build_table
from soapwort.subjects.parser.operations.transforming import Transformation, transform
from soapwort.subjects.parser.readers.writer import write_grammar

_TOWARDS = {
    Requirement.LL1: (Transformation.REMOVE_LEFT_RECURSION, Transformation.LEFT_FACTOR),
    Requirement.NO_LEFT_RECURSION: (Transformation.REMOVE_LEFT_RECURSION,),
    Requirement.LEFT_FACTORED: (Transformation.LEFT_FACTOR,),
    Requirement.NO_EMPTY_RULES: (Transformation.REMOVE_EPSILON_RULES,),
    Requirement.CHOMSKY: (Transformation.CHOMSKY_NORMAL_FORM,),
    Requirement.GREIBACH: (Transformation.GREIBACH_NORMAL_FORM,),
}


def _grammar_marker(task: Task, budget: Budget) -> Marking:
    if task.words:
        longest = length_to_check(task.arguments.get("max_length", LENGTHS_PAST_SHORTEST))
        check = partial(form_error, task.arguments.get("require"), longest)
        return partial(_mark_grammar_by_words, checked_words(task.words), check)
    return partial(_mark_grammar, GrammarMarker(budget=budget, **task.arguments))


def _mark_grammar(marker: GrammarMarker, answer: Written, budget: Budget) -> Mark[Finding]:
    mark, compared = marker.best_mark(answer.read_as(Grammar), budget)
    found = Finding()
    if difference := compared.finding.difference:
        sentence = shown_word(" ".join(difference.sentence))
        does, should = ("does not derive", "") if difference.in_left else ("derives", " not")
        found = Finding(f"It {does} {sentence}, but should{should}.", language=mistakes(compared))
    return mark.with_evidence(found)


def mistakes(compared: Compared) -> tuple[object, ...]:
    """Equality is undecidable, so the first wrong word and the counts by length stand for it."""
    return compared.finding.difference, compared.finding.tallies


def checked_words(words: WordLists) -> WordLists:
    accepted = {"".join(word.split()) for word in words.accept}
    for word in words.reject:
        if "".join(word.split()) in accepted:
            message = f"{shown_word(word)} is in both lists, since blanks do not count"
            raise invalid("word-in-both", message, "reject")
    return words


def _mark_grammar_by_words(
    words: WordLists, check_form: FormCheck, answer: Written, budget: Budget
) -> Mark[Finding]:
    sides = possible_sides(answer.read_as(Grammar), budget, "grammar")
    return mark_by_words(words, sides, check_form, lambda _: None, budget)


def mark_by_words(
    words: WordLists,
    readings: Iterable[Side],
    check_form: FormCheck,
    states: Callable[[Side], int | None],
    budget: Budget,
) -> Mark[Finding]:
    """The best reading's mark. Terminals count as their letters, so blanks in a word do not."""

    def mark(side: Side) -> Mark[Finding]:
        recognizer = Recognizer(in_letters(side.language, budget), Meter(budget))
        sorting = words.sorted_by(lambda word: recognizer.derives("".join(word.split())))
        fault = check_form(side, budget)
        return mark_of(sorting, (fault, *side.warnings) if fault else side.warnings, states(side))

    return max(map(mark, readings), key=lambda each: each.score)


def _transformed(task: Task, budget: Budget) -> Any:
    """The steps from a grammar that is given to one of the required form."""
    steps = _TOWARDS.get(task.arguments.get("require"))  # type: ignore[arg-type]
    if task.model or task.words or not steps:
        return None
    return transform(budget, task.arguments["reference"], steps, explain=True)


def _grammar_solution(task: Task, budget: Budget) -> Written | None:
    result = _transformed(task, budget)
    return Written(result.text) if result else task.model


def _grammar_working(task: Task, budget: Budget) -> Working:
    result = _transformed(task, budget)
    return result.report().parts if result else ()


def grammar_figure(written: Written, _to: PictureFormat, budget: Budget) -> Figure:
    grammar = written.read_as(Grammar)
    rules = read(grammar, budget).grammar
    is_jflap = format_of(grammar) is GrammarFormat.JFLAP
    return Figure(write_grammar(rules) if is_jflap else written.text)


def _cells_marker(
    check: Callable[..., Any], record: type, cell: str, task: Task, budget: Budget
) -> Marking:
    """`cell` is a pattern for a cell's name."""

    def mark(answer: Written, budget: Budget) -> Mark[Finding]:
        result = check(budget, answer=answer.read_as(record), **task.arguments)
        own = tuple(each for each in result.diagnostics if each.input != "grammar")
        found = _cells_finding(result.marks, cell)
        return Mark("correct" if result.correct else "wrong", result.score, found, own)

    mark(Written(""), budget)  # A doubtful grammar is refused here, and not for each answer.
    return mark


def _cells_finding(marks: Sequence[CellMark], pattern: str) -> Finding:
    """Which cells of a table are to be filled is part of the answer, so those are only counted."""
    faulty = [each for each in marks if each.verdict != "right"]
    if not faulty:
        return Finding()
    wrong = [each for each in faulty if each.verdict == "wrong"]
    first = (wrong or faulty)[0]
    name = pattern.format(row=first.nonterminal, column=first.column)
    said = [f"{name} is wrong."] if wrong else []
    if unanswered := len(faulty) - len(wrong):
        said.append(f"It lacks {counted(unanswered, 'entry', 'entries')}.")
    faults = [("lacks", first.missing), ("should not hold", first.extra)]
    hint = " and ".join(f"{verb} {', '.join(members)}" for verb, members in faults if members)
    return Finding(" ".join(said), f"{name} {hint or 'is empty'}.", language=tuple(faulty))


def _sets_working(task: Task, budget: Budget) -> Working:
    return analyze(budget, task.arguments["grammar"], explain=True).report().parts


def _table_working(task: Task, budget: Budget) -> Working:
    table = build_table(budget, task.arguments["grammar"], TableMethod.LL1)
    return [*analyze(budget, task.arguments["grammar"]).report().parts, *table.report().parts]


KINDS = (
    Kind(
        name="grammar",
        operation=grade,
        marker=_grammar_marker,
        takes_words=True,
        solution=_grammar_solution,
        working=_grammar_working,
        figure=grammar_figure,
    ),
    Kind(
        name="first-follow",
        operation=check_sets,
        marker=partial(_cells_marker, check_sets, SetsAnswer, "{column}({row})"),
        left_out=("answer",),
        working=_sets_working,
        figure=grammar_figure,
        variants={"grammar": variants.FIRST_FOLLOW},
    ),
    Kind(
        name="ll1-table",
        operation=check_table,
        marker=partial(_cells_marker, check_table, TableAnswer, "M[{row}, {column}]"),
        left_out=("answer",),
        working=_table_working,
        figure=grammar_figure,
        variants={"grammar": variants.LL1},
    ),
)
