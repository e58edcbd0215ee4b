"""The debugger in a terminal: each command is one call of the `Debug` operation."""

import sys
from functools import partial

import typer

from soapwort.base.errors import LimitExceeded
from soapwort.cli.calls import Call
from soapwort.cli.terminal import visible
from soapwort.cli.texts import Texts
from soapwort.subjects.minijaja.algorithms.debugger import Command
from soapwort.subjects.minijaja.algorithms.execution import OMEGA
from soapwort.subjects.minijaja.operations.debugging import Breakpoints, debug
from soapwort.subjects.minijaja.operations.engines import DebugEngine
from soapwort.subjects.minijaja.operations.fields import Limits
from soapwort.subjects.minijaja.operations.states import Stop
from soapwort.subjects.minijaja.operations.translating import compile

HELP = """\
s, step       go to the next step, into calls        rs  the same, backwards
n, next       go to the next step, over calls        rn
o, out        leave the current call                 ro
c, continue   go to a breakpoint, or to the end      rc
g, goto N     go to step N
b, break N    set or clear a breakpoint at line N, or at an address with @N
m, memory     show all of the calls, the stack, the heap and the output
q, quit       An empty line repeats the last move."""

_MOVES = {
    **dict.fromkeys(("s", "step"), Command.STEP_IN),
    **dict.fromkeys(("n", "next"), Command.STEP_OVER),
    **dict.fromkeys(("o", "out"), Command.STEP_OUT),
    **dict.fromkeys(("c", "continue"), Command.CONTINUE),
}
_BRIEF_ROWS = 12  # The maximum number of rows of each kind that a move shows.
_WIDTH = 100
_MAX_DIGITS = 9  # Of a step, a line or an address, so that it fits a 32-bit field.


class Session:
    def __init__(
        self,
        call: Call,
        texts: Texts,
        is_listing: bool,
        engine: DebugEngine | None,
        limits: Limits,
        omega_as_zero: bool,
    ) -> None:
        self.texts = texts
        self.source = source = texts.sources["source"]
        text = {"code" if is_listing else "source": source.text}
        self.call = partial(
            call, debug, **text, engine=engine, limits=limits, omega_as_zero=omega_as_zero
        )
        self.has_addresses = is_listing or engine is DebugEngine.JAJACODE
        compiled = engine is DebugEngine.JAJACODE and not is_listing
        self.instructions = call(compile, source=source.text).instructions if compiled else ()
        self.lines: set[int] = set()
        self.addresses: set[int] = set()
        self.last_move = "s"
        first = self.call()
        texts.show_diagnostics(first.diagnostics)
        if not first.stops:
            raise typer.Exit(1)
        self.stop = first.stops[0]

    def interact(self) -> None:
        self.show(_BRIEF_ROWS)
        if sys.stdin.isatty():
            typer.echo("Type s to step, h for help, or q to quit.")
        while True:
            typer.echo("(debug) ", nl=False)
            line = sys.stdin.readline()
            if not sys.stdin.isatty() or not line:
                typer.echo(line.rstrip())
            if not line or line.strip() in ("q", "quit"):
                return
            try:
                self.execute(line.split() or [self.last_move])
            except LimitExceeded as exceeded:
                typer.echo(exceeded)

    def execute(self, words: list[str]) -> None:
        match words:
            case [move] if move.removeprefix("r") in _MOVES:
                self.last_move = move
                self.go(self.stop.step, _MOVES[move.removeprefix("r")], move.startswith("r"))
            case ["g" | "goto", step] if _is_number(step):
                self.go(int(step), Command.STAY, backward=False)
            case ["b" | "break", place] if _is_number(place.removeprefix("@")):
                self.toggle(place)
            case ["m" | "memory"]:
                self.show(None)
            case _:
                typer.echo(HELP)

    def toggle(self, place: str) -> None:
        if place.startswith("@") and not self.has_addresses:
            typer.echo("Addresses need --engine jajacode.")
            return
        last_line, _ = self.source.locate(len(self.source.text))
        if place.isdecimal() and not 1 <= int(place) <= last_line:
            typer.echo(f"There is no line {place}.")
            return
        places = self.addresses if place.startswith("@") else self.lines
        places ^= {int(place.removeprefix("@"))}
        listed = [*map(str, sorted(self.lines)), *(f"@{each}" for each in sorted(self.addresses))]
        typer.echo(f"Breakpoints: {' '.join(listed) or 'none'}")

    def go(self, step: int, command: Command, backward: bool) -> None:
        breakpoints = Breakpoints(tuple(self.lines), tuple(self.addresses))
        result = self.call(step=step, command=command, backward=backward, breakpoints=breakpoints)
        self.stop = result.stops[0]
        self.texts.show_diagnostics(d for d in result.diagnostics if d.severity == "error")
        self.show(_BRIEF_ROWS)

    def show(self, max_rows: int | None) -> None:
        stop = self.stop
        calls = [f"{each.method}, called at line {each.line}" for each in reversed(stop.frames)]
        stack = [
            f"<{each.name or OMEGA}, {each.value}, {each.kind}, {each.sort or OMEGA}>"
            for each in reversed(stop.quadruplets)
        ]
        heap = [
            f"@{each.address} (references: {each.references}) {each.cells}"
            for each in stop.heap_blocks
            if each.references
        ]
        output = stop.output.splitlines()
        typer.echo(typer.style(visible(self.heading(stop))[:_WIDTH], bold=True))
        for title, rows in (("calls", calls), ("stack", stack), ("heap", heap)):
            _section(title, rows[:max_rows] + _more(rows, max_rows), max_rows)
        latest = output[-max_rows:] if max_rows else output
        _section("output", _more(output, max_rows) + latest, max_rows)

    def heading(self, stop: Stop) -> str:
        if stop.status != "paused" or stop.line is None:
            return f"step {stop.step}: the run has ended: {stop.status}"
        address = ""
        if stop.address:
            address = f", @{stop.address}"
            if self.instructions:
                address += f" {self.instructions[stop.address - 1].text}"
        return f"step {stop.step}{address}, line {stop.line}: {self.source.line(stop.line).strip()}"


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= _MAX_DIGITS


def _more(rows: list[str], max_rows: int | None) -> list[str]:
    return [f"… {len(rows) - max_rows} more"] if max_rows and len(rows) > max_rows else []


def _section(title: str, rows: list[str], max_rows: int | None) -> None:
    for number, row in enumerate(rows):
        text = row[:_WIDTH] + "…" if max_rows and len(row) > _WIDTH else row
        typer.echo(f"  {title if number == 0 else '':7} {visible(text)}")
