"""Stepping through a program or a listing, forwards and backwards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.reports.report import Report
from soapwort.subjects.minijaja.algorithms import debugger
from soapwort.subjects.minijaja.algorithms.debugger import Command, Debugged
from soapwort.subjects.minijaja.algorithms.execution import Execution, Failure, Overrun
from soapwort.subjects.minijaja.algorithms.jajacode.compiler import compile_program
from soapwort.subjects.minijaja.algorithms.jajacode.flow import reachable
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import Code
from soapwort.subjects.minijaja.algorithms.jajacode.watched_machine import WatchedMachine
from soapwort.subjects.minijaja.algorithms.machine import Point
from soapwort.subjects.minijaja.algorithms.watched_tree import WatchedTree
from soapwort.subjects.minijaja.limits import DEBUG_STEPS
from soapwort.subjects.minijaja.operations.engines import DebugEngine
from soapwort.subjects.minijaja.operations.fields import (
    DEBUG_ENGINE_HELP,
    PROGRAM_HELP,
    OmegaAsZero,
    RunLimits,
)
from soapwort.subjects.minijaja.operations.programs import (
    Status,
    analyze,
    limit_diagnostics,
    run_budget,
)
from soapwort.subjects.minijaja.operations.states import Stop, state_of
from soapwort.subjects.minijaja.readers.listings import read_listing

# A window ends early once its stops hold this many entries: quadruplets and blocks of the heap,
# with a share for each stop's other fields and for its texts.
_MAX_WINDOW_ENTRIES = 100_000
_ENTRIES_PER_STOP = 10
_CHARS_PER_ENTRY = 10
_TOO_LONG = (
    "the debugger follows only the start of a long run: use a plain run, or give it less work"
)


@dataclass(frozen=True, slots=True)
class Breakpoints:
    """Places at which a command stops early."""

    lines: Annotated[tuple[int, ...], Help("A line of the text at which to stop.")] = ()
    addresses: Annotated[
        tuple[int, ...], Help("A JajaCode address at which to stop, on the jajacode engine.")
    ] = ()


@dataclass(frozen=True, slots=True)
class DebugResult:
    """The states of a run, from the step that the command led to."""

    status: Annotated[
        Status,
        Help(
            "ok if the text could be run, or else syntaxError, typeError or limitExceeded."
            " How the run itself ends is the status of its last stop."
        ),
    ]
    stops: Annotated[tuple[Stop, ...], Help("The states at consecutive steps.")] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    places: Annotated[
        Breakpoints | None, Help("Where a breakpoint can be hit, if `listPlaces` is set.")
    ] = None

    def report(self) -> Report:
        parts = [part for stop in self.stops for part in stop.report().parts]
        if self.places:
            listed = [*map(str, self.places.lines), *(f"@{a}" for a in self.places.addresses)]
            parts.append(f"Places for breakpoints: {' '.join(listed)}")
        return Report(parts, yes=self.status == "ok")


def debug(
    budget: Budget,
    source: Annotated[str | None, Help(PROGRAM_HELP)] = None,
    code: Annotated[str | None, Help("A JajaCode listing, in place of `source`.")] = None,
    engine: Annotated[DebugEngine | None, Help(DEBUG_ENGINE_HELP)] = None,
    step: Annotated[int, Help("The step to start from: that of the last stop, or 0 to begin.")] = 0,
    command: Annotated[Command, Help("Where to go from `step`.")] = Command.STAY,
    backward: Annotated[bool, Help("Go towards the start of the run, not its end.")] = False,
    breakpoints: Annotated[Breakpoints | None, Help("Where `command` stops early.")] = None,
    window: Annotated[
        int,
        Help(
            "The number of consecutive stops to return. There are fewer if the run ends or the"
            " reply grows large."
        ),
    ] = 1,
    limits: RunLimits = None,
    omega_as_zero: OmegaAsZero = False,
    list_places: Annotated[
        bool, Help("Also list the lines and addresses at which a breakpoint can be hit.")
    ] = False,
) -> DebugResult:
    """Go from one step of a run to another, and show the memory there.

    The server keeps no session: each call runs the program again from its start.

    Example: soapwort minijaja debug examples/fib.mjj --command continue --lines 6
    """
    if (source is None) == (code is None) or (code is not None and engine is DebugEngine.TREE):
        raise invalid("debug", "give either a source, or code for the jajacode engine")
    if step < 0 or window < 1:
        raise invalid("debug", "a step is at least 0, and a window at least 1")
    budget = run_budget(budget, budget.allowed(DEBUG_STEPS), limits)
    text = Source(code or "", "code") if source is None else Source(source, "source")
    try:
        status, loaded, diagnostics = _load(text, engine, budget, omega_as_zero)
    except LimitExceeded as exceeded:
        return DebugResult("limitExceeded", (), limit_diagnostics(exceeded, text))
    if loaded is None:
        return DebugResult(status, (), diagnostics)
    is_breakpoint = _breakpoint_test(breakpoints or Breakpoints(), text)
    collector = _Window(window, text, budget)
    debugger.Debugger(loaded.start, is_breakpoint, collector).go(step, command, backward)
    places = _places(loaded, text) if list_places else None
    return DebugResult(status, tuple(collector.stops), (*collector.errors, *diagnostics), places)


class _Loaded(NamedTuple):
    start: debugger.Start
    code: Callable[[], Code]
    has_addresses: bool


def _load(
    text: Source, engine: DebugEngine | None, budget: Budget, omega_as_zero: bool
) -> tuple[Status, _Loaded | None, tuple[Diagnostic, ...]]:
    def on_stack_machine(code: Code) -> _Loaded:
        return _Loaded(partial(WatchedMachine, code, budget, omega_as_zero), lambda: code, True)

    if text.name == "code":
        listing, errors = read_listing(text, budget)
        if listing is None:
            return "syntaxError", None, errors
        return "ok", on_stack_machine(listing), ()
    status, checked, diagnostics = analyze(text, budget)
    if checked is None:
        return status, None, diagnostics
    if engine is DebugEngine.JAJACODE:
        return status, on_stack_machine(compile_program(checked)), diagnostics
    start = partial(WatchedTree, checked, budget, omega_as_zero)
    return status, _Loaded(start, partial(compile_program, checked), False), diagnostics


def _places(loaded: _Loaded, text: Source) -> Breakpoints:
    """Both engines stop on the same lines, so the JajaCode tells them for either."""
    code = loaded.code()
    addresses = reachable(code)
    beginnings = (code.instructions[address - 1].begins for address in addresses)
    lines = {text.locate(span.start)[0] for span in beginnings if span is not None}
    return Breakpoints(tuple(sorted(lines)), tuple(addresses) if loaded.has_addresses else ())


def _breakpoint_test(breakpoints: Breakpoints, text: Source) -> debugger.Breakpoint:
    lines, addresses = set(breakpoints.lines), set(breakpoints.addresses)

    def is_breakpoint(point: Point) -> bool:
        on_line = point.begins is not None and text.locate(point.begins.start)[0] in lines
        return on_line or point.address in addresses

    return is_breakpoint


class _Window:
    def __init__(self, size: int, text: Source, budget: Budget) -> None:
        self.size = size
        self.text = text
        self.budget = budget
        self.clear()

    def clear(self) -> None:
        self.stops: list[Stop] = []
        self.errors: list[Diagnostic] = []
        self.entries = 0
        self.is_full = False

    def add(self, step: int, machine: Debugged, where: Point | Execution) -> None:
        height = len(machine.memory.stack)
        self.budget.check(REPLY_ITEMS, height, "the stack has more than {} quadruplets to list")
        stop = state_of(machine, step, where, self.text)
        self.stops.append(stop)
        if isinstance(where, Execution) and where.failure:
            self.errors.append(self.error(where.failure))
        chars = len(stop.output) + sum(len(block.cells or "") for block in stop.heap_blocks)
        self.entries += len(stop.quadruplets) + len(stop.heap_blocks)
        self.entries += _ENTRIES_PER_STOP + chars // _CHARS_PER_ENTRY
        self.is_full = len(self.stops) >= self.size or self.entries >= _MAX_WINDOW_ENTRIES

    def error(self, failure: Failure) -> Diagnostic:
        diagnostic = failure.diagnostic(self.text, self.budget)
        if failure.cause in (Overrun.STEPS, Overrun.TIME):
            return replace(diagnostic, hint=_TOO_LONG)
        return diagnostic
