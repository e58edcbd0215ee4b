"""The token game: firing a sequence of transitions, and drawing the net."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import TRACE_STEPS, Budget, Meter
from soapwort.base.diagnostics import Diagnostic, did_you_mean, one_of, quoted
from soapwort.base.errors import invalid
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.petri.algorithms import model
from soapwort.subjects.petri.algorithms.model import Net, Transition, enabled_at, obstacle
from soapwort.subjects.petri.operations.nets import (
    Naming,
    NetField,
    PlaceTokens,
    marking_text,
    net_picture,
    read_net,
)

_WORK_PER_TRANSITION = 2  # To test it, besides one for each place that it touches.
# How many of the transitions that share a label are named in a message.
_MAX_REFUSALS = 3
_MAX_CHOICES = 5


@dataclass(frozen=True, slots=True)
class Firing:
    """A marking, and the transitions that it enables."""

    transition: Annotated[
        Attribute[str | None], Help("The one that led to this marking. Absent at the start.")
    ] = None
    marking: tuple[PlaceTokens, ...] = ()
    enabled: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FireResult:
    """The marking after the transitions that fired, and the transitions that it enables."""

    completed: Annotated[bool, Help("Whether the whole sequence fired.")]
    fired: Annotated[int, Help("How many of its transitions fired.")]
    refusal: Annotated[
        str | None, Help("Why the next one cannot fire, if the sequence was not completed.")
    ] = None
    marking: tuple[PlaceTokens, ...] = ()
    enabled: tuple[str, ...] = ()
    steps: Annotated[tuple[Firing, ...], Help("With `explain`, each marking on the way.")] = ()
    picture: Picture = None
    handout: HandoutText = None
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
    net: NetField,
    sequence: Annotated[
        tuple[str, ...],
        Help(
            "The names of the transitions to fire, if any. A label that several transitions share"
            " stands for the one of them that is enabled."
        ),
    ] = (),
    explain: Annotated[bool, Help("Also give the marking at each step.")] = False,
    export: Annotated[
        PictureFormat | None,
        Help("Also draw the net at the last marking, with the enabled transitions highlighted."),
    ] = None,
    handout: Handout = None,
) -> FireResult:
    """Fire transitions in turn, and give the marking and what it enables.

    Example: soapwort petri fire examples/petri/producer-consumers.net produce send accept
    """
    parsed, warnings = read_net(net, budget)
    naming, meter, marking = Naming(parsed, budget), Meter(budget), list(parsed.initial)
    state_work = len(marking) + _work_to_test(parsed.transitions)

    def state(transition: str | None) -> Firing:
        meter.spend(state_work)
        return Firing(
            transition, naming.marking(marking), naming.transitions(enabled_at(parsed, marking))
        )

    steps = [state(None)] if explain else []
    fired, refusal = 0, None
    for candidates in _candidates(parsed, sequence):
        meter.spend(_work_to_test(candidates))
        transition = _enabled_one(parsed, candidates, marking, f"sequence[{fired + 1}]")
        if transition is None:
            reasons = (_refusal(parsed, each, marking) for each in candidates[:_MAX_REFUSALS])
            refusal = "; ".join(reasons)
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
        picture=net_picture(parsed, marking, export, budget) if export else None,
        diagnostics=warnings,
    )
    return with_handout(result, handout, budget)


def _work_to_test(transitions: Sequence[Transition]) -> int:
    return sum(_WORK_PER_TRANSITION + len(each.effect) for each in transitions)


def _candidates(net: Net, sequence: Sequence[str]) -> list[Sequence[Transition]]:
    """For each name in the sequence, the transitions that it may stand for."""
    named: dict[str, list[Transition]] = {}
    for each in net.transitions:
        for name in dict.fromkeys((each.label, each.name)):
            named.setdefault(name, []).append(each)
    return [_look_up(named, name, number) for number, name in enumerate(sequence, 1)]


def _look_up(
    named: Mapping[str, Sequence[Transition]], name: str, number: int
) -> Sequence[Transition]:
    name = " ".join(name.split())
    # On a command line, a witness that is pasted back has a comma after each name.
    if found := named.get(name) or named.get(name.removesuffix(",")):
        return found
    message = f"the net has no transition {quoted(name)}"
    if hint := did_you_mean(name, named):
        message += f": {hint}"
    raise invalid("unknown-transition", message, f"sequence[{number}]")


def _enabled_one(
    net: Net, candidates: Sequence[Transition], marking: Sequence[int], field: str
) -> Transition | None:
    enabled = [each for each in candidates if obstacle(net, each, marking) is None]
    if len(enabled) > 1:
        names = one_of([quoted(each.name) for each in enabled[:_MAX_CHOICES]])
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


def export(
    budget: Budget, net: NetField, to: Annotated[PictureFormat, Help("The format of the picture.")]
) -> ExportResult:
    """Draw a net at its initial marking.

    Example: soapwort petri export examples/petri/restaurant.net --to svg --out restaurant.svg
    """
    parsed, warnings = read_net(net, budget)
    return ExportResult(net_picture(parsed, parsed.initial, to, budget), warnings)
