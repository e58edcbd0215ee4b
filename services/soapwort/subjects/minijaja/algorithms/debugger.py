"""A debugger with no session. A program has no input, so a state is named by its step's number, and
is reached by running the program again. Going backwards therefore costs the same as going forwards.

Step n is the state before the nth instruction, from 0. The last step is the state after the run.
"""

from array import array
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from soapwort.subjects.minijaja.algorithms.execution import Execution
from soapwort.subjects.minijaja.algorithms.jajacode.scoped_machine import ScopedMachine
from soapwort.subjects.minijaja.algorithms.machine import Point, Watcher
from soapwort.subjects.minijaja.algorithms.tree import TreeInterpreter

Debugged = TreeInterpreter | ScopedMachine
# Makes a fresh machine for the program.
Start = Callable[[Watcher], Debugged]
Breakpoint = Callable[[Point], bool]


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


def destination(
    start: Start, step: int, command: Command, backward: bool, is_breakpoint: Breakpoint
) -> int:
    """The step that a command leads to."""
    if command is Command.STAY:
        return step
    if command is Command.STEP_IN and not backward:
        return step + 1
    search = _backward if backward else _forward
    return search(start, step, command, is_breakpoint)


def _max_stop_depth(command: Command, depth: int) -> int:
    """The maximum number of calls in progress at which a command that began at `depth` stops.

    Both searches lower it when they pass from one call straight into another, as in `f(1) + f(2)`:
    the second is as deep as the first, but is a further call.
    """
    if command is Command.STEP_OVER:
        return depth
    if command is Command.STEP_OUT:
        return depth - 1
    return -1  # No step is this shallow.


def _forward(start: Start, origin: int, command: Command, is_breakpoint: Breakpoint) -> int:
    step = max_depth = 0

    def watch(point: Point, depth: int) -> None:
        nonlocal step, max_depth
        if step == origin:
            max_depth = _max_stop_depth(command, depth)
        elif step > origin:
            if point.enters:
                max_depth = min(max_depth, depth - 1)
            if depth <= max_depth or is_breakpoint(point):
                raise _StopRun
        step += 1

    with suppress(_StopRun), start(watch) as machine:
        machine.run()
    return step


def _backward(start: Start, origin: int, command: Command, is_breakpoint: Breakpoint) -> int:
    depths, enters, last_breakpoint = array("i"), bytearray(), 0

    def watch(point: Point, depth: int) -> None:
        nonlocal last_breakpoint
        depths.append(depth)
        enters.append(point.enters)
        if len(depths) > origin:
            raise _StopRun
        if is_breakpoint(point):
            last_breakpoint = len(depths) - 1

    with suppress(_StopRun), start(watch) as machine:
        machine.run()
        depths.append(len(machine.frames()))
        enters.append(False)
    max_depth = _max_stop_depth(command, depths[-1])
    for step in range(len(depths) - 2, last_breakpoint, -1):
        if enters[step + 1]:
            max_depth = min(max_depth, depths[step + 1] - 1)
        if depths[step] <= max_depth or command is Command.STEP_IN:
            return step
    return last_breakpoint


def replay(
    start: Start, first: int, visit: Callable[[int, Debugged, Point | Execution], bool]
) -> None:
    """Visit each state from step `first` on, until `visit` returns False.

    The last state comes with the run's `Execution` instead of a `Point`. It is visited even if
    `first` lies past it.
    """
    step = 0

    def watch(point: Point, _: int) -> None:
        nonlocal step
        if step >= first and not visit(step, machine, point):
            raise _StopRun
        step += 1

    with suppress(_StopRun), start(watch) as machine:
        execution = machine.run()
        visit(step, machine, execution)
