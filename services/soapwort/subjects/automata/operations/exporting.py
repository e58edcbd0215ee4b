"""A language written out: as a regex, or as a picture, a table or a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Help
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.algorithms.elimination import Elimination, Removal
from soapwort.subjects.automata.operations.export_formats import ExportTo, exported
from soapwort.subjects.automata.operations.forms import Form, in_form, with_names
from soapwort.subjects.automata.operations.languages import LanguageField, read_language
from soapwort.subjects.automata.readers.regexes.styles import write_readably
from soapwort.subjects.automata.readers.regexes.writer import Style, write_regex
from soapwort.text.machine_states import number_of
from soapwort.text.placements import UNPLACED, read_placement


@dataclass(frozen=True, slots=True)
class ExportResult:
    """The text of the picture, table or file, and the number of states in it."""

    state_count: int
    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def export(
    budget: Budget,
    language: LanguageField,
    to: ExportTo,
    form: Annotated[
        Form,
        Help(
            "The kind of automaton to write. The NFA is the automaton as it was given, or "
            "Thompson's for a regex."
        ),
    ] = Form.NFA,
) -> ExportResult:
    """Write an automaton as a picture, a table or a JFLAP file.

    Example: soapwort automata export '(a|b)*abb' --form minimal --to svg --out dfa.svg
    """
    reading = read_language(language, budget)
    automaton = with_names(in_form(reading, form), budget)
    placement = read_placement(language.text) if form is Form.NFA else UNPLACED
    text = exported(automaton, to, budget, placement=placement)
    return ExportResult(automaton.nfa.size, text, reading.warnings)


@dataclass(frozen=True, slots=True)
class RegexEdge:
    """An edge that is labelled with a regex."""

    source: str
    target: str
    regex: str


@dataclass(frozen=True, slots=True)
class EliminationStep:
    """The state that was removed, and the edges that this made or changed.

    Step 0 removes none. It lists every edge, with a new start and end named (start) and (end).
    """

    number: int
    removed: str | None = None
    edges: tuple[RegexEdge, ...] = ()


@dataclass(frozen=True, slots=True)
class ToRegexResult:
    """A regex for the language, in the syntax of the request."""

    regex: str
    steps: Annotated[
        tuple[EliminationStep, ...], Help("With `explain`, the steps of state elimination.")
    ] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [
            [str(step.number), step.removed or "", edge.source, edge.target, edge.regex]
            for step in self.steps
            for edge in step.edges
        ]
        table = Table("State elimination", ["Step", "Removed", "From", "To", "Regex"], rows)
        return Report([table, self.regex] if rows else [self.regex])


def to_regex(
    budget: Budget,
    language: LanguageField,
    explain: Annotated[bool, Help("Add the steps: the edges that each removal changes.")] = False,
    order: Annotated[
        tuple[str, ...],
        Help("The states to remove first. The rest go in an order that keeps the regex short."),
    ] = (),
    handout: Handout = None,
) -> ToRegexResult:
    """Turn an automaton into a simplified regex, by state elimination.

    The regex is in the language's syntax. If none is stated, it reads only one way. A regex is
    first turned into its minimal DFA.

    Example: soapwort automata to-regex examples/automata/ends-in-abb.fa --explain
    """
    reading = read_language(language, budget)
    form = Form.NFA if isinstance(reading.form, NamedNfa) else Form.MINIMAL
    automaton = with_names(in_form(reading, form), budget)
    elimination = Elimination(automaton.nfa, budget)
    numbers = {name: number for number, name in enumerate(automaton.names)}
    first = [number_of(name, numbers, "order", "order") for name in order]
    removals = list(elimination.removals(first))
    regex, style = write_readably(elimination.regex, language.syntax, reading.style, budget)
    steps = tuple(_steps(removals, automaton.names, style, budget)) if explain else ()
    return with_handout(ToRegexResult(regex, steps, None, reading.warnings), handout, budget)


def _steps(
    removals: Sequence[Removal], names: Sequence[str], style: Style, budget: Budget
) -> Iterator[EliminationStep]:
    meter, names = Meter(budget), [*names, "(start)", "(end)"]
    for number, (state, edges) in enumerate(removals):
        written = (
            RegexEdge(names[source], names[target], write_regex(regex, meter, style))
            for source, regex, target in edges
        )
        yield EliminationStep(number, None if state is None else names[state], tuple(written))
