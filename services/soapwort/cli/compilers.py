"""The commands that test a team's compiler. They work on this machine's files, with no server."""

import os
import re
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soapwort.base.budget import Budget
from soapwort.cli.calls import calling
from soapwort.cli.failures import reported
from soapwort.cli.minijaja import OmegaAsZero, Program, Steps
from soapwort.cli.options import Json, Out, wants_json
from soapwort.cli.terminal import fail, visible, warn
from soapwort.cli.texts import Texts
from soapwort.subjects.minijaja.operations import fields
from soapwort.text.files import Unreadable

if TYPE_CHECKING:
    from soapwort.subjects.minijaja.operations.compilers import (
        CheckCompilerResult,
        Compilation,
        CompilationGrade,
    )

_Files = list[tuple[str, Path]]  # Each with its id.

_DEFAULT_TIMEOUT = 30
_MAX_STRAYS_NAMED = 3
_SUFFIXES = re.compile(r"(\.mjj|\.jjc|\.txt)+\Z")
_COMMAND_HELP = (
    "The compiler's command line. {program} stands for the program's file, which otherwise comes"
    " last. The listing is what it prints, or writes to {listing}. It refuses by its exit code."
)
Timeout = Annotated[
    int,
    typer.Option(min=1, metavar="SECONDS", help="How long the compiler may take on one program."),
]


def generate(
    folder: Annotated[Path, typer.Argument(help="The folder to write to. It is made if need be.")],
    seed: Annotated[int, typer.Option(metavar="N", help=fields.SEED_HELP)] = 1,
    count: Annotated[int, typer.Option(metavar="N", help=fields.COUNT_HELP)] = 100,
    size: Annotated[int, typer.Option(metavar="N", help=fields.SIZE_HELP)] = fields.DEFAULT_SIZE,
    classic: Annotated[bool, typer.Option("--classic", help=fields.CLASSIC_HELP)] = False,
    runtime_errors: Annotated[
        bool, typer.Option("--runtime-errors", help=fields.RUNTIME_ERRORS_HELP)
    ] = False,
) -> None:
    """Write random MiniJaJa programs, to test a compiler with.

    Example: soapwort generate programs --count 20 --classic
    """
    from soapwort.reports.report import counted
    from soapwort.subjects.minijaja.operations.generating import generate_programs

    with reported(Texts()), calling("minijaja", None) as call:
        kind = {"size": size, "classic": classic, "runtime_errors": runtime_errors}
        programs = call(generate_programs, seed=seed, count=count, **kind).programs
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for each in programs:
            (folder / each.id).write_bytes(each.source.encode())
    except OSError as error:
        fail(f"cannot write to {folder}: {error.strerror}")
    typer.echo(f"Wrote {counted(len(programs), 'program')} to {visible(str(folder))}", err=True)


def check_compiler(
    programs: Annotated[
        Path, typer.Argument(help="A folder of .mjj programs, right or wrong, or one program.")
    ],
    listings: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="The compiler's listings, as x.jjc for x.mjj. A program with none was refused."
            " By default they lie beside the programs.",
        ),
    ] = None,
    command: Annotated[str | None, typer.Option(metavar="LINE", help=_COMMAND_HELP)] = None,
    timeout: Timeout = _DEFAULT_TIMEOUT,
    steps: Steps = None,
    omega_as_zero: OmegaAsZero = False,
    json: Json = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write to a file: text, .csv, .json, .md or .tex."),
    ] = None,
) -> None:
    """Test a team's compiler to JajaCode.

    Give its listings, or the command that runs it. Exits with 0 only if every program passes.

    Example: soapwort check-compiler examples/compiler/programs --listings examples/compiler/team
    """
    from soapwort.cli.compiler_process import Compiler
    from soapwort.cli.grading import in_batches, read_submitted
    from soapwort.subjects.minijaja.operations.compilers import summed_up

    if listings and command is not None:
        fail("give either --listings or --command", "usage")
    with reported(Texts()):
        files = _files(programs, ".mjj")
        sources = {id: read_submitted(path, id).source.text for id, path in files}
        if command is None:
            compile = _from_listings(files, programs, listings)
        else:
            compile = Compiler.from_command(command, timeout).compile
        with closing(in_batches(files)) as batches:
            compiled = (compile(id, sources[id]) for batch in batches for id, _ in batch)
            grades = [_judge(each, steps, omega_as_zero) for each in compiled]
        _show(summed_up(grades), wants_json(json, out), out)


def shrink(
    source: Program,
    command: Annotated[str, typer.Option(metavar="LINE", help=_COMMAND_HELP)],
    tries: Annotated[
        int, typer.Option(min=1, metavar="N", help="The maximum number of smaller programs to try.")
    ] = 500,
    timeout: Timeout = _DEFAULT_TIMEOUT,
    steps: Steps = None,
    omega_as_zero: OmegaAsZero = False,
    out: Out = None,
) -> None:
    """Make a program that a compiler fails on smaller.

    It prints the small program, and exits with 1 if the compiler does not fail at all.

    Example: soapwort shrink examples/compiler/programs/area.mjj
    --command 'python examples/compiler/faulty.py'
    """
    from soapwort.cli.compiler_process import Compiler
    from soapwort.cli.results import write
    from soapwort.reports.report import counted
    from soapwort.subjects.minijaja.operations import shrinking

    with reported(texts := Texts()), calling("minijaja", None) as call:
        compiler = Compiler.from_command(command, timeout)
        grades = {}

        def symptom(text: str) -> str:
            grades[text] = _judge(compiler.compile("", text), steps, omega_as_zero)
            return shrinking.symptom(grades[text])

        whole = texts.read("source", source, "source").source.text
        failure = symptom(whole)
        if not grades[whole].fails:
            typer.echo(f"There is no failure to shrink: {_described(grades[whole])}", err=True)
            raise typer.Exit(1)
        shrunk = call(
            shrinking.shrink,
            source=whole,
            still_fails=lambda text: symptom(text) == failure,
            max_tries=tries,
        )
    write(shrunk.source, out)
    tried = counted(shrunk.tries, "try", "tries")
    typer.echo(f"After {tried}: {_described(grades[shrunk.source])}", err=True)
    if not shrunk.is_finished:
        warn("the tries ran out, so it may shrink further: raise --tries")


