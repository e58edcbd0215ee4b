"""MiniJaJa without a server."""

import re
from pathlib import Path
from typing import Annotated

import typer

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.cli.files import read_source
from soapwort.cli.terminal import fail, show_diagnostics
from soapwort.operations.minijaja.engines import DebugEngine, Engine

Program = Annotated[Path, typer.Argument(help="The program, or - for standard input.")]
ProgramOrListing = Annotated[
    Path, typer.Argument(help="A MiniJaJa program or a JajaCode listing, or - for standard input.")
]
OmegaAsZero = Annotated[
    bool, typer.Option("--omega-as-zero", help="Read a variable with no value as 0 or false.")
]
HeapCells = Annotated[int | None, typer.Option(min=0, help="The size of the heap of arrays.")]

_INIT = re.compile(r"(\s|//[^\r\n]*+)*+[0-9]*+[\s:.]*+init\b", re.IGNORECASE)


def run(
    file: ProgramOrListing,
    engine: Annotated[Engine | None, typer.Option(help="By default, native for a program.")] = None,
    omega_as_zero: OmegaAsZero = False,
    heap_cells: HeapCells = None,
) -> None:
    """Run a MiniJaJa program or a JajaCode listing. Exits with 0 only if it runs to its end.

    Example: soapwort run examples/fib.mjj --engine tree
    """
    from soapwort.operations.minijaja import running
    from soapwort.operations.minijaja.programs import Limits

    source, limits = read_source(file), Limits(heap_cells=heap_cells)
    result: running.RunResult
    if _is_listing(source, engine):
        result = running.run_jaja_code(Budget(), source.text, limits, omega_as_zero)
    else:
        result = running.run(Budget(), source.text, engine or Engine.NATIVE, limits, omega_as_zero)
    typer.echo(result.output.encode(), nl=False)
    if result.diagnostics and result.output and not result.output.endswith("\n"):
        typer.echo(err=True)
    show_diagnostics(result.diagnostics, source)
    raise typer.Exit(0 if result.status == "ok" else 1)


def check(file: Program) -> None:
    """Find a MiniJaJa program's errors without running it. Exits with 0 only if it has none.

    Example: soapwort check examples/mistakes.mjj
    """
    from soapwort.base.errors import LimitExceeded
    from soapwort.operations.minijaja import running

    source = read_source(file)
    try:
        result = running.check(Budget(), source.text)
    except LimitExceeded as exceeded:
        fail(str(exceeded))
    show_diagnostics(result.diagnostics, source)
    raise typer.Exit(0 if result.valid else 1)


def compile(file: Program) -> None:
    """Print a MiniJaJa program's JajaCode.

    Example: soapwort compile examples/fib.mjj > fib.jjc
    """
    from soapwort.operations.minijaja import translating

    source = read_source(file)
    result = translating.compile(Budget(), source.text)
    typer.echo((result.code or "").encode(), nl=False)
    show_diagnostics(result.diagnostics, source)
    raise typer.Exit(0 if result.status == "ok" else 1)


def debug(
    file: Annotated[Path, typer.Argument(help="A MiniJaJa program or a JajaCode listing.")],
    engine: Annotated[
        DebugEngine | None, typer.Option(help="By default, tree for a program.")
    ] = None,
    omega_as_zero: OmegaAsZero = False,
    heap_cells: HeapCells = None,
) -> None:
    """Step through a program or a listing, forwards and backwards. Type h there for help.

    Example: soapwort debug examples/fib.mjj --engine jajacode
    """
    from soapwort.cli.debugger import Session
    from soapwort.operations.minijaja.programs import Limits

    if str(file) == "-":
        fail("the debugger reads its commands from standard input, so the program must be a file")
    source = read_source(file)
    listing = _is_listing(source, engine)
    Session(source, listing, engine, Limits(heap_cells=heap_cells), omega_as_zero).converse()


def _is_listing(source: Source, engine: Engine | DebugEngine | None) -> bool:
    listing = source.name.lower().endswith(".jjc") or bool(_INIT.match(source.text))
    if listing and engine not in (None, Engine.JAJACODE):
        fail(f"{source.name} is JajaCode, which only the jajacode engine runs")
    return listing
