"""A net's bounds, deadlock and liveness, each with its witness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Long
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.petri.algorithms.behaviour import Behaviour, Bound, Finding
from soapwort.subjects.petri.algorithms.coverability import OMEGA
from soapwort.subjects.petri.algorithms.futures import EVERYTHING
from soapwort.subjects.petri.operations.nets import (
    Answer,
    Naming,
    PetriNet,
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
    """A place as read. `bounded` is yes, no or unknown; `witness` fills it to its `bound`."""

    name: Attribute[str]
    tokens: Attribute[Long]
    bounded: Attribute[Answer]
    capacity: Attribute[Long | None] = None
    bound: Attribute[Long | None] = None
    witness: Witness | None = None


@dataclass(frozen=True, slots=True)
class TransitionFacts:
    """A transition as it was read. `dead` and `live` are yes, no or unknown.

    It is dead if it can never fire, and live if it can always fire again. It is enabled after
    `enabledAfter`, and can never fire again after `lostAfter`.
    """

    name: Attribute[str]
    dead: Attribute[Answer]
    live: Attribute[Answer]
    inputs: tuple[PlaceTokens, ...] = ()
    outputs: tuple[PlaceTokens, ...] = ()
    enabled_after: Witness | None = None
    lost_after: Witness | None = None


@dataclass(frozen=True, slots=True)
class Growth:
    """After `prefix`, `loop` can fire for ever, and adds tokens to `places` each time."""

    prefix: Witness
    loop: tuple[str, ...] = ()
    places: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AnalyzeResult:
    """A bounded net has a count of `markings` and `edges`, and the `bound` of its fullest place.

    An unbounded net has a `growth` instead, and its `deadlock` is absent if that is unknown.
    `live` is yes, no or unknown. `deadlockWitness` leads to `deadlockMarking`.
    """

    bounded: bool
    live: Answer
    markings: int | None = None
    edges: int | None = None
    deadlock: bool | None = None
    bound: Long | None = None
    deadlock_witness: Witness | None = None
    deadlock_marking: tuple[PlaceTokens, ...] = ()
    growth: Growth | None = None
    places: tuple[PlaceFacts, ...] = ()
    transitions: tuple[TransitionFacts, ...] = ()
    picture: str | None = None
    handout: str | None = None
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
    net: PetriNet,
    summary_only: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> AnalyzeResult:
    """Find a net's bounds, its deadlock, and its dead and live transitions.

    Each comes with a shortest firing sequence that shows it. What cannot be decided for an
    unbounded net is unknown. `summaryOnly` leaves out the places and transitions. `export` draws
    the net, at its deadlock if it has one.

    Example: soapwort petri analyze examples/petri/restaurant.net
    """
    read, warnings = read_net(net, budget)
    behaviour, naming = Behaviour(read, budget), Naming(read, budget)
    if behaviour.bounded is None:
        assert behaviour.limit
        raise behaviour.limit
    search, bounded, bounds = behaviour.search, behaviour.bounded, behaviour.bounds()
    deadlock = behaviour.loses(EVERYTHING)
    losses = [behaviour.loses(1 << number) for number in range(len(read.transitions))]
    lost = {each.possible for each in (deadlock, *losses)} if losses else {True}
    stuck = None if deadlock.marking is None else behaviour.marking(deadlock.marking)
    result = AnalyzeResult(
        bounded,
        live="no" if True in lost else "unknown" if None in lost else "yes",
        markings=len(search.markings) if bounded else None,
        edges=sum(map(len, search.enabled)) if bounded else None,
        deadlock=deadlock.possible,
        bound=max((int(each.tokens or 0) for each in bounds), default=0) if bounded else None,
        deadlock_witness=_witness(behaviour, naming, deadlock.marking),
        deadlock_marking=naming.marking(stuck or ()),
        growth=_growth(behaviour, naming),
        places=() if summary_only else tuple(_places(behaviour, naming, bounds)),
        transitions=() if summary_only else tuple(_transitions(behaviour, naming, losses)),
        picture=net_picture(read, stuck or read.initial, export, budget) if export else None,
        diagnostics=(*warnings, *limit_warnings(behaviour)),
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
    for (name, tokens, capacity), (most, at) in zip(behaviour.net.places, bounds, strict=True):
        bounded = answer(None if most is None else most != OMEGA)
        bound = None if most is None or most == OMEGA else int(most)
        yield PlaceFacts(name, tokens, bounded, capacity, bound, _witness(behaviour, naming, at))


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
