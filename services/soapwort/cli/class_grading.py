"""`assignment grade`: from a download to the grades, the pages and the gradebook."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import typer

from soapwort.assignments.classwork import Script, grade_class
from soapwort.assignments.downloads.reading import read_download
from soapwort.assignments.findings import grades_table, loose_ends
from soapwort.assignments.gradebooks import Gradebook, read_gradebook
from soapwort.assignments.marking import points_of
from soapwort.assignments.pages import SIGNATURE, class_report, student_pages
from soapwort.assignments.sheets import Sheet
from soapwort.assignments.students import Download
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.cli.progress import progress_bar
from soapwort.cli.results import save, write
from soapwort.cli.tables import draw
from soapwort.cli.terminal import fail, visible, warn
from soapwort.cli.texts import Texts, read_file
from soapwort.reports.report import counted
from soapwort.reports.tables import write_csv

_NOT_CSV = (".xlsx", ".xls", ".ods", ".json", ".html", ".zip")
_MAX_ROWS_SHOWN = 20  # Of each list, if the report has them all.


class Files(NamedTuple):
    submissions: Path
    out: Path | None
    gradebook: Path | None
    overrides: Path | None

    @property
    def report(self) -> Path | None:
        return self.out and self.out.with_name(f"{self.out.stem}-report.html")

    @property
    def pages(self) -> Path | None:
        return self.out and self.out.with_name(f"{self.out.stem}-feedback")

    @property
    def backup(self) -> Path | None:
        return self.gradebook and self.gradebook.with_name(f"{self.gradebook.name}.bak")


def grade_and_write(
    sheet: Sheet, files: Files, column: str | None, texts: Texts, budget: Budget
) -> None:
    _refuse_overwriting(files)
    book = _gradebook(files.gradebook, sheet, column) if files.gradebook else None
    download = _download(sheet, files, texts)
    if book:  # Another assignment's worksheet is refused before the work, and not after it.
        book.filled([(each, None) for each in download.students], sheet.points)
    with progress_bar() as progress:
        scripts = grade_class(sheet, download, budget, progress)
    _show_loose_ends(download, scripts, has_report=files.out is not None)
    table = grades_table(sheet, scripts)
    summary = f"Graded {counted(len(scripts), 'student')} out of {points_of(sheet.points)}."
    if files.out and files.report and files.pages:
        # Without a byte-order mark, Excel misreads accents.
        save(files.out, write_csv(table).encode("utf-8-sig"), sheet.paths)
        save(files.report, class_report(sheet, download, scripts, budget).encode(), sheet.paths)
        _remove_old_pages(files.pages)
        for name, page in student_pages(sheet, scripts, budget):
            save(files.pages / name, page.encode(), sheet.paths)
        summary += f" Wrote {files.out}, {files.report} and {files.pages}"
    else:
        write(draw([table], styled=True) if sys.stdout.isatty() else write_csv(table), None)
        summary += " For the report and the students' pages, add --out grades.csv"
    typer.echo(visible(summary), err=True)
    if book:
        _fill_in(book, files, sheet, download, scripts)


def _refuse_overwriting(files: Files) -> None:
    if files.out and files.out.is_dir():
        fail(f"--out takes a file's name, such as {files.out / 'grades.csv'}", "usage")
    if files.out and files.out.suffix.lower() in _NOT_CSV:
        fail(f"the grades are CSV: give --out {files.out.with_suffix('.csv')}", "usage")
    if files.out and _is_gradebook(files.out):
        fail(f"{files.out} is a gradebook: to fill it in, give it as --gradebook", "usage")
    for given in filter(None, (files.submissions, files.gradebook, files.overrides)):
        with suppress(OSError):
            if files.out and files.out.samefile(given):
                fail(f"--out would overwrite {given}: give it another name", "usage")


def _is_gradebook(path: Path) -> bool:
    try:
        read_gradebook(path.read_bytes(), path.name, "")
    except InvalidInput as error:
        return error.diagnostics[0].code == "which-column"
    except OSError:
        return False
    return True


def _remove_old_pages(folder: Path) -> None:
    for page in folder.glob("*.html"):
        with suppress(OSError):
            if SIGNATURE.encode() in page.read_bytes():
                page.unlink()


def _gradebook(path: Path, sheet: Sheet, column: str | None) -> Gradebook:
    try:
        return read_gradebook(path.read_bytes(), str(path), sheet.title, column)
    except OSError as error:
        fail(f"cannot read {path}: {error.strerror}", "unreadable")


def _download(sheet: Sheet, files: Files, texts: Texts) -> Download:
    if files.overrides:
        texts.sources[str(files.overrides)] = read_file(
            files.overrides, str(files.overrides)
        ).source
    written = (files.out, files.report, files.pages, files.gradebook, files.backup, files.overrides)
    own = [*sheet.paths, *filter(None, written)]
    for report in files.submissions.glob("*-report.html"):  # An earlier run may have written here.
        stem = report.name.removesuffix("-report.html")
        own += [report, report.with_name(f"{stem}.csv"), report.with_name(f"{stem}-feedback")]
    points = {each.id: each.points for each in sheet.questions}
    download = read_download(files.submissions, list(points), files.overrides, own)
    for (student, id), given in (download.points or {}).items():
        if given > points[id]:
            worth = f"{id} is worth {points_of(points[id])}"
            fail(f"{files.overrides} gives {student} {points_of(given)}, but {worth}")
    return download


def _show_loose_ends(download: Download, scripts: Sequence[Script], *, has_report: bool) -> None:
    for table in loose_ends(download, scripts):
        rows = table.rows[:_MAX_ROWS_SHOWN] if has_report else table.rows
        lines = [f"  {': '.join(filter(None, row))}" for row in rows]
        if len(rows) < len(table.rows):
            lines.append(f"  and {len(table.rows) - len(rows):,} more, in the report")
        for line in (f"{table.title}:", *lines):
            typer.echo(visible(line), err=True)


def _fill_in(
    book: Gradebook, files: Files, sheet: Sheet, download: Download, scripts: Sequence[Script]
) -> None:
    assert files.gradebook
    assert files.backup
    doubtful = {each.student for each in download.unmatched}

    def total(script: Script) -> float | None:
        """Work of which nothing could be read has not earned 0."""
        is_unread = script.student.label in doubtful and all(o.is_missing for o in script.outcomes)
        return script.total if script.is_settled and not is_unread else None

    totals = [(each.student, total(each)) for each in scripts]
    filled, before = book.filled(totals, sheet.points), files.gradebook.read_bytes()
    if filled.data != before:
        save(files.backup, before, sheet.paths)
        save(files.gradebook, filled.data, sheet.paths)
    for remark in filled.remarks:
        warn(remark)
    lacking = (each for each in scripts if any(outcome.is_missing for outcome in each.outcomes))
    if names := [each.student.label for each in lacking if each.student.label in doubtful]:
        warn(f"A file that was not matched may be a missing answer of: {'; '.join(names)}.")
    place = f"in {files.gradebook}, under {quoted(book.column.heading)}."
    typer.echo(visible(f"Filled in {counted(filled.count, 'grade')} {place}"), err=True)
