"""A teacher's commands for a sheet. Those that students use are the service's operations."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, has_errors
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.cli.calls import locally
from soapwort.cli.failures import reported
from soapwort.cli.results import save, write
from soapwort.cli.terminal import Failure, render, visible, warn
from soapwort.cli.texts import Texts
from soapwort.reports.report import counted

if TYPE_CHECKING:
    from soapwort.assignments.sheets import Sheet

SheetFile = Annotated[Path, typer.Argument(metavar="FILE", help="The sheet's TOML file.")]


def check(file: SheetFile) -> None:
    """Report each mistake in a sheet, and mark its model answers.

    Example: soapwort assignment check examples/assignments/1-automata.toml
    """
    from soapwort.assignments.marking import points_of

    with reported(Texts()), locally() as budget:
        sheet, diagnostics = _checked(file, budget)
    if sheet is None or has_errors(diagnostics):
        raise typer.Exit(1)
    size = f"{counted(len(sheet.questions), 'question')}, {points_of(sheet.points)}"
    write(f"{visible(sheet.title)}: {size}, no errors.\n", None)


def grade(
    file: SheetFile,
    submissions: Annotated[
        Path, typer.Argument(help="A learning platform's zip, or a folder of the answers.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the grades to a CSV file, with a report and the students' pages beside it.",
        ),
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Fill in this Moodle worksheet or Canvas export. It is first copied to FILE.bak.",
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The gradebook's column to fill in.")
    ] = None,
    overrides: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A TOML file that settles files, and gives points."),
    ] = None,
) -> None:
    """Mark a class's answers to a sheet.

    Example: soapwort assignment grade examples/assignments/1-automata.toml
    examples/assignments/1-automata-answers --out grades.csv
    """
    from soapwort.cli.class_grading import Files, grade_and_write

    texts = Texts()
    with reported(texts), locally() as budget:
        files = Files(submissions, out, gradebook, overrides)
        grade_and_write(_sound(file, budget), files, column, texts, budget)


class Target(StrEnum):
    GRADESCOPE = "gradescope"
    PRAIRIELEARN = "prairielearn"
    LATEX = "latex"
    MARKDOWN = "markdown"


def export(
    file: SheetFile,
    to: Annotated[Target, typer.Option(help="What to write.", case_sensitive=False)],
    out: Annotated[
        Path,
        typer.Option(
            metavar="PATH",
            help="A zip for Gradescope, a folder for PrairieLearn, or the sheet's file. Its "
            "solutions go beside it.",
        ),
    ],
    student: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose variants the sheet is to have.")
    ] = None,
) -> None:
    """Write a sheet and its solutions, or an autograder.

    Example: soapwort assignment export examples/assignments/1-automata.toml --to latex --out
    sheet.tex
    """
    with reported(Texts()), locally() as budget:
        sheet = _sound(file, budget)
        if to in (Target.LATEX, Target.MARKDOWN):
            written = _write_handouts(sheet, to, out, student, budget)
        else:
            written = _write_autograder(sheet, to, out, budget)
    typer.echo(f"Wrote {', '.join(visible(str(each)) for each in written)}", err=True)


def _write_handouts(
    sheet: "Sheet", to: Target, out: Path, student: str | None, budget: Budget
) -> list[Path]:
    from soapwort.assignments.handouts import Handout
    from soapwort.reports.tables import Markup

    if sheet.has_variants and not student:
        student = "Example"
        warn("each student has other variants: these are an example's, so give --student NAME")
    if out.is_dir() or not out.suffix:
        out = out / (sheet.path.stem + (".tex" if to is Target.LATEX else ".md"))
    paths = [out, out.with_stem(f"{out.stem}-solutions")]
    for path in paths:
        handout = Handout(path.name, Markup(to), budget)
        for name, text in handout.files(sheet, student or "", with_solutions=path != out).items():
            save(path.with_name(name), text.encode(), sheet.paths)
    return paths


def _write_autograder(sheet: "Sheet", to: Target, out: Path, budget: Budget) -> list[Path]:
    from soapwort.assignments.autograders import gradescope, prairielearn

    if to is Target.GRADESCOPE:
        out = out / f"{sheet.path.stem}.zip" if out.is_dir() else out
        save(out, gradescope.autograder(sheet, budget), sheet.paths)
    else:
        for name, data in prairielearn.question(sheet, budget).items():
            save(out / name, data, sheet.paths)
    return [out]


def _sound(file: Path, budget: Budget) -> "Sheet":
    sheet, diagnostics = _checked(file, budget)
    if sheet is None or has_errors(diagnostics):
        raise Failure("the sheet has mistakes", "invalidInput")
    return sheet


def _checked(file: Path, budget: Budget) -> tuple["Sheet | None", tuple[Diagnostic, ...]]:
    """The diagnostics are shown too."""
    from soapwort.assignments.checking import check_sheet
    from soapwort.assignments.reader import read_sheet
    from soapwort.cli.texts import read_file

    sheet, sources = None, {str(file): read_file(file, str(file)).source}
    try:
        sheet = read_sheet(file)
        diagnostics = check_sheet(sheet, budget)
        sources |= {
            str(file.parent / name): Source(text, str(file.parent / name))
            for name, text in sheet.files.items()
        }
    except InvalidInput as error:
        diagnostics = error.diagnostics
    for each in diagnostics:
        typer.echo(render(each, sources.get(each.input or "")), err=True)
    return sheet, diagnostics
