"""A pool worker: a process that answers whole requests, one at a time."""

import logging
import os
import resource
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from soapwort.api.catalogue import all_services
from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.base.garbage import collect_rarely
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.envelope import Reply, Request


def work(connection: Connection, memory_mb: int, deadline_seconds: int) -> None:
    # The pool decides when its workers stop, so that a stopping server finishes the calls in hand.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")
    endpoints = {service.path: Endpoint(service) for service in all_services()}
    _cap_memory(memory_mb << 20)
    collect_rarely()
    with suppress(EOFError, ConnectionError):
        connection.send("ready")
        while True:
            path, request = connection.recv()
            budget = Budget(deadline_seconds=deadline_seconds, started=time.monotonic())
            connection.send(_answer(endpoints[path], request, budget, memory_mb))


def _answer(endpoint: Endpoint, request: Request, budget: Budget, memory_mb: int) -> Reply:
    # The fault is made only once the exception has let go of all that the call had built.
    with suppress(MemoryError):
        return endpoint.answer(request, budget)
    return endpoint.refuse(request, LimitExceeded("memoryMb", memory_mb))


def _cap_memory(size: int) -> None:
    """Cap the data, not the address space: wasmtime reserves gigabytes that it never touches."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    if ceiling != resource.RLIM_INFINITY:
        size = min(size, ceiling)
    with suppress(ValueError):  # macOS refuses a cap below what the process has reserved.
        resource.setrlimit(resource.RLIMIT_DATA, (size, ceiling))


def _die_with_parent() -> None:
    """Standard input is a pipe from the parent, and ends when it does, even by SIGKILL."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    work(Connection(int(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3]))
