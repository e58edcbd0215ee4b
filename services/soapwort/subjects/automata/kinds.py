"""Questions on regular languages, and on Mealy and Moore machines."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from soapwort.base.budget import WORK, Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded, invalid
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
    wrongly,
)
from soapwort.grading.marker import Mark
from soapwort.grading.word_lists import WordLists
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.algorithms.grammars import GrammarNfa, Linearity
from soapwort.subjects.automata.algorithms.matching import Matcher
from soapwort.subjects.automata.algorithms.transducers.minimize import equivalent_states, merged
from soapwort.subjects.automata.algorithms.transducers.model import Machine
from soapwort.subjects.automata.operations import variants
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.export_formats import ExportFormat, exported
from soapwort.subjects.automata.operations.exporting import to_regex
from soapwort.subjects.automata.operations.forms import (
    Form,
    minimal_dfa,
    with_dead_state,
    with_names,
)
from soapwort.subjects.automata.operations.grading import grade
from soapwort.subjects.automata.operations.grammars import to_regular_grammar
from soapwort.subjects.automata.operations.languages import (
    Language,
    alphabet_of,
    read_language,
    readings,
    stated_alphabet,
)
from soapwort.subjects.automata.operations.marking import LanguageMarker
from soapwort.subjects.automata.operations.requirements import Requirement, unmet
from soapwort.subjects.automata.operations.transducers.converting import convert_transducer
from soapwort.subjects.automata.operations.transducers.exporting import export_transducer
from soapwort.subjects.automata.operations.transducers.grading import grade_transducers
from soapwort.subjects.automata.operations.transducers.marking import Demands, TransducerMarker
from soapwort.subjects.automata.operations.transducers.minimizing import minimize_transducer
from soapwort.subjects.automata.operations.transducers.records import Transducer
from soapwort.subjects.automata.readers.readings import Reading, nearest_readings
from soapwort.subjects.automata.readers.regexes.conventions import Context
from soapwort.subjects.automata.readers.regexes.writer import RAISED_PLUS, write_regex
from soapwort.subjects.automata.readers.tables.reader import write_table
from soapwort.text.charset import CharSet
from soapwort.text.machine_formats import is_jflap
from soapwort.text.placements import read_placement, without_placement

_AUTOMATA = (Requirement.NFA, Requirement.DFA, Requirement.MINIMAL, Requirement.COMPLETE)
# Telling which wrong answers are alike is an extra, so it gets only this much work.
_GROUPING_WORK = 500_000


def _regular_marker(task: Task, budget: Budget) -> Marking:
    require = task.arguments.get("require")
    if task.max_states and require and require not in _AUTOMATA:
        raise invalid("states", "only an automaton has states", "maxStates")
    if task.words:
        stated = stated_alphabet(Language(alphabet=task.arguments.get("alphabet")), budget, "words")
        used = CharSet.of("".join(task.words.accept + task.words.reject))
        return partial(_mark_by_words, task.words, CharSet.union([used, stated or used]), require)
    return partial(_mark_language, LanguageMarker(task.arguments["reference"], require, budget))


def _mark_language(marker: LanguageMarker, answer: Written, budget: Budget) -> Mark[Finding]:
    mark, reading = marker.best_mark(answer.read_as(Language), budget)
    found = Finding(states=_states(reading))
    if mistake := mark.evidence:
        sentence = wrongly(mistake.word, mistake.accepted_by == "right")
        found = found._replace(counterexample=sentence, language=_language(reading, budget))
    return mark.with_evidence(found)


def _mark_by_words(
    words: WordLists,
    alphabet: CharSet,
    require: Requirement | None,
    answer: Written,
    budget: Budget,
) -> Mark[Finding]:
    def mark(reading: Reading) -> Mark[Finding]:
        matcher = Matcher(reading.nfa(), budget)
        sorting = words.sorted_by(lambda word: not matcher.rejection(word))
        reason = unmet(require, reading.form, alphabet, budget)
        errors = (Diagnostic("error", "form", reason),) if reason else ()
        marked = mark_of(sorting, errors + reading.warnings, _states(reading))
        if marked.evidence and sorting.mistakes:
            return marked.with_evidence(
                marked.evidence._replace(language=_language(reading, budget))
            )
        return marked

    found = readings(answer.read_as(Language), budget, "language", Context(alphabet, True))
    return max(map(mark, nearest_readings(found, alphabet)), key=lambda each: each.score)


def _is_automaton(reading: Reading) -> bool:
    return isinstance(reading.form, NamedNfa) and not isinstance(reading.form, GrammarNfa)


def _states(reading: Reading) -> int | None:
    """Those that were drawn, without the links of a label such as abb."""
    if not _is_automaton(reading):
        return None
    automaton = reading.named_nfa()
    return automaton.nfa.size - automaton.added


def _language(reading: Reading, budget: Budget) -> Hashable:
    """A language has one minimal DFA, but for its states' names."""
    try:
        dfa = minimal_dfa(reading.nfa(), budget.at_most(WORK, _GROUPING_WORK))
    except LimitExceeded:
        return None
    rows: list[list[tuple[Hashable, int]]] = [[] for _ in range(dfa.size)]
    for source, label, target in sorted(dfa.edges(), key=lambda e: (e.label or CharSet()).ranges):
        rows[source].append((label and label.ranges, target))
    return _renumbered(rows, 0, dfa.tags) if rows else "nothing"


