"""A Mealy or a Moore machine as a list of moves, in any form that a finite automaton's may have."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from soapwort.base.diagnostics import quoted
from soapwort.base.offers import Offer, edit, offering
from soapwort.base.source import Span
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.transducers.model import Machine
from soapwort.subjects.automata.readers.tables.reader import read_statements
from soapwort.subjects.automata.readers.tables.typos import likely_typos
from soapwort.subjects.automata.readers.transducers.builder import (
    NONDETERMINISTIC,
    Builder,
    Loaded,
    accepting_states,
)
from soapwort.subjects.automata.readers.transducers.fields import (
    at_slash,
    listed,
    state_and_output,
    write_string,
)
from soapwort.text.machine_text import (
    Declaration,
    Field,
    declared,
    read_declaration,
    without_stop,
    write_name,
)

_OUTPUT_LINES = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?:outputs?:?\s++)?(?P<state>[^\s/→]++)/(?P<output>[^\s,→]*+)",  # q0/1
        r"(?:[λωθ]|out|output)\(\s*+(?P<state>[^\s,()]++)\s*+\)\s*+=\s*+(?P<output>\S++)",
        r"output:?\s++(?P<state>[^\s/:=]++)(?:\s*+[:=]\s*+|\s++)(?P<output>\S++)",  # output q0 1
    )
]
# λ(q0, a) = 1, on a line of its own or after δ(q0, a) = q1
_MOVE_OUTPUT = re.compile(
    r"(?<![^\s,;])(?:[λωθ]|out|output)\(\s*+(?P<state>[^\s,()]++)\s*+,\s*+(?P<read>[^\s,()]++)"
    r"\s*+\)\s*+=\s*+(?P<output>[^\s,=]++)$",
    re.IGNORECASE,
)


def read_moves(builder: Builder, lines: Sequence[Field], moore: bool | None) -> Loaded:
    lines, move_outputs = _without_move_outputs(map(_unpunctuated, lines))
    outputs = [_output_line(line) for line in lines]
    others = [line for line, output in zip(lines, outputs, strict=True) if not output]
    if not any(each and each.keyword == "start" for each in map(read_declaration, others)):
        hint = "write 'start q0' above moves such as 'q0 a/1 q1', or put -> before a table's row"
        span = lines[0].span if lines else Span(0, 0)
        raise builder.source.invalid("no-start", "no state is marked as the start", span, hint)
    declarations, moves = read_statements(builder.source, others)
    if accepting := declared(declarations, "accept"):
        raise accepting_states(builder.source, accepting[0].stripped().span)
    states = [field for value in declared(declarations, "states") for field in _items(value)]
    builder.states.add_listed(at_slash(field)[0] for field in states)
    start = _start(builder, declarations)
    for field in states:
        _state(builder, field)
    for state, output in filter(None, outputs):
        builder.set_output(builder.states.number(state), output)
    sources = [_state(builder, source) for source, _, _ in moves]
    names = builder.states.numbers.copy()
    for source, (_, labels, target) in zip(sources, moves, strict=True):
        _add_moves(builder, source, labels, target, names)
    for state, read, output in move_outputs:
        builder.set_move_output(builder.states.existing(state, "has no move"), read, output)
    loaded = builder.finished(start)
    _check_names(builder, loaded.machine)
    _check_alphabet(builder, declared(declarations, "alphabet"), loaded.machine)
    slashed = [target for _, _, target in moves if "/" in target.mask]
    if moore is False or len(slashed) < len(moves) or not (other := _as_moore(loaded.machine)):
        return loaded
    if moore:
        return loaded._replace(machine=other)
    message = f"in {quoted(slashed[0].text)}, the output may be the move's or the state's"
    hint = "write 'q0 a/1 q1' for a Mealy machine, or 'start q0/0' for a Moore machine"
    written = Span(lines[0].start, lines[-1].span.end)
    offers = (
        Offer(
            f"as a {kind} machine", [edit(builder.source, written, write_moves(machine).rstrip())]
        )
        for kind, machine in (("Mealy", loaded.machine), ("Moore", other))
    )
    raise offering(builder.source.invalid("two-readings", message, slashed[0].span, hint), *offers)


def _unpunctuated(line: Field) -> Field:
    """A comma after a word is no part of it, nor is any stop after a closing bracket or quote."""
    is_closed = line.mask[-2:-1] == "_" and line.text[-2] in ')}"'
    has_comma = line.mask.endswith(",") and line.text[-2:-1].isalnum()
    return without_stop(line) if is_closed or has_comma else line


def _without_move_outputs(lines: Iterable[Field]) -> tuple[list[Field], list[list[Field]]]:
    """The rest of the lines, and the state, the read and the output of each λ(q0, a) = 1."""
    rest, outputs = [], []
    for line in lines:
        found = _MOVE_OUTPUT.search(line.mask)
        if found:
            outputs.append([line.part(*found.span(name)) for name in ("state", "read", "output")])
        rest.append(without_stop(line.part(0, found.start()).stripped()) if found else line)
    return [line for line in rest if line.text], outputs


def _as_moore(machine: Machine) -> Machine | None:
    """A Mealy machine's twin, if every state is entered, and always with the same output."""
    entries = sorted({move for _, _, move in machine.arrows()})
    if machine.is_moore or [target for target, _ in entries] != list(range(machine.size)):
        return None
    return replace(machine, outputs=[output for _, output in entries])


