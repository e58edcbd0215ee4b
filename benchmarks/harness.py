"""What the benchmarks share: a server of their own, a timer and a table."""

import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import psutil


@contextmanager
def server(
    workers: int = 1, *settings: str, environment: Mapping[str, str] | None = None
) -> Iterator[str]:
    """The URL of a server on loopback, which is stopped afterwards."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "soapwort", "serve", "--bind", "127.0.0.1:0"]
        options = ["--workers", str(workers), "--data", data, *settings]
        with (
            Path(data, "log").open("w") as log,
            subprocess.Popen(
                command + options, stdout=subprocess.PIPE, stderr=log, text=True, env=environment
            ) as process,
        ):
            try:
                assert process.stdout
                yield next(word for word in process.stdout.readline().split() if "://" in word)
            finally:
                process.send_signal(signal.SIGINT)  # It need not finish endless calls.


def median_ms(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """Wall time, after one round to warm up. They take turns, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, taken in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken[1:]) for taken in times]


def peaks_mb() -> list[int]:
    """The most memory that each process of the running server has held. Linux only."""
    family = psutil.Process().children(recursive=True)
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in family)
    return [int(status.partition("VmHWM:")[2].split()[0]) // 1024 for status in statuses]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(row), "|", flush=True)
    print()