def _renumbered(
    rows: Sequence[Sequence[tuple[Hashable, int]]], start: int, tags: Sequence[Hashable]
) -> Hashable:
    """A machine with its states numbered in the order in which a search meets them."""
    order, number = [start], {start: 0}
    for state in order:
        for _, target in rows[state]:
            if target not in number:
                number[target] = len(order)
                order.append(target)
    return tuple((tags[s], *((label, number[t]) for label, t in rows[s])) for s in order)


def _has_sort(reading: Reading, task: Task) -> bool:
    """Whether it is the sort of thing that is asked for: a regex, an automaton or a grammar."""
    require = task.arguments.get("require")
    if require in _AUTOMATA or (require is None and task.max_states):
        return _is_automaton(reading)
    if require is Requirement.REGEX:
        return not isinstance(reading.form, NamedNfa)
    return require is None or isinstance(reading.form, GrammarNfa)


def _regular_solution(task: Task, budget: Budget) -> Written | None:
    """A model of another sort only states the language, so it is converted."""
    if task.words:
        return None
    reference, require = task.arguments["reference"], task.arguments.get("require")
    reading = read_language(reference, budget, "reference")
    if task.model and _has_sort(reading, task):
        return task.model
    if require is Requirement.REGEX:
        return Written(to_regex(budget, replace(reference, syntax=None)).regex)
    if require is not None and require not in _AUTOMATA:
        side = Linearity.LEFT if require is Requirement.LEFT_LINEAR else Linearity.RIGHT
        return Written(to_regular_grammar(budget, reference, side).text)
    dfa = with_names(minimal_dfa(reading.nfa(), budget), budget)
    if require is Requirement.COMPLETE or not dfa.nfa.size:
        dfa = with_dead_state(dfa, alphabet_of(reference, reading, "reference"))
    if require in (None, Requirement.NFA) and dfa.nfa.size > (task.max_states or dfa.nfa.size):
        return None  # An NFA may be smaller.
    return Written(write_table(dfa))


def _regular_working(task: Task, budget: Budget) -> Working:
    if task.words:
        return ()
    reference, require = task.arguments["reference"], task.arguments.get("require")
    if task.model and _has_sort(read_language(reference, budget), task):
        return ()
    if require is Requirement.REGEX:
        return to_regex(budget, reference, explain=True).report().parts
    if require is not None and require not in _AUTOMATA:
        return ()
    form = Form.NFA if require is Requirement.NFA else Form.MINIMAL
    return convert(budget, reference, form, explain=True).report(budget).parts


def language_figure(written: Written, to: PictureFormat, budget: Budget) -> Figure:
    reading = read_language(written.read_as(Language), budget)
    if _is_automaton(reading):
        automaton = reading.named_nfa()
        placement = read_placement(written.text)
        picture = exported(automaton, ExportFormat(to), budget, placement=placement)
        return Figure(write_table(automaton), picture)
    if not is_jflap(written.text):
        return Figure(written.text)
    if isinstance(reading.form, NamedNfa):
        raise invalid("figure", "this JFLAP file holds a grammar")  # The parser's kind writes it.
    return Figure(write_regex(reading.form, Meter(budget), RAISED_PLUS))


def _transducer_marker(task: Task, budget: Budget) -> Marking:
    given = task.arguments
    demands = Demands(given.get("require"), given.get("minimal", False), given.get("start_output"))
    return partial(_mark_transducer, TransducerMarker(given["reference"], demands, budget))


def _mark_transducer(marker: TransducerMarker, answer: Written, budget: Budget) -> Mark[Finding]:
    transducer = answer.read_as(Transducer)
    mark, machine = marker.mark(transducer, budget), marker.read(transducer, budget)[0]
    found = Finding(states=machine.size)
    if mistake := mark.evidence:
        does, should = _writes(mistake.right_output), _writes(mistake.left_output)
        sentence = f"On {shown_word(mistake.word)} it has {does}, but should have {should}."
        found = found._replace(counterexample=sentence, language=_translation(machine, budget))
    return mark.with_evidence(found)


def _writes(output: str | None) -> str:
    if output is None:
        return "no move"
    return f"the output {shown_word(output)}" if output else "an empty output"


def _translation(machine: Machine, budget: Budget) -> Hashable:
    smallest = merged(machine, equivalent_states(machine, budget))
    rows = [[((read, m.output), m.target) for read, m in sorted(r.items())] for r in smallest.moves]
    return smallest.start_output, _renumbered(rows, smallest.start, [None] * smallest.size)


def _transducer_solution(task: Task, budget: Budget) -> Written | None:
    if task.model:
        return task.model
    machine = task.arguments["reference"]
    if kind := task.arguments.get("require"):
        machine = Transducer(convert_transducer(budget, machine, kind).machine.text)
    return Written(minimize_transducer(budget, machine).machine.text)


def _transducer_figure(written: Written, to: PictureFormat, budget: Budget) -> Figure:
    write = partial(export_transducer, budget, written.read_as(Transducer))
    return Figure(without_placement(write(ExportFormat.TABLE).text), write(ExportFormat(to)).text)


KINDS = (
    Kind(
        name="regular",
        operation=grade,
        marker=_regular_marker,
        takes_words=True,
        has_states=True,
        solution=_regular_solution,
        working=_regular_working,
        figure=language_figure,
        variants={"regex": variants.REGEX, "dfa": variants.DFA, "nfa": variants.NFA},
    ),
    Kind(
        name="transducer",
        operation=grade_transducers,
        marker=_transducer_marker,
        has_states=True,
        solution=_transducer_solution,
        figure=_transducer_figure,
    ),
)
