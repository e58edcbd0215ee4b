"""What a state diagram shows, apart from where it goes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.drawing.diagrams import MAX_LINES
from soapwort.drawing.limits import DRAWN_EDGES, DRAWN_NODES
from soapwort.subjects.statemachine.algorithms.model import History, Kind, StateMachine, Transition
from soapwort.text.visible import pieces, visible

_WIDTH = 32
_MAX_LABEL_CHARS = 4 * _WIDTH


class Form(Enum):
    STATE = "state"
    CHOICE = "choice"
    FINAL = "final"
    INITIAL = "initial"
    HISTORY = "history"
    # Stands in a region for the border of the state around it.
    ANCHOR = "anchor"


_FORMS = {Kind.ORDINARY: Form.STATE, Kind.CHOICE: Form.CHOICE, Kind.FINAL: Form.FINAL}


class Line(NamedTuple):
    """A line of text. A transition's has its event and, if it can fire, what to send for that."""

    text: str
    event: str = ""
    send: str = ""


@dataclass(eq=False, slots=True)
class Figure:
    """`title` is its name as it is shown, and `details` are its actions."""

    form: Form
    panel: "Panel"
    title: list[Line] = field(default_factory=list)
    details: list[Line] = field(default_factory=list)
    name: str | None = None
    lit: bool = False
    panels: list["Panel"] = field(default_factory=list)

    def with_ancestors(self) -> list["Figure"]:
        figures = [self]
        while owner := figures[-1].panel.owner:
            figures.append(owner)
        return figures


class Link(NamedTuple):
    """The transitions from `source` to `target`.

    Within one panel they are an arrow from `tail` to `head`, which are those two or stand for them.
    """

    source: Figure
    target: Figure
    tail: Figure
    head: Figure
    lines: list[Line]


@dataclass(eq=False, slots=True)
class Panel:
    """A region."""

    owner: Figure | None
    caption: list[Line] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    def add(self, form: Form) -> Figure:
        self.figures.append(Figure(form, self))
        return self.figures[-1]


def top_panels(
    machine: StateMachine, active: Collection[int], sends: Mapping[int, str], budget: Budget
) -> list[Panel]:
    budget.check(DRAWN_NODES, len(machine.states), "there are more than {} states to draw")
    budget.check(
        DRAWN_EDGES, len(machine.transitions), "there are more than {} transitions to draw"
    )
    builder = _Builder(machine, active)
    panels = [builder.panel(region, None) for region in machine.top]
    for number, transition in enumerate(machine.transitions):
        builder.add(transition, sends.get(number, ""))
    return panels


class _Builder:
    def __init__(self, machine: StateMachine, active: Collection[int]) -> None:
        self._machine = machine
        self._active = active
        self._figures: dict[int, Figure] = {}
        self._histories: dict[tuple[int, History], Figure] = {}
        self._links: dict[tuple[Figure, Figure], Link] = {}

    def panel(self, number: int, owner: Figure | None) -> Panel:
        region, panel = self._machine.regions[number], Panel(owner)
        if region.machine and len(self._machine.top) > 1:
            panel.caption += _lines(region.machine)
        initial = panel.add(Form.INITIAL)
        figures = [self._figure(state, panel) for state in region.states]
        panel.links.append(_link(initial, figures[0]))
        return panel

    def add(self, transition: Transition, send: str) -> None:
        source = self._figures[transition.source]
        lines = source.details
        if transition.target is not None:
            ends = source, self._target(transition.target, transition.history)
            if ends not in self._links:
                link = self._links[ends] = _link(*ends)
                link.tail.panel.links.append(link)
            lines = self._links[ends].lines
        _extend(lines, _lines(transition.label, transition.trigger, send))

    def _figure(self, number: int, panel: Panel) -> Figure:
        state = self._machine.states[number]
        figure = self._figures[number] = panel.add(_FORMS[state.kind])
        figure.name, figure.lit = state.name, number in self._active
        figure.title += _lines(state.label)
        behaviours = {"entry": state.entry, "do": state.activities, "exit": state.exit}
        for when, actions in behaviours.items():
            for action in actions:
                guard = f" [{action.guard.text}]" if action.guard else ""
                _extend(figure.details, _lines(f"{when}{guard} / {action.text}"))
        figure.panels += (self.panel(region, figure) for region in state.regions)
        return figure

    def _target(self, state: int, history: History | None) -> Figure:
        if history is None:
            return self._figures[state]
        if (state, history) not in self._histories:
            figure = self._figures[state].panels[0].add(Form.HISTORY)
            figure.title.append(Line(history.value))
            self._histories[state, history] = figure
        return self._histories[state, history]


def _link(source: Figure, target: Figure) -> Link:
    tails, heads = source.with_ancestors(), target.with_ancestors()
    if source in heads[1:]:
        head = heads[heads.index(source) - 1]
        return Link(source, target, head.panel.add(Form.ANCHOR), head, [])
    if target in tails[1:]:
        tail = tails[tails.index(target) - 1]
        return Link(source, target, tail, tail.panel.add(Form.ANCHOR), [])
    by_panel = {head.panel: head for head in heads}
    tail = next(each for each in tails if each.panel in by_panel)
    return Link(source, target, tail, by_panel[tail.panel], [])


def _lines(text: str, event: str = "", send: str = "") -> Iterator[Line]:
    label = visible(text[:_MAX_LABEL_CHARS])
    if len(text) > _MAX_LABEL_CHARS:
        label += "…"
    return (Line(piece.rstrip(), event, send) for piece in pieces(label, _WIDTH) if piece)


def _extend(lines: list[Line], more: Iterable[Line]) -> None:
    lines += more
    if len(lines) > MAX_LINES:
        lines[MAX_LINES - 1 :] = [Line("…")]
