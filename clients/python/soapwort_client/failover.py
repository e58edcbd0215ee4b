"""Make one call at whichever of a service's addresses answers."""

import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from soapwort_client.errors import (
    SERVER_FAULT_CODES,
    ClientError,
    Fault,
    TimedOut,
    TransportError,
    Unreachable,
)

T = TypeVar("T")

# The pauses between rounds in which every address failed: long enough for a server to restart.
PAUSES = (0.0, 0.25, 0.5, 1.0, 2.0, 4.0)
LEAST_PAUSE = 0.25  # A proxy may ask for no wait at all.
AVOIDED_SECONDS = 10.0


class Addresses(Protocol):
    def __call__(self, *, after_failure: bool) -> Sequence[str]:
        """`after_failure` says that all the addresses that were last returned have failed."""


class Failover:
    """Takes addresses in turn. One that has failed recently is tried last."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._lock = threading.Lock()
        self._last_used: dict[tuple[str, ...], int] = {}
        self._avoided_until: dict[str, float] = {}

    def call(self, addresses: Addresses, send: Callable[[str], T], repeatable: bool) -> T:
        """Each address gets one try, however long that takes; patience bounds the later rounds."""
        give_up = time.monotonic() + self._patience
        pauses, after_failure = iter(PAUSES), False
        while True:
            errors: list[ClientError] = []
            for address in self._in_turn(addresses(after_failure=after_failure)):
                try:
                    return send(address)
                except ClientError as error:
                    if isinstance(error, TransportError):
                        self._avoided_until[address] = time.monotonic() + AVOIDED_SECONDS
                    if not _may_try_again(error, repeatable):
                        raise
                    errors.append(error)
            busy = [error for error in errors if _wait_asked_by(error) is not None]
            pause = _pause(errors, pauses)
            if pause is None or time.monotonic() + pause >= give_up:
                raise (busy or errors)[-1]
            time.sleep(pause)
            after_failure = not busy

    def _in_turn(self, addresses: Sequence[str]) -> list[str]:
        now = time.monotonic()
        avoided = [each for each in addresses if self._avoided_until.get(each, 0) > now]
        healthy = tuple(each for each in addresses if each not in avoided)
        if not healthy:
            return avoided
        with self._lock:
            if healthy in self._last_used:
                first = (self._last_used[healthy] + 1) % len(healthy)
            else:
                # The first turn is random, so that scripts which make one call are spread too.
                first = random.randrange(len(healthy))
            self._last_used[healthy] = first
        return [*healthy[first:], *healthy[:first], *avoided]


def _pause(errors: Sequence[ClientError], pauses: Iterator[float]) -> float | None:
    """How long to wait after a round of failures, if another round is worth making."""
    if waits := [wait for wait in map(_wait_asked_by, errors) if wait is not None]:
        # Callers that were turned away together must not all come back together.
        return max(min(waits), LEAST_PAUSE) * random.uniform(1, 2)
    if any(isinstance(error, TimedOut) for error in errors):
        return None  # The server may still be at work on it, and more copies would only pile up.
    return next(pauses, None)


def _may_try_again(error: ClientError, repeatable: bool) -> bool:
    if isinstance(error, Unreachable) or _wait_asked_by(error) is not None:
        return True  # Nothing was done.
    if isinstance(error, Fault):
        return repeatable and error.fault_code in SERVER_FAULT_CODES
    return repeatable


def _wait_asked_by(error: ClientError) -> float | None:
    """Each generated package has a Busy class of its own, so this goes by the field."""
    return getattr(error, "retry_after_seconds", None)
