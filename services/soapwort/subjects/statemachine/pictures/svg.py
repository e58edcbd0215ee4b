"""A state diagram as SVG: shapes and text, with no script, style sheet or link.

A state is a group of the class `node`, with its name as `data-name`, and also `lit` if it is
active. A transition's text has its event as `data-event`. If it can fire, `data-send` is what to
send for that.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape

from soapwort.base.budget import Budget, Meter
from soapwort.drawing.diagrams import LIT_COLOUR
from soapwort.drawing.layout import Point
from soapwort.drawing.sizes import LINE_HEIGHT, PADDING
from soapwort.drawing.svg_parts import arrowhead, coordinates, line_middles, svg_document, svg_text
from soapwort.subjects.statemachine.algorithms.model import StateMachine
from soapwort.subjects.statemachine.pictures.arrows import Stroke, strokes
from soapwort.subjects.statemachine.pictures.detours import Box
from soapwort.subjects.statemachine.pictures.figures import Figure, Form, Line, Panel, top_panels
from soapwort.subjects.statemachine.pictures.placing import BULLSEYE, Plan, place, text_height

_LIT_COMPOSITE_COLOUR = "#effaef"
# A final state's bullseye, in points.
_EYE_INSET = BULLSEYE * 0.75
_EYE_RADIUS = 6
_PUPIL_RADIUS = 3.5


def statechart_svg(
    machine: StateMachine, active: Collection[int], sends: Mapping[int, str], budget: Budget
) -> str:
    """`sends` has the transitions that can fire, by their numbers, and what to send for each."""
    panels = top_panels(machine, active, sends, budget)
    plan = place(panels)
    lines = [
        f'<g stroke="currentColor">{"".join(_regions(panels, plan))}</g>',
        *(_figure(each, plan) for each in plan.figures if each.form is not Form.ANCHOR),
        *map(_arrow, strokes(plan, Meter(budget))),
    ]
    return svg_document(plan.width, plan.height, lines)


def _figure(figure: Figure, plan: Plan) -> str:
    marks = f'class="{figure.form.value}"'
    if figure.name is not None:
        classes = f"node {figure.form.value}"
        if figure.lit:
            classes += " lit"
        marks = f'class="{classes}" data-name="{escape(figure.name)}"'
    fill = "white"
    if figure.lit:
        fill = _LIT_COMPOSITE_COLOUR if figure.panels else LIT_COLOUR
    parts = "".join((*_shape(figure, plan.figures[figure]), *_regions(figure.panels, plan)))
    return f'<g {marks} stroke="currentColor" fill="{fill}">{parts}</g>'


def _shape(figure: Figure, box: Box) -> Iterator[str]:
    x, y = box.centre
    match figure.form:
        case Form.INITIAL:
            yield _circle(box.centre, box.width / 2, "currentColor")
        case Form.HISTORY:
            yield _circle(box.centre, box.width / 2, "white")
            yield from _text(figure.title, box.centre)
        case Form.CHOICE:
            corners = [
                Point(box.left, y),
                Point(x, box.top),
                Point(box.right, y),
                Point(x, box.bottom),
            ]
            yield f'<polygon points="{coordinates(*corners)}"/>'
            yield from _text(figure.title, box.centre)
        case _:
            yield from _state(figure, box)


def _state(figure: Figure, box: Box) -> Iterator[str]:
    size = f'width="{box.width:g}" height="{box.height:g}"'
    yield f'<rect x="{box.left:.1f}" y="{box.top:.1f}" {size} rx="6"/>'
    rule = box.top + LINE_HEIGHT * len(figure.title) + PADDING
    title = Point(box.centre.x, (box.top + rule) / 2)
    yield from _text(figure.title, title)
    if figure.form is Form.FINAL:
        eye = Point(box.left + _EYE_INSET, title.y)
        yield _circle(eye, _EYE_RADIUS, "white") + _circle(eye, _PUPIL_RADIUS, "currentColor")
    if figure.details or figure.panels:
        yield f'<path d="M{box.left:.1f},{rule:.1f} h{box.width:g}" stroke-width="0.5"/>'
    bottom = box.top + text_height(figure) if figure.panels else box.bottom
    yield from _text(figure.details, Point(box.centre.x, (rule + bottom) / 2))


def _regions(panels: Sequence[Panel], plan: Plan) -> Iterator[str]:
    for number, panel in enumerate(panels):
        box = plan.panels[panel]
        if number:
            line = f"M{box.left:.1f},{box.top:.1f} v{box.height:g}"
            yield f'<path d="{line}" stroke-dasharray="5 4"/>'
        middle = box.top + (PADDING + LINE_HEIGHT * len(panel.caption)) / 2
        yield from _text(panel.caption, Point(box.centre.x, middle))


def _arrow(stroke: Stroke) -> str:
    link, before, curve, after, label = stroke
    path = f"M{coordinates(*before, curve[0])} C{coordinates(*curve[1:])} L{coordinates(*after)}"
    *_, previous, tip = curve[-1], *after
    return (
        f'<g class="edge" stroke="currentColor" stroke-linejoin="round"><path d="{path}"'
        f' fill="none"/>{arrowhead(previous, tip)}'
        f"{''.join(_text(link.lines, label)) if label else ''}</g>"
    )


def _circle(centre: Point, radius: float, fill: str) -> str:
    return f'<circle cx="{centre.x:.1f}" cy="{centre.y:.1f}" r="{radius:g}" fill="{fill}"/>'


def _text(lines: Sequence[Line], centre: Point) -> Iterator[str]:
    for (text, event, send), middle in zip(lines, line_middles(len(lines), centre), strict=True):
        marks = f' data-event="{escape(event)}"' if event else ""
        if send:
            marks += f' data-send="{escape(send)}"'
        yield svg_text(text, middle, attributes=marks)
