"""A place/transition net, and its firing rule. Places and transitions are numbered from 0."""

from collections.abc import Mapping, MutableSequence, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_TOKENS = 1_000_000_000

Marking = tuple[int, ...]
# The weight of the arc from or to each place.
Arcs = Mapping[int, int]


class Place(NamedTuple):
    name: str
    tokens: int = 0
    capacity: int | None = None


@dataclass(frozen=True, slots=True)
class Transition:
    """Several transitions may have one `label`. `effect` is what firing adds to each place."""

    name: str
    label: str
    inputs: Arcs
    outputs: Arcs
    effect: Arcs = field(init=False)

    def __post_init__(self) -> None:
        effect = {
            place: self.outputs.get(place, 0) - self.inputs.get(place, 0)
            for place in (*self.inputs, *self.outputs)
        }
        object.__setattr__(self, "effect", effect)


@dataclass(frozen=True, slots=True)
class Net:
    """Unless `is_listed`, the places are in an order that their author may not have chosen."""

    places: Sequence[Place]
    transitions: Sequence[Transition]
    is_listed: bool = True

    @property
    def initial(self) -> Marking:
        return tuple(place.tokens for place in self.places)


def without_zeros(arcs: Arcs) -> Arcs:
    return {place: weight for place, weight in arcs.items() if weight}


def obstacle(net: Net, transition: Transition, marking: Sequence[int]) -> int | None:
    """A place that lacks tokens or would be overfilled. The transition is enabled if none is."""
    for place, weight in transition.inputs.items():
        if marking[place] < weight:
            return place
    for place in transition.outputs:
        capacity = net.places[place].capacity
        if capacity is not None and marking[place] + transition.effect[place] > capacity:
            return place
    return None


def enabled_at(net: Net, marking: Sequence[int]) -> list[int]:
    return [n for n, each in enumerate(net.transitions) if obstacle(net, each, marking) is None]


def fire(transition: Transition, marking: MutableSequence[int]) -> None:
    for place, change in transition.effect.items():
        marking[place] += change


def with_rooms(net: Net, marking: Marking) -> Marking:
    """The marking, then the room left in each place with a capacity: negative if overfilled."""
    pairs = zip(net.places, marking, strict=True)
    return (*marking, *(p.capacity - tokens for p, tokens in pairs if p.capacity is not None))


def without_capacities(net: Net) -> Net:
    """An equivalent net. After the net's own places come ones that count the room left.

    In it, more tokens never disable a transition, which is what coverability rests on.
    """
    places = [Place(place.name, place.tokens) for place in net.places]
    rooms: dict[int, int] = {}
    for number, (name, tokens, capacity) in enumerate(net.places):
        if capacity is not None:
            rooms[number] = len(places)
            places.append(Place(f"room in {name}", capacity - tokens))
    transitions = []
    for each in net.transitions:
        changes = [(rooms[p], change) for p, change in each.effect.items() if p in rooms]
        inputs = {**each.inputs, **{room: change for room, change in changes if change > 0}}
        outputs = {**each.outputs, **{room: -change for room, change in changes if change < 0}}
        transitions.append(Transition(each.name, each.label, inputs, outputs))
    return Net(places, transitions)
