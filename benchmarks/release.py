"""Whole calls beside release 0.1.0, which is taken from this clone's history.

Each version has a server of its own, and a process that calls it through that version's client.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from os import environ, pathsep
from pathlib import Path

from caller import CLASS_CALLS, CLASS_MIX, EMPTY_CALL, TEN_LINES, WORK
from harness import median_ms, print_table, server

HERE = Path(__file__).parent
RELEASE = "eb8a01a"
FOLDERS = ("services", "clients/python")

Call = Callable[[str], str]  # Does the work of that name, and gives its answer.


@contextmanager
def release_environment() -> Iterator[Mapping[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, *FOLDERS], cwd=HERE.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield {**environ, "PYTHONPATH": pathsep.join(f"{folder}/{each}" for each in FOLDERS)}


@contextmanager
def version(environment: Mapping[str, str]) -> Iterator[Call]:
    with (
        server(2, environment=environment) as url,
        subprocess.Popen(
            [sys.executable, HERE / "caller.py", url],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=environment,
        ) as caller,
    ):

        def call(work: str) -> str:
            assert caller.stdin
            assert caller.stdout
            print(work, file=caller.stdin, flush=True)
            answer = caller.stdout.readline()
            assert answer, f"{work} failed"
            return answer

        yield call


def row(work: str, old: float, new: float, digits: int = 0) -> list[str]:
    return [work, f"{old:.{digits}f}", f"{new:.{digits}f}", f"{old / new:.2f}×"]


def timed(old: Call, new: Call, work: str) -> list[str]:
    assert old(work) == new(work), f"the answers for {work} differ"
    before, now = median_ms(3, partial(old, work), partial(new, work))
    return row(work, before, now)


def short_run(old: Call, new: Call) -> list[str]:
    calls = (partial(each, work) for each in (old, new) for work in (TEN_LINES, EMPTY_CALL))
    old_run, old_empty, new_run, new_empty = median_ms(301, *calls)
    return row(f"{TEN_LINES}, beyond an empty call", old_run - old_empty, new_run - new_empty, 1)


def class_mix(old: Call, new: Call) -> list[str]:
    times = median_ms(5, partial(old, CLASS_MIX), partial(new, CLASS_MIX))
    return row(f"{CLASS_MIX}, for each call", times[0] / CLASS_CALLS, times[1] / CLASS_CALLS, 2)


def rows(old: Call, new: Call, words: list[str]) -> Iterator[list[str]]:
    special = {TEN_LINES: short_run, CLASS_MIX: class_mix}
    for work in WORK:
        if work != EMPTY_CALL and all(word in work for word in words):
            yield special[work](old, new) if work in special else timed(old, new, work)


def main() -> None:
    """Any arguments are words that choose the rows."""
    with release_environment() as released, version(released) as old, version(environ) as new:
        print_table(["Work", "0.1.0, ms", "Now, ms", "Speed-up"], rows(old, new, sys.argv[1:]))


if __name__ == "__main__":
    main()
