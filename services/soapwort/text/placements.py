"""Where a machine's author put its states and arrows.

A JFLAP file has that in its elements. Any other text has it in a comment, so no reader of machines
needs to know of it, and it cannot change a result:

    # layout: q0 (80, 120); q1 (240, 120); q0 -> q1 (30); q1 -> q1 (270)

A state has its centre, in JFLAP's pixels from the top left corner. An arrow has its bend: how far
its middle lies to the left of the straight way. A loop's bend is its direction in degrees, with 90
for upwards.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from lxml.etree import _Element

from soapwort.base.source import Source
from soapwort.text.jflap import distinct
from soapwort.text.machine_formats import is_jflap
from soapwort.text.machine_text import write_name
from soapwort.text.xml_files import XmlFile

Centre = tuple[int, int]

_FARTHEST = 99_999
_LINE = re.compile(r"^[ \t]*+# layout:([^\r\n]*+)", re.MULTILINE)
_NAME = r'"(?:\\.|[^"\\])*+"|[^\s";(]++'
_ITEM = re.compile(
    rf"\s*+(?P<name>{_NAME})(?: -> (?P<target>{_NAME}))?"
    r" *+\((?P<first>-?[0-9]{1,5})(?:, *+(?P<second>-?[0-9]{1,5}))?\);?"
)


class Placement(NamedTuple):
    """By the names of states. Any state or arrow may be missing."""

    centres: Mapping[str, Centre]
    bends: Mapping[tuple[str, str], int]


UNPLACED = Placement({}, {})


def read_placement(text: str | None) -> Placement:
    """For a text whose machine has been read."""
    if text and is_jflap(text):
        return _jflap_placement(XmlFile(Source(text, "text"), "JFLAP").root)
    centres, bends = {}, {}
    for item in _items(text or ""):
        first = int(item["first"])
        if item["target"]:
            bends[_name(item["name"]), _name(item["target"])] = first
        elif item["second"]:
            centres[_name(item["name"])] = (first, int(item["second"]))
    return Placement(centres, bends)


def _items(text: str) -> Iterator[re.Match[str]]:
    for line in _LINE.findall(text):
        at = 0
        while item := _ITEM.match(line, at):
            yield item
            at = item.end()


def _name(written: str) -> str:
    if written.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(written))
    return written


def _jflap_placement(root: _Element) -> Placement:
    wrapper = root.find("automaton")
    parent = root if wrapper is None else wrapper
    states = [each for each in parent if each.tag in ("state", "block")]
    ids = [each.get("id", "").strip() for each in states]
    written = [each.get("name") or f"q{id}" for id, each in zip(ids, states, strict=True)]
    names = dict(zip(ids, distinct(written), strict=True))
    points = (_point(each, "x", "y") for each in states)
    centres = {names[id]: point for id, point in zip(ids, points, strict=True) if point}
    bends: dict[tuple[str, str], int] = {}
    for each in parent.iterfind("transition"):
        source, target = (names.get(each.findtext(end, "").strip(), "") for end in ("from", "to"))
        control = _point(each, "controlx", "controly")
        if control and source in centres and target in centres:
            bends.setdefault((source, target), _bend(centres[source], centres[target], control))
    return Placement(centres, bends)


def _point(element: _Element, x_tag: str, y_tag: str) -> Centre | None:
    try:
        x, y = (round(float(element.findtext(tag, ""))) for tag in (x_tag, y_tag))
    except (ValueError, OverflowError):
        return None
    return (x, y) if max(abs(x), abs(y)) <= _FARTHEST else None


def _bend(source: Centre, target: Centre, control: Centre) -> int:
    """A quadratic curve goes half the way to its control point."""
    if source == target:
        return round(math.degrees(math.atan2(source[1] - control[1], control[0] - source[0]))) % 360
    return round(distance_to_left(source, target, control) / 2)


def leftwards(source: tuple[float, float], target: tuple[float, float]) -> tuple[float, float]:
    """A step of length 1 to the left of the way from `source` to `target`, where y runs down."""
    length = math.dist(source, target) or 1
    return (target[1] - source[1]) / length, (source[0] - target[0]) / length


def distance_to_left(
    source: tuple[float, float], target: tuple[float, float], point: tuple[float, float]
) -> float:
    across, down = leftwards(source, target)
    return (point[0] - source[0]) * across + (point[1] - source[1]) * down


def without_placement(text: str) -> str:
    """The other lines keep their numbers."""
    return _LINE.sub("", text).rstrip("\n") + "\n"


def write_placement(placement: Placement) -> str:
    """The comment with its line's end, or nothing if no state has a place."""
    items = [f"{write_name(name)} ({x}, {y})" for name, (x, y) in placement.centres.items()]
    for (source, target), bend in placement.bends.items():
        items.append(f"{write_name(source)} -> {write_name(target)} ({bend})")
    return f"# layout: {'; '.join(items)}\n" if placement.centres else ""
