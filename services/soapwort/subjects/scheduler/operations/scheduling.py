"""Scheduling processes, with their times and a Gantt chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import invalid
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.scheduler.algorithms.model import TICKS_PER_UNIT, Activity, Slice, times_of
from soapwort.subjects.scheduler.algorithms.simulation import Policy, simulate
from soapwort.subjects.scheduler.operations.processes import (
    ProcessSpec,
    checked_ticks,
    requested_processes,
)
from soapwort.subjects.scheduler.pictures.gantt import Bar, Lane, gantt_lines, gantt_svg, time_text


class ChartFormat(StrEnum):
    """svg is an image, and text needs a fixed-width font."""

    SVG = "svg"
    TEXT = "text"


class Outcome(NamedTuple):
    """A process as it was read, and its times."""

    name: Attribute[str]
    arrival: Attribute[float]
    burst: Attribute[float]
    waiting: Annotated[Attribute[float], Help("The turnaround less the burst.")]
    response: Annotated[Attribute[float], Help("The time from its arrival to its first turn.")]
    turnaround: Annotated[Attribute[float], Help("The time from its arrival to its end.")]
    completion: Annotated[Attribute[float], Help("The instant at which it ends.")]


class TimeSlice(NamedTuple):
    """What the processor does for a while."""

    activity: Annotated[Attribute[Activity], Help("One of run, switch and idle.")]
    start: Attribute[float]
    end: Attribute[float]
    process: Annotated[Attribute[str | None], Help("The one that runs, or is switched to.")] = None
    ready: Annotated[
        tuple[str, ...], Help("With `explain`, the queue as the slice starts, from its front.")
    ] = ()


@dataclass(frozen=True, slots=True)
class ScheduleResult:
    """A schedule: each process's times, their means, and the slices of its Gantt chart."""

    mean_waiting: float
    mean_response: float
    mean_turnaround: float
    mean_completion: float
    finish: Annotated[float, Help("The instant at which the last process ends.")]
    switches: Annotated[int, Help("The number of changes of process, even if they take no time.")]
    utilization: Annotated[
        float, Help("The share of the time, from 0 to 1, in which a process runs.")
    ]
    outcomes: Annotated[tuple[Outcome, ...], Help("One for each process, in the order given.")] = ()
    slices: Annotated[tuple[TimeSlice, ...], Help("They cover the time from 0 to `finish`.")] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        chart = gantt_lines(_bars(self.outcomes, self.slices)) if self.slices else ()
        steps = [self.slice_table()] if any(each.ready for each in self.slices) else []
        return Report([*chart, *steps, *self.summary()], document=self.picture)

    def slice_table(self) -> Table:
        header = ["From", "To", "Processor"]
        rows = [[time_text(s.start), time_text(s.end), _activity_text(s)] for s in self.slices]
        if any(each.ready for each in self.slices):
            header.append("Ready")
            for row, piece in zip(rows, self.slices, strict=True):
                row.append(", ".join(piece.ready))
        return Table("", header, rows)

    def summary(self) -> list[str | Table]:
        header = ("Process", "Arrival", "Burst", "Waiting", "Response", "Turnaround", "Completion")
        rows = [(name, *map(time_text, times)) for name, *times in self.outcomes]
        means = (self.mean_waiting, self.mean_response, self.mean_turnaround, self.mean_completion)
        rows.append(("Mean", "", "", *(time_text(round(mean, 3)) for mean in means)))
        switches = counted(self.switches, "context switch", "context switches")
        end = f"Done at {time_text(self.finish)}, after {switches}."
        return [Table("", header, rows), f"{end} Processes ran {self.utilization:.1%} of the time."]


