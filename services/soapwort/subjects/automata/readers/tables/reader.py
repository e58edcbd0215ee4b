"""Our plain-text format for finite automata: a list of moves, or a transition grid."""

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.subjects.automata.readers.tables.builder import Builder
from soapwort.subjects.automata.readers.tables.grid import is_grid, read_grid
from soapwort.subjects.automata.readers.tables.labels import write_move_label
from soapwort.subjects.automata.readers.tables.typos import likely_typos
from soapwort.text.charset import CharSet
from soapwort.text.machine_text import (
    Declaration,
    Field,
    Keyword,
    declared,
    read_declaration,
    read_lines,
    refuse_joined,
    state_fields,
    without_stop,
    write_declarations,
    write_name,
)
from soapwort.text.tidied import tidied

_FORMAL_LETTERS: dict[str, Keyword] = {"Q": "states", "Σ": "alphabet", "F": "accept"}
_WORK_PER_LINE = 50
_WORK_PER_FIELD = 25
_WORK_PER_CHARACTER = 2
_WORK_PER_RANGE = 20

_LIST = r"[^\s,→]++(?:\s*+,\s*+[^\s,→]++)*+"
_PARTS = {
    "source": r"(?P<source>[^\s,→]+?)",
    "labels": rf"(?P<labels>{_LIST}|,)",
    "label": r"(?P<labels>[^\s,]|[^\s,()]++)",
    "targets": rf"(?P<targets>{_LIST})",
    "_": r"\s*+",
}
_MOVES = [
    re.compile(form.format_map(_PARTS))
    for form in (
        r"{source}\s++--?+{_}{labels}{_}→{_}{targets}",  # q0 -a-> q1
        r"{source}(?::?\s++|{_},{_}){labels}(?:{_}→{_}|\s++){targets}",  # q0 a q1, q0 a -> q1
        r"{source}{_}→{_}(?P<targets>[^\s,→:]++){_}(?::|on\s){_}{labels}",  # q0 -> q1 on a
        r"(?:δ|d|delta)\({_}{source}{_},{_}{label}{_}\){_}[=→]{_}{targets}",  # δ(q0, a) = q1
        r"{source},{_}{label},{_}{targets}",  # q0, a, q1
    )
]

_RULE = re.compile(r"[^\s→:]++\s*+(?:→|::=)|\|")


class _Move(NamedTuple):
    source: Field
    labels: Field
    targets: Field


def read_table(source: Source, budget: Budget) -> NamedNfa:
    charge_reading(source, budget)
    source = tidied(source)
    lines = read_lines(source)
    for line in lines:
        source.refuse_undecoded(line.span)
    if is_grid(source, lines):
        return read_grid(source, budget)
    declarations, moves = read_statements(source, lines)
    return _automaton(Builder(source, budget), declarations, moves)


def charge_reading(source: Source, budget: Budget) -> None:
    """The work is charged first, since counting is far quicker than reading."""
    Meter(budget).spend(_reading_work(source.text))


def read_statements(
    source: Source, lines: Sequence[Field]
) -> tuple[list[Declaration], list[_Move]]:
    """Each line is a declaration, or a move: its source, its labels and its targets."""
    return _statements(source, [line.stripped() for line in lines])


def _reading_work(text: str) -> int:
    lines = max(text.count("\n"), text.count("\r"))
    fields = len(text.split()) + sum(map(text.count, ',;|\t[{("'))
    return _WORK_PER_LINE * lines + _WORK_PER_FIELD * fields + _WORK_PER_CHARACTER * len(text)


def _statements(source: Source, lines: Sequence[Field]) -> tuple[list[Declaration], list[_Move]]:
    readings = [(line, read_declaration(line), _move(line)) for line in lines]
    if not any(declaration and declaration.keyword == "start" for _, declaration, _ in readings):
        raise _no_start(source, lines)
    # A state may be called `start` or `final`. A line that begins with such a word is a move if
    # the word is also used as a state elsewhere.
    values = [declaration.value for _, declaration, _ in readings if declaration]
    values += [move.targets for _, _, move in readings if move]
    named = {field.text for value in values for field in state_fields(value, ())}
    declarations, moves = [], []
    for line, declaration, move in readings:
        is_a_state = declaration and declaration.word in named and not declaration.punctuated
        if move and (formal := _formal_declaration(move, named)):
            declarations.append(formal)
        elif move and (is_a_state or not declaration):
            moves.append(move)
        elif declaration:
            declarations.append(declaration)
        elif move := _move(without_stop(line)):
            moves.append(move)
        else:
            message = "a move is a state, a label and a state, such as 'q0 a q1'"
            hint = r"write a,b for several labels, ε for none, and \# for the character #"
            raise source.invalid("table-syntax", message, line.span, hint)
    in_moves = {move.source.text for move in moves}
    in_moves |= {field.text for move in moves for field in state_fields(move.targets, ())}
    # A Mealy machine may read a word such as `start`.
    refuse_joined(source, [each for each in declarations if each.keyword != "alphabet"], in_moves)
    return declarations, moves


