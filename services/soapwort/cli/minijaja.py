"""MiniJaJa without a server."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.cli.terminal import fail, show_diagnostics


def run(
    file: Annotated[Path, typer.Argument(help="The program, or - for standard input.")],
) -> None:
    """Run a MiniJaJa program. Exits with 0 only if it runs to its end.

    Example: soapwort run examples/fib.mjj
    """
    from soapwort.operations import minijaja

    source = _read(file)
    result = minijaja.run(Budget(), source.text)
    typer.echo(result.output.encode(), nl=False)
    if result.diagnostics and result.output and not result.output.endswith("\n"):
        typer.echo(err=True)
    show_diagnostics(result.diagnostics, source)
    raise typer.Exit(0 if result.status == "ok" else 1)


def _read(file: Path) -> Source:
    piped = str(file) == "-"
    try:
        data = sys.stdin.buffer.read() if piped else file.read_bytes()
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}")
    # A byte that is not UTF-8 is harmless in a comment. Anywhere else, the scanner names it.
    return Source(data.decode("utf-8", "surrogateescape"), "<stdin>" if piped else str(file))
