"""Processes, and what a schedule does to them.

Times are whole ticks, so that ties are exact: 0.1 + 0.2 is 0.3.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

TICKS_PER_UNIT = 1_000_000
# Up to here, a double tells every tick from the next.
MAX_TIME = 1_000_000_000

Activity = Literal["run", "switch", "idle"]


class Process(NamedTuple):
    name: str
    burst: int
    arrival: int = 0


class Slice(NamedTuple):
    """`process` runs, or is switched to, while the `ready` ones wait. All are given by number."""

    activity: Activity
    start: int
    end: int
    process: int | None = None
    ready: tuple[int, ...] = ()


class Times(NamedTuple):
    waiting: int
    response: int
    turnaround: int
    completion: int


def ticks(time: float) -> int:
    return round(time * TICKS_PER_UNIT)


def time_fault(time: float, *, positive: bool) -> str | None:
    """What is wrong with a time, as the end of a sentence, or None."""
    if time < 0:
        return "cannot be negative"
    if math.isnan(time) or time > MAX_TIME:
        return f"must be a number up to {MAX_TIME:,}"
    if positive and ticks(time) == 0:
        return "must be more than 0"
    return None


def times_of(processes: Sequence[Process], slices: Sequence[Slice]) -> list[Times]:
    runs = [each for each in slices if each.activity == "run"]
    first = {run.process: run.start for run in reversed(runs)}
    last = {run.process: run.end for run in runs}
    return [
        Times(last[n] - arrival - burst, first[n] - arrival, last[n] - arrival, last[n])
        for n, (_, burst, arrival) in enumerate(processes)
    ]
