"""Shortcuts for MiniJaJa. Unlike its operations, `run` and `debug` take a listing too."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from soapwort.base.source import Source
from soapwort.cli.calls import calling
from soapwort.cli.failures import reported
from soapwort.cli.options import Json, Out, Server, wants_json
from soapwort.cli.terminal import fail, until_the_pipe_closes
from soapwort.cli.texts import Texts
from soapwort.subjects.minijaja.operations import fields
from soapwort.subjects.minijaja.operations.engines import DebugEngine, Engine


def _limit(help: str) -> Any:
    return typer.Option(metavar="N", help=help, callback=_in_range)


def _in_range(limit: int | None) -> int | None:
    if limit is not None and not 0 <= limit < 2**63:
        raise typer.BadParameter("a limit is from 0 to 2^63 - 1")
    return limit


_HOW = "A file, - for standard input, or the text itself."
Program = Annotated[str, typer.Argument(help=f"{fields.PROGRAM_HELP} {_HOW}")]
ProgramOrListing = Annotated[
    str, typer.Argument(help=f"A MiniJaJa program or a JajaCode listing. {_HOW}")
]
OmegaAsZero = Annotated[bool, typer.Option("--omega-as-zero", help=fields.OMEGA_AS_ZERO_HELP)]
Steps = Annotated[int | None, _limit(fields.STEPS_HELP)]
Depth = Annotated[int | None, _limit(fields.DEPTH_HELP)]
HeapCells = Annotated[int | None, _limit(fields.HEAP_CELLS_HELP)]
OutputChars = Annotated[int | None, _limit(fields.OUTPUT_CHARS_HELP)]


def run(
    source: ProgramOrListing,
    engine: Annotated[
        Engine | None,
        typer.Option(metavar="|".join(Engine), help=f"{fields.ENGINE_HELP} [default: native]"),
    ] = None,
    steps: Steps = None,
    depth: Depth = None,
    heap_cells: HeapCells = None,
    output_chars: OutputChars = None,
    omega_as_zero: OmegaAsZero = False,
    json: Json = False,
    out: Out = None,
    server: Server = None,
) -> None:
    """Run a MiniJaJa program or a JajaCode listing. Exits with 0 only if it runs to its end.

    Example: soapwort run examples/fib.mjj
    """
    from soapwort.subjects.minijaja.operations import running

    texts, limits = Texts(), fields.Limits(steps, depth, heap_cells, output_chars)
    with reported(texts):
        program = _read(source, texts)
        request: dict[str, Any] = {"limits": limits, "omega_as_zero": omega_as_zero}
        if _is_listing(program, engine):
            result = _call(server, running.run_jaja_code, code=program.text, **request)
        else:
            engine = engine or Engine.NATIVE
            result = _call(server, running.run, source=program.text, engine=engine, **request)
        _show(result, texts, json, out)


def check(source: Program, json: Json = False, out: Out = None, server: Server = None) -> None:
    """Find a MiniJaJa program's errors without running it. Exits with 0 only if it has none.

    Example: soapwort check examples/mistakes.mjj
    """
    from soapwort.subjects.minijaja.operations import running

    with reported(texts := Texts()):
        result = _call(server, running.check, source=_read(source, texts).text)
        if json or out or sys.stdout.isatty():
            _show(result, texts, json, out)
        # In a script or a makefile, be silent about a valid program, as any compiler is.
        texts.show_diagnostics(result.diagnostics)
        raise typer.Exit(0 if result.valid else 1)


def compile(source: Program, json: Json = False, out: Out = None, server: Server = None) -> None:
    """Print a MiniJaJa program's JajaCode.

    Example: soapwort compile examples/fib.mjj --out fib.jjc
    """
    from soapwort.subjects.minijaja.operations import translating

    with reported(texts := Texts()):
        result = _call(server, translating.compile, source=_read(source, texts).text)
        _show(result, texts, json, out)


def debug(
    source: Annotated[
        str, typer.Argument(help="A MiniJaJa program or a JajaCode listing, or a file of one.")
    ],
    engine: Annotated[
        DebugEngine | None,
        typer.Option(metavar="|".join(DebugEngine), help=fields.DEBUG_ENGINE_HELP),
    ] = None,
    steps: Steps = None,
    depth: Depth = None,
    heap_cells: HeapCells = None,
    output_chars: OutputChars = None,
    omega_as_zero: OmegaAsZero = False,
    server: Server = None,
) -> None:
    """Step through a program or a listing, forwards and backwards. Type h there for help.

    For a script, soapwort minijaja debug makes one move, and has --json.

    Example: soapwort debug examples/fib.mjj --engine jajacode
    """
    from soapwort.cli.debugger import Session

    if source == "-":
        fail("the debugger reads its commands from standard input, so the program must be a file")
    texts, limits = Texts(), fields.Limits(steps, depth, heap_cells, output_chars)
    with reported(texts):
        program = _read(source, texts)
        listing = _is_listing(program, engine)
        with calling("minijaja", server) as call, until_the_pipe_closes():
            Session(call, texts, listing, engine, limits, omega_as_zero).interact()


def _read(argument: str, texts: Texts) -> Source:
    source = texts.read("source", argument, "source").source
    texts.sources = {"source": source, "code": source}
    return source


def _is_listing(source: Source, engine: Engine | DebugEngine | None) -> bool:
    from soapwort.subjects.minijaja.readers.listings import is_listing

    listing = source.name.lower().endswith(".jjc") or is_listing(source)
    if listing and engine not in (None, Engine.JAJACODE):
        fail(f"{source.name} is JajaCode, which only the jajacode engine runs", "usage")
    return listing


def _call(server: str | None, function: Callable[..., Any], **request: Any) -> Any:
    with calling("minijaja", server) as call:
        return call(function, **request)


def _show(result: Any, texts: Texts, json: bool, out: Path | None) -> NoReturn:
    from soapwort.cli.results import show
    from soapwort.contract.shapes import COMMON, record_of

    shape = record_of(type(result), COMMON)
    raise typer.Exit(show(result, shape, texts, wants_json(json, out), out))
