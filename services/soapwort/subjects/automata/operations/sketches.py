"""A machine as a drawing editor needs it: plain moves, a place for each state, and marks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, TypeVar

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Report
from soapwort.text.machine_text import Field, declared, read_declaration, read_lines

T = TypeVar("T")

_MAX_NAMED = 6
_WORK_PER_PAIR = 10


@dataclass(frozen=True, slots=True)
class Gap:
    """A state that has no move on some symbols."""

    state: Attribute[str]
    symbols: Annotated[Attribute[str], Help("The first few of them, with commas between.")]


@dataclass(frozen=True, slots=True)
class Fork:
    """A state in which a run has a choice."""

    state: Attribute[str]
    moves: Annotated[
        tuple[int, ...],
        Help("The moves that compete there, by their order in the text, counted from 1."),
    ] = ()


@dataclass(frozen=True, slots=True)
class SketchResult:
    """The machine in plain lines, and the states that lack a move or have a choice."""

    text: Annotated[
        str, Help("A list of moves. Its last line is a comment that gives each state's place.")
    ]
    gaps: tuple[Gap, ...] = ()
    forks: tuple[Fork, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        remarks = [
            *(f"# {quoted(each.state)} has no move on {each.symbols}\n" for each in self.gaps),
            *(f"# {quoted(each.state)} has a choice of moves\n" for each in self.forks),
        ]
        return Report(document="".join([*remarks, self.text]))


def declared_symbols(text: str | None, read: Callable[[Source, Field], Iterable[T]]) -> list[T]:
    """Those of the `alphabet` lines, which a reader only checks the moves against."""
    source = Source(text or "", "text")
    values = declared(filter(None, map(read_declaration, read_lines(source))), "alphabet")
    try:
        return [each for value in values for part in value.parts() for each in read(source, part)]
    except InvalidInput:  # The line is a move from a state of that name.
        return []


def gap(state: str, symbols: Sequence[str]) -> Gap:
    named = [*symbols[:_MAX_NAMED], "…"] if len(symbols) > _MAX_NAMED else symbols
    return Gap(state, ", ".join(named))


def forks(
    names: Sequence[str], sources: Sequence[int], competing: Iterable[int]
) -> tuple[Fork, ...]:
    """`sources` has each move's state, and `competing` the numbers of some moves, from 0."""
    moves = defaultdict(list)
    for number in sorted(set(competing)):
        moves[sources[number]].append(number + 1)
    return tuple(Fork(names[state], tuple(moves[state])) for state in sorted(moves))


def rivals(
    sources: Sequence[int], compete: Callable[[int, int], bool], meter: Meter
) -> Iterator[int]:
    """The numbers of the moves that compete with another one from their state."""
    leaving = defaultdict(list)
    for number, source in enumerate(sources):
        leaving[source].append(number)
    for numbers in leaving.values():
        meter.spend(_WORK_PER_PAIR * len(numbers) ** 2)
        for pair in combinations(numbers, 2):
            if compete(*pair):
                yield from pair