def _output_line(line: Field) -> tuple[Field, Field] | None:
    for form in _OUTPUT_LINES:
        if found := form.fullmatch(line.mask):
            state, output = line.part(*found.span("state")), line.part(*found.span("output"))
            return state.stripped(), output.stripped()
    return None


def _items(value: Field) -> list[Field]:
    """The members of a declaration's list, which may be in braces."""
    return [member for part in value.parts() for member in part.members()]


def _start(builder: Builder, declarations: Sequence[Declaration]) -> int:
    values = declared(declarations, "start")
    fields = [field for value in values for field in _items(value)]
    if len(fields) != 1 or fields[0].text == "∅":
        message = "a Mealy or a Moore machine has exactly one start"
        code = NONDETERMINISTIC if len(fields) > 1 else "no-start"
        raise builder.source.invalid(code, message, (fields or values)[-1].span)
    return _state(builder, fields[0])


def _state(builder: Builder, field: Field) -> int:
    """state [ "/" output ]"""
    name, output = at_slash(field)
    state = builder.states.number(name)
    if output:
        builder.set_output(state, output)
    return state


def _add_moves(
    builder: Builder, source: int, labels: Field, field: Field, names: Container[str]
) -> None:
    """labels = read { "," read } [ "/" output ], several times over if each has its output."""
    parts = [at_slash(part) for part in listed(labels)]
    if builder.is_moore and "," not in field.mask:
        target, last_output = _state(builder, field), None
    else:
        name, last_output = state_and_output(field, names)
        if "," in name.mask or (last_output and any(output for _, output in parts)):
            message = "this move has several targets, or two outputs"
            raise builder.source.invalid(NONDETERMINISTIC, message, field.span)
        target = builder.states.number(name)
    reads = []
    for read, output in parts:
        reads.append(read)
        if output:
            builder.add_moves(source, reads, target, output, labels.span)
            reads = []
    builder.add_moves(source, reads, target, last_output, labels.span)


def _check_names(builder: Builder, machine: Machine) -> None:
    if builder.states.are_listed:
        return
    edges = [Edge(source, None, move.target) for source, _, move in machine.arrows()]
    graph = NamedNfa(Nfa(machine.size, (machine.start,), {}, edges), machine.names)
    for state, message in likely_typos(graph):
        hint = "a move is 'state input/output state'. If every name is meant, add a 'states' line"
        raise builder.source.invalid("doubtful-state", message, builder.states.spans[state], hint)


def _check_alphabet(builder: Builder, values: Sequence[Field], machine: Machine) -> None:
    strays = set(machine.reads()) if values else set()
    for field in (field for value in values for field in _items(value)):
        strays.difference_update(builder.inputs(field))
    if strays:
        message = f"a move reads {quoted(min(strays))}, which is not in this alphabet"
        raise builder.source.invalid("label-syntax", message, values[0].stripped().span)


def write_moves(machine: Machine) -> str:
    """A text that is read back with the same states, in the same order."""
    names = [write_state(name) for name in machine.names]
    lines = [f"states {' '.join(names)}", f"start {names[machine.start]}"]
    for name, output in zip(names, machine.outputs or (), strict=False):
        lines.append(f"{name}/{write_string(output)}")
    for source, read, (target, output) in machine.arrows():
        label = write_string(read)
        if not machine.is_moore:
            label += f"/{write_string(output)}"
        lines.append(f"{names[source]} {label} {names[target]}")
    return "\n".join(lines) + "\n"


def write_state(name: str) -> str:
    return f'"{name}"' if name.lower() in ("output", "outputs") else write_name(name)
