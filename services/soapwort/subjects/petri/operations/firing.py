"""The token game: firing a sequence of transitions, and drawing the net."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from soapwort.base.budget import TRACE_STEPS, Budget, Meter
from soapwort.base.diagnostics import Diagnostic, did_you_mean, one_of, quoted
from soapwort.base.errors import invalid
from soapwort.base.wire import Attribute
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.petri.algorithms import model
from soapwort.subjects.petri.algorithms.model import Net, Transition, enabled_at, obstacle
from soapwort.subjects.petri.operations.nets import (
    Naming,
    PetriNet,
    PlaceTokens,
    marking_text,
    net_picture,
    read_net,
)


@dataclass(frozen=True, slots=True)
class Firing:
    """A marking and what it enables. `transition` led to it, and is absent at the start."""

    transition: Attribute[str | None] = None
    marking: tuple[PlaceTokens, ...] = ()
    enabled: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FireResult:
    """The marking after the first `fired` transitions, and the transitions that it enables.

    Unless the sequence was `completed`, `refusal` says why the next one cannot fire.
    """

    completed: bool
    fired: int
    refusal: str | None = None
    marking: tuple[PlaceTokens, ...] = ()
    enabled: tuple[str, ...] = ()
    steps: tuple[Firing, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [
            (
                str(number),
                each.transition or "",
                marking_text(each.marking),
                ", ".join(each.enabled),
            )
            for number, each in enumerate(self.steps)
        ]
        parts: list[str | Table] = []
        if rows:
            parts.append(Table("", ("Step", "Fired", "Marking", "Enabled"), rows))
        if self.refusal:
            parts.append(f"Stopped at step {self.fired + 1}: {self.refusal}.")
        parts.append(f"Marking: {marking_text(self.marking)}")
        parts.append(f"Enabled: {', '.join(self.enabled) or 'nothing, so this is a deadlock'}")
        return Report(parts, self.completed, self.picture)


def fire(
    budget: Budget,
    net: PetriNet,
    sequence: tuple[str, ...] = (),
    explain: bool = False,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> FireResult:
    """Fire transitions in turn, and give the marking and what it enables.

    `sequence` names the transitions, and may be empty. `explain` gives the marking at each step.
    `export` draws the net at the last marking, with the enabled transitions lit.

    A label that several transitions share stands for the one of them that is enabled.

    Example: soapwort petri fire examples/petri/producer-consumers.net produce send accept
    """
    read, warnings = read_net(net, budget)
    naming, meter, marking = Naming(read, budget), Meter(budget), list(read.initial)
    sizes = [2 + len(each.effect) for each in read.transitions]
    look = len(marking) + sum(sizes)

    def state(transition: str | None) -> Firing:
        meter.spend(look)
        return Firing(
            transition, naming.marking(marking), naming.transitions(enabled_at(read, marking))
        )

    steps, fired, refusal = [state(None)] if explain else [], 0, None
    for candidates in _candidates(read, sequence):
        meter.spend(sum(2 + len(each.effect) for each in candidates))
        transition = _chosen(read, candidates, marking, f"sequence[{fired + 1}]")
        if transition is None:
            refusal = "; ".join(_refusal(read, each, marking) for each in candidates[:3])
            break
        model.fire(transition, marking)
        fired += 1
        if explain:
            budget.check(TRACE_STEPS, fired)
            steps.append(state(transition.name))
    last = state(None)
    result = FireResult(
        refusal is None,
        fired,
        refusal,
        last.marking,
        last.enabled,
        tuple(steps),
        picture=net_picture(read, marking, export, budget) if export else None,
        diagnostics=warnings,
    )
    return with_handout(result, handout, budget)


def _candidates(net: Net, sequence: Sequence[str]) -> list[Sequence[Transition]]:
    named: dict[str, list[Transition]] = {}
    for each in net.transitions:
        for name in dict.fromkeys((each.label, each.name)):
            named.setdefault(name, []).append(each)
    return [_named(named, name, number) for number, name in enumerate(sequence, 1)]


def _named(
    named: Mapping[str, Sequence[Transition]], name: str, number: int
) -> Sequence[Transition]:
    name = " ".join(name.split())
    # On a command line, a witness that is pasted back has a comma after each name.
    if found := named.get(name) or named.get(name.removesuffix(",")):
        return found
    message = f"the net has no transition {quoted(name)}"
    hint = did_you_mean(name, named)
    raise invalid(
        "unknown-transition", f"{message}: {hint}" if hint else message, f"sequence[{number}]"
    )


def _chosen(
    net: Net, candidates: Sequence[Transition], marking: Sequence[int], field: str
) -> Transition | None:
    enabled = [each for each in candidates if obstacle(net, each, marking) is None]
    if len(enabled) > 1:
        names = one_of([quoted(each.name) for each in enabled[:5]])
        message = (
            f"several enabled transitions are labelled {quoted(enabled[0].label)}: say {names}"
        )
        raise invalid("ambiguous-transition", message, field)
    return enabled[0] if enabled else None


def _refusal(net: Net, transition: Transition, marking: Sequence[int]) -> str:
    number = obstacle(net, transition, marking)
    assert number is not None
    name, place, held = quoted(transition.name), net.places[number], marking[number]
    if held < (needed := transition.inputs.get(number, 0)):
        return f"{name} needs {counted(needed, 'token')} in {quoted(place.name)}, which has {held}"
    after = counted(held + transition.effect[number], "token")
    return f"{name} would leave {after} in {quoted(place.name)}, whose capacity is {place.capacity}"


@dataclass(frozen=True, slots=True)
class ExportResult:
    """The picture of a net."""

    picture: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.picture)


def export(budget: Budget, net: PetriNet, to: PictureFormat) -> ExportResult:
    """Draw a net at its initial marking.

    Example: soapwort petri export examples/petri/restaurant.net --to svg --out restaurant.svg
    """
    read, warnings = read_net(net, budget)
    return ExportResult(net_picture(read, read.initial, to, budget), warnings)
