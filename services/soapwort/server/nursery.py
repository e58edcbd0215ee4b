"""Start pool workers, as forks of one process that has loaded everything and has no threads.

A fork takes milliseconds where a new interpreter takes a second, so killing a worker is a cheap way
to stop its call. The front cannot fork them itself: it has threads, and it holds callers' sockets.
"""

import os
import select
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil

from soapwort.base.budget import Limit
from soapwort.contract.messages import Reply, Request

# About what a fork has written of the memory that it began with, which its size does not show.
FORK_MEGABYTES = 32


class Order(NamedTuple):
    path: str
    request: Request
    limits: Mapping[Limit, int]


class Worker:
    """It shares no lock or socket with another, so it can be paused or killed at any moment."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._poller = select.poll()
        self._poller.register(connection, select.POLLIN)
        self.pid: int = connection.recv()
        self._process = psutil.Process(self.pid)
        self._first_size: int = self._process.memory_info().rss
        self.is_idle = True
        # Its processor time when it was last read, and when its call began.
        self._used = self._used_before = 0.0
        self._progressed_at = time.monotonic()

    def start(self, order: Order) -> None:
        self.is_idle, self._used_before = False, self._used
        self._connection.send(tuple(order))  # Or each new worker would import this module.
        self._progressed_at = time.monotonic()

    def has_replied(self, within_seconds: float) -> bool:
        return bool(self._poller.poll(1000 * within_seconds))

    def reply(self) -> tuple[Reply, float]:
        """With the processor seconds used since the last reading."""
        reply, used = self._connection.recv()
        self.is_idle = True
        return reply, self._advance(used)

    def measure(self) -> tuple[float, int]:
        """The processor seconds used since the last reading, and the megabytes that it holds."""
        try:
            times, size = self._process.cpu_times(), self._process.memory_info().rss
        except psutil.NoSuchProcess:
            raise EOFError from None
        grown = max(0, size - self._first_size) >> 20
        return self._advance(times.user + times.system), FORK_MEGABYTES + grown

    def is_past(self, deadline_seconds: float) -> bool:
        """A worker that is stuck uses no processor time, and must still be stopped."""
        stuck = time.monotonic() - self._progressed_at
        return max(self._used - self._used_before, stuck) >= deadline_seconds

    def pause(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.suspend()

    def resume(self) -> None:
        self._progressed_at = time.monotonic()
        with suppress(psutil.NoSuchProcess):
            self._process.resume()

    def discard(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._connection.close()

    def _advance(self, used: float) -> float:
        """The system's readings are rounded down, so one may lag behind the worker's own."""
        seconds = max(0.0, used - self._used)
        if seconds:
            self._used, self._progressed_at = used, time.monotonic()
        return seconds


class Nursery:
    def __init__(self, memory_mb: int) -> None:
        self._memory_mb = memory_mb
        self._lock = threading.Lock()
        # Workers exit when this pipe closes, which it does even if the front is killed.
        self._lifeline = os.pipe()
        self._closed = False
        self._start()

    def spawn(self) -> Worker:
        """Raises OSError if no worker can be had."""
        with self._lock:
            if self._closed:
                raise OSError("the server is stopping")
            with suppress(OSError):
                return self._fork()
            self._stop()
            self._start()
            return self._fork()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for end in self._lifeline:
                os.close(end)
            self._orders.close()
            self._process.wait()

    def _start(self) -> None:
        self._orders, theirs = socket.socketpair()
        # -P keeps the current folder, which may hold students' files, off the import path.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        with theirs:
            self._process = subprocess.Popen(
                [*command, str(theirs.fileno()), str(self._memory_mb)],
                stdin=self._lifeline[0],
                pass_fds=[theirs.fileno()],
                process_group=0,  # So that it can signal its workers, and nothing else.
            )

    def _stop(self) -> None:
        self._orders.close()
        self._process.kill()
        self._process.wait()

    def _fork(self) -> Worker:
        ours, theirs = socket.socketpair()
        connection = Connection(ours.detach())
        with theirs:
            socket.send_fds(self._orders, [b"+"], [theirs.fileno()])
        try:
            return Worker(connection)
        except (EOFError, psutil.NoSuchProcess):
            raise OSError("a worker stopped as it started") from None
