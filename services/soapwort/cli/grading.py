"""Grading a folder: each file is a submission, and one that cannot be read spoils no other."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import typer

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.cli.arguments import Arguments
from soapwort.cli.parameters import submitted_field
from soapwort.cli.progress import progress_bar
from soapwort.cli.records import write_json
from soapwort.cli.results import write
from soapwort.cli.tables import draw
from soapwort.cli.terminal import visible
from soapwort.cli.texts import Text, read_file
from soapwort.contract.shapes import Record, record_of
from soapwort.grading.marker import Verdict
from soapwort.json.writer import to_builtins
from soapwort.reports.report import remarks
from soapwort.reports.tables import Table, write_csv
from soapwort.server.settings import Settings
from soapwort.text.files import Unreadable, composed, file_identity, is_hidden, name_as_text

# Each call prepares the reference again, and the progress bar moves only between calls.
_BATCH_FILES = 8


@dataclass(frozen=True, slots=True)
class Ungraded:
    """Why a file could not be sent to the operation."""

    verdict: Verdict
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, slots=True)
class Grades:
    """The operation's result for the files that it graded, and the reason for each other file."""

    ids: Sequence[str]
    result: Any
    refusals: dict[str, Ungraded]
    is_one_file: bool


def grade_folder(grade: Callable[..., Any], arguments: Arguments, out: Path | None) -> Grades:
    """`grade` is the operation, lacking only its `submissions`."""
    given = Path(arguments.values["folder"])
    own_files: list[str | Path] = [*arguments.texts.files]
    if out:
        own_files.append(out)
    # A student tries one answer, and a teacher looks into one.
    is_one_file = os.path.isfile(given)  # noqa: PTH113 (Path's raises on a long name.)
    if is_one_file and given.suffix.lower() == ".zip":
        raise Unreadable(f"{given} is a zip: unpack it, or use soapwort assignment grade")
    files = [(name_as_text(given.name), given)] if is_one_file else named_files(given, own_files)
    results: list[Any] = []
    refusals: dict[str, Ungraded] = {}
    # The bar must be gone before an error is shown.
    with closing(in_batches(files)) as batches:
        for batch in batches:
            submissions = []
            for id, path in batch:
                try:
                    submissions.append(_submission(id, path, arguments))
                except (InvalidInput, Unreadable, LimitExceeded) as error:
                    refusals[id] = Ungraded("invalid", _causes(error))
            results += _grade_batch(grade, submissions, refusals)
    return Grades([id for id, _ in files], _merged(results), refusals, is_one_file)


def _grade_batch(
    grade: Callable[..., Any], submissions: list[Any], refusals: dict[str, Ungraded]
) -> list[Any]:
    """A batch can be too large or too slow for a server. Then each file is sent by itself."""
    with suppress(InvalidInput, LimitExceeded):
        whole = grade(submissions=tuple(submissions))
        if all(each.verdict != "notGraded" for each in whole.grades):
            return [whole]
    results = [grade(submissions=())]  # If the fault is the reference's, this raises it.
    for submission in submissions:
        try:
            results.append(grade(submissions=(submission,)))
        except InvalidInput as error:
            refusals[submission.id] = Ungraded("invalid", _causes(error))
        except LimitExceeded as error:
            refusals[submission.id] = Ungraded("limitExceeded", _causes(error))
    return results


def _causes(error: Exception) -> tuple[Diagnostic, ...]:
    if isinstance(error, InvalidInput):
        return error.diagnostics
    code = "limit" if isinstance(error, LimitExceeded) else "unreadable-file"
    return (Diagnostic("error", code, str(error)),)


def show_grades(grades: Grades, shape: Record, json: bool, out: Path | None) -> None:
    table, on_terminal = _table(grades), sys.stdout.isatty()
    if json:
        write(write_json(_as_json(grades, shape)), out)
    elif getattr(grades.result, "handout", None) is not None:
        write(grades.result.handout, out)
    elif out:
        # Without a byte-order mark, Excel misreads accents.
        write("\ufeff" + write_csv(table), out)
        write(draw([table], styled=on_terminal), None)
    elif grades.is_one_file and hasattr(grades.result, "feedback") and not grades.refusals:
        write(draw(grades.result.feedback().parts, styled=on_terminal), None)
    else:
        write(draw([table], styled=True) if on_terminal else write_csv(table), None)
    verdicts = Counter(row[1] for row in table.rows)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items()))
    summary = f"Graded {len(table.rows)} {'file' if len(table.rows) == 1 else 'files'}: {counts}."
    if out:
        summary += f" Wrote {visible(str(out))}"
    elif on_terminal and not json and not grades.is_one_file:
        summary += " For a spreadsheet, add --out grades.csv"
    typer.echo(summary, err=True)


