"""Is a language finite, and is an automaton deterministic or minimal? A "no" has its reason."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import character_name, quoted
from soapwort.base.graphs import reachable, strong_components
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.algorithms.subsets import determinize
from soapwort.text.charset import CharSet


class Pump(NamedTuple):
    """The language has the prefix, then the loop any number of times, then the suffix."""

    prefix: str
    loop: str
    suffix: str


def find_pump(nfa: Nfa) -> Pump | None:
    """A language is infinite if a character is read on a cycle between the start and an end."""
    nfa = nfa.trimmed()
    components = strong_components(nfa.graph())
    component = {state: number for number, states in enumerate(components) for state in states}
    for source, label, target in nfa.edges:
        if label and component[source] == component[target]:
            loop = label.first() + _word_between(nfa, [target], [source])
            prefix = _word_between(nfa, nfa.starts, [source])
            return Pump(prefix, loop, _word_between(nfa, [source], nfa.accepting))
    return None


def shortest_length(nfa: Nfa) -> int | None:
    trimmed = nfa.trimmed()
    if not trimmed.starts:
        return None
    return len(_word_between(trimmed, trimmed.starts, trimmed.accepting))


def _word_between(nfa: Nfa, sources: Iterable[int], goals: Collection[int]) -> str:
    """A shortest one, by a breadth-first search in which ε moves go to the front of the queue."""
    leaving = defaultdict(list)
    for edge in nfa.edges:
        leaving[edge.source].append(edge)
    entered: dict[int, Edge | None] = {}
    queue = deque[tuple[int, Edge | None]]((state, None) for state in sources)
    while True:
        state, taken = queue.popleft()
        if state not in entered:
            entered[state] = taken
            if state in goals:
                break
            queue.extend((edge.target, edge) for edge in leaving[state] if edge.label)
            queue.extendleft((edge.target, edge) for edge in leaving[state] if not edge.label)
    backwards = []
    while taken := entered[state]:
        backwards.append(taken.label.first() if taken.label else "")
        state = taken.source
    return "".join(reversed(backwards))


def why_not_deterministic(automaton: NamedNfa) -> str | None:
    """Moves may be missing: a DFA need not show its dead state."""
    nfa, names = automaton.nfa, automaton.names
    if len(nfa.starts) > 1:
        return f"{quoted(names[nfa.starts[0]])} and {quoted(names[nfa.starts[1]])} are both starts"
    ranges: defaultdict[tuple[int, int], list[CharSet]] = defaultdict(list)
    for source, label, target in nfa.edges:
        if label is None:
            return f"there is an ε move from {quoted(names[source])} to {quoted(names[target])}"
        if target >= nfa.size - automaton.added:
            return f"a transition from {quoted(names[source])} reads several characters at once"
        ranges[source, target].append(label)
    pieces = sorted(
        (source, start, end, target)
        for (source, target), labels in ranges.items()
        for start, end in (labels[0] if len(labels) == 1 else CharSet.union(labels)).ranges
    )
    for (source, _, end, one), (next_source, start, _, other) in pairwise(pieces):
        if source == next_source and start < end:
            return (
                f"on {character_name(chr(start))}, {quoted(names[source])} goes to both "
                f"{quoted(names[one])} and {quoted(names[other])}"
            )
    return None


def why_not_minimal(automaton: NamedNfa, budget: Budget) -> str | None:
    """For a deterministic automaton. It may show one dead state, as a complete DFA must."""
    nfa, names = automaton.nfa, automaton.names
    reached, live = reachable(nfa.graph(), nfa.starts), nfa.live_states()
    if unreached := [state for state in range(nfa.size) if state not in reached]:
        return f"no word leads to {quoted(names[unreached[0]])}"
    dfa = determinize(nfa, budget)
    minimal = minimize(dfa)
    alike = [[dfa.members(state)[0] for state in minimal.members(n)] for n in range(minimal.size)]
    for states in (*alike, sorted(reached - live)):
        if len(states) > 1:
            one, other = (quoted(names[state]) for state in states[:2])
            return f"{one} and {other} accept the same words, so they can be merged"
    return None


def why_not_complete(automaton: NamedNfa, alphabet: CharSet) -> str | None:
    for state, missing in enumerate(missing_moves(automaton.nfa, alphabet)):
        if missing:
            name = quoted(automaton.names[state])
            return f"{name} has no move on {character_name(missing.first())}"
    return None if automaton.names else "it has no states"


def missing_moves(nfa: Nfa, alphabet: CharSet) -> Iterator[CharSet]:
    """For each state, the characters on which it has no move."""
    labels: list[list[CharSet]] = [[] for _ in range(nfa.size)]
    for source, label, _ in nfa.edges:
        if label:
            labels[source].append(label)
    lacking = cache(lambda present: alphabet - CharSet.union(present))
    return (lacking(frozenset(each)) for each in labels)
