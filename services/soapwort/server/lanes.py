"""Who gets a worker next, so that short calls are not starved by long ones.

Nothing tells how long a call will take but running it. So there is one worker more than there are
places for long calls, and new calls take turns on the workers that no long call holds. A call that
turns out long takes a free place, or else gives way and waits in the long lane.
"""

import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

W = TypeVar("W")


class Lanes(Generic[W]):
    def __init__(self, workers: Sequence[W], queue: int) -> None:
        self._lock = threading.Lock()
        self._idle = list(workers)
        self._places = len(workers) - 1
        self._queue = queue
        self.new: deque[SimpleQueue[W]] = deque()
        self.long: deque[SimpleQueue[W]] = deque()

    def take(self, long: bool, seconds: float) -> W | None:
        """A worker, with a place if `long`. None if the lane is full, or the wait is too long."""
        lane, ticket = self.long if long else self.new, SimpleQueue[W]()
        with self._lock:
            lane.append(ticket)
            self._dispatch()
            full = len(self.new) + len(self.long) > self._queue or len(self.long) > self._queue / 2
        with suppress(Empty):
            return ticket.get(timeout=0 if full else max(0, seconds))
        with self._lock:
            if not ticket.empty():
                return ticket.get()
            lane.remove(ticket)
            return None

    def take_place(self) -> bool:
        """For a call that has a worker already. A place is free only if no long call waits."""
        with self._lock:
            granted = self._places > 0 and not self.long
            self._places -= granted
            return granted

    def give_back(self, worker: W, long: bool) -> None:
        with self._lock:
            self._idle.append(worker)
            self._places += long
            self._dispatch()

    def _dispatch(self) -> None:
        while self._idle and self.long and self._places:
            self._places -= 1
            self.long.popleft().put(self._idle.pop())
        while self._idle and self.new:
            self.new.popleft().put(self._idle.pop())
