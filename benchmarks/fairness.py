"""How calls fare beside a careless script or a class's endless programs, and without them.

Callers are told apart by X-Forwarded-For. All use stock zeep, which never tries again.
"""

import statistics
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from http.client import HTTPConnection, HTTPException
from itertools import count
from typing import Any, NamedTuple

import zeep
from harness import median_ms, peaks_mb, print_table, server

WORKERS = 2
OPTIONS = "--proxies", "1"
SCRIPT, STUDENT, CLASSROOM, TEACHER = (f"192.0.2.{n}" for n in range(1, 5))
IN_FLIGHT = 200
CALLERS = 300
PROGRAMS = 300
QUEUE = 320
LARGE_BYTES = 8_000_000
LOAD_SECONDS = 25
ROUNDS = 5

ENDLESS = "class C { main { int i = %d; while (true) { i++; }; } }"
COUNTING = "class C { main { int i = 0; while (%d > i) { i++; }; write(i); } }"
TRIAL_TURNS = 200_000_000


class Timed(NamedTuple):
    seconds: float
    busy: bool


@cache
def _wsdl(url: str) -> Any:
    return zeep.Client(f"{url}?wsdl").wsdl  # type: ignore[no-untyped-call]


def service(url: str, name: str, address: str) -> Any:
    transport = zeep.Transport()  # type: ignore[no-untyped-call]
    transport.session.trust_env = False
    transport.session.headers["X-Forwarded-For"] = address
    return zeep.Client(_wsdl(f"{url}/soap/{name}"), transport=transport).service  # type: ignore[no-untyped-call]


def timed(call: Callable[[], object]) -> Timed:
    began, busy = time.perf_counter(), False
    try:
        call()
    except zeep.exceptions.Fault as fault:
        if "busy" not in fault.message:
            raise
        busy = True
    return Timed(time.perf_counter() - began, busy)


def count_to(minijaja: Any, turns: int) -> None:
    assert minijaja.Run(source=COUNTING % turns).output == str(turns)


def compare(automata: Any, n: int) -> None:
    compared = automata.Compare({"regex": "(a|b)*abb"}, {"regex": f"[ab]*abb|x{n}"})
    assert compared.counterexample.word == f"x{n}"


def grade(minijaja: Any) -> None:
    submissions = [{"id": str(n), "source": f"{COUNTING % 1000} // {n}"} for n in range(PROGRAMS)]
    graded = minijaja.Grade(submissions=submissions, expected={"output": "1000"})
    assert [each.verdict for each in graded.grades] == ["correct"] * PROGRAMS


def start_all(calls: Sequence[Callable[[], object]]) -> None:
    """The calls end when their server does."""

    def until_stopped(call: Callable[[], object]) -> None:
        with suppress(OSError, HTTPException, zeep.exceptions.Error):
            call()

    for call in calls:
        threading.Thread(target=until_stopped, args=[call], daemon=True).start()


def row(label: str, average: Callable[[list[float]], float], *runs: list[Timed]) -> list[str]:
    idle, loaded = (1000 * average([each.seconds for each in run]) for run in runs)
    busy = f"{sum(each.busy for each in runs[1])} of {len(runs[1])}"
    return [label, f"{idle:.1f}", f"{loaded:.1f}", f"{loaded / idle:.2f}×", busy]


def beside_a_script() -> list[list[str]]:
    """The script's calls all differ, and each is followed at once by another."""
    numbers = count()

    def careless(minijaja: Any) -> None:
        while True:
            timed(lambda: minijaja.Run(source=ENDLESS % next(numbers)))

    def sample(seconds: float) -> tuple[list[Timed], list[Timed]]:
        short, half, stop = [], [], time.monotonic() + seconds
        while time.monotonic() < stop:
            for _ in range(10):
                short.append(timed(partial(count_to, student, 1000)))
                time.sleep(0.05)
            half.append(timed(partial(count_to, student, half_second_turns)))
        return short, half

    with server(WORKERS, *OPTIONS) as url:
        student = service(url, "minijaja", STUDENT)
        (trial_ms,) = median_ms(5, partial(count_to, student, TRIAL_TURNS))
        half_second_turns = round(TRIAL_TURNS * 500 / trial_ms)
        idle = sample(8)
        script = [partial(careless, service(url, "minijaja", SCRIPT)) for _ in range(IN_FLIGHT)]
        start_all(script)
        loaded = sample(LOAD_SECONDS)
    return [
        row(f"{name} beside {IN_FLIGHT} endless ones, mean", statistics.mean, before, after)
        for name, before, after in zip(("Short call", "Half a second"), idle, loaded, strict=True)
    ]


