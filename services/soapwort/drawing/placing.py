"""Give every state of a machine's diagram a place: its author's, or else one that is found."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from soapwort.base.budget import Budget
from soapwort.drawing.arcs import OPPOSITE_BEND, point_on
from soapwort.drawing.diagrams import Diagram, drawable
from soapwort.drawing.layout import Point, Route, lay_out
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.text.placements import (
    Centre,
    Placement,
    distance_to_left,
    read_placement,
    write_placement,
)

# More than `arcs` takes, since labels need more room beside an arc, and in JFLAP.
_PIXELS_PER_POINT = 1.8
_MARGIN = 40
_SPACING = 120
_NEARLY_STRAIGHT = 8


def placed(diagram: Diagram, placement: Placement, budget: Budget) -> Diagram:
    """The diagram as its author placed it. It stays unplaced if most places are of no use."""
    names = [node.known_as for node in diagram.nodes]
    # Programs that write JFLAP files often put every state on one spot.
    owners = {placement.centres[name]: name for name in names if name in placement.centres}
    is_too_few = len(owners) < 2 and len(names) > 2
    if not owners or is_too_few or 2 * len(owners) < len(placement.centres):
        return diagram
    budget.check(DRAWN_NODES, len(names))
    centres = _completed(diagram, {names.index(name): centre for centre, name in owners.items()})
    nodes = [node._replace(centre=centres[state]) for state, node in enumerate(diagram.nodes)]
    arrows = [
        arrow._replace(bend=placement.bends.get((names[arrow.source], names[arrow.target])))
        for arrow in diagram.arrows
    ]
    return replace(diagram, nodes=nodes, arrows=arrows)


def _completed(diagram: Diagram, given: Mapping[int, Centre]) -> dict[int, Centre]:
    """A state with no place goes near one that it has an arrow with."""
    centres = dict(given)
    beside: dict[int, list[int]] = {}
    for arrow in diagram.arrows:
        beside.setdefault(arrow.target, []).append(arrow.source)
        beside.setdefault(arrow.source, []).append(arrow.target)
    taken = {_cell(centre) for centre in centres.values()}
    for state in range(len(diagram.nodes)):
        if state not in centres:
            anchors = (centres[each] for each in beside.get(state, ()) if each in centres)
            spots = _spots_around(next(anchors, max(given.values())))
            centres[state] = next(spot for spot in spots if _is_free(spot, taken))
            taken.add(_cell(centres[state]))
    return centres


def _spots_around(centre: Centre) -> Iterator[Centre]:
    """The nearest first, to the right and below, so that none has a negative place."""
    for distance in count(1):
        for down in range(distance + 1):
            yield centre[0] + (distance - down) * _SPACING, centre[1] + down * _SPACING


def _cell(centre: Centre) -> Centre:
    return 2 * centre[0] // _SPACING, 2 * centre[1] // _SPACING


def _is_free(spot: Centre, taken: set[Centre]) -> bool:
    x, y = _cell(spot)
    return taken.isdisjoint((x + across, y + down) for across in (-1, 0, 1) for down in (-1, 0, 1))


def _own_placement(diagram: Diagram) -> Placement:
    """What a `placed` diagram kept. It is empty for an unplaced one."""
    names = [node.known_as for node in diagram.nodes]
    bends = {
        (names[arrow.source], names[arrow.target]): arrow.bend
        for arrow in diagram.arrows
        if arrow.bend is not None
    }
    return Placement({node.known_as: node.centre for node in diagram.nodes if node.centre}, bends)


def layout_line(diagram: Diagram, text: str | None, budget: Budget) -> str:
    """The comment that places every state, where the machine's `text` has it if it can."""
    return write_placement(_whole_placement(placed(diagram, read_placement(text), budget), budget))


def jflap_placement(diagram: Diagram, budget: Budget) -> Placement:
    """JFLAP keeps a curve where it is when a state moves, so it is given only an author's bends."""
    return _whole_placement(diagram, budget)._replace(bends=_own_placement(diagram).bends)


def _whole_placement(diagram: Diagram, budget: Budget) -> Placement:
    """A place for every state. Graphviz finds them for an unplaced diagram."""
    shown = drawable(diagram, budget)
    if (own := _own_placement(diagram)).centres:
        return own
    layout, names = lay_out(shown), [node.known_as for node in diagram.nodes]
    centres = {
        name: (_MARGIN + round(x * _PIXELS_PER_POINT), _MARGIN + round(y * _PIXELS_PER_POINT))
        for name, (x, y) in zip(names, layout.centres, strict=True)
    }
    bends = {
        (names[source], names[target]): _bend(route, layout.centres[source], layout.centres[target])
        for (source, target, *_), route in zip(diagram.arrows, layout.routes, strict=True)
        if source != target
    }
    return Placement(centres, {ends: bends[ends] for ends in bends if _matters(ends, bends)})


def _bend(route: Route, source: Point, target: Point) -> int:
    """That of an arc which swings out as far as Graphviz's curve does."""
    pieces: list[Sequence[Point]] = [
        route.curve[at : at + 4] for at in range(0, len(route.curve) - 1, 3)
    ]
    points = (point_on(piece, share) for piece in pieces for share in (0.5, 1))
    farthest = max((distance_to_left(source, target, point) for point in points), key=math.fabs)
    return round(farthest * _PIXELS_PER_POINT)


def _matters(ends: tuple[str, str], bends: Mapping[tuple[str, str], int]) -> bool:
    """An arrow that needs no bend of its own is better without, once its states are moved."""
    opposite = bends.get((ends[1], ends[0]))
    if opposite is None:
        return abs(bends[ends]) > _NEARLY_STRAIGHT
    return max(abs(bends[ends]), abs(opposite)) > 2 * OPPOSITE_BEND
