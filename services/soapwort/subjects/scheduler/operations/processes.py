"""The two ways in which a request gives its processes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.subjects.scheduler.algorithms.model import Process, ticks, time_fault
from soapwort.subjects.scheduler.readers.table import read_processes
from soapwort.text.sheets import name_fault
from soapwort.text.tidied import tidied


@dataclass(frozen=True, slots=True)
class ProcessSpec:
    """A process to schedule."""

    name: Annotated[str, Help("A name that no other process has.")]
    burst: Annotated[float, Help("For how long it needs the processor.")]
    arrival: Annotated[float, Help("The time at which it arrives.")] = 0


def requested_processes(
    specs: Sequence[ProcessSpec], text: str | None, budget: Budget
) -> tuple[list[Process], list[Diagnostic]]:
    has_list, has_text = bool(specs), text is not None
    if has_list == has_text:
        raise invalid("processes", "give either processes, or a text with a table of them")
    if text is not None:
        return read_processes(tidied(Source(text, "text")), budget)
    processes: dict[str, Process] = {}
    for number, spec in enumerate(specs, 1):
        where = f"processes[{number}]"
        if fault := name_fault(spec.name):
            raise invalid("process-name", fault, where)
        if spec.name in processes:
            raise invalid("process-name", f"two processes are named {quoted(spec.name)}", where)
        burst = checked_ticks(spec.burst, "burst", where, positive=True)
        processes[spec.name] = Process(
            spec.name, burst, checked_ticks(spec.arrival, "arrival", where)
        )
    return list(processes.values()), []


def checked_ticks(time: float, what: str, field: str, *, positive: bool = False) -> int:
    if fault := time_fault(time, positive=positive):
        raise invalid("time", f"the {what} {fault}", field)
    return ticks(time)
