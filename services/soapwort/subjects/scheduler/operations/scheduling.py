"""Scheduling processes, with their times and a Gantt chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import invalid
from soapwort.base.wire import Attribute
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.scheduler.algorithms.model import TICKS_A_UNIT, Activity, Slice, times_of
from soapwort.subjects.scheduler.algorithms.simulation import Policy, simulate
from soapwort.subjects.scheduler.operations.processes import (
    ProcessSpec,
    given_processes,
    given_time,
)
from soapwort.subjects.scheduler.pictures.gantt import Bar, Lane, gantt_lines, gantt_svg, time_text


class ChartFormat(StrEnum):
    """The format of a Gantt chart."""

    SVG = "svg"
    TEXT = "text"


class Outcome(NamedTuple):
    """A process as it was read, and its times.

    `completion` is the instant at which it ends. `response` runs from its arrival to its first
    turn, and `turnaround` to its end. `waiting` is the turnaround less the burst.
    """

    name: Attribute[str]
    arrival: Attribute[float]
    burst: Attribute[float]
    waiting: Attribute[float]
    response: Attribute[float]
    turnaround: Attribute[float]
    completion: Attribute[float]


class TimeSlice(NamedTuple):
    """What the processor does for a while: `activity` is run, switch or idle.

    `process` runs, or is switched to. `ready` is the queue as the slice starts, from its front.
    """

    activity: Attribute[Activity]
    start: Attribute[float]
    end: Attribute[float]
    process: Attribute[str | None] = None
    ready: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ScheduleResult:
    """The outcomes in the order given, and slices that cover the time from 0 to `finish`.

    `switches` counts the changes of process, even if they are free. `utilization` is the share of
    the time, from 0 to 1, in which a process runs.
    """

    mean_waiting: float
    mean_response: float
    mean_turnaround: float
    mean_completion: float
    finish: float
    switches: int
    utilization: float
    outcomes: tuple[Outcome, ...] = ()
    slices: tuple[TimeSlice, ...] = ()
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        chart = gantt_lines(_bars(self.outcomes, self.slices)) if self.slices else ()
        steps = [self.slice_table()] if any(each.ready for each in self.slices) else []
        return Report([*chart, *steps, *self.summary()], document=self.picture)

    def slice_table(self) -> Table:
        rows = [
            (time_text(each.start), time_text(each.end), _doing(each), ", ".join(each.ready))
            for each in self.slices
        ]
        width = 4 if any(each.ready for each in self.slices) else 3
        return Table("", ("From", "To", "Processor", "Ready")[:width], [r[:width] for r in rows])

    def summary(self) -> list[str | Table]:
        header = ("Process", "Arrival", "Burst", "Waiting", "Response", "Turnaround", "Completion")
        rows = [(each.name, *map(time_text, each[1:])) for each in self.outcomes]
        means = (self.mean_waiting, self.mean_response, self.mean_turnaround, self.mean_completion)
        rows.append(("Mean", "", "", *(time_text(round(mean, 3)) for mean in means)))
        switches = counted(self.switches, "context switch", "context switches")
        end = f"Done at {time_text(self.finish)}, after {switches}."
        return [Table("", header, rows), f"{end} Processes ran {self.utilization:.1%} of the time."]


def schedule(
    budget: Budget,
    *,
    processes: tuple[ProcessSpec, ...] = (),
    policy: Policy,
    quantum: float | None = None,
    context_switch: float = 0,
    text: str | None = None,
    explain: bool = False,
    summary_only: bool = False,
    export: ChartFormat | None = None,
    handout: Markup | None = None,
) -> ScheduleResult:
    """Schedule processes on one processor, and give their times and a Gantt chart.

    `text` is a table of the processes, with a name, an arrival and a burst on each row. `quantum`
    is the length of a turn in round robin. `contextSwitch` is the time that a change of process
    takes. `explain` gives the ready queue at each slice. `export` draws the chart.

    Ties go to the earlier arrival, then to the order given. A process that arrives as a quantum
    ends goes ahead of the one that was running.

    Example: soapwort scheduler schedule examples/scheduling/staggered.txt --policy round-robin
    --quantum 4
    """
    given, notes = given_processes(processes, text, budget)
    turn = None
    if policy is Policy.ROUND_ROBIN:
        if quantum is None:
            raise invalid("quantum", "round robin needs a quantum", "quantum")
        turn = given_time(quantum, "quantum", "quantum", positive=True)
    elif quantum is not None:
        message = "only round robin uses the quantum"
        notes.append(Diagnostic("warning", "unused-quantum", message, "quantum"))
    switch = given_time(context_switch, "context switch", "contextSwitch")
    slices = simulate(given, policy, budget, quantum=turn, switch=switch, with_queues=explain)
    times, names = times_of(given, slices), [each.name for each in given]
    outcomes = tuple(
        Outcome(name, *(time / TICKS_A_UNIT for time in (arrival, burst, *own)))
        for (name, burst, arrival), own in zip(given, times, strict=True)
    )
    records = tuple(_record(each, names) for each in slices)
    waiting, response, turnaround, completion = (
        sum(column) / (len(given) * TICKS_A_UNIT) for column in zip(*times, strict=True)
    )
    result = ScheduleResult(
        waiting,
        response,
        turnaround,
        completion,
        finish=records[-1].end,
        switches=_switches(slices),
        utilization=sum(each.burst for each in given) / slices[-1].end,
        outcomes=() if summary_only else outcomes,
        slices=() if summary_only else records,
        picture=_chart(outcomes, records, export, budget) if export else None,
        diagnostics=tuple(notes),
    )
    return with_handout(result, handout, budget, lambda: _printed(result))


def _printed(result: ScheduleResult) -> Report:
    """The chart in text needs a fixed-width font, so a hand-out has its slices as a table."""
    steps = [result.slice_table()] if result.slices else []
    return Report([*steps, *result.summary()])


def _record(piece: Slice, names: Sequence[str]) -> TimeSlice:
    start, end = piece.start / TICKS_A_UNIT, piece.end / TICKS_A_UNIT
    name = None if piece.process is None else names[piece.process]
    return TimeSlice(piece.activity, start, end, name, tuple(names[n] for n in piece.ready))


def _switches(slices: Sequence[Slice]) -> int:
    loaded = [each.process for each in slices if each.process is not None]
    return sum(before != after for before, after in pairwise(loaded))


def _doing(piece: TimeSlice) -> str:
    return f"switch to {piece.process}" if piece.activity == "switch" else piece.process or "idle"


def _chart(
    outcomes: Sequence[Outcome], slices: Sequence[TimeSlice], to: ChartFormat, budget: Budget
) -> str:
    bars = _bars(outcomes, slices)
    if to is ChartFormat.TEXT:
        return "".join(f"{line}\n" for line in gantt_lines(bars))
    return gantt_svg([Lane(o.name, o.arrival, o.completion) for o in outcomes], bars, budget)


def _bars(outcomes: Sequence[Outcome], slices: Sequence[TimeSlice]) -> list[Bar]:
    lanes = {each.name: lane for lane, each in enumerate(outcomes)}
    return [
        Bar(name, start, end, lanes[name]) if name and does == "run" else Bar(does, start, end)
        for does, start, end, name, _ in slices
    ]
