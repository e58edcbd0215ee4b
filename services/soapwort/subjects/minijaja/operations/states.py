"""The state of a paused machine, as a reply shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from soapwort.base.source import Source, Span
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Report
from soapwort.reports.tables import Table
from soapwort.subjects.minijaja.algorithms.debugger import Debugged
from soapwort.subjects.minijaja.algorithms.execution import (
    OMEGA,
    Execution,
    show_scalar,
    show_value,
)
from soapwort.subjects.minijaja.algorithms.machine import Point, cells_of
from soapwort.subjects.minijaja.algorithms.memory import quadruplets
from soapwort.subjects.minijaja.algorithms.memory.heap import Block, Heap
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import (
    SORT_NAMES,
    Entry,
    NoResult,
    ReturnAddress,
)
from soapwort.subjects.minijaja.algorithms.syntax import Method
from soapwort.subjects.minijaja.operations.programs import Status, lines_and_columns, status_of


class CallFrame(NamedTuple):
    """A call in progress: the method, and where it was called from."""

    method: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]
    address: Attribute[int | None] = None


class Quadruplet(NamedTuple):
    """An entry of the stack. An anonymous one has neither name nor sort."""

    value: Annotated[
        Attribute[str],
        Help(
            "Its value as text. An array's is its block's address, as @12, or [] if it has no"
            " cells. A method's is its line or its address."
        ),
    ]
    kind: Annotated[
        Attribute[str], Help("What the course calls its object: var, cst, vcst, tab or meth.")
    ]
    name: Attribute[str | None] = None
    sort: Annotated[Attribute[str | None], Help("Its type: entier, booleen or rien.")] = None
    call: Annotated[
        Attribute[int | None],
        Help(
            "The call that declared it: 1 for the first of `frames`, and so on, or 0 for none. Left"
            " out if it is anonymous, or if that call has returned."
        ),
    ] = None
    scope: Annotated[
        Attribute[Literal["class", "main"] | None],
        Help("class or main, if a program declared it outside any call."),
    ] = None


class HeapBlock(NamedTuple):
    """A block of the heap. A free one has no references and no cells."""

    address: Attribute[int]
    length: Attribute[int]
    references: Attribute[int]
    cells: Attribute[str | None] = None


@dataclass(frozen=True, slots=True)
class Stop:
    """The state of a run just before the instruction at the given line and column."""

    step: Annotated[int, Help("The number of steps that have been taken.")]
    status: Annotated[
        Literal["paused", Status],
        Help(
            "paused, or at the last step the status of the run. The line and column are then those"
            " of its error, if it has one."
        ),
    ]
    output: Annotated[Attribute[str], Help("What the program has written so far.")]
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    address: Annotated[int | None, Help("The next instruction's, on the jajacode engine.")] = None
    frames: Annotated[tuple[CallFrame, ...], Help("The calls in progress, outermost first.")] = ()
    quadruplets: Annotated[tuple[Quadruplet, ...], Help("The stack, bottom first.")] = ()
    heap_blocks: tuple[HeapBlock, ...] = ()

    def report(self) -> Report:
        where = f", line {self.line}" if self.line else ""
        if self.address:
            where += f", @{self.address}"
        calls = [(each.method, str(each.line)) for each in reversed(self.frames)]
        stack = [
            (each.name or OMEGA, each.value, each.kind, each.sort or OMEGA)
            for each in reversed(self.quadruplets)
        ]
        heap = [(f"@{b.address}", str(b.references), b.cells) for b in self.heap_blocks if b.cells]
        tables = (
            Table("Calls, innermost first", ("method", "called at line"), calls),
            Table("Stack, top first", ("name", "value", "kind", "sort"), stack),
            Table("Heap", ("address", "references", "cells"), heap),
        )
        heading = f"Step {self.step}{where}: {self.status}"
        output = [f"Output: {self.output}"] if self.output else []
        return Report([heading, *output, *(table for table in tables if table.rows)])


def state_of(machine: Debugged, step: int, where: Point | Execution, source: Source) -> Stop:
    if isinstance(where, Point):
        span: Span | None = where.span
    else:
        span = where.failure.span if where.failure else None
    line = column = end_line = end_column = None
    if span:
        line, column, end_line, end_column = lines_and_columns(source, span)
    return Stop(
        step=step,
        status=status_of(where.failure) if isinstance(where, Execution) else "paused",
        output=machine.output,
        line=line,
        column=column,
        end_line=end_line,
        end_column=end_column,
        address=where.address if isinstance(where, Point) else None,
        frames=tuple(
            CallFrame(method, *source.locate(call.span.start), call.address)
            for method, call in machine.frames()
        ),
        quadruplets=tuple(_stack(machine, source)),
        heap_blocks=_blocks(machine.memory.heap),
    )


def _stack(machine: Debugged, source: Source) -> Iterator[Quadruplet]:
    calls, class_entries = machine.scopes()
    outside_calls = 0
    for entry, call in zip(machine.memory.stack, calls, strict=True):
        scope: Literal["class", "main"] | None = None
        if call == 0 and class_entries is not None:
            scope = "class" if outside_calls < class_entries else "main"
            outside_calls += 1
        yield _quadruplet(entry, source)._replace(call=call, scope=scope)


def _quadruplet(entry: Entry, source: Source) -> Quadruplet:
    if not isinstance(entry, quadruplets.Quadruplet):
        return Quadruplet(_value(entry, source), quadruplets.Kind.CST)
    sort = SORT_NAMES[entry.sort] if entry.sort else None
    return Quadruplet(_value(entry.value, source), entry.kind, entry.name, sort)


def _value(value: quadruplets.Value | Method, source: Source) -> str:
    match value:
        case Block():
            return f"@{value.address}" if value.cells else "[]"
        case Method():
            return f"line {source.locate(value.name.span.start)[0]}"
        case ReturnAddress():
            return str(value.address)
        case NoResult():
            return value.value
        case str():
            return f'"{value}"'
        case _:
            return show_scalar(value)


def _blocks(heap: Heap) -> tuple[HeapBlock, ...]:
    used = (
        HeapBlock(b.address, len(b.cells), b.references, show_value(cells_of(b)))
        for b in heap.blocks
    )
    free = (HeapBlock(hole.address, hole.size, 0) for hole in heap.holes)
    return tuple(sorted([*used, *free], key=lambda block: (block.address, block.length)))
