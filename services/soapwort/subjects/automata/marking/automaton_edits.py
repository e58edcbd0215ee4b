"""The automata that are one edit away from a given one, and that could mend a given mistake.

An edit changes one accepting flag or the start, or adds, removes, moves, turns or relabels one
arrow. An arrow may carry several symbols, and an edit may take one of them or all.

Only an arrow that the misjudged word takes can be to blame for accepting it, and only one that it
would take can make up for rejecting it. That leaves a few edits for each state.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.products import LEFT, Difference
from soapwort.subjects.automata.algorithms.properties import missing_moves
from soapwort.subjects.automata.marking.examples import Examples
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.text.charset import ANY, CharSet

_MAX_LISTED = 4
_WORK_PER_EDGE = 3
_WORK_PER_LABEL = 30


class _ArrowEdit(NamedTuple):
    old: Edge | None
    new: Edge | None


def automaton_edits(
    automaton: NamedNfa, labels: Sequence[CharSet], mistake: Difference, meter: Meter
) -> Iterator[tuple[str, Nfa]]:
    """Each edit in words, with its result. The reference is the mistake's left side."""
    nfa, names = automaton.nfa, [quoted(name) for name in automaton.names]
    word = Examples(meter)
    word.add(mistake.word, mistake.side == LEFT)
    reached = word.reached(nfa)

    def is_taken(edge: Edge | None) -> bool:
        if edge is None:
            return False
        if edge.label is None:
            return reached[edge.source] != 0
        return (reached[edge.source] & word.before(edge.label)) != 0

    for description, edited in _flag_edits(nfa, names):
        meter.spend(_WORK_PER_EDGE * len(nfa.edges) + nfa.size)
        yield description, edited
    for edit in _arrow_edits(nfa, labels, meter):
        meter.spend(_WORK_PER_EDGE)
        if is_taken(edit.new if mistake.side == LEFT else edit.old):
            meter.spend(_WORK_PER_EDGE * len(nfa.edges) + nfa.size)
            yield _described(edit, names), _applied(edit, nfa)


def _flag_edits(nfa: Nfa, names: Sequence[str]) -> Iterator[tuple[str, Nfa]]:
    for state, name in enumerate(names):
        accepting = dict.fromkeys(nfa.accepting.keys() ^ {state}, 0)
        wanted = "accepting" if state in accepting else "not accepting"
        yield f"make {name} {wanted}", replace(nfa, accepting=accepting)
    for state, name in enumerate(names):
        if nfa.starts != (state,):
            yield f"make {name} the start", replace(nfa, starts=(state,))


def _arrow_edits(nfa: Nfa, labels: Sequence[CharSet], meter: Meter) -> Iterator[_ArrowEdit]:
    states, arrows = range(nfa.size), list(_arrows(nfa, labels, meter))
    yield from (_ArrowEdit(old, None) for old in arrows)
    for old, state in product(arrows, states):
        if state != old.target:
            yield _ArrowEdit(old, old._replace(target=state))
    # A missing move comes first, since adding one keeps a DFA deterministic.
    for source, missing in enumerate(missing_moves(nfa, ANY)):
        meter.spend(_WORK_PER_LABEL * len(labels))
        lacking = [label for label in labels if not label - missing]
        yield from (_ArrowEdit(None, Edge(source, *rest)) for rest in product(lacking, states))
    for source, label, target in product(states, [*labels, None], states):
        yield _ArrowEdit(None, Edge(source, label, target))
    for old in arrows:
        yield from (_ArrowEdit(old, old._replace(label=label)) for label in (*labels, None))
        yield _ArrowEdit(old, Edge(old.target, old.label, old.source))
        yield from (_ArrowEdit(old, old._replace(source=state)) for state in states)


def _arrows(nfa: Nfa, labels: Sequence[CharSet], meter: Meter) -> Iterator[Edge]:
    """For each arrow that a drawing would show: each part of its label, and then the whole."""
    between: defaultdict[tuple[int, int], list[CharSet]] = defaultdict(list)
    for edge in nfa.edges:
        if edge.label is None:
            yield edge
        else:
            between[edge.source, edge.target].append(edge.label)
    for (source, target), written in between.items():
        meter.spend(_WORK_PER_LABEL * len(labels))
        whole = CharSet.union(written)
        parts = [label for label in labels if not label - whole]
        for label in dict.fromkeys((*parts, *written, whole)):
            yield Edge(source, label, target)


def _applied(edit: _ArrowEdit, nfa: Nfa) -> Nfa:
    old, new = edit
    edges = [new] if new else []
    for edge in nfa.edges:
        if old is None or edge.source != old.source or edge.target != old.target:
            edges.append(edge)
        elif edge.label != old.label:
            rest = edge.label - old.label if edge.label and old.label else edge.label
            edges.append(edge._replace(label=rest))
    return Nfa(nfa.size, nfa.starts, nfa.accepting, edges)


def _described(edit: _ArrowEdit, names: Sequence[str]) -> str:
    old, new = edit
    edge = old or new
    assert edge
    arrow = f"arrow from {names[edge.source]} to {names[edge.target]} on {_label(edge.label)}"
    if old is None or new is None:
        return f"remove the {arrow}" if old else f"add an {arrow}"
    if old.label != new.label:
        return f"make the {arrow} read {_label(new.label)} instead"
    if old.source == new.source:
        return f"make the {arrow} go to {names[new.target]}"
    if old.target == new.target:
        return f"make the {arrow} leave from {names[new.source]}"
    return f"turn the {arrow} round"


def _label(label: CharSet | None) -> str:
    if label is None:
        return "ε"
    if len(label) > _MAX_LISTED:
        return quoted(write_label(label))
    return ", ".join(map(quoted, label.in_order()))
