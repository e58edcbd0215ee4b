"""300 callers at once with a class's mix of work, and a server's memory over 100,000 calls."""

import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
from harness import print_table, server

from soapwort_client import Platform, connect
from soapwort_client.stubs import Grammar, Language, LexerSpec

CALLERS = 300
MEMORY_CALLS = 100_000
ENDLESS = 9


def ask(platform: Platform, kind: int, n: int) -> None:
    """One of ten kinds of call. Each has an answer of its own, which is checked."""
    word = f"x{n}"
    if kind == ENDLESS:
        source = f"class C {{ main {{ int i = 0; write({n}); while (true) {{ i++; }}; }} }}"
        run = platform.minijaja.run(source)
        assert (run.status, run.output) == ("limitExceeded", str(n))
    elif kind < 3:
        source = f"class C {{ main {{ int i = 0; while (1000 > i) {{ i++; }}; write(i + {n}); }} }}"
        assert platform.minijaja.run(source).output == str(1000 + n)
    elif kind == 3:
        checked = platform.minijaja.check(f"class C {{ main {{ {word}++; }} }}")
        assert word in checked.diagnostics[0].message
    elif kind < 6:
        compared = platform.automata.compare(
            Language(regex="(a|b)*abb"), Language(regex=f"[ab]*abb|{word}")
        )
        assert compared.counterexample
        assert compared.counterexample.word == word
    elif kind == 6:
        assert word in platform.automata.export(Language(text=f"start {word}"), "svg").text
    elif kind == 7:
        assert (
            platform.lexer.tokenize(LexerSpec(builtin="minijaja"), f"{word}++;").tokens[0].text
            == word
        )
    else:
        grammar = f"E -> E + T | T\nT -> T * F | F\nF -> ( E ) | {word}"
        assert platform.parser.parse(Grammar(text=grammar), "lalr1", f"{word} * ({word})").accepted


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
    rows = [under_load(workers, *mix) for mix in ((1, 10), (18, 9)) for workers in (1, 2)]
    times = ["Short calls' median, s", "99th percentile, s", "Slowest inquiry, s", "All done, s"]
    print_table(["Calls", "Endless", "Workers", "Calls a second", *times], rows)
    print_table(["After calls", "Front, MB", "Largest worker, MB"], memory())


if __name__ == "__main__":
    main()
