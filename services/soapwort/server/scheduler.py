"""Who runs next: the processors are shared out in slices, and a call is paused between its own.

Nothing tells how long a call will take but running it. So a call is short, then medium, then
long, by the processor time that it has used.

Order. A slice goes to the call whose caller and lane have recently used least, and among those to
the call that has used least. Short calls have one lane, and each operation has one for its medium
calls and one for its long ones. So a script cannot crowd out another caller, and within a class
that shares an address, endless programs cannot crowd out short calls or the teacher's Grade.

Bounds. A paused call keeps a process, so not all can go on at once. A long call needs one of a few
places, and with a place it runs to its end. Calls without one share a fixed amount of memory. So
only a call that has used less than LONG_SECONDS ever loses its work.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain

from soapwort.server.settings import Settings

SHORT_SECONDS = 0.02
LONG_SECONDS = 1.0
# What was used this long ago counts half.
HALF_LIFE_SECONDS = 1.0
FADING_STEP = 0.1  # In half-lives.
FORGOTTEN_SECONDS = 0.0001
SHORT_LANE = "short"
# The short lane gets as much time as this many others.
SHORT_LANE_SHARES = 16
# The guess at what a call will use, before it has run.
USUAL_SECONDS = 0.002


class State(Enum):
    WAITING = auto()
    RUNNING = auto()
    REFUSED = auto()


@dataclass(eq=False, slots=True)
class Call:
    """Only the scheduler changes a call that has joined it. It then sets `changed`."""

    caller: str
    operation: str
    used: float = 0.0
    state: State = State.WAITING
    since: float = field(default_factory=time.monotonic)  # Its arrival, or its last slice's end.
    megabytes: int = 0  # What its worker holds. 0 says that it may keep none while it waits.
    evicted: bool = False
    placed: bool = False
    changed: threading.Event = field(default_factory=threading.Event)

    @property
    def is_short(self) -> bool:
        return self.used < SHORT_SECONDS

    @property
    def needs_place(self) -> bool:
        """An evicted call could otherwise be started and evicted for ever."""
        return not self.placed and (self.used >= LONG_SECONDS or self.evicted)

    @property
    def lane(self) -> Hashable:
        return SHORT_LANE if self.is_short else (self.operation, self.placed)


class Scheduler:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings, self._clock = settings, clock
        self._lock = threading.Lock()
        # By caller, the short calls that wait for their first slice, oldest first. They may be
        # hundreds, and only each caller's first can be the next to run.
        self._new: dict[str, list[Call]] = {}
        self._calls: list[Call] = []  # All the others.
        # The processor seconds that each caller and each lane has used recently.
        self._usage: defaultdict[Hashable, float] = defaultdict(float)
        self._faded_at = clock()

    def join(self, call: Call) -> None:
        with self._lock:
            call.since = self._clock()
            if call.is_short:
                self._new.setdefault(call.caller, []).append(call)
            else:
                self._calls.append(call)
            self._decide()

    def end_slice(self, call: Call, seconds: float, megabytes: int) -> None:
        """The call is not done. A short one runs on, and any other may have to wait."""
        with self._lock:
            self._charge(call, seconds)
            if not call.is_short:
                call.state, call.since, call.megabytes = State.WAITING, self._clock(), megabytes
                self._decide()

    def leave(self, call: Call, seconds: float) -> None:
        with self._lock:
            self._move_from_new(call)
            self._charge(call, seconds)
            self._calls.remove(call)
            self._decide()

    def patience_left(self, call: Call) -> float:
        """How much longer a call may wait. One that has work to lose may wait for longer."""
        if call.placed:
            return float("inf")
        allowed = self._settings.paused_seconds if call.used else self._settings.queue_seconds
        return call.since + allowed - self._clock()

    def depths(self) -> dict[str, int]:
        with self._lock:
            return {"new": self._new_count(), "long": len(self._in(State.WAITING))}

    def _decide(self) -> None:
        self._give_places()
        self._give_slices()
        self._bound_memory()
        self._bound_queue()

    def _give_places(self) -> None:
        candidates = [call for call in self._in(State.WAITING) if call.needs_place]
        while candidates:
            holders = [call for call in self._calls if call.placed]
            kinds = {(call.caller, call.operation) for call in candidates}
            allowed = {kind for kind in kinds if self._has_place_for(*kind, holders)}
            if not allowed:
                return
            candidates = [call for call in candidates if (call.caller, call.operation) in allowed]
            chosen = min(candidates, key=self._rank)
            chosen.placed = True
            candidates.remove(chosen)

    def _has_place_for(self, caller: str, operation: str, holders: list[Call]) -> bool:
        """Only while more places are free than similar calls hold, so that others get some.

        This is Choudhury and Hahne's dynamic threshold. A holder counts half for having the same
        caller, and half for having the same operation. Another caller counts only once, so that no
        single one can shut the others out.
        """
        of_caller = sum(each.caller == caller for each in holders)
        alike = [each.caller for each in holders if each.operation == operation]
        of_operation = alike.count(caller) + len(set(alike) - {caller})
        return (of_caller + of_operation) / 2 < self._settings.places - len(holders)

    def _give_slices(self) -> None:
        """One more than `workers` may run, so that a short call seldom waits for a slice to end."""
        workers, running = self._settings.workers, self._in(State.RUNNING)
        while len(running) <= workers:
            ready = [calls[0] for calls in self._new.values()]
            if sum(not call.is_short for call in running) < workers:
                ready += [call for call in self._in(State.WAITING) if not call.needs_place]
            if not ready:
                return
            chosen = min(ready, key=self._rank)
            self._move_from_new(chosen)
            chosen.state = State.RUNNING
            chosen.changed.set()
            running.append(chosen)

    def _bound_memory(self) -> None:
        paused = [call for call in self._in(State.WAITING) if call.megabytes and not call.placed]
        while sum(call.megabytes for call in paused) > self._settings.memory_mb:
            victim = _heaviest(paused, lambda call: call.megabytes * call.used)
            paused.remove(victim)
            victim.evicted = True
            self._give_places()
            if not victim.placed:
                victim.megabytes = 0
                victim.changed.set()

    def _bound_queue(self) -> None:
        queued = [call for call in self._in(State.WAITING) if not (call.megabytes or call.placed)]
        if len(queued) + self._new_count() > self._settings.queue:
            queued += chain.from_iterable(self._new.values())
        while len(queued) > self._settings.queue:
            victim = _heaviest(queued, _likely_seconds)
            queued.remove(victim)
            self._move_from_new(victim)
            victim.state = State.REFUSED
            victim.changed.set()

    def _move_from_new(self, call: Call) -> None:
        """Put it among the other calls, unless it is there already."""
        if call.is_short and call.state is State.WAITING:
            self._new[call.caller].remove(call)
            if not self._new[call.caller]:
                del self._new[call.caller]
            self._calls.append(call)

    def _new_count(self) -> int:
        return sum(map(len, self._new.values()))

    def _in(self, state: State) -> list[Call]:
        return [call for call in self._calls if call.state is state]

    def _rank(self, call: Call) -> tuple[float, float, float]:
        """The lowest goes first. Long calls take turns, or new ones would starve the oldest."""
        # Callers who have used next to nothing are served in the order that they came.
        of_caller = max(self._usage.get(call.caller, 0.0), SHORT_SECONDS)
        usage = of_caller + self._usage.get(call.lane, 0.0)
        return usage, min(call.used, LONG_SECONDS), call.since

    def _charge(self, call: Call, seconds: float) -> None:
        self._fade()
        self._usage[call.caller] += seconds
        self._usage[call.lane] += seconds / SHORT_LANE_SHARES if call.is_short else seconds
        call.used += seconds

    def _fade(self) -> None:
        """In steps, as this visits every recent caller."""
        half_lives = (self._clock() - self._faded_at) / HALF_LIFE_SECONDS
        if half_lives < FADING_STEP:
            return
        self._faded_at = self._clock()
        for key in list(self._usage):
            self._usage[key] *= 0.5**half_lives
            if self._usage[key] < FORGOTTEN_SECONDS:
                del self._usage[key]


def _likely_seconds(call: Call) -> float:
    return LONG_SECONDS if call.needs_place else USUAL_SECONDS


def _heaviest(calls: list[Call], weight: Callable[[Call], float]) -> Call:
    """The heaviest call of the caller whose calls weigh most. Of equals, the latest to wait."""
    totals: defaultdict[str, float] = defaultdict(float)
    for call in calls:
        totals[call.caller] += weight(call)
    return max(calls, key=lambda call: (totals[call.caller], weight(call), call.since))
