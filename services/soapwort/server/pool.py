"""The processes that do compiler work, and the queue in front of them.

Each worker has a socket of its own and shares no lock, so any of them can be killed at any moment
without harm to another's call. The thread that makes a call also watches its deadline and replaces
a worker that it has lost: there is no manager to fall behind or to break.
"""

import logging
import socket
import subprocess
import sys
import threading
from multiprocessing.connection import Connection
from queue import Empty, Queue

from soapwort.base.errors import Busy, LimitExceeded
from soapwort.server.settings import Settings
from soapwort.soap.envelope import Reply, Request
from soapwort.soap.faults import Fault

log = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 1


class _Worker:
    def __init__(self, settings: Settings) -> None:
        ours, theirs = socket.socketpair()
        # -P keeps the current folder, which may hold students' files, off the import path.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        arguments = theirs.fileno(), settings.memory_mb, settings.deadline_seconds
        with ours, theirs:
            self.process = subprocess.Popen(
                [*command, *map(str, arguments)],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )
            self.connection = Connection(ours.detach())
        self.ready = False

    def wait_until_ready(self) -> None:
        if not self.ready:
            self.connection.recv()
            self.ready = True

    def call(self, path: str, request: Request, deadline: int) -> Reply:
        self.wait_until_ready()
        self.connection.send((path, request))
        if not self.connection.poll(deadline):
            raise LimitExceeded("deadlineSeconds", deadline)
        reply: Reply = self.connection.recv()
        return reply

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def discard(self) -> None:
        self.kill()
        assert self.process.stdin
        self.process.stdin.close()
        self.connection.close()


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._places = threading.BoundedSemaphore(settings.workers + settings.queue)
        self._lock = threading.Lock()
        self._closed = False
        self._workers = {_Worker(settings) for _ in range(settings.workers)}
        self._idle: Queue[_Worker] = Queue()
        for worker in self._workers:
            worker.wait_until_ready()
            self._idle.put(worker)

    def call(self, path: str, request: Request) -> Reply:
        """The deadline starts when a worker takes the call: time in the queue does not count."""
        if not self._places.acquire(blocking=False):
            raise Busy(RETRY_AFTER_SECONDS)
        try:
            worker = self._idle.get(timeout=self._settings.queue_seconds)
        except Empty:
            raise Busy(RETRY_AFTER_SECONDS) from None
        else:
            return self._call(worker, path, request)
        finally:
            self._places.release()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.kill()
        # A worker that is in a call is discarded by the thread that made the call.
        for worker in list(self._idle.queue):
            worker.discard()

    def _call(self, worker: _Worker, path: str, request: Request) -> Reply:
        try:
            if worker.process.poll() is not None:
                worker = self._replace(worker, "died while idle")
            return worker.call(path, request, self._settings.deadline_seconds)
        except LimitExceeded:
            worker = self._replace(worker, "passed its deadline")
            raise
        except Exception:
            worker = self._replace(worker, "failed during a call")
            raise Fault("Server", "the worker stopped during the call") from None
        finally:
            self._idle.put(worker)

    def _replace(self, worker: _Worker, reason: str) -> _Worker:
        """If no worker can be started, the dead one keeps its place for the next call to retry."""
        # It goes first, because a late reply left in its socket would reach the next caller.
        worker.discard()
        with self._lock:
            if self._closed:
                return worker
            log.warning("Worker %d %s, and is being replaced", worker.process.pid, reason)
            try:
                fresh = _Worker(self._settings)
            except OSError as error:
                log.error("No worker can be started: %s", error)
                return worker
            self._workers ^= {worker, fresh}
        return fresh