def _formal_declaration(move: _Move, named: Container[str]) -> Declaration | None:
    """`F = {q}` has the form of a move, but not from a state that no other line names."""
    letter = move.source.text
    if move.labels.text != "=" or letter not in _FORMAL_LETTERS or letter in named:
        return None
    return Declaration(_FORMAL_LETTERS[letter], letter, True, move.targets)


def _no_start(source: Source, lines: Sequence[Field]) -> InvalidInput:
    hint = "add a line such as 'start q0', or put -> before a row of a grid"
    if source.text.lstrip().startswith("<"):
        hint = "this looks like XML: give the format jflap for a JFLAP file"
    elif lines and all(_RULE.match(line.mask) and not _move(line) for line in lines):
        hint = "this looks like a grammar: give the format grammar for a regular one"
    elif any(len(line.mask.split()) == 1 for line in lines):
        hint += ". If this is a regex, keep it on one line, and begin any other line with '# '"
    span = lines[0].span if lines else Span(0, 0)
    return source.invalid("no-start", "no state is marked as the start", span, hint)


def _move(line: Field) -> _Move | None:
    for form in _MOVES:
        if found := form.fullmatch(line.mask):
            return _Move(*(line.part(*found.span(name)) for name in _Move._fields))
    return None


def _automaton(
    builder: Builder, declarations: Sequence[Declaration], moves: Sequence[_Move]
) -> NamedNfa:
    spellings = {move.source.text for move in moves}
    states = builder.states

    def declared_states(keyword: Keyword) -> list[Field]:
        values = declared(declarations, keyword)
        return [field for value in values for field in state_fields(value.stripped(), spellings)]

    states.add_listed(declared_states("states"))
    for value in declared(declarations, "start"):
        if not value.text.strip():
            raise builder.source.invalid("no-start", "a state must follow here", value.span)
    builder.starts += map(states.number, declared_states("start"))
    sources = [states.number(move.source) for move in moves]
    for number, move in zip(sources, moves, strict=True):
        targets = map(states.number, state_fields(move.targets, spellings))
        builder.add_moves(number, builder.labels(move.labels), targets)
    builder.accepting += map(states.number, declared_states("accept"))
    _check_alphabet(builder, declared(declarations, "alphabet"), moves)
    automaton = builder.finished()
    if not states.are_listed:
        _check_names(builder, automaton)
    return automaton


def _check_names(builder: Builder, automaton: NamedNfa) -> None:
    for state, message in likely_typos(automaton):
        span = builder.states.spans[state]
        if not builder.source.text.startswith('"', span.start):
            hint = "a move is 'state label state'. If every name is meant, add a 'states' line"
            raise builder.source.invalid("doubtful-state", message, span, hint)


def _check_alphabet(builder: Builder, values: Sequence[Field], moves: Sequence[_Move]) -> None:
    if not values:
        return
    labels = (label for value in values for part in value.parts() for label in builder.labels(part))
    alphabet = CharSet.union(filter(None, labels))
    meter = Meter(builder.budget)
    first_uses = {move.labels.text: move.labels for move in reversed(moves)}
    for field in first_uses.values():
        meter.spend(_WORK_PER_RANGE * len(alphabet.ranges))
        if stray := CharSet.union(filter(None, builder.labels(field))) - alphabet:
            message = f"{quoted(write_label(stray))} is not in the alphabet"
            raise builder.source.invalid("label-syntax", message, field.span)


def write_table(automaton: NamedNfa) -> str:
    """A list of moves that `read_table` reads back with the same states, in the same order."""
    nfa = automaton.nfa
    names = [write_name(name) for name in automaton.names]
    label = cache(write_move_label)
    in_moves = [*(edge.source for edge in nfa.edges), *(edge.target for edge in nfa.edges)]
    has_typo = any(not names[state].startswith('"') for state, _ in likely_typos(automaton))
    lines = write_declarations(
        automaton.names, nfa.starts, nfa.accepting, in_moves, always_list=has_typo
    )
    lines += [
        f"{names[edge.source]} {label(edge.label)} {names[edge.target]}" for edge in nfa.edges
    ]
    return "\n".join(lines) + "\n"
