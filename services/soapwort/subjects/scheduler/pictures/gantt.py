"""A Gantt chart: as text, in one strip that wraps, and as SVG, with a lane for each process.

In the SVG, the nth bar is the group `slice-n`, from 0.
"""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.drawing.layout import Point
from soapwort.drawing.limits import DRAWN_EDGES, DRAWN_NODES
from soapwort.drawing.sizes import text_size
from soapwort.drawing.svg_parts import svg_document, svg_text
from soapwort.text.visible import visible

_MAX_LABEL_LENGTH = 40

# In characters: a line of the text, and the whole time if every bar is to scale.
_LINE_COLUMNS = 78
_SCALE_COLUMNS = 60

# In pixels.
_AXIS_WIDTH = 600
_BAR_HEIGHT = 18
_MIN_BAR_WIDTH = 0.5
_LANE_HEIGHT = 26
_MARGIN = 10
_COLOURS = ("#8ecae6", "#ffc971", "#a7d7a0", "#f4a6a6", "#c8b6ff", "#e6d690", "#8fd9cf", "#f2b5dd")
_GREY = "#bbb"


class Bar(NamedTuple):
    """A process's turn, or else a stretch that is called `label` and belongs to no lane."""

    label: str
    start: float
    end: float
    lane: int | None = None


class Lane(NamedTuple):
    name: str
    arrival: float
    completion: float


def time_text(time: float) -> str:
    return f"{time:.6f}".rstrip("0").rstrip(".")


def gantt_lines(bars: Sequence[Bar]) -> Iterator[str]:
    """Each bar is to scale, unless its label or its time needs more room."""
    strip = times = ""
    used = 0
    for bar in bars:
        label, start = _short(bar.label), time_text(bar.start)
        to_scale = round(_SCALE_COLUMNS * (bar.end - bar.start) / bars[-1].end) - 1
        room = max(to_scale, _columns(label) + 2, len(start))
        if strip and used + room + 1 + len(time_text(bar.end)) > _LINE_COLUMNS:
            yield from (f"{strip}|", times + start, "")
            strip, times, used = "", "", 0
        strip += "|" + label.center(room - _columns(label) + len(label))
        times += start.ljust(room + 1)
        used += room + 1
    yield from (f"{strip}|", times + time_text(bars[-1].end))


def gantt_svg(lanes: Sequence[Lane], bars: Sequence[Bar], budget: Budget) -> str:
    budget.check(DRAWN_NODES, len(lanes), "the chart would have more than {} processes")
    budget.check(DRAWN_EDGES, len(bars), "the chart would have more than {} slices")
    others = list(dict.fromkeys(bar.label for bar in bars if bar.lane is None))
    names = [_short(name) for name in (*(lane.name for lane in lanes), *others)]
    left, bottom = text_size(names).width + 2 * _MARGIN, _MARGIN + _LANE_HEIGHT * len(names)
    scale = _AXIS_WIDTH / bars[-1].end
    width = math.ceil(left + _AXIS_WIDTH + _half_width(bars[-1].end) + _MARGIN)
    height = bottom + _LANE_HEIGHT
    parts = []
    for time in _marked_times(bars, scale):
        x = left + time * scale
        parts.append(f'<path d="M{x:.1f},{_MARGIN} V{bottom + 4}" stroke="#ddd"/>')
        parts.append(svg_text(time_text(time), Point(x, bottom + _LANE_HEIGHT / 2)))
    parts.append(f'<path d="M{left},{bottom} h{_AXIS_WIDTH}" stroke="black"/>')
    parts += (
        svg_text(name, Point(left - _MARGIN, _middle(n)), "end") for n, name in enumerate(names)
    )
    for number, lane in enumerate(lanes):
        # From the mark of its arrival, a process waits wherever this line shows.
        start, length = left + lane.arrival * scale, (lane.completion - lane.arrival) * scale
        line = f"M{start:.1f},{_middle(number) - 4} v8 m0,-4 h{length:.1f}"
        parts.append(f'<path class="waiting" d="{line}" stroke="#555" fill="none"/>')
    for number, bar in enumerate(bars):
        row = len(lanes) + others.index(bar.label) if bar.lane is None else bar.lane
        parts.append(f'<g id="slice-{number}" class="slice">{_bar(bar, row, left, scale)}</g>')
    return svg_document(width, height, parts)


def _bar(bar: Bar, row: int, left: int, scale: float) -> str:
    colour = _GREY if bar.lane is None else _COLOURS[bar.lane % len(_COLOURS)]
    title = f"{_short(bar.label)}: {time_text(bar.start)} to {time_text(bar.end)}"
    x, y = left + bar.start * scale, _middle(row) - _BAR_HEIGHT // 2
    width = max(_MIN_BAR_WIDTH, (bar.end - bar.start) * scale)
    return (
        f"<title>{escape(title)}</title>"
        f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{_BAR_HEIGHT}"'
        f' fill="{colour}" stroke="#333" stroke-width="0.6"/>'
    )


def _marked_times(bars: Sequence[Bar], scale: float) -> Iterator[float]:
    """The bars' ends, but for those whose numbers would touch."""
    last = bars[-1].end
    free, taken = -math.inf, last * scale - _half_width(last)
    for bar in bars:
        x, half = bar.start * scale, _half_width(bar.start)
        if free <= x - half and x + half <= taken:
            free = x + half
            yield bar.start
    yield last


def _half_width(time: float) -> float:
    return text_size([time_text(time)]).width / 2 + 2


def _middle(row: int) -> int:
    return _MARGIN + row * _LANE_HEIGHT + _LANE_HEIGHT // 2


def _short(label: str) -> str:
    if len(label) > _MAX_LABEL_LENGTH:
        return visible(label[:_MAX_LABEL_LENGTH]) + "…"
    return visible(label)


def _columns(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    combining = sum(unicodedata.combining(char) > 0 for char in text)
    return len(text) + wide - combining
