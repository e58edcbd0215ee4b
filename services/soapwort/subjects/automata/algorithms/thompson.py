"""Turn regexes into an NFA by Thompson's construction (1968).

States are numbered in the order in which the textbook draws them, and concatenation joins two
fragments at one state. The textbook builds a|b|c as (a|b)|c, whose chains of ε moves make a union
of many words quadratic, so an NFA that is not to be shown has one fork for all the choices.

Invariant: no edge of a fragment enters its first state or leaves its last.
Cost: linear in the regex with its counts written out, so building stops at `nfaStates`.
"""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from soapwort.base.budget import REPLY_ITEMS, Budget, Meter
from soapwort.subjects.automata.algorithms.anchors import AnchorEdge, without_anchors
from soapwort.subjects.automata.algorithms.automata import Edge, Nfa
from soapwort.subjects.automata.algorithms.regex import (
    Anchor,
    Concatenation,
    Regex,
    Repetition,
    Union,
)
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.text.charset import CharSet

_WORK_PER_FRAGMENT = 10
_TOO_MANY_FRAGMENTS = "Thompson's construction would show more than {} steps"


def thompson(regexes: Sequence[Regex], budget: Budget, *, textbook: bool = False) -> Nfa:
    """An NFA with a start state for each regex, whose words it tags with that regex's index."""
    builder = _Builder(budget, textbook)
    starts, accepting = [], {}
    for tag, regex in enumerate(regexes):
        starts.append(builder.state())
        accepting[builder.fragment(regex, starts[-1])] = tag
    nfa = Nfa(builder.size, tuple(starts), accepting, builder.edges)
    return without_anchors(nfa, builder.anchors, budget) if builder.anchors else nfa


class Fragment(NamedTuple):
    regex: Regex
    first: int
    last: int
    edges: Sequence[Edge]  # Without those of the fragments inside it.


def fragments(regex: Regex, budget: Budget) -> list[Fragment] | None:
    """The textbook's NFA from the inside out, or None if anchors make it another one."""
    builder = _RecordingBuilder(budget)
    builder.fragment(regex, builder.state())
    return None if builder.anchors else builder.fragments


class _Builder:
    """Each method builds a fragment from the state `first`, and returns its last state."""

    def __init__(self, budget: Budget, textbook: bool) -> None:
        self.budget = budget
        self.textbook = textbook
        self.meter = Meter(budget)
        self.size = 0
        self.edges: list[Edge] = []
        self.anchors: list[AnchorEdge] = []

    def state(self) -> int:
        self.size += 1
        if self.size > self.budget.allowed(NFA_STATES):
            raise self.budget.exceeded(NFA_STATES, "the regex needs an NFA of more than {} states")
        return self.size - 1

    def step(self, source: int, label: CharSet | None = None) -> int:
        target = self.state()
        if label is None or label.ranges:
            self.edges.append(Edge(source, label, target))
        return target

    def link(self, source: int, target: int) -> None:
        self.edges.append(Edge(source, None, target))

    def fragment(self, regex: Regex, first: int) -> int:
        # Counts of one add no state, so the limit on states alone would not bound the work.
        self.meter.spend(_WORK_PER_FRAGMENT)
        match regex:
            case CharSet():
                return self.step(first, regex)
            case Concatenation(parts):
                last = first
                for part in parts:
                    last = self.fragment(part, last)
                return last if parts else self.step(first)
            case Union(choices):
                return self.union(choices, first) if self.textbook else self.fork(choices, first)
            case Repetition():
                return self.repetition(regex, first)
            case Anchor():
                last = self.state()
                self.anchors.append(AnchorEdge(first, regex, last))
                return last
            case _:
                assert_never(regex)

    def fork(self, choices: Sequence[Regex], first: int) -> int:
        """No edge enters a fragment's first state, so the choices can share it."""
        ends = [self.fragment(choice, first) for choice in choices]
        last = self.state()
        for end in ends:
            self.link(end, last)
        return last

    def union(self, choices: Sequence[Regex], first: int) -> int:
        """a|b|c is built as (a|b)|c, from the innermost fork outwards."""
        forks = [first]
        for _ in choices[2:]:
            forks.append(self.step(forks[-1]))
        last = self.fragment(choices[0], self.step(forks[-1]))
        for fork, choice in zip(reversed(forks), choices[1:], strict=True):
            other = self.fragment(choice, self.step(fork))
            last = self.step(last)
            self.link(other, last)
        return last

    def repetition(self, regex: Repetition, first: int) -> int:
        if regex.maximum == 0:
            return self.step(first)
        last = first
        # A loop holds one of the required copies.
        copies = regex.minimum - 1 if regex.maximum is None else regex.minimum
        for _ in range(copies):
            last = self.fragment(regex.body, last)
        if regex.maximum is None:
            return self.loop(regex.body, last, may_skip=regex.minimum == 0)
        if regex.maximum == regex.minimum:
            return last
        return self.optional(regex.body, regex.maximum - regex.minimum, last)

    def loop(self, body: Regex, first: int, *, may_skip: bool) -> int:
        body_first = self.step(first)
        body_last = self.fragment(body, body_first)
        self.link(body_last, body_first)
        last = self.step(body_last)
        if may_skip:
            self.link(first, last)
        return last

    def optional(self, body: Regex, copies: int, first: int) -> int:
        """Every copy can leave straight for the end, which keeps ε-closures small."""
        exits = [first]
        for _ in range(copies):
            exits.append(self.fragment(body, self.step(exits[-1])))
        last = self.state()
        for state in exits:
            self.link(state, last)
        return last


class _RecordingBuilder(_Builder):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget, textbook=True)
        self.fragments: list[Fragment] = []

    def fragment(self, regex: Regex, first: int) -> int:
        outer, self.edges = self.edges, []
        last = super().fragment(regex, first)
        self.fragments.append(Fragment(regex, first, last, self.edges))
        self.budget.check(REPLY_ITEMS, len(self.fragments), _TOO_MANY_FRAGMENTS)
        self.edges = outer
        return last