def a_class(
    url: str, addresses: list[str], endless: bool, *others: Callable[[], object]
) -> list[Timed]:
    """The others' calls, then the short ones. Every tenth caller's is endless, or left out."""
    start = threading.Barrier(CALLERS + len(others))

    def together(call: Callable[[], object]) -> Timed:
        start.wait()
        return timed(call)

    with ThreadPoolExecutor(CALLERS) as threads:
        calls = [threads.submit(together, call) for call in others]
        for n, address in enumerate(addresses):
            if n % 10 == 0:
                run = partial(service(url, "minijaja", address).Run, source=ENDLESS % n)
                start_all([partial(together, run) if endless else start.wait])
            elif n % 2:
                call = partial(count_to, service(url, "minijaja", address), 1000 + n)
                calls.append(threads.submit(together, call))
            else:
                call = partial(compare, service(url, "automata", address), n)
                calls.append(threads.submit(together, call))
    return [each.result() for each in calls]


def in_a_class(where: str, addresses: list[str], teacher: str) -> list[list[str]]:
    """Each round has servers of its own, since the endless programs outlast it."""
    without, with_endless, idle, during = [], [], [], []
    for _ in range(ROUNDS):
        with server(WORKERS, *OPTIONS) as url:
            a_class(url, addresses, endless=False)
            without += a_class(url, addresses, endless=False)
            with_endless += a_class(url, addresses, endless=True)
        with server(WORKERS, *OPTIONS) as url:
            grading = partial(grade, service(url, "minijaja", teacher))
            grading()
            idle.append(timed(grading))
            during.append(a_class(url, addresses, True, grading)[0])
    return [
        row(f"Short calls of a class {where}, median", statistics.median, without, with_endless),
        row(f"`Grade` during a class {where}, median", statistics.median, idle, during),
    ]


def beside_large_requests() -> tuple[list[str], int]:
    """With the most memory that the front has held."""
    source = ENDLESS % 0 + " " * LARGE_BYTES
    body = (
        '<Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>'
        f'<Run xmlns="urn:soapwort:minijaja:v1"><source>{source}</source></Run></Body></Envelope>'
    ).encode()

    def upload(address: str) -> None:
        while True:
            connection = HTTPConnection(url.removeprefix("http://"))
            connection.request("POST", "/soap/minijaja", body, {"X-Forwarded-For": address})
            connection.getresponse().read()

    def sample(seconds: float) -> list[Timed]:
        calls, stop = [], time.monotonic() + seconds
        while time.monotonic() < stop:
            calls.append(timed(partial(count_to, student, 1000)))
            time.sleep(0.05)
        return calls

    with server(WORKERS, *OPTIONS) as url:
        student = service(url, "minijaja", STUDENT)
        sample(1)
        idle = sample(3)
        start_all([partial(upload, f"198.51.100.{n % 20}") for n in range(QUEUE)])
        loaded = sample(LOAD_SECONDS)
        _, front, *_ = peaks_mb()
    return row(f"Short call beside {QUEUE} of 8 MB, mean", statistics.mean, idle, loaded), front


def main() -> None:
    apart = [f"10.0.{n // 250}.{n % 250}" for n in range(CALLERS)]
    large, front = beside_large_requests()
    rows = [
        *beside_a_script(),
        *in_a_class("at one address", [CLASSROOM] * CALLERS, CLASSROOM),
        *in_a_class(f"at {CALLERS} addresses", apart, TEACHER),
        large,
    ]
    print_table(["Call", "Unloaded, ms", "Loaded, ms", "Ratio", "`Busy`"], rows)
    print(f"The front held at most {front} MB of memory beside the large requests.")


if __name__ == "__main__":
    main()