def schedule(
    budget: Budget,
    *,
    processes: Annotated[tuple[ProcessSpec, ...], Help("The processes, in place of `text`.")] = (),
    policy: Annotated[Policy, Help("How to choose the process that runs next.")],
    quantum: Annotated[float | None, Help("The length of a turn in round robin.")] = None,
    context_switch: Annotated[float, Help("The time that a change of process takes.")] = 0,
    text: Annotated[
        str | None,
        Help("A table of the processes, with a name, an arrival and a burst on each row."),
    ] = None,
    explain: Annotated[bool, Help("Also give the ready queue at each slice.")] = False,
    summary_only: Annotated[
        bool, Help("Give the means, and leave out each process's times and the slices.")
    ] = False,
    export: Annotated[ChartFormat | None, Help("Also draw the Gantt chart.")] = None,
    handout: Handout = None,
) -> ScheduleResult:
    """Schedule processes on one processor, and give their times and a Gantt chart.

    Ties go to the earlier arrival, then to the order given. A process that arrives as a quantum
    ends goes ahead of the one that was running.

    Example: soapwort scheduler schedule examples/scheduling/staggered.txt --policy round-robin
    --quantum 4
    """
    parsed, diagnostics = requested_processes(processes, text, budget)
    turn = None
    if policy is Policy.ROUND_ROBIN:
        if quantum is None:
            raise invalid("quantum", "round robin needs a quantum", "quantum")
        turn = checked_ticks(quantum, "quantum", "quantum", positive=True)
    elif quantum is not None:
        message = "only round robin uses the quantum"
        diagnostics.append(Diagnostic("warning", "unused-quantum", message, "quantum"))
    switch = checked_ticks(context_switch, "context switch", "contextSwitch")
    slices = simulate(parsed, policy, budget, quantum=turn, switch=switch, with_queues=explain)
    times, names = times_of(parsed, slices), [each.name for each in parsed]
    outcomes = tuple(
        Outcome(name, *(time / TICKS_PER_UNIT for time in (arrival, burst, *own)))
        for (name, burst, arrival), own in zip(parsed, times, strict=True)
    )
    records = tuple(_record(each, names) for each in slices)
    result = ScheduleResult(
        mean_waiting=_mean([each.waiting for each in times]),
        mean_response=_mean([each.response for each in times]),
        mean_turnaround=_mean([each.turnaround for each in times]),
        mean_completion=_mean([each.completion for each in times]),
        finish=records[-1].end,
        switches=_switches(slices),
        utilization=sum(each.burst for each in parsed) / slices[-1].end,
        outcomes=() if summary_only else outcomes,
        slices=() if summary_only else records,
        picture=_chart(outcomes, records, export, budget) if export else None,
        diagnostics=tuple(diagnostics),
    )
    return with_handout(result, handout, budget, lambda: _handout_report(result))


def _handout_report(result: ScheduleResult) -> Report:
    """The chart in text needs a fixed-width font, so a hand-out has its slices as a table."""
    steps = [result.slice_table()] if result.slices else []
    return Report([*steps, *result.summary()])


def _mean(ticks: Sequence[int]) -> float:
    return sum(ticks) / (len(ticks) * TICKS_PER_UNIT)


def _record(piece: Slice, names: Sequence[str]) -> TimeSlice:
    start, end = piece.start / TICKS_PER_UNIT, piece.end / TICKS_PER_UNIT
    name = None if piece.process is None else names[piece.process]
    return TimeSlice(piece.activity, start, end, name, tuple(names[n] for n in piece.ready))


def _switches(slices: Sequence[Slice]) -> int:
    loaded = [each.process for each in slices if each.process is not None]
    return sum(before != after for before, after in pairwise(loaded))


def _activity_text(piece: TimeSlice) -> str:
    if piece.process is None:
        return "idle"
    return f"switch to {piece.process}" if piece.activity == "switch" else piece.process


def _chart(
    outcomes: Sequence[Outcome], slices: Sequence[TimeSlice], to: ChartFormat, budget: Budget
) -> str:
    bars = _bars(outcomes, slices)
    if to is ChartFormat.TEXT:
        return "".join(f"{line}\n" for line in gantt_lines(bars))
    return gantt_svg([Lane(o.name, o.arrival, o.completion) for o in outcomes], bars, budget)


def _bars(outcomes: Sequence[Outcome], slices: Sequence[TimeSlice]) -> list[Bar]:
    lanes = {each.name: lane for lane, each in enumerate(outcomes)}
    bars = []
    for activity, start, end, process, _ in slices:
        if process and activity == "run":
            bars.append(Bar(process, start, end, lanes[process]))
        else:
            bars.append(Bar(activity, start, end))
    return bars
