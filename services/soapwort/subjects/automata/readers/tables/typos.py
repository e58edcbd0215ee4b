"""Names in a list of moves that are far more likely to be typing mistakes than states of their own.

A `states` line says that every name is meant, and then none of this applies.
"""

import re
import unicodedata
from collections.abc import Iterator

from soapwort.base.diagnostics import quoted
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.text.machine_text import write_name

_PROSE = {"all", "any", "every", "except", "but", "not", "to", "through", "tous", "sauf"}
_CORNERS = {"δ", "Δ", "delta", "state", "State", "Q"}
_NOT_SPELLING = re.compile(r"^\**q?_?(?=\d)|^\*+|_|(?<![*.;:])[*.;:]++$")


def likely_typos(automaton: NamedNfa) -> Iterator[tuple[int, str]]:
    """Each such state, and the two ways in which it can be read."""
    nfa, names = automaton.nfa, automaton.names
    sources = {edge.source for edge in nfa.edges}
    targets = {edge.target for edge in nfa.edges}
    starts = set(nfa.starts)
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(_plain(name), []).append(name)
    for state, name in enumerate(names):
        is_entered = state in targets or state in starts
        if is_entered and state in sources:
            continue
        if twin := next((each for each in spellings[_plain(name)] if each != name), None):
            yield state, f"{quoted(name)} may be {quoted(twin)}, or another state"
        elif state not in sources and state not in targets:
            is_extra_start = state in starts and len(starts) > 1
            if is_extra_start or name.lower() in _PROSE or write_name(name) != name:
                yield state, f"{quoted(name)} is in no move, so it may not be a state"
        elif not is_entered and name in _CORNERS:
            yield state, f"{quoted(name)} may be a state, or the corner of a grid that has no marks"
    if targets and targets.isdisjoint([*sources, *nfa.accepting]) and _labels_are_names(automaton):
        state = nfa.edges[0].target
        yield state, f"{quoted(names[state])} may be a target, or a label that is written last"


def _plain(name: str) -> str:
    """The same for q1, Q1, q_1, q₁, 1 and *q1."""
    return _NOT_SPELLING.sub("", unicodedata.normalize("NFKC", name).casefold())


def _labels_are_names(automaton: NamedNfa) -> bool:
    letters = [name for name in automaton.names if len(name) == 1 and name.isalnum()]
    labels = {edge.label for edge in automaton.nfa.edges}
    return all(label and len(label) == 1 and any(c in label for c in letters) for label in labels)