def _described(grade: "CompilationGrade") -> str:
    return visible(f"{grade.outcome} ({grade.remark})" if grade.remark else grade.outcome)


def _judge(
    compilation: "Compilation", steps: int | None, omega_as_zero: bool
) -> "CompilationGrade":
    from soapwort.subjects.minijaja.operations import compilers

    settings = {"limits": fields.Limits(steps), "omega_as_zero": omega_as_zero}
    with calling("minijaja", None) as call:
        result = call(compilers.check_compiler, compilations=(compilation,), **settings)
    grade: CompilationGrade = result.grades[0]
    return grade


def _files(place: Path, suffix: str) -> _Files:
    """One file, or those of a folder that have the suffix."""
    from soapwort.cli.grading import named_files

    if os.path.isfile(place):  # noqa: PTH113 (Path's raises on a long name.)
        return [(place.name, place)]
    suffixes = (suffix, f"{suffix}.txt")  # Notepad may add its own.
    files = [(id, path) for id, path in named_files(place, []) if id.lower().endswith(suffixes)]
    if not files:
        raise Unreadable(f"the folder {place} has no {suffix} file")
    return files


def _from_listings(
    files: _Files, programs: Path, listings: Path | None
) -> Callable[[str, str], "Compilation"]:
    """Stands in for a compiler whose listings have been made already."""
    from soapwort.cli.grading import read_submitted
    from soapwort.subjects.minijaja.operations.compilers import Compilation

    is_one = os.path.isfile(programs)  # noqa: PTH113
    if is_one and not (listings and os.path.isdir(listings)):  # noqa: PTH112
        paths = {programs.name: listings or programs.with_suffix(".jjc")}
    else:
        found = _files(listings or programs, ".jjc")
        paths = _paired(files, found)
        if not is_one:
            _mention_strays(found, set(paths.values()))

    def compile(id: str, source: str) -> Compilation:
        if id not in paths:
            return Compilation(id, source)
        return Compilation(id, source, read_submitted(paths[id], str(paths[id])).source.text)

    return compile


def _mention_strays(listings: _Files, paired: set[Path]) -> None:
    """A misnamed listing would otherwise pass for a refusal."""
    strays = [id for id, path in listings if path not in paired]
    named = ", ".join(strays[:_MAX_STRAYS_NAMED]) + (", …" if strays[_MAX_STRAYS_NAMED:] else "")
    if not paired:
        raise Unreadable(f"no listing is named like a program, as x.jjc is like x.mjj: {named}")
    if strays:
        warn(f"no program is named like {named}")


def _paired(programs: _Files, listings: _Files) -> dict[str, Path]:
    """By path, and then by name alone, in any case, as a team may arrange its files otherwise."""
    paths: dict[str, Path] = {}
    for key in (lambda id: _SUFFIXES.sub("", id), _bare_name):
        waiting = [id for id, _ in programs if id not in paths]
        wanted, taken = Counter(map(key, waiting)), set(paths.values())
        free = [(id, path) for id, path in listings if path not in taken and wanted[key(id)]]
        offered = Counter(key(id) for id, _ in free)
        if doubtful := [id for id, _ in free if offered[key(id)] > 1 or wanted[key(id)] > 1]:
            message = "several programs or listings have its name: give it the path of its program"
            raise Unreadable(f"cannot tell what {doubtful[0]} is the listing of, as {message}")
        by_key = {key(id): path for id, path in free}
        paths |= {id: by_key[key(id)] for id in waiting if key(id) in by_key}
    return paths


def _bare_name(id: str) -> str:
    return _SUFFIXES.sub("", id.rpartition("/")[2].casefold())


def _show(result: "CheckCompilerResult", json: bool, out: Path | None) -> None:
    from soapwort.cli.results import show
    from soapwort.contract.shapes import COMMON, record_of
    from soapwort.reports.report import with_handout
    from soapwort.reports.tables import Markup, write_csv

    suffix = out.suffix.lower() if out and not json else ""
    if suffix == ".csv":
        # Without a byte-order mark, Excel misreads accents.
        result = replace(result, handout="\ufeff" + write_csv(result.table()))
    result = with_handout(
        result, {".md": Markup.MARKDOWN, ".tex": Markup.LATEX}.get(suffix), Budget()
    )
    code = show(result, record_of(type(result), COMMON), Texts(), json, out)
    if out:
        typer.echo(f"{result.summary()} Wrote {visible(str(out))}", err=True)
    raise typer.Exit(code)
