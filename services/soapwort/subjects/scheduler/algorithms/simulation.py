"""Schedule one processor, jumping from each event to the next.

The policies differ in how the ready queue is ranked, and in what ends a turn early.
Cost: O(s log n) for s slices and n processes, however long the bursts are.
"""

import heapq
from collections.abc import Sequence
from enum import StrEnum
from itertools import count

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.subjects.scheduler.algorithms.model import Activity, Process, Slice
from soapwort.subjects.scheduler.limits import SCHEDULE_SLICES


class Policy(StrEnum):
    """fcfs is first come first served, sjf is shortest job first, and srtf is shortest remaining
    time first. Round robin needs a quantum.
    """

    FCFS = "fcfs"
    ROUND_ROBIN = "roundRobin"
    SJF = "sjf"
    SRTF = "srtf"


def simulate(
    processes: Sequence[Process],
    policy: Policy,
    budget: Budget,
    *,
    quantum: int | None = None,
    switch: int = 0,
    with_queues: bool = False,
) -> list[Slice]:
    """Slices that cover the time from 0 to the last completion. `quantum` is round robin's."""
    processor = _Processor(processes, policy, budget, with_queues)
    loaded = None
    while processor.ready or processor.coming:
        if not processor.ready:
            processor.advance("idle", processes[processor.coming[-1]].arrival - processor.now)
        _, _, process = heapq.heappop(processor.ready)
        if loaded not in (None, process):
            processor.advance("switch", switch, process)
        loaded = process
        processor.run(process, quantum)
    return processor.slices


class _Processor:
    def __init__(
        self, processes: Sequence[Process], policy: Policy, budget: Budget, with_queues: bool
    ) -> None:
        self.processes = processes
        self.policy = policy
        self.budget = budget
        self.with_queues = with_queues
        self.now = 0
        self.slices: list[Slice] = []
        self.remaining = [each.burst for each in processes]
        # The next to arrive is the last.
        self.coming = sorted(range(len(processes)), key=lambda n: processes[n].arrival)
        self.coming.reverse()
        # A heap of a rank, a tie-break and a process.
        self.ready: list[tuple[int, int, int]] = []
        self._tickets = count()
        self._listed = 0

    def run(self, process: int, quantum: int | None) -> None:
        length = self.remaining[process]
        if quantum is not None:
            length = min(length, quantum)
        if self.policy is Policy.SRTF:
            length = self._until_preempted(length)
        # Whatever arrives as the turn ends is admitted here, so it goes ahead of this process.
        self.advance("run", length, process)
        self.remaining[process] -= length
        if self.remaining[process]:
            self._enqueue(process)

    def advance(self, activity: Activity, length: int, process: int | None = None) -> None:
        """Add a slice, and admit the processes that have arrived by its end."""
        if length:
            self.budget.check(SCHEDULE_SLICES, len(self.slices) + 1)
            self.slices.append(Slice(activity, self.now, self.now + length, process, self._queue()))
            self.now += length
        while self.coming and self.processes[self.coming[-1]].arrival <= self.now:
            self._enqueue(self.coming.pop())

    def _until_preempted(self, remaining: int) -> int:
        # A shorter one may have come while this one was being switched to.
        if self.ready and self.ready[0][0] < remaining:
            return 0
        for process in reversed(self.coming):
            _, burst, arrival = self.processes[process]
            if arrival - self.now >= remaining:
                break
            if burst < remaining - (arrival - self.now):
                return arrival - self.now
        return remaining

    def _enqueue(self, process: int) -> None:
        if self.policy in (Policy.SJF, Policy.SRTF):
            entry = (self.remaining[process], self.processes[process].arrival, process)
        else:
            entry = (next(self._tickets), 0, process)
        heapq.heappush(self.ready, entry)

    def _queue(self) -> tuple[int, ...]:
        if not self.with_queues:
            return ()
        self._listed += len(self.ready)
        excess = "the ready queues would list more than {} processes"
        self.budget.check(REPLY_ITEMS, self._listed, excess)
        return tuple(process for _, _, process in sorted(self.ready))
