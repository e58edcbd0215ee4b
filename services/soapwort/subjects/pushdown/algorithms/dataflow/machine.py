"""Run a deterministic pushdown automaton as units on a bus.

Each state is a List with a line for each of its moves. On entry it tries to accept, asks Tape and
Stack for as much as its lines look at, and runs the program of the line that fits. That program
ends by entering the next state.

Cost: a few millicommands for each move made, and one more for each symbol pushed.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.pushdown.algorithms.dataflow.bus import STOP, Bus, Program, Query, Unit
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Millicommand as Mk
from soapwort.subjects.pushdown.algorithms.dataflow.lists import StackList
from soapwort.subjects.pushdown.algorithms.dataflow.watch import Watch
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Move, Pda, Symbols

Outcome = Literal["accepted", "stuck", "looping"]

_WORK_PER_MOVE = 20
_WORK_PER_PUSH = 10
_WORK_PER_LOOKUP = 2
_SYMBOLS_PER_STEP = 8


class Halt(NamedTuple):
    """How a run ended, and how many characters it had read."""

    outcome: Outcome
    read: int


class DataflowMachine:
    """The units of `pda`, which must be deterministic, connected to `bus`."""

    def __init__(self, pda: Pda, accept_by: AcceptBy, bus: Bus) -> None:
        self._bus, self._out = bus, Out()
        initial = (Mk("Stack", "LineAdd", symbol) for symbol in reversed(pda.initial_stack))
        self._start = (Mk("Watch", "Clear"), Mk("Stack", "Clear"), *initial, _enter(pda, pda.start))
        bus.connect(Tape(), StackList("Stack"), Watch(_halt("Loop")), self._out)
        bus.connect(*_states(pda, accept_by, bus.meter))

    def run(self, word: str) -> Halt:
        self._bus.run((Mk("Tape", "Set", word), *self._start))
        return self._out.halt


class Tape(Unit):
    """The word, and the place of the head in it."""

    def __init__(self) -> None:
        super().__init__(
            "Tape",
            Set=self._set,
            Skip=self._skip,
            NextOutMk=self._send_next,
            PlaceOutMk=self._send_place,
            EndProgExec=self._if_at_end,
        )
        self._word, self._place = "", 0

    def _set(self, word: str) -> None:
        self._word, self._place = word, 0

    def _skip(self, count: int) -> None:
        self._place += count

    def _send_next(self, query: Query[int]) -> Program:
        return (query.reply.carrying(self._word[self._place : self._place + query.about]),)

    def _send_place(self, reply: Mk) -> Program:
        return (reply.carrying(self._place),)

    def _if_at_end(self, program: Program) -> Program:
        return program if self._place == len(self._word) else ()


class Out(Unit):
    """Takes the verdict, and stops the bus."""

    def __init__(self) -> None:
        super().__init__(
            "Out",
            Accept=lambda read: self._finish("accepted", read),
            Stuck=lambda read: self._finish("stuck", read),
            Loop=lambda read: self._finish("looping", read),
        )
        self.halt = Halt("stuck", 0)

    def _finish(self, outcome: Outcome, read: int) -> Program:
        self.halt = Halt(outcome, read)
        return (STOP,)


class MoveList(Unit):
    """A List whose lines are found by a prefix of the input and a prefix of the stack."""

    def __init__(
        self, name: str, lines: Mapping[tuple[str, Symbols], Program], accept: Program, meter: Meter
    ) -> None:
        super().__init__(name, Enter=self._enter, Set=self._set, FindAnd=self._find)
        self._lines, self._meter, self._next = lines, meter, ""
        self._lengths = sorted({(len(read), len(pop)) for read, pop in lines})
        self._search_cost = sum(
            _WORK_PER_LOOKUP + (read + pop) // _SYMBOLS_PER_STEP for read, pop in self._lengths
        )
        longest_read = max((read for read, _ in self._lengths), default=0)
        longest_pop = max((pop for _, pop in self._lengths), default=0)
        self._entry = (
            *accept,
            Mk("Tape", "NextOutMk", Query(longest_read, Mk(name, "Set"))),
            Mk("Stack", "LastOutMk", Query(longest_pop, Mk(name, "FindAnd"))),
        )

    def _enter(self, _: None) -> Program:
        return self._entry

    def _set(self, characters: str) -> None:
        self._next = characters

    def _find(self, top: Symbols) -> Program:
        self._meter.spend(self._search_cost)
        for read, pop in self._lengths:
            if program := self._lines.get((self._next[:read], top[:pop])):
                return program
        return _halt("Stuck")


def _states(pda: Pda, accept_by: AcceptBy, meter: Meter) -> Iterator[MoveList]:
    lines: list[dict[tuple[str, Symbols], Program]] = [{} for _ in pda.names]
    for number, move in enumerate(pda.moves, 1):
        meter.spend(_WORK_PER_MOVE + _WORK_PER_PUSH * len(move.push))
        lines[move.source].setdefault(
            (move.read, move.pop), tuple(_move_program(pda, move, number))
        )
    accept = _halt("Accept")
    if accept_by.needs_empty_stack:
        accept = (Mk("Stack", "EmptyProgExec", accept),)
    for state, own in enumerate(lines):
        may_accept = state in pda.accepting or not accept_by.needs_final_state
        attempt = (Mk("Tape", "EndProgExec", accept),) if may_accept else ()
        yield MoveList(_unit_name(pda, state), own, attempt, meter)


def _move_program(pda: Pda, move: Move, number: int) -> Iterator[Mk]:
    if move.pop:
        yield Mk("Stack", "LastPop", len(move.pop))
    if move.read:
        yield from (Mk("Tape", "Skip", len(move.read)), Mk("Watch", "Clear"))
    else:
        yield from (Mk("Stack", "CountOutMk", Mk("Watch", "FloorSet")), Mk("Watch", "Mark", number))
    yield from (Mk("Stack", "LineAdd", symbol) for symbol in reversed(move.push))
    yield _enter(pda, move.target)


def _enter(pda: Pda, state: int) -> Mk:
    return Mk(_unit_name(pda, state), "Enter")


def _unit_name(pda: Pda, state: int) -> str:
    """In brackets, because a state may well be named Stack or Out."""
    return f"({pda.names[state]})"


def _halt(verdict: str) -> Program:
    return (Mk("Tape", "PlaceOutMk", Mk("Out", verdict)),)
