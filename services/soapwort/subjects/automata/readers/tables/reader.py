"""Our plain-text format for finite automata: a list of moves, or a transition grid."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.subjects.automata.readers.tables.builder import Draft
from soapwort.subjects.automata.readers.tables.grid import is_grid, read_grid
from soapwort.subjects.automata.readers.tables.labels import write_move_label
from soapwort.subjects.automata.readers.tables.typos import slips
from soapwort.text.charset import CharSet
from soapwort.text.machine_text import (
    Declaration,
    Field,
    Keyword,
    read_declaration,
    read_lines,
    state_fields,
    write_name,
)
from soapwort.text.tidied import tidied

_WORK_A_LINE = 50
_WORK_A_FIELD = 25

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
    # The work is charged first, since counting is far quicker than reading.
    Meter(budget).spend(_reading_work(source.text))
    source = tidied(source)
    lines = read_lines(source)
    for line in lines:
        source.refuse_undecoded(line.span)
    if is_grid(source, lines):
        return read_grid(source, budget)
    declarations, moves = _statements(source, [line.stripped() for line in lines])
    return _automaton(Draft(source, budget), declarations, moves)


def _reading_work(text: str) -> int:
    lines = max(text.count("\n"), text.count("\r"))
    fields = len(text.split()) + sum(map(text.count, ',;|\t[{("'))
    return _WORK_A_LINE * lines + _WORK_A_FIELD * fields + 2 * len(text)


def _statements(source: Source, lines: Sequence[Field]) -> tuple[list[Declaration], list[_Move]]:
    readings = [(line, read_declaration(line), _move(line)) for line in lines]
    if not any(declaration and declaration.keyword == "start" for _, declaration, _ in readings):
        raise _no_start(source, lines)
    # People call states `start` and `final`. Such a state is also named after a line's first word.
    values = [declaration.value for _, declaration, _ in readings if declaration]
    values += [move.targets for _, _, move in readings if move]
    named = {field.text for value in values for field in state_fields(value, ())}
    declarations, moves = [], []
    for line, declaration, move in readings:
        if move and (not declaration or (declaration.word in named and not declaration.punctuated)):
            moves.append(move)
        elif declaration:
            declarations.append(declaration)
        else:
            message = "a move is a state, a label and a state, such as 'q0 a q1'"
            hint = r"write a,b for several labels, ε for none, and \# for the character #"
            raise source.invalid("table-syntax", message, line.span, hint)
    return declarations, moves


def _no_start(source: Source, lines: Sequence[Field]) -> InvalidInput:
    hint = "add a line such as 'start q0', or put -> before a row of a grid"
    if source.text.lstrip().startswith("<"):
        hint = "this looks like XML: give the format jflap for a JFLAP file"
    elif lines and all(_RULE.match(line.mask) and not _move(line) for line in lines):
        hint = "this looks like a grammar, which the Parser service reads"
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
    draft: Draft, declarations: Sequence[Declaration], moves: Sequence[_Move]
) -> NamedNfa:
    spellings = {move.source.text for move in moves}

    def declared(keyword: Keyword) -> list[Field]:
        values = (each.value for each in declarations if each.keyword == keyword)
        return [field for value in values for field in state_fields(value.stripped(), spellings)]

    listed = [draft.state(field) for field in declared("states")]

    def state(field: Field) -> int:
        return draft.known_state(field, "is not among 'states'") if listed else draft.state(field)

    for each in declarations:
        if each.keyword == "start" and not each.value.text.strip():
            raise draft.source.invalid("no-start", "a state must follow here", each.value.span)
    draft.starts += map(state, declared("start"))
    sources = [state(move.source) for move in moves]
    for number, move in zip(sources, moves, strict=True):
        targets = map(state, state_fields(move.targets, spellings))
        draft.add_moves(number, draft.labels(move.labels), targets)
    draft.accepting += map(state, declared("accept"))
    _check_alphabet(draft, [d.value for d in declarations if d.keyword == "alphabet"], moves)
    automaton = draft.finished()
    if not listed:
        _check_names(draft, automaton)
    return automaton


def _check_names(draft: Draft, automaton: NamedNfa) -> None:
    for state, message in slips(automaton):
        span = draft.spans[state]
        if not draft.source.text.startswith('"', span.start):
            hint = "a move is 'state label state'. If every name is meant, add a 'states' line"
            raise draft.source.invalid("doubtful-state", message, span, hint)


def _check_alphabet(draft: Draft, values: Sequence[Field], moves: Sequence[_Move]) -> None:
    if not values:
        return
    labels = (label for value in values for part in value.parts() for label in draft.labels(part))
    alphabet = CharSet.union(filter(None, labels))
    meter = Meter(draft.budget)
    for field in {move.labels.text: move.labels for move in reversed(moves)}.values():
        meter.spend(20 * len(alphabet.ranges))
        if stray := CharSet.union(filter(None, draft.labels(field))) - alphabet:
            message = f"{quoted(write_label(stray))} is not in the alphabet"
            raise draft.source.invalid("label-syntax", message, field.span)


def write_table(automaton: NamedNfa) -> str:
    """A list of moves that `read_table` reads back with the same states, in the same order."""
    nfa = automaton.nfa
    names = [write_name(name) for name in automaton.names]
    label = cache(write_move_label)
    sources, targets = (edge.source for edge in nfa.edges), (edge.target for edge in nfa.edges)
    order = list(dict.fromkeys(chain(nfa.starts, sources, targets, sorted(nfa.accepting))))
    is_clear = all(names[state].startswith('"') for state, _ in slips(automaton))
    lines = [] if is_clear and order == list(range(nfa.size)) else [f"states {' '.join(names)}"]
    lines.append(f"start {' '.join(names[state] for state in nfa.starts) or '∅'}")
    lines.append(f"accept {' '.join(names[state] for state in sorted(nfa.accepting)) or '∅'}")
    lines += [
        f"{names[edge.source]} {label(edge.label)} {names[edge.target]}" for edge in nfa.edges
    ]
    return "\n".join(lines) + "\n"
