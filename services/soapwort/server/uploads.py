"""Read requests' bodies into a bounded amount of memory.

A large body for which there is no room is left unread, so it waits at its sender.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from soapwort.base.errors import Busy
from soapwort.server.pool import RETRY_AFTER_SECONDS
from soapwort.server.settings import Settings

# A body up to this size needs no room: the number of threads bounds those.
SMALL_BYTES = 64 * 1024
# The room, in requests of the largest size.
ROOM_REQUESTS = 16
# A body may take one part in so many of the room that is left, so a smaller one still fits.
PARTS = 4


class BrokenBody(Exception):
    """It is cut short, or its chunks are malformed."""


class Uploads:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._changed = threading.Condition()
        self._held: Counter[str] = Counter()
        self._waiting: Counter[str] = Counter()

    @contextmanager
    def read(self, stream: IO[bytes], at_most: int, caller: str) -> Iterator[bytes]:
        """The body holds its room until the block ends. Raises `Busy` if it gets none in time."""
        body = _read(stream, min(at_most, SMALL_BYTES))
        if len(body) < SMALL_BYTES:
            yield body
            return
        self._take_room(caller, at_most)
        held = at_most
        try:
            body += _read(stream, at_most - len(body))
            # Only now is the size of a chunked body known.
            self._give_back(caller, held - len(body))
            held = len(body)
            yield body
        finally:
            self._give_back(caller, held)

    def _take_room(self, caller: str, size: int) -> None:
        with self._changed:
            # Each holds a thread while it waits.
            may_wait = self._waiting[caller] < self._settings.queue
            seconds = self._settings.queue_seconds if may_wait else 0
            self._waiting += Counter({caller: 1})
            fits = self._changed.wait_for(lambda: self._fits(caller, size), seconds)
            self._waiting -= Counter({caller: 1})
            if not fits:
                raise Busy(RETRY_AFTER_SECONDS)
            self._held += Counter({caller: size})

    def _fits(self, caller: str, size: int) -> bool:
        """What a caller holds counts against it twice, so that it gets half of the room at most."""
        free = ROOM_REQUESTS * self._settings.request_bytes - self._held.total()
        return PARTS * size <= free - self._held[caller]

    def _give_back(self, caller: str, size: int) -> None:
        if size:
            with self._changed:
                self._held -= Counter({caller: size})
                self._changed.notify_all()


def _read(stream: IO[bytes], size: int) -> bytes:
    try:
        return stream.read(size)
    except Exception as error:  # gunicorn has many errors for it.
        raise BrokenBody from error
