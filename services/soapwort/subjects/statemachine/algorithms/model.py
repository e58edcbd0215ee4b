"""A state machine: a tree of regions and states, and the transitions between the states.

States are numbered in preorder, so whatever a state or a region holds is a range of numbers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from soapwort.base.source import Span
from soapwort.subjects.statemachine.algorithms.guards import Guard
from soapwort.subjects.statemachine.algorithms.variables import Assignment, Attributes

# The trigger of a transition that fires when its source has nothing left to do.
COMPLETION = ""
# The trigger of a transition that takes whatever event no other transition takes.
UNSPECIFIED = "unspecified"


class Kind(Enum):
    ORDINARY = auto()
    CHOICE = auto()
    FINAL = auto()


class History(Enum):
    SHALLOW = "H"
    DEEP = "H*"


class Action(NamedTuple):
    text: str
    guard: Guard | None = None
    assignments: tuple[Assignment, ...] = ()


class Timer(NamedTuple):
    """A time trigger. It has no `seconds` if the delay cannot be computed."""

    seconds: Decimal | None
    repeats: bool


class State(NamedTuple):
    """`label` is as written. `name` is unique: a repeated label gets its parents' in front."""

    name: str
    label: str
    kind: Kind
    parent: int | None
    region: int
    regions: tuple[int, ...]
    members: range
    entry: tuple[Action, ...]
    activities: tuple[Action, ...]
    exit: tuple[Action, ...]
    span: Span


class Region(NamedTuple):
    """It starts in the first of its `states`. Only a top region has a `machine` name."""

    states: tuple[int, ...]
    members: range
    machine: str | None


class Transition(NamedTuple):
    """`leaves` is the outermost state that it exits. An internal one has none, and no target."""

    source: int
    trigger: str
    guard: Guard | None
    effect: str | None
    target: int | None
    history: History | None
    leaves: int | None
    span: Span
    assignments: tuple[Assignment, ...]

    @property
    def label(self) -> str:
        parts = [self.trigger] if self.trigger else []
        if self.guard:
            parts.append(f"[{self.guard.text}]")
        if self.effect:
            parts.append(f"/ {self.effect}")
        return " ".join(parts)


@dataclass(frozen=True)
class StateMachine:
    """The machines of one class. They receive the same events, so they are its `top` regions.

    If they are `pooled`, an event that no active state has waits for one that does.
    """

    name: str
    states: Sequence[State]
    regions: Sequence[Region]
    top: Sequence[int]
    transitions: Sequence[Transition]
    attributes: Attributes
    timers: Mapping[str, Timer]
    pooled: bool

    @cached_property
    def events(self) -> list[str]:
        triggers = dict.fromkeys(each.trigger for each in self.transitions)
        return [each for each in triggers if each not in (COMPLETION, UNSPECIFIED)]

    @cached_property
    def outgoing(self) -> list[dict[str, list[int]]]:
        """Each state's transitions by trigger, in the order written."""
        outgoing: list[dict[str, list[int]]] = [{} for _ in self.states]
        for number, transition in enumerate(self.transitions):
            outgoing[transition.source].setdefault(transition.trigger, []).append(number)
        return outgoing

    @cached_property
    def timed(self) -> list[list[str]]:
        """Each state's time triggers."""
        return [[each for each in triggers if each in self.timers] for triggers in self.outgoing]

    @cached_property
    def preempted_timers(self) -> set[tuple[int, str]]:
        """The timers that never run out, as a shorter one always ends their state first."""
        max_stay: dict[int | None, Decimal] = {None: Decimal("Infinity")}
        preempted = set()
        for number, state in enumerate(self.states):
            timers = ((each, self.timers[each].seconds) for each in self.timed[number])
            delays = {trigger: seconds for trigger, seconds in timers if seconds is not None}
            max_stay[number] = max_stay[state.parent]
            for trigger, seconds in delays.items():
                first = self.transitions[self.outgoing[number][trigger][0]]
                if first.guard is None and first.leaves is not None:
                    max_stay[number] = min(max_stay[number], seconds)
            preempted |= {(number, each) for each in delays if delays[each] > max_stay[number]}
        return preempted

    @cached_property
    def history_regions(self) -> frozenset[int]:
        """The regions whose last state some history can restore."""
        marks = {(each.target, each.history) for each in self.transitions}
        deep: set[int | None] = set()
        regions: set[int] = set()
        for number, state in enumerate(self.states):
            if state.parent in deep or (number, History.DEEP) in marks:
                deep.add(number)
            if number in deep or (number, History.SHALLOW) in marks:
                regions.update(state.regions)
        return frozenset(regions)

    def is_whole_region(self, number: int) -> bool:
        """Whether a composite state is all of an orthogonal region, as Umple usually has it."""
        state = self.states[number]
        if state.parent is None or not state.regions:
            return False
        alone = len(self.regions[state.region].states) == 1
        return alone and len(self.states[state.parent].regions) > 1

    def target_name(self, transition: Transition) -> str | None:
        if transition.target is None:
            return None
        name = self.states[transition.target].name
        return f"{name}.{transition.history.value}" if transition.history else name

    def transition_text(self, number: int) -> str:
        """A transition without its effect, as `Closed: push [ready] -> Open`."""
        transition = self.transitions[number]
        text = f"{self.states[transition.source].name}:"
        if label := transition._replace(effect=None).label:
            text += f" {label}"
        if target := self.target_name(transition):
            text += f" -> {target}"
        return text
