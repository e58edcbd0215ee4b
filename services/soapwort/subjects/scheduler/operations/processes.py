"""The two ways in which a request gives its processes."""

from collections.abc import Sequence
from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.subjects.scheduler.algorithms.model import Process, ticks, time_fault
from soapwort.subjects.scheduler.readers.table import read_processes
from soapwort.text.sheets import name_fault
from soapwort.text.tidied import tidied


@dataclass(frozen=True, slots=True)
class ProcessSpec:
    """A process that needs the processor for its burst, and arrives at 0 unless told otherwise."""

    name: str
    burst: float
    arrival: float = 0


def given_processes(
    specs: Sequence[ProcessSpec], text: str | None, budget: Budget
) -> tuple[list[Process], list[Diagnostic]]:
    if bool(specs) == (text is not None):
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
        burst = given_time(spec.burst, "burst", where, positive=True)
        processes[spec.name] = Process(spec.name, burst, given_time(spec.arrival, "arrival", where))
    return list(processes.values()), []


def given_time(time: float, what: str, field: str, *, positive: bool = False) -> int:
    if fault := time_fault(time, positive=positive):
        raise invalid("time", f"the {what} {fault}", field)
    return ticks(time)
