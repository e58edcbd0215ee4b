"""Start pool workers, as forks of one process that has loaded everything and has no threads.

A fork takes milliseconds where a new interpreter takes a second, so killing a worker is a cheap way
to stop its call. The front cannot fork them itself: it has threads, and it holds callers' sockets.
"""

import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil


class Worker(NamedTuple):
    # It shares no lock or socket with another, so it can be killed at any moment.
    connection: Connection
    process: psutil.Process

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()

    def discard(self) -> None:
        """Its socket goes too, or a late reply would reach the next caller."""
        self.kill()
        self.connection.close()

    def cpu_seconds(self) -> float:
        try:
            return float(sum(self.process.cpu_times()[:2]))
        except psutil.NoSuchProcess:
            raise EOFError from None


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
            self._stop()
            for end in self._lifeline:
                os.close(end)

    def _start(self) -> None:
        self._orders, theirs = socket.socketpair()
        # -P keeps the current folder, which may hold students' files, off the import path.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        with theirs:
            self._process = subprocess.Popen(
                [*command, str(theirs.fileno()), str(self._memory_mb)],
                stdin=self._lifeline[0],
                pass_fds=[theirs.fileno()],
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
            return Worker(connection, psutil.Process(connection.recv()))
        except (EOFError, psutil.NoSuchProcess):
            raise OSError("a worker stopped as it started") from None
