"""Questions on pushdown automata."""

from functools import partial

from soapwort.base.budget import Budget
from soapwort.base.errors import invalid
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Figure, Finding, Kind, Marking, Task, Written, wrongly
from soapwort.grading.marker import Mark
from soapwort.grading.word_lists import WordLists
from soapwort.subjects.automata.operations.export_formats import ExportFormat
from soapwort.subjects.parser.kinds import checked_words, grammar_figure, mark_by_words, mistakes
from soapwort.subjects.parser.operations.sides import Side
from soapwort.subjects.pushdown.operations.converting import from_grammar, to_grammar
from soapwort.subjects.pushdown.operations.exporting import export
from soapwort.subjects.pushdown.operations.grading import (
    AnswerForm,
    PushdownMarker,
    form_error,
    grade,
)
from soapwort.subjects.pushdown.operations.languages import (
    MachineOrGrammar,
    MachineSide,
    possible_sides,
)
from soapwort.text.placements import without_placement


def _marker(task: Task, budget: Budget) -> Marking:
    if task.max_states and task.arguments.get("require") is AnswerForm.GRAMMAR:
        raise invalid("states", "a grammar has no states", "maxStates")
    if task.words:
        return partial(_mark_by_words, checked_words(task.words), task)
    return partial(_mark, PushdownMarker(budget=budget, **task.arguments))


def _mark(marker: PushdownMarker, answer: Written, budget: Budget) -> Mark[Finding]:
    mark, compared = marker.best_mark(answer.read_as(MachineOrGrammar), budget)
    found = Finding(states=_states(compared.right))
    if mistake := mark.evidence and mark.evidence.counterexample:
        is_accepted = mistake.accepted_by == "right"
        # For a word that is wrongly accepted, the reason is about the model.
        hint = f"In the answer, {mistake.reason}." if mistake.reason and not is_accepted else ""
        found = Finding(wrongly(mistake.word, is_accepted), hint, mistakes(compared), found.states)
    return mark.with_evidence(found)


def _mark_by_words(words: WordLists, task: Task, answer: Written, budget: Budget) -> Mark[Finding]:
    given = answer.read_as(MachineOrGrammar).given("answer")
    letters = set("".join(words.accept + words.reject))
    sides = possible_sides(given, task.arguments.get("accept_by"), letters, budget, "answer")
    check = partial(form_error, task.arguments.get("require", AnswerForm.MACHINE))
    return mark_by_words(words, sides, check, _states, budget)


def _states(side: Side) -> int | None:
    return len(side.pda.names) if isinstance(side, MachineSide) else None


def _solution(task: Task, budget: Budget) -> Written | None:
    """A grammar for a machine, or the reverse, only states the language, so it is converted."""
    if task.words:
        return None
    reference, form = task.arguments["reference"], task.arguments.get("require", AnswerForm.MACHINE)
    mode = task.arguments.get("reference_accept_by")
    if reference.machine and form is AnswerForm.GRAMMAR:
        mode = mode or task.arguments.get("accept_by")
        return Written(to_grammar(budget, reference.machine, mode).text)
    if reference.grammar and form is not AnswerForm.GRAMMAR:
        is_free = form is AnswerForm.MACHINE and not task.max_states
        return Written(from_grammar(budget, reference.grammar).text) if is_free else None
    # A model that accepts in another mode than is asked for would not be a right answer.
    return task.model if mode in (None, task.arguments.get("accept_by")) else None


def pushdown_figure(written: Written, to: PictureFormat, budget: Budget) -> Figure:
    machine = written.read_as(MachineOrGrammar).machine
    if machine is None:
        return grammar_figure(written, to, budget)
    write = partial(export, budget, machine)
    return Figure(without_placement(write(ExportFormat.TABLE).text), write(ExportFormat(to)).text)


KINDS = (
    Kind(
        name="pushdown",
        operation=grade,
        marker=_marker,
        takes_words=True,
        has_states=True,
        solution=_solution,
        figure=pushdown_figure,
    ),
)
