"""The nursery's process, and the workers that it forks: each answers requests, one at a time."""

import gc
import importlib
import os
import resource
import signal
import socket
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection

from soapwort.base.budget import Budget
from soapwort.base.once import make_all
from soapwort.base.process import collect_rarely, deep_recursion
from soapwort.contract.messages import Reply, Request, Responder
from soapwort.server.logs import start_logging
from soapwort.server.responders import service_responders
from soapwort.server.settings import MEMORY_MB

# Operations import these on first use, for the sake of the commands.
LATE_IMPORTS = ("networkx", "pygraphviz")
COLLECT_AFTER_SECONDS = 0.1


def nurse(orders: socket.socket, memory_mb: int) -> None:
    """Fork a worker for each socket that the front sends."""
    # The pool decides when its workers stop, so that a stopping server finishes the calls in hand.
    # Ignoring SIGCHLD has the system clear away the workers that end.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGCHLD):
        signal.signal(number, signal.SIG_IGN)
    start_logging()
    responders = service_responders()
    for name in LATE_IMPORTS:
        with suppress(ImportError):  # The operation that needs it says what is missing.
            importlib.import_module(name)
    make_all()
    collect_rarely()
    while descriptors := socket.recv_fds(orders, 1, 1)[1]:
        with Connection(descriptors[0]) as connection:
            if os.fork() == 0:
                orders.close()
                _work(connection, responders, memory_mb)
                os._exit(0)
    # The front has gone, and a paused worker would never notice.
    os.killpg(os.getpid(), signal.SIGCONT)


def _work(connection: Connection, responders: Mapping[str, Responder], memory_mb: int) -> None:
    threading.Thread(target=_die_with_front, daemon=True).start()
    _cap_memory(memory_mb << 20)
    with suppress(EOFError, ConnectionError):
        connection.send(os.getpid())
        while True:
            path, request, limits = connection.recv()
            budget = Budget(limits, started=time.process_time())
            reply = _answer(responders[path], request, budget, memory_mb)
            connection.send((reply, time.process_time()))
            del request, reply
            # The collector counts objects, not bytes, so it could leave the next call no room.
            if time.process_time() - budget.started > COLLECT_AFTER_SECONDS:
                gc.collect()


def _answer(responder: Responder, request: Request, budget: Budget, memory_mb: int) -> Reply:
    # The fault is made only once the exception has let go of all that the call had built.
    with suppress(MemoryError), deep_recursion():
        return responder.answer(request, budget)
    gc.collect()
    return responder.refuse(request, MEMORY_MB.exceeded(memory_mb))


def _cap_memory(size: int) -> None:
    """Cap the data, not the address space: wasmtime reserves gigabytes that it never touches."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    if ceiling != resource.RLIM_INFINITY:
        size = min(size, ceiling)
    with suppress(ValueError):  # macOS refuses a cap below what the process has reserved.
        resource.setrlimit(resource.RLIMIT_DATA, (size, ceiling))


def _die_with_front() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    nurse(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]))
