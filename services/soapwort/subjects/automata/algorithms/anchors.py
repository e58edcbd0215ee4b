"""Remove `^` and `$` from an NFA, so that the other constructions need not know of them.

Each state is paired with two facts about the place in the word: whether a line has just begun, and
whether a `$` has promised that the line ends here.

Cost: at most four times the states.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.subjects.automata.algorithms.automata import Edge, Nfa
from soapwort.subjects.automata.algorithms.regex import Anchor
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.text.charset import LINE_FEED, CharSet

_TOO_LARGE = "with its anchors, the regex needs an NFA of more than {} states"


class AnchorEdge(NamedTuple):
    source: int
    label: Anchor
    target: int


class _Place(NamedTuple):
    state: int
    line_begun: bool
    line_must_end: bool


def without_anchors(nfa: Nfa, anchors: Sequence[AnchorEdge], budget: Budget) -> Nfa:
    leaving: defaultdict[int, list[Edge | AnchorEdge]] = defaultdict(list)
    for group in (nfa.edges, anchors):
        for edge in group:
            leaving[edge.source].append(edge)

    places = [_Place(start, line_begun=True, line_must_end=False) for start in nfa.starts]
    numbers = {place: number for number, place in enumerate(places)}
    edges = []
    cut = cache(_at_line_feed)
    for source, place in enumerate(places):
        for old in leaving[place.state]:
            for label, target in _moves(place, old, cut):
                if target not in numbers:
                    numbers[target] = len(places)
                    places.append(target)
                    budget.check(NFA_STATES, len(places), _TOO_LARGE)
                edges.append(Edge(source, label, numbers[target]))

    accepting = {
        number: nfa.accepting[place.state]
        for place, number in numbers.items()
        if place.state in nfa.accepting
    }
    return Nfa(len(places), tuple(range(len(nfa.starts))), accepting, edges)


def _at_line_feed(label: CharSet) -> tuple[bool, CharSet]:
    return ("\n" in label, label - LINE_FEED)


def _moves(
    place: _Place, edge: Edge | AnchorEdge, cut: Callable[[CharSet], tuple[bool, CharSet]]
) -> Iterator[tuple[CharSet | None, _Place]]:
    moved = place._replace(state=edge.target)
    if isinstance(edge.label, CharSet):
        has_line_feed, others = cut(edge.label)
        if has_line_feed:
            yield LINE_FEED, _Place(edge.target, line_begun=True, line_must_end=False)
        if others and not place.line_must_end:
            yield others, _Place(edge.target, line_begun=False, line_must_end=False)
    elif edge.label is Anchor.LINE_END:
        yield None, moved._replace(line_must_end=True)
    elif edge.label is None or place.line_begun:
        yield None, moved
