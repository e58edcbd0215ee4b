"""Keep calling a registry while it is busy or cannot be reached."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from soapwort_client.errors import ClientError, Fault, TransportError
from soapwort_client.runtime import Stub
from soapwort_client.stubs import Busy
from soapwort_client.uddi import DispositionReport

T = TypeVar("T")
S = TypeVar("S", bound=Stub)

FIRST_PAUSE = 0.25
MAX_PAUSE = 4.0

_E_BUSY = 10400


def patient(stub: S, *, busy: float, away: float = 0) -> S:
    """Make the stub repeat a call: for `busy` seconds after E_busy, and `away` after an outage.

    A call that met E_busy was not carried out. One that got no answer may have been, so `away` is
    only for stubs whose calls are safe to repeat.
    """
    once = stub._call

    def call(*request: Any, **options: Any) -> Any:
        return _repeated(partial(once, *request, **options), busy, away)

    stub._call = call  # type: ignore[method-assign]
    return stub


def _repeated(call: Callable[[], T], busy: float, away: float) -> T:
    started, pause = time.monotonic(), FIRST_PAUSE
    while True:
        try:
            return call()
        except ClientError as error:
            left = started + _seconds_to_retry(error, busy, away) - time.monotonic()
            asked = error.retry_after_seconds if isinstance(error, Busy) else 0
            if left <= asked:
                raise
        # Callers that were turned away together must not all come back together.
        time.sleep(min(left, asked + pause * random.uniform(0.5, 1)))
        pause = min(2 * pause, MAX_PAUSE)


def _seconds_to_retry(error: ClientError, busy: float, away: float) -> float:
    if isinstance(error, Busy):
        return busy
    if isinstance(error, DispositionReport) and any(r.errno == _E_BUSY for r in error.result):
        return busy
    if isinstance(error, TransportError) and error._transient:
        return away
    if isinstance(error, Fault) and error.fault_code == "Server":
        return away
    return 0
