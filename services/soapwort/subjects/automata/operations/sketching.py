"""Finite automata, and Mealy and Moore machines, made ready for drawing."""

from collections.abc import Iterator
from functools import cache, partial

from soapwort.base.budget import Budget, Meter
from soapwort.drawing.placing import layout_line
from soapwort.subjects.automata.algorithms.automata import NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.properties import missing_moves
from soapwort.subjects.automata.operations.languages import (
    LanguageField,
    alphabet_of,
    read_language,
)
from soapwort.subjects.automata.operations.sketches import (
    Gap,
    SketchResult,
    declared_symbols,
    forks,
    gap,
    rivals,
)
from soapwort.subjects.automata.operations.transducers.records import (
    TransducerField,
    check_size,
    load,
)
from soapwort.subjects.automata.pictures.automata import automaton_diagram, listed
from soapwort.subjects.automata.pictures.transducers import transducer_diagram
from soapwort.subjects.automata.readers.tables.labels import read_labels, write_move_label
from soapwort.subjects.automata.readers.transducers.fields import read_inputs, write_string
from soapwort.subjects.automata.readers.transducers.moves import write_moves
from soapwort.text.charset import CharSet
from soapwort.text.machine_text import (
    write_declarations,
    write_name,
)


def sketch(budget: Budget, language: LanguageField) -> SketchResult:
    """Give each state of an automaton a place, and find its missing moves and its choices.

    A state keeps the place that a JFLAP file or a `# layout:` comment gives it. An ε move counts
    as a choice. A regex gives Thompson's NFA.

    Example: soapwort automata sketch examples/automata/ends-in-abb.fa
    """
    reading = read_language(language, budget)
    automaton = reading.named_nfa()
    layout = layout_line(automaton_diagram(automaton, {}), language.text, budget)
    declared = filter(None, declared_symbols(language.text, read_labels))
    alphabet = CharSet.union((alphabet_of(language, reading, "language"), *declared))
    sources = [edge.source for edge in automaton.nfa.edges]
    return SketchResult(
        _plain_lines(automaton) + layout,
        tuple(_gaps(automaton, alphabet)),
        forks(automaton.names, sources, _competing(automaton.nfa, Meter(budget))),
        reading.warnings,
    )


def _plain_lines(automaton: NamedNfa) -> str:
    """As `write_table`, but with a,b for [ab], as a label is drawn."""
    nfa, names = automaton.nfa, [write_name(name) for name in automaton.names]
    lines = write_declarations(automaton.names, nfa.starts, nfa.accepting, (), always_list=True)
    for source, chars, target in nfa.edges:
        label = ",".join(_labels(chars)) if chars else write_move_label(chars)
        lines.append(f"{names[source]} {label} {names[target]}")
    return "\n".join(lines) + "\n"


def _labels(chars: CharSet) -> list[str]:
    return [write_move_label(part) for part in listed(chars)]


def _gaps(automaton: NamedNfa, alphabet: CharSet) -> Iterator[Gap]:
    """A state with an ε move may well leave a symbol to the next state."""
    passing = {edge.source for edge in automaton.nfa.edges if edge.label is None}
    for state, missing in enumerate(missing_moves(automaton.nfa, alphabet)):
        if missing and state not in passing:
            yield gap(automaton.names[state], _labels(missing))


def _competing(nfa: Nfa, meter: Meter) -> Iterator[int]:
    @cache
    def overlap(one: CharSet | None, other: CharSet | None) -> bool:
        if one is None or other is None:
            return False
        meter.spend(len(one.ranges) + len(other.ranges))
        return one - other != one

    def compete(first: int, second: int) -> bool:
        one, other = nfa.edges[first], nfa.edges[second]
        return one.target != other.target and overlap(one.label, other.label)

    yield from (number for number, edge in enumerate(nfa.edges) if edge.label is None)
    yield from rivals([edge.source for edge in nfa.edges], compete, meter)


def sketch_transducer(budget: Budget, machine: TransducerField) -> SketchResult:
    """Give each state of a Mealy or a Moore machine a place, and find its missing moves.

    A state keeps the place that a JFLAP file or a `# layout:` comment gives it.

    Example: soapwort automata sketch-transducer examples/automata/increment.mealy
    """
    transducer, warnings = load(machine, budget)
    check_size(transducer, budget)
    layout = layout_line(transducer_diagram(transducer), machine.text, budget)
    declared = declared_symbols(machine.text, partial(read_inputs, budget=budget))
    spellings = {read: write_string(read) for read in (*transducer.reads(), *declared)}
    Meter(budget).spend(transducer.size * len(spellings))
    gaps = (
        gap(name, [spelling for read, spelling in spellings.items() if read not in moves])
        for name, moves in zip(transducer.names, transducer.moves, strict=True)
        if len(moves) < len(spellings)
    )
    return SketchResult(write_moves(transducer) + layout, tuple(gaps), (), warnings)
