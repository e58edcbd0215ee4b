"""A queue in which addresses take turns, so that a crowd at one does not hold up another."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from soapwort.registry.errors import Code, RegistryError


class Turns:
    def __init__(self, at_once: int, waiting: int, waiting_per_source: int, seconds: float) -> None:
        self._free = at_once
        self._max_waiting = waiting
        self._max_waiting_per_source = waiting_per_source
        self._seconds = seconds
        self._lock = threading.Lock()
        # The sources are in the order of their next turns, and no queue is empty.
        self._queues: dict[str, deque[threading.Event]] = {}

    @contextmanager
    def take(self, source: str) -> Iterator[None]:
        called = self._join(source)
        try:
            if not called.wait(self._seconds):
                raise _crowded()
            yield
        finally:
            self._leave(source, called)

    def _join(self, source: str) -> threading.Event:
        with self._lock:
            in_all = sum(map(len, self._queues.values()))
            from_source = len(self._queues.get(source, ()))
            if in_all >= self._max_waiting or from_source >= self._max_waiting_per_source:
                raise _crowded()
            called = threading.Event()
            self._queues.setdefault(source, deque()).append(called)
            self._call_next()
        return called

    def _leave(self, source: str, called: threading.Event) -> None:
        with self._lock:
            if called.is_set():
                self._free += 1
                self._call_next()
            else:
                self._queues[source].remove(called)
                if not self._queues[source]:
                    del self._queues[source]

    def _call_next(self) -> None:
        if self._free and self._queues:
            source = next(iter(self._queues))
            queue = self._queues.pop(source)
            queue.popleft().set()
            self._free -= 1
            if queue:
                self._queues[source] = queue


def _crowded() -> RegistryError:
    return RegistryError(Code.BUSY, "too many logins at once: try again shortly")
