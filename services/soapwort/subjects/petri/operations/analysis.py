"""A net's bounds, deadlock and liveness, each with its witness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help, Long
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.petri.algorithms.behaviour import Behaviour, Bound, Finding, any_of
from soapwort.subjects.petri.algorithms.coverability import OMEGA
from soapwort.subjects.petri.algorithms.futures import EVERYTHING
from soapwort.subjects.petri.operations.nets import (
    Answer,
    Naming,
    NetField,
    PlaceTokens,
    Witness,
    answer,
    limit_warnings,
    marking_text,
    net_picture,
    read_net,
)


@dataclass(frozen=True, slots=True)
class PlaceFacts:
    """A place as it was read, and its bound."""

    name: Attribute[str]
    tokens: Attribute[Long]
    bounded: Annotated[Attribute[Answer], Help("Whether it has a bound: yes, no or unknown.")]
    capacity: Attribute[Long | None] = None
    bound: Annotated[Attribute[Long | None], Help("Its maximum number of tokens.")] = None
    witness: Annotated[Witness | None, Help("A sequence that fills it to its bound.")] = None


@dataclass(frozen=True, slots=True)
class TransitionFacts:
    """A transition as it was read, and whether it can fire."""

    name: Attribute[str]
    dead: Annotated[Attribute[Answer], Help("Whether it can never fire: yes, no or unknown.")]
    live: Annotated[
        Attribute[Answer], Help("Whether it can always fire again: yes, no or unknown.")
    ]
    inputs: tuple[PlaceTokens, ...] = ()
    outputs: tuple[PlaceTokens, ...] = ()
    enabled_after: Annotated[Witness | None, Help("A sequence after which it is enabled.")] = None
    lost_after: Annotated[
        Witness | None, Help("A sequence after which it can never fire again.")
    ] = None


@dataclass(frozen=True, slots=True)
class Growth:
    """After `prefix`, `loop` can fire for ever, and adds tokens to `places` each time."""

    prefix: Witness
    loop: tuple[str, ...] = ()
    places: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AnalyzeResult:
    """Whether a net is bounded, is live and can deadlock."""

    bounded: bool
    live: Annotated[
        Answer, Help("Whether every transition can always fire again: yes, no or unknown.")
    ]
    markings: Annotated[int | None, Help("How many a bounded net can reach.")] = None
    edges: Annotated[int | None, Help("How many a bounded net's reachability graph has.")] = None
    deadlock: Annotated[
        bool | None,
        Help("Whether the net can deadlock. Absent if that is unknown, for an unbounded net."),
    ] = None
    bound: Annotated[Long | None, Help("The bound of a bounded net's fullest place.")] = None
    deadlock_witness: Annotated[
        Witness | None, Help("A sequence that leads to `deadlockMarking`.")
    ] = None
    deadlock_marking: tuple[PlaceTokens, ...] = ()
    growth: Annotated[Growth | None, Help("The proof that the net is unbounded.")] = None
    places: tuple[PlaceFacts, ...] = ()
    transitions: tuple[TransitionFacts, ...] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        tables = [_place_table(self.places), _transition_table(self.transitions)]
        sentences = [self._size(), self._deadlock(), _LIVENESS[self.live]]
        return Report([*(each for each in tables if each.rows), *sentences], document=self.picture)

    def _size(self) -> str:
        if self.growth:
            loop, places = ", ".join(self.growth.loop), ", ".join(self.growth.places)
            return f"Unbounded: {self.growth.prefix}, repeating {loop} keeps adding to {places}."
        size = f"{counted(self.markings or 0, 'marking')} and {counted(self.edges or 0, 'edge')}"
        return f"Bounded by {self.bound}, with {size}."

    def _deadlock(self) -> str:
        if self.deadlock_witness:
            return f"Deadlock {self.deadlock_witness}, with {marking_text(self.deadlock_marking)}."
        return _DEADLOCK[self.deadlock]


_DEADLOCK = {
    True: "It can deadlock, further away than the search went.",
    False: "No deadlock.",
    None: "Whether it can deadlock is unknown.",
}
_LIVENESS = {
    "yes": "Live: every transition can always fire again.",
    "no": "Not live.",
    "unknown": "Whether it is live is unknown.",
}


def analyze(
    budget: Budget,
    net: NetField,
    summary_only: Annotated[bool, Help("Leave out the lists of places and transitions.")] = False,
    export: Annotated[
        PictureFormat | None, Help("Also draw the net, at its deadlock if it has one.")
    ] = None,
    handout: Handout = None,
) -> AnalyzeResult:
    """Find a net's bounds, its deadlock, and its dead and live transitions.

    Each comes with a shortest firing sequence that shows it. What cannot be decided for an
    unbounded net is unknown.

    Example: soapwort petri analyze examples/petri/restaurant.net
    """
    parsed, warnings = read_net(net, budget)
    behaviour, naming = Behaviour(parsed, budget), Naming(parsed, budget)
    if behaviour.bounded is None:
        assert behaviour.limit
        raise behaviour.limit
    search, bounded, bounds = behaviour.search, behaviour.bounded, behaviour.bounds()
    deadlock = behaviour.loses(EVERYTHING)
    losses = [behaviour.loses(1 << number) for number in range(len(parsed.transitions))]
    stuck = None if deadlock.marking is None else behaviour.marking(deadlock.marking)
    result = AnalyzeResult(
        bounded,
        live=_never(any_of([deadlock, *losses])),
        markings=len(search.markings) if bounded else None,
        edges=sum(map(len, search.enabled)) if bounded else None,
        deadlock=deadlock.possible,
        bound=max((int(each.tokens or 0) for each in bounds), default=0) if bounded else None,
        deadlock_witness=_witness(behaviour, naming, deadlock.marking),
        deadlock_marking=naming.marking(stuck or ()),
        growth=_growth(behaviour, naming),
        places=() if summary_only else tuple(_places(behaviour, naming, bounds)),
        transitions=() if summary_only else tuple(_transitions(behaviour, naming, losses)),
        picture=net_picture(parsed, stuck or parsed.initial, export, budget) if export else None,
        diagnostics=(*warnings, *limit_warnings(behaviour.limit)),
    )
    return with_handout(result, handout, budget)


def _witness(behaviour: Behaviour, naming: Naming, marking: int | None) -> Witness | None:
    return None if marking is None else naming.witness(behaviour.search.sequence(marking))


def _growth(behaviour: Behaviour, naming: Naming) -> Growth | None:
    if not behaviour.pump:
        return None
    prefix, loop, growing = behaviour.pump
    places = tuple(behaviour.net.places[place].name for place in growing)
    return Growth(naming.witness(prefix), naming.transitions(loop), places)


def _places(behaviour: Behaviour, naming: Naming, bounds: Sequence[Bound]) -> Iterator[PlaceFacts]:
    for (name, tokens, capacity), bound in zip(behaviour.net.places, bounds, strict=True):
        if bound.tokens is None:
            yield PlaceFacts(name, tokens, "unknown", capacity)
        elif bound.tokens == OMEGA:
            yield PlaceFacts(name, tokens, "no", capacity)
        else:
            witness = _witness(behaviour, naming, bound.marking)
            yield PlaceFacts(name, tokens, "yes", capacity, int(bound.tokens), witness)


def _transitions(
    behaviour: Behaviour, naming: Naming, losses: Sequence[Finding]
) -> Iterator[TransitionFacts]:
    for each, first, loss in zip(
        behaviour.net.transitions, behaviour.enables(), losses, strict=True
    ):
        yield TransitionFacts(
            each.name,
            dead=_never(first),
            live=_never(loss),
            inputs=naming.arcs(each.inputs),
            outputs=naming.arcs(each.outputs),
            enabled_after=_witness(behaviour, naming, first.marking),
            lost_after=_witness(behaviour, naming, loss.marking),
        )


def _never(finding: Finding) -> Answer:
    return answer(None if finding.possible is None else not finding.possible)


def _place_table(places: Sequence[PlaceFacts]) -> Table:
    rows = [
        (
            each.name,
            str(each.tokens),
            "" if each.capacity is None else str(each.capacity),
            {"yes": str(each.bound), "no": "ω", "unknown": "unknown"}[each.bounded],
            str(each.witness or ""),
        )
        for each in places
    ]
    return Table("", ("Place", "Tokens", "Capacity", "Bound", "Reached"), rows)


def _transition_table(transitions: Sequence[TransitionFacts]) -> Table:
    rows = [
        (
            each.name,
            f"{marking_text(each.inputs)} → {marking_text(each.outputs)}",
            str(each.enabled_after or _WITHOUT_WITNESS[each.dead]),
            f"no: lost {each.lost_after}" if each.lost_after else each.live,
        )
        for each in transitions
    ]
    return Table("", ("Transition", "Arcs", "Enabled", "Live"), rows)


_WITHOUT_WITNESS = {"yes": "never: it is dead", "no": "beyond the search", "unknown": "unknown"}