def named_files(folder: Path, own_files: Sequence[str | Path]) -> list[tuple[str, Path]]:
    """The files to grade, with their ids. The reference and the grades often lie among them."""
    own = {file_identity(each) for each in own_files if each != "-"}
    with suppress(OSError):
        own.add(file_identity(sys.stdout.fileno()))
    own.discard(None)
    try:
        files = [path for path in _walk(folder) if file_identity(path) not in own]
    except OSError as error:
        raise Unreadable(f"cannot read the folder {folder}: {error.strerror}") from None
    if not files:
        raise Unreadable(f"the folder {folder} has no files to grade")
    return list(zip(_ids([path.relative_to(folder) for path in files]), files, strict=True))


def _walk(folder: Path) -> Iterator[Path]:
    # Paths themselves sort differently on Windows, where they ignore case.
    for path in sorted(folder.iterdir(), key=lambda each: composed(each.name)):
        if is_hidden(path.name):
            continue
        try:
            if path.is_dir() and not path.is_symlink():
                yield from _walk(path)
            else:
                yield path
        except OSError:
            yield path  # A student whose folder cannot be opened still gets a row.


def _ids(paths: Sequence[Path]) -> list[str]:
    """The same on every system, unless two files differ only in how an accent is spelt."""
    ids = [name_as_text(path.as_posix()) for path in paths]
    tidied = [composed(id) for id in ids]
    return tidied if len(set(tidied)) == len(ids) else ids


def in_batches(files: list[tuple[str, Path]]) -> Generator[list[tuple[str, Path]], None, None]:
    with progress_bar() as progress:
        for start in range(0, len(files), _BATCH_FILES):
            progress(start, len(files))
            yield files[start : start + _BATCH_FILES]
        progress(len(files), len(files))


def _submission(id: str, path: Path, arguments: Arguments) -> object:
    assert arguments.signature.folder
    submissions = arguments.signature.folder.field
    field = submitted_field(submissions)
    assert field
    assert isinstance(submissions.shape, Record)
    content = arguments.from_text(field, read_submitted(path, id))
    if hasattr(content, "as_answer"):
        content = content.as_answer()
    return submissions.shape.build(id=id, **{field.name: content})


def read_submitted(path: Path, id: str) -> Text:
    with suppress(OSError):  # Reading the file gives the same error, with a message.
        if path.exists() and not path.is_file():
            raise Unreadable(f"{id} is a link to a folder, a closed folder or a special file")
        if path.stat().st_size > Settings.request_bytes:
            raise Unreadable(f"{id} is larger than {Settings.request_bytes // 2**20} MB")
    return read_file(path, id)


def _merged(results: Sequence[Any]) -> Any:
    handouts = [each.handout for each in results if getattr(each, "handout", None)]
    return replace(
        results[0],
        **({"handout": "\n".join(handouts)} if handouts else {}),
        correct_count=sum(each.correct_count for each in results),
        grades=tuple(grade for each in results for grade in each.grades),
        # Every call repeats the warnings about the reference.
        diagnostics=tuple(dict.fromkeys(d for each in results for d in each.diagnostics)),
    )


def _table(grades: Grades) -> Table:
    (table,) = (part for part in grades.result.report().parts if isinstance(part, Table))
    _id_column, _verdict_column, *other_columns, _remarks_column = table.header
    blanks = ["0" if name == "score" else "" for name in other_columns]
    graded = iter(table.rows)
    rows: list[Sequence[str]] = []
    for id in grades.ids:
        if refusal := grades.refusals.get(id):
            rows.append([id, refusal.verdict, *blanks, remarks(refusal.diagnostics)])
        else:
            rows.append(next(graded))
    # The report's title may count the grades, and it has not seen the unreadable files.
    return Table("", table.header, rows)


def _as_json(grades: Grades, shape: Record) -> dict[str, Any]:
    (record,) = (field.shape for field in shape.fields if field.name == "grades")
    assert isinstance(record, Record)
    blank = {field.wire_name: () if field.repeated else None for field in record.fields}
    ungraded = record_of(Ungraded, shape.namespace)
    result = to_builtins(shape, grades.result)
    graded = iter(result["grades"])
    rows = []
    for id in grades.ids:
        if refusal := grades.refusals.get(id):
            rows.append(blank | {"id": id, "score": 0.0} | to_builtins(ungraded, refusal))
        else:
            rows.append(next(graded))
    return result | {"grades": rows}
