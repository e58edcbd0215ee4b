"""Questions on Turing machines."""

from dataclasses import replace
from functools import partial

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Figure, Finding, Kind, Marking, Task, Written, shown_word
from soapwort.grading.marker import Mark
from soapwort.reports.report import as_sentence
from soapwort.subjects.automata.operations.export_formats import ExportFormat
from soapwort.subjects.turing.operations.exporting import export
from soapwort.subjects.turing.operations.grading import grade
from soapwort.subjects.turing.operations.machines import Machine, read_machine
from soapwort.subjects.turing.operations.marking import Reference, Terms, TuringMarker
from soapwort.subjects.turing.readers.word_lists import is_word_list
from soapwort.text.placements import without_placement

# Once a machine has been run, these diagnostics quote a word, which may be a hidden one.
_WITHOUT_THE_WORD = {
    "form": "the machine must halt, but loops on some word",
    "limit": "on some word, the machine runs past the limit",
}


def _marker(task: Task, budget: Budget) -> Marking:
    terms = dict(task.arguments)
    if task.words:
        reference = Reference(accept=task.words.accept, reject=task.words.reject)
    else:
        reference = terms.pop("reference")
    return partial(_mark, TuringMarker(reference, Terms(**terms), budget))


def _mark(marker: TuringMarker, answer: Written, budget: Budget) -> Mark[Finding]:
    machine = answer.read_as(Machine)
    mark = marker.mark(machine, budget)
    found = Finding(states=len(read_machine(machine, budget).tm.names))
    if not mark.evidence:
        return mark.with_evidence(found)
    quoting = [each for each in mark.diagnostics if each.code in _WITHOUT_THE_WORD]
    sentences = [as_sentence(each.message) for each in quoting]
    if mistake := mark.evidence.counterexample:
        word, expected, actual = mistake
        # The reason for what is expected would name the model's states.
        right = expected._replace(reason=None).in_words()
        sentence = f"On {shown_word(word)} it {actual.in_words()}, but a right machine {right}."
        language = (word, actual.outcome, actual.tape, mark.evidence.right_count, mark.score)
        found = found._replace(language=language)
        if not mistake.is_undecided:
            sentences.insert(0, sentence)
    diagnostics = tuple(
        replace(each, message=_WITHOUT_THE_WORD.get(each.code, each.message))
        for each in mark.diagnostics
    )
    found = found._replace(counterexample=" ".join(sentences))
    return Mark(mark.verdict, mark.score, found, diagnostics)


def _is_list(task: Task) -> bool:
    return bool(task.model and is_word_list(Source(task.model.text, "reference")))


def _solution(task: Task, _budget: Budget) -> Written | None:
    return None if _is_list(task) else task.model


def _figure(written: Written, to: PictureFormat, budget: Budget) -> Figure:
    write = partial(export, budget, written.read_as(Machine))
    return Figure(without_placement(write(ExportFormat.TABLE).text), write(ExportFormat(to)).text)


KINDS = (
    Kind(
        name="turing",
        operation=grade,
        marker=_marker,
        takes_words=True,
        has_states=True,
        has_hidden_tests=lambda task: _is_list(task) or "words" in task.arguments,
        solution=_solution,
        figure=_figure,
    ),
)
