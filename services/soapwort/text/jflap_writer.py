"""Write a machine of any type as JFLAP 7 saves it."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence

from lxml import etree
from lxml.etree import _Element

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput
from soapwort.text.charset import fits_xml
from soapwort.text.placements import Centre, Placement, leftwards

# In pixels: a state's radius, the distance to a loop's control point, and the step by which JFLAP
# stacks the transitions between two states.
_RADIUS = 20
_LOOP_REACH = 80
_STACKING = 30


def write_machine(
    type: str,
    names: Sequence[str],
    placement: Placement,
    start: int,
    finals: Container[int],
    transitions: Iterable[Mapping[str, str | int]],
    outputs: Sequence[str] | None = None,
) -> str:
    """Every state must have a place. A transition maps its tags to their texts.

    Only a Moore machine's states have `outputs`.
    """
    root = etree.Element("structure")
    etree.SubElement(root, "type").text = type
    parent = etree.SubElement(root, "automaton")
    centres = _in_sight([placement.centres[name] for name in names])
    for number, (name, centre) in enumerate(zip(names, centres, strict=True)):
        state = _state(parent, number, name, centre)
        if number == start:
            etree.SubElement(state, "initial")
        if number in finals:
            etree.SubElement(state, "final")
        if outputs is not None:
            etree.SubElement(state, "output").text = outputs[number] or None
    stacked: Counter[tuple[int, int]] = Counter()
    for parts in transitions:
        transition = etree.SubElement(parent, "transition")
        for tag, text in parts.items():
            etree.SubElement(transition, tag).text = str(text) or None
        source, target = int(parts["from"]), int(parts["to"])
        bend = placement.bends.get((names[source], names[target]))
        if bend is not None:
            x, y = _control(centres[source], centres[target], bend, stacked[source, target])
            etree.SubElement(transition, "controlx").text = str(round(x))
            etree.SubElement(transition, "controly").text = str(round(y))
            stacked[source, target] += 1
    body = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n{body}'


def _in_sight(centres: Sequence[Centre]) -> list[Centre]:
    """JFLAP cannot scroll to what lies above or to the left of its corner."""
    left, top = (min(axis) for axis in zip(*centres, strict=True))
    right, down = (2 * _RADIUS - edge if edge < 0 else 0 for edge in (left, top))
    return [(x + right, y + down) for x, y in centres]


def _control(source: Centre, target: Centre, bend: int, below: int) -> tuple[float, float]:
    """The control point of a transition that has others `below` it on the same arrow."""
    if source == target:
        reach, angle = _LOOP_REACH + below * _STACKING, math.radians(bend)
        return source[0] + reach * math.cos(angle), source[1] - reach * math.sin(angle)
    reach = 2 * bend + below * (_STACKING if bend >= 0 else -_STACKING)
    across, down = leftwards(source, target)
    return (source[0] + target[0]) / 2 + reach * across, (source[1] + target[1]) / 2 + reach * down


def _state(parent: _Element, number: int, name: str, centre: Centre) -> _Element:
    if not fits_xml(name):
        raise inexpressible(f"the name {quoted(name)} has a character that XML cannot hold")
    state = etree.SubElement(parent, "state", id=str(number), name=name)
    for axis, pixels in zip("xy", centre, strict=True):
        etree.SubElement(state, axis).text = f"{pixels}.0"
    return state


def inexpressible(cause: str, hint: str | None = None) -> InvalidInput:
    message = f"JFLAP cannot hold this automaton: {cause}"
    return InvalidInput((Diagnostic("error", "jflap-inexpressible", message, hint=hint),))
