"""Semaphores, and tasks that are lists of statements. Both are numbered from 0."""

from collections.abc import Sequence
from typing import NamedTuple


class Semaphore(NamedTuple):
    """Releasing a binary semaphore that is already 1 does nothing."""

    name: str
    value: int
    binary: bool


class Statement(NamedTuple):
    """One atomic step. A task is in the `sections` while this is the next thing that it does."""

    text: str
    line: int
    waits: int | None = None
    releases: int | None = None
    sections: tuple[str, ...] = ()


class Task(NamedTuple):
    """After its last statement, it goes back to the one numbered `loop`, or else it ends."""

    name: str
    statements: Sequence[Statement]
    loop: int | None = None


class Program(NamedTuple):
    semaphores: Sequence[Semaphore]
    tasks: Sequence[Task]
