"""A debugger with no session. A program has no input, so a state is named by its step's number, and
is reached by running the program again.

Step n is the state before the nth instruction, from 0. The last step is the state after the run.

Cost: one run, in which the debugger sleeps through the steps that it cannot stop at. Going back by
more than one step takes a second run, since only the first tells where to go.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import Protocol

from soapwort.subjects.minijaja.algorithms.execution import Execution
from soapwort.subjects.minijaja.algorithms.jajacode.watched_machine import WatchedMachine
from soapwort.subjects.minijaja.algorithms.machine import BREAKPOINT_LEVEL, Alarm, Point, Watch
from soapwort.subjects.minijaja.algorithms.watched_tree import WatchedTree

Debugged = WatchedTree | WatchedMachine
# Makes a fresh machine for the program.
Start = Callable[[Watch], Debugged]
Breakpoint = Callable[[Point], bool]

_EVERY_STEP = Alarm(0)


class Window(Protocol):
    """Gathers consecutive states. The last state has the run's `Execution` for its place."""

    is_full: bool

    def add(self, step: int, machine: Debugged, where: Point | Execution) -> None: ...

    def clear(self) -> None: ...


class Command(StrEnum):
    """`stay` goes nowhere, and `stepIn` to the next step. `stepOver` goes to the next step outside
    any further call, and `stepOut` to the next step outside the current call. `continue` goes to
    the end. They all stop early at a breakpoint.
    """

    STAY = "stay"
    STEP_IN = "stepIn"
    STEP_OVER = "stepOver"
    STEP_OUT = "stepOut"
    CONTINUE = "continue"


class _StopRun(Exception):
    """The watcher has seen all that it needs."""


class Debugger:
    """It fills a window from where a command leads. A step past the last stands for the last."""

    def __init__(self, start: Start, is_breakpoint: Breakpoint, window: Window) -> None:
        self._start = start
        self._is_breakpoint = is_breakpoint
        self._window = window

    def go(self, origin: int, command: Command, backward: bool) -> None:
        if backward and command is not Command.STAY:
            self._backward(origin, command)
        elif command is Command.STEP_IN:
            self._forward(origin + 1, Command.STAY)
        else:
            self._forward(origin, command)

    def _forward(self, origin: int, command: Command) -> None:
        has_arrived, max_level = command is Command.STAY, BREAKPOINT_LEVEL

        def wake(step: int, point: Point, depth: int) -> Alarm:
            nonlocal has_arrived, max_level
            if step == origin:
                max_level = _max_level(command, depth)
            elif not has_arrived:
                max_level = _outside_any_new_call(max_level, point, depth)
                has_arrived = depth <= max_level or self._is_breakpoint(point)
            if not has_arrived:
                return Alarm(step + 1, max_level)
            self._window.add(step, machine, point)
            if self._window.is_full:
                raise _StopRun
            return _EVERY_STEP

        watch = Watch(Alarm(origin), wake, self._is_breakpoint)
        with suppress(_StopRun), self._start(watch) as machine:
            execution = machine.run()
            self._window.add(machine.steps_taken, machine, execution)

    def _backward(self, origin: int, command: Command) -> None:
        """Most moves back go one step, so the first run fills the window from there in passing."""
        window, destination = self._window, 0
        guess = max(0, origin - 1) if command in (Command.STEP_IN, Command.STEP_OVER) else None

        def wake(step: int, point: Point, depth: int) -> Alarm:
            nonlocal destination
            if step == origin:
                max_level = _max_level(command, depth)
                if command is not Command.STEP_IN:
                    max_level = _outside_any_new_call(max_level, point, depth)
                destination = _last_step(machine, max_level)
            if step >= origin and (destination != guess or window.is_full):
                raise _StopRun
            window.add(step, machine, point)
            return _EVERY_STEP

        watch = Watch(Alarm(origin if guess is None else guess), wake, self._is_breakpoint)
        with suppress(_StopRun), self._start(watch) as machine:
            execution = machine.run()
            if machine.steps_taken <= origin:
                destination = _last_step(machine, _max_level(command, len(machine.frames())))
            if destination == guess and not window.is_full:
                window.add(machine.steps_taken, machine, execution)
        if destination != guess:
            window.clear()
            self._forward(destination, Command.STAY)


def _max_level(command: Command, depth: int) -> int:
    """The highest level at which a command that began `depth` calls deep stops."""
    if command is Command.STEP_IN:
        return sys.maxsize
    if command is Command.STEP_OVER:
        return depth
    if command is Command.STEP_OUT:
        return depth - 1
    return BREAKPOINT_LEVEL


def _outside_any_new_call(max_level: int, point: Point, depth: int) -> int:
    """In `f(1) + f(2)` one call follows another with no step between. It is a further call."""
    return min(max_level, depth - 1) if point.enters else max_level


def _last_step(machine: Debugged, max_level: int) -> int:
    steps = (step for level, step in machine.last_step_at.items() if level <= max_level)
    return max(steps, default=0)
