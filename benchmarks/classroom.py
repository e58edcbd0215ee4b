"""300 callers at once with a class's mix of work, and a server's memory over 100,000 calls."""

import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
from class_mix import ENDLESS, KINDS, ask
from harness import print_table, server

from soapwort_client import connect

CALLERS = 300
MEMORY_CALLS = 100_000


def under_load(workers: int, calls_each: int, kinds: int) -> list[str]:
    waits: dict[bool, list[float]] = {False: [], True: []}
    start = threading.Barrier(CALLERS)

    def caller(first: int) -> None:
        with connect(url) as platform:
            start.wait()
            for n in range(first, CALLERS * calls_each, CALLERS):
                kind, began = (first + n // CALLERS) % kinds, time.perf_counter()
                ask(platform, kind, n)
                waits[kind == ENDLESS].append(time.perf_counter() - began)

    with server(workers) as url, ThreadPoolExecutor(CALLERS) as threads, connect(url) as watcher:
        began, slowest = time.perf_counter(), 0.0
        callers = [threads.submit(caller, first) for first in range(CALLERS)]
        while not all(each.done() for each in callers):
            time.sleep(0.2)
            asked = time.perf_counter()
            watcher.registry.get_service_detail(["uddi:soapwort.invalid:lexer:service"])
            slowest = max(slowest, time.perf_counter() - asked)
        seconds = time.perf_counter() - began
        for each in callers:
            each.result()
    centiles = statistics.quantiles(waits[False], n=100)
    return [
        f"{CALLERS * calls_each:,}",
        str(len(waits[True])),
        str(workers),
        f"{CALLERS * calls_each / seconds:.1f}",
        *(f"{each:.2f}" for each in (centiles[49], centiles[98], slowest, seconds)),
    ]


def memory() -> list[list[str]]:
    rows = []
    with server() as url, connect(url) as platform, ThreadPoolExecutor(2) as threads:
        for stop in range(MEMORY_CALLS // 5, MEMORY_CALLS + 1, MEMORY_CALLS // 5):
            numbers = range(stop - MEMORY_CALLS // 5, stop)
            list(threads.map(lambda n: ask(platform, n % ENDLESS, n), numbers))
            _, front, _, *workers = psutil.Process().children(recursive=True)
            sizes = (front.memory_info().rss, max(each.memory_info().rss for each in workers))
            rows.append([f"{stop:,}", *(str(size >> 20) for size in sizes)])
    return rows


def main() -> None:
    rows = [under_load(workers, *mix) for mix in ((1, KINDS), (18, ENDLESS)) for workers in (1, 2)]
    times = ["Short calls' median, s", "99th percentile, s", "Slowest inquiry, s", "All done, s"]
    print_table(["Calls", "Endless", "Workers", "Calls a second", *times], rows)
    print_table(["After calls", "Front, MB", "Largest worker, MB"], memory())


if __name__ == "__main__":
    main()
