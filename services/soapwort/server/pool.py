"""Run calls in worker processes, a slice at a time, as the scheduler allows.

The thread that makes a call also watches, pauses and kills its worker: there is no manager to fall
behind or to break. Operations keep no state, so one can be run again.
"""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from soapwort.base.budget import DEADLINE_SECONDS, Limit
from soapwort.base.errors import Busy, ServerFailure
from soapwort.contract.messages import Reply, Request
from soapwort.server.nursery import Nursery, Order, Worker
from soapwort.server.scheduler import LONG_SECONDS, Call, Scheduler, State
from soapwort.server.settings import Settings

log = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 1
SLICE_SECONDS = 0.02
# How often a call that waits looks whether its caller is still there.
LOOK_SECONDS = 0.5
REMEMBERED_CALLS = 1_000

Loss = Literal["deadline", "died", "gave_way", "caller_left"]


@dataclass(eq=False)
class _Lost(Exception):
    reason: Loss


@dataclass(slots=True)
class _Run:
    """What the thread knows of its call. The worker is None until the call has its first slice."""

    call: Call
    order: Order
    caller_left: Callable[[], bool]
    worker: Worker | None = None


class Pool:
    def __init__(
        self, settings: Settings, on_loss: Callable[[Loss], None] = lambda _: None
    ) -> None:
        self._settings, self._on_loss = settings, on_loss
        self._nursery = Nursery(settings.memory_mb)
        self._idle = [self._nursery.spawn() for _ in range(settings.workers + 1)]
        self.scheduler = Scheduler(settings)
        # A long call that comes again after Busy need not be run to learn that it is long.
        self._known_long: deque[int] = deque(maxlen=REMEMBERED_CALLS)

    def call(
        self,
        path: str,
        request: Request,
        limits: Mapping[Limit, int],
        caller: str = "",
        caller_left: Callable[[], bool] = lambda: False,
        operation: str = "",
    ) -> Reply:
        """`limits` must hold the deadline. Only processor time counts toward the deadline.

        A caller has one share for each `operation`, by whichever path it is called.
        """
        known = hash((path, request.body, *limits.items()))
        used = LONG_SECONDS if known in self._known_long else 0.0
        call = Call(caller, operation, used)
        run = _Run(call, Order(path, request, limits), caller_left)
        last_slice = 0.0
        self.scheduler.join(call)
        try:
            reply, last_slice = self._finish(run)
            return reply
        except _Lost as lost:
            self._discard(run, lost.reason)
            if lost.reason == "gave_way" and call.used >= LONG_SECONDS:
                self._known_long.append(known)
            raise _error_for(lost.reason, limits) from None
        finally:
            self._rest(run)
            self.scheduler.leave(call, last_slice)

    def close(self) -> None:
        self._nursery.close()

    def _finish(self, run: _Run) -> tuple[Reply, float]:
        """The reply, and the processor seconds of the last slice."""
        try:
            while True:
                self._wait_for_slice(run)
                worker = run.worker = run.worker or self._start(run.order)
                if worker.has_replied(SLICE_SECONDS):
                    return worker.reply()
                seconds, megabytes = worker.measure()
                if worker.is_past(run.order.limits[DEADLINE_SECONDS]):
                    raise _Lost("deadline")
                if run.caller_left():
                    raise _Lost("caller_left")
                self.scheduler.end_slice(run.call, seconds, megabytes)
        except (OSError, EOFError):
            raise _Lost("died") from None

    def _wait_for_slice(self, run: _Run) -> None:
        call = run.call
        if call.state is State.RUNNING:
            return
        if run.worker:
            run.worker.pause()
        while not _is_running(call):
            if not call.megabytes:
                self._discard(run, "gave_way")
            patience = self.scheduler.patience_left(call)
            if call.state is State.REFUSED or patience <= 0:
                raise _Lost("gave_way")
            if not call.changed.wait(min(patience, LOOK_SECONDS)) and run.caller_left():
                raise _Lost("caller_left")
        if run.worker:
            run.worker.resume()

    def _start(self, order: Order) -> Worker:
        """A worker that died while it was idle costs no call."""
        while worker := self._take_idle():
            try:
                worker.start(order)
                return worker
            except ConnectionError:
                worker.discard()
                self._on_loss("died")
        try:
            worker = self._nursery.spawn()
        except OSError as error:
            log.error("no worker can be started: %s", error)
            raise Busy(RETRY_AFTER_SECONDS) from None
        worker.start(order)
        return worker

    def _take_idle(self) -> Worker | None:
        """The last to have worked, which has most of what it needs at hand."""
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _rest(self, run: _Run) -> None:
        """Keep a worker for the next call, unless enough are idle or it is still at work."""
        if not run.worker:
            return
        if run.worker.is_idle and len(self._idle) <= self._settings.workers:
            self._idle.append(run.worker)
        else:
            run.worker.discard()

    def _discard(self, run: _Run, reason: Loss) -> None:
        if worker := run.worker:
            run.worker = None
            worker.discard()
            self._on_loss(reason)
            if reason in ("deadline", "died"):
                log.warning("worker %d is being replaced: %s", worker.pid, reason)


def _is_running(call: Call) -> bool:
    """Clearing first means that no change is missed between this look and the next wait."""
    call.changed.clear()
    return call.state is State.RUNNING


def _error_for(reason: Loss, limits: Mapping[Limit, int]) -> Exception:
    if reason == "deadline":
        return DEADLINE_SECONDS.exceeded(limits[DEADLINE_SECONDS])
    if reason == "died":
        return ServerFailure("the worker stopped during the call")
    return Busy(RETRY_AFTER_SECONDS)
