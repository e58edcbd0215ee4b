"""Run calls in worker processes.

The thread that makes a call also watches it, and replaces a worker that it has lost or killed:
there is no manager to fall behind or to break. Operations keep no state, so one can be run again.
"""

import logging
import math
import select
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from soapwort.base.errors import Busy, LimitExceeded
from soapwort.server.lanes import Lanes
from soapwort.server.nursery import Nursery, Worker
from soapwort.server.settings import Settings
from soapwort.soap.envelope import Reply, Request
from soapwort.soap.faults import Fault

log = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 1
# A call that needs more processor time than this is a long one.
SHORT_SECONDS = 0.1
WATCH_MILLISECONDS = 25
REMEMBERED_CALLS = 1_000

Loss = Literal["deadline", "died", "gave_way", "caller_left"]


@dataclass(slots=True)
class _Call:
    path: str
    request: Request
    limits: Mapping[str, int]
    caller_left: Callable[[], bool]
    long: bool = False


@dataclass(eq=False)
class _Lost(Exception):
    reason: Loss


@dataclass(slots=True)
class _Seat:
    """If no worker can be started, a seat stays empty for the next call to try again."""

    worker: Worker | None


class Pool:
    def __init__(
        self, settings: Settings, on_loss: Callable[[Loss], None] = lambda _: None
    ) -> None:
        self._settings, self._on_loss = settings, on_loss
        self._nursery = Nursery(settings.memory_mb)
        self._seats = [_Seat(self._nursery.spawn()) for _ in range(settings.workers + 1)]
        self.lanes = Lanes(self._seats, settings.queue)
        # A long call that comes again after Busy goes straight to its lane.
        self._known_long: deque[int] = deque(maxlen=REMEMBERED_CALLS)

    def call(
        self,
        path: str,
        request: Request,
        limits: Mapping[str, int],
        caller_left: Callable[[], bool] = lambda: False,
    ) -> Reply:
        """`limits` are fields of `Budget`. Time in the queue does not count toward the deadline."""
        give_up = time.monotonic() + self._settings.queue_seconds
        known = hash((request.body, *limits.items()))
        call = _Call(path, request, limits, caller_left, long=known in self._known_long)
        while seat := self.lanes.take(call.long, give_up - time.monotonic()):
            try:
                return self._run(seat, call)
            except _Lost as lost:
                self._replace(seat, lost.reason)
                if lost.reason == "deadline":
                    raise LimitExceeded("deadlineSeconds", limits["deadline_seconds"]) from None
                if lost.reason == "died":
                    raise Fault("Server", "the worker stopped during the call") from None
                if lost.reason == "caller_left":
                    break
            finally:
                self.lanes.give_back(seat, call.long)
            self._known_long.append(known)
            call.long = True
        raise Busy(RETRY_AFTER_SECONDS)

    def close(self) -> None:
        self._nursery.close()
        for seat in self._seats:
            if seat.worker:
                seat.worker.kill()

    def _run(self, seat: _Seat, call: _Call) -> Reply:
        try:
            worker = self._send(seat, call)
            self._watch(worker, call)
            reply: Reply = worker.connection.recv()
        except (OSError, EOFError):
            raise _Lost("died") from None
        return reply

    def _send(self, seat: _Seat, call: _Call) -> Worker:
        """A worker that died while it was idle costs no call."""
        message = call.path, call.request, call.limits
        if seat.worker:
            with suppress(ConnectionError):
                seat.worker.connection.send(message)
                return seat.worker
        self._replace(seat, "died")
        if not seat.worker:
            raise Busy(RETRY_AFTER_SECONDS)
        seat.worker.connection.send(message)
        return seat.worker

    def _watch(self, worker: Worker, call: _Call) -> None:
        """Return when the reply is ready."""
        started, first_reading = time.monotonic(), math.inf
        poller = select.poll()
        poller.register(worker.connection, select.POLLIN)
        while not poller.poll(WATCH_MILLISECONDS):
            seconds = time.monotonic() - started
            if seconds >= call.limits["deadline_seconds"]:
                raise _Lost("deadline")
            if seconds >= SHORT_SECONDS:
                if call.caller_left():
                    raise _Lost("caller_left")
                call.long = call.long or self.lanes.take_place()
            if not call.long:
                # Not the clock, by which every call is long on a busy machine.
                reading = worker.cpu_seconds()
                first_reading = min(first_reading, reading)
                if self.lanes.new and reading - first_reading >= SHORT_SECONDS:
                    raise _Lost("gave_way")

    def _replace(self, seat: _Seat, reason: Loss) -> None:
        if worker := seat.worker:
            seat.worker = None
            worker.discard()
            self._on_loss(reason)
            if reason in ("deadline", "died"):
                log.warning("worker %d is being replaced: %s", worker.process.pid, reason)
        try:
            seat.worker = self._nursery.spawn()
        except OSError as error:
            log.error("no worker can be started: %s", error)
