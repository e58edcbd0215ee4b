"""Count each call for Prometheus, and give it a line in the log.

The front sees every call, whichever worker ran it. Its counts are kept in files, so that they
outlive a front that gunicorn replaces. prometheus_client reads that folder's name from the
environment as it is imported, so `serve` imports this module late.
"""

import logging
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, get_args

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from soapwort.server.pool import Loss

log = logging.getLogger(__name__)

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40)
_BY = ("service", "operation")

_calls = Counter("soapwort_calls", "Calls answered, faults included.", _BY, registry=None)
_faults = Counter("soapwort_faults", "Calls answered by a fault.", (*_BY, "fault"), registry=None)
_latency = Histogram(
    "soapwort_call_seconds",
    "Time to answer, waiting included.",
    _BY,
    buckets=_SECONDS,
    registry=None,
)
_killed = Counter("soapwort_workers_killed", "Workers replaced.", ("reason",), registry=None)


class Answered(NamedTuple):
    """It holds no text that the caller chose."""

    request: str
    peer: str
    service: str
    operation: str
    fault: str
    seconds: float
    bytes_in: int
    bytes_out: int


class Monitor(Collector):
    def __init__(self, waiting: Callable[[], Mapping[str, int]]) -> None:
        self._waiting = waiting
        self._registry = CollectorRegistry()
        MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._registry.register(self)
        for reason in get_args(Loss):
            _killed.labels(reason)

    def record(self, call: Answered) -> None:
        calls, latency = _series(call.service, call.operation)
        calls.inc()
        latency.observe(call.seconds)
        if call.fault:
            _faults.labels(call.service, call.operation, call.fault).inc()
        log.info(
            "request=%s peer=%s call=%s.%s outcome=%s seconds=%.3f in=%d out=%d",
            *call._replace(fault=call.fault or "ok"),
        )

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        depth = GaugeMetricFamily("soapwort_queue_depth", "Calls waiting.", labels=["lane"])
        for lane, count in self._waiting().items():
            depth.add_metric([lane], count)
        yield depth


def count_loss(reason: Loss) -> None:
    _killed.labels(reason).inc()


@cache
def _series(service: str, operation: str) -> tuple[Any, Any]:
    return _calls.labels(service, operation), _latency.labels(service, operation)
