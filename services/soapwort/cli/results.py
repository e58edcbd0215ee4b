"""Showing an operation's result, on standard output or in a file."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import typer

from soapwort.cli.parameters import hyphenated
from soapwort.cli.records import write_json
from soapwort.cli.tables import draw
from soapwort.cli.terminal import discard_output, fail, until_the_pipe_closes
from soapwort.cli.texts import Texts
from soapwort.contract.shapes import Field, Record, Scalar
from soapwort.json.writer import to_builtins
from soapwort.reports.report import Report
from soapwort.reports.tables import Table


def show(result: Any, shape: Record, texts: Texts, json: bool, out: Path | None) -> int:
    """Write the result and then its diagnostics, and return the exit code."""
    report = result.report() if hasattr(result, "report") else Report([*parts_of(shape, result)])
    if json:
        text = write_json(to_builtins(shape, result))
    elif getattr(result, "handout", None) is not None:
        text = result.handout
    elif report.document is not None:
        text = report.document
    else:
        text = draw(report.parts, styled=out is None and sys.stdout.isatty())
    write(text, out)
    if result.diagnostics and out is None and text and not text.endswith("\n"):
        typer.echo(err=True)
    texts.show_diagnostics(result.diagnostics)
    return 0 if report.yes else 1


def write(text: str, out: Path | None) -> None:
    """Always in UTF-8 and with the text's own line ends, whatever the locale."""
    try:
        if out:
            out.write_bytes(text.encode())
        elif sys.stdout.isatty():
            # Typer turns escapes into an old Windows console's colours in a str, but not in bytes.
            typer.echo(text, nl=False, color=True)
        else:
            with until_the_pipe_closes():
                typer.echo(text.encode(), nl=False)
    except OSError as error:
        if not out:
            discard_output()
        fail(f"cannot write {out or 'the output'}: {error.strerror}")


def save(path: Path, data: bytes, inputs: Sequence[Path]) -> None:
    """Write a file, and the folders that it needs, but never over one of the `inputs`."""
    try:
        if path.exists() and any(map(path.samefile, inputs)):
            fail(f"{path} is one of the command's own inputs: choose another --out")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if data.startswith(b"#!"):
            path.chmod(0o755)
    except OSError as error:
        fail(f"cannot write {path}: {error.strerror}")


def parts_of(record: Record, value: object) -> Iterator[str | Table]:
    """The view of a record that has no report: scalars as lines, repeated records as tables."""
    for field in record.fields:
        content, title = getattr(value, field.name), _title(field)
        if content in (None, ()) or field.name == "diagnostics":
            continue
        if isinstance(field.shape, Scalar):
            yield from _lines(title, field, content)
        elif not field.repeated:
            yield from _section(title, field.shape, content)
        elif any(f.repeated and isinstance(f.shape, Record) for f in field.shape.fields):
            # A table has no room for tables in its cells.
            for number, each in enumerate(content, 1):
                yield from _section(f"{title} ({number} of {len(content)})", field.shape, each)
        else:
            yield _table(title, field.shape, content)


def _lines(title: str, field: Field, content: Any) -> list[str]:
    if isinstance(content, str) and "\n" in content:
        return [f"{title}:", *(f"  {line}" for line in content.removesuffix("\n").split("\n"))]
    return [f"{title}: {_cell(field, content)}"]


def _section(title: str, record: Record, value: object) -> Iterator[str | Table]:
    yield f"{title}:"
    yield from (f"  {part}" if isinstance(part, str) else part for part in parts_of(record, value))


def _table(title: str, record: Record, items: Sequence[object]) -> Table:
    used = [f for f in record.fields if any(getattr(i, f.name) not in (None, ()) for i in items)]
    rows = [[_cell(field, getattr(item, field.name)) for field in used] for item in items]
    return Table(title, [_title(field) for field in used], rows)


def _cell(field: Field, content: Any) -> str:
    if not field.repeated:
        return "" if content is None else _item(field.shape, content)
    items = [_item(field.shape, item) for item in content]
    separator = ";  " if any(" " in each for each in items) else " "
    return separator.join(items)


def _item(shape: Scalar | Record, item: object) -> str:
    if isinstance(shape, Record):
        cells = ((_title(field), _cell(field, getattr(item, field.name))) for field in shape.fields)
        return ", ".join(f"{title}: {cell}" for title, cell in cells if cell)
    if isinstance(item, bool):
        return "yes" if item else "no"
    return str(item) or "''"


def _title(field: Field) -> str:
    return hyphenated(field.name).replace("-", " ")
