"""Count each call for Prometheus, and give it a line in the log.

The front sees every call, whichever worker ran it.
"""

import logging
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple, get_args

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from soapwort.server.counts import Counts, Name
from soapwort.server.pool import Loss

log = logging.getLogger(__name__)

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40)
_BUCKETS = (*(str(float(bound)) for bound in _SECONDS), "+Inf")
_BY = ("service", "operation")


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
    def __init__(self, counts: Counts, waiting: Callable[[], Mapping[str, int]]) -> None:
        self._counts, self._waiting = counts, waiting

    def record(self, call: Answered) -> None:
        by = call.service, call.operation
        self._counts.add(("bucket", *by, _BUCKETS[bisect_left(_SECONDS, call.seconds)]))
        self._counts.add(("seconds", *by), call.seconds)
        if call.fault:
            self._counts.add(("faults", *by, call.fault))
        log.info(
            "request=%s peer=%s call=%s.%s outcome=%s seconds=%.3f in=%d out=%d",
            *call._replace(fault=call.fault or "ok"),
        )

    def text(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        counts = self._counts.read()
        yield from _calls(counts)
        yield _faults(counts)
        killed = CounterMetricFamily(
            "soapwort_workers_killed", "Workers replaced.", labels=["reason"]
        )
        for reason in get_args(Loss):
            killed.add_metric([reason], counts.get(("killed", reason), 0))
        yield killed
        depth = GaugeMetricFamily("soapwort_queue_depth", "Calls waiting.", labels=["lane"])
        for lane, count in self._waiting().items():
            depth.add_metric([lane], count)
        yield depth


def count_loss(counts: Counts, reason: Loss) -> None:
    counts.add(("killed", reason))


def _calls(counts: Mapping[Name, float]) -> tuple[Metric, Metric]:
    calls = CounterMetricFamily("soapwort_calls", "Calls answered, faults included.", labels=_BY)
    latency = HistogramMetricFamily(
        "soapwort_call_seconds", "Time to answer, waiting included.", labels=_BY
    )
    for (kind, *by), seconds in counts.items():
        if kind == "seconds":
            totals = list(accumulate(counts.get(("bucket", *by, each), 0) for each in _BUCKETS))
            calls.add_metric(by, totals[-1])
            latency.add_metric(by, list(zip(_BUCKETS, totals, strict=True)), seconds)
    return calls, latency


def _faults(counts: Mapping[Name, float]) -> Metric:
    faults = CounterMetricFamily(
        "soapwort_faults", "Calls answered by a fault.", labels=(*_BY, "fault")
    )
    for (kind, *labels), count in counts.items():
        if kind == "faults":
            faults.add_metric(labels, count)
    return faults
