"""Messages for a terminal. They go to standard error, and have colour only on a terminal."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, NoReturn

import typer
from rich.cells import cell_len

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source

if TYPE_CHECKING:
    from rich.console import Console

# The command could not do its work. A program that fails, or any other "no", is 1.
EXIT_ERROR = 2

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
# What a write fails with when a pipe's reader has gone.
_BROKEN_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
# A path keeps one of a URL's two slashes. PASSWORD is how our own messages show where it goes.
_URL_PASSWORD = re.compile(r"(\w\w:[/\\]+[^\s:/\\]*:)(?!PASSWORD@)\S*@")
_CONTEXT_CHARS = 60  # How much of a long line is shown on either side of the carets.
_GUTTER_WIDTH = 5  # For a line's number.


Kind = Literal[
    "usage", "unreadable", "invalidInput", "limitExceeded", "server", "internal", "failed"
]


class Failure(typer.Exit):
    """Ends a command whose error has been shown. It keeps the message and kind for --json."""

    def __init__(self, message: str, kind: Kind) -> None:
        super().__init__(EXIT_ERROR)
        self.message = message
        self.kind = kind


def warn(message: str) -> None:
    typer.echo(f"{typer.style('warning', fg='yellow', bold=True)}: {visible(message)}", err=True)


def fail(message: str, kind: Kind = "failed", cause: Exception | None = None) -> NoReturn:
    message = without_passwords(message)
    typer.echo(f"{typer.style('error', fg='red', bold=True)}: {visible(message)}", err=True)
    raise Failure(message, kind) from cause


def without_passwords(message: str) -> str:
    """A message may quote a URL that was typed where a file or a number belongs."""
    return _URL_PASSWORD.sub(r"\1***@", message)


@contextmanager
def until_the_pipe_closes() -> Iterator[None]:
    """It is no error if a reader such as `head` closes the pipe early."""
    try:
        yield
    except OSError as error:
        if error.errno not in _BROKEN_PIPE:
            raise
        discard_output()


def discard_output() -> None:
    """Python flushes standard output as it exits, and a write that failed would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def colour_refused() -> bool:
    return bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, color_system=None if colour_refused() else "auto")


def render(diagnostic: Diagnostic, source: Source | None) -> str:
    """The usual file:line:column heading, then the line of source with carets under the place."""
    colour = _COLOURS[diagnostic.severity]
    place = [source.name if source else diagnostic.input, diagnostic.line, diagnostic.column]
    heading = ":".join(visible(str(part)) for part in place if part is not None)
    severity = typer.style(diagnostic.severity, fg=colour, bold=True)
    lines = [": ".join(filter(None, (heading, severity, visible(diagnostic.message))))]
    if source and diagnostic.line and diagnostic.column and _has_line(source, diagnostic.line):
        line = source.line(diagnostic.line)
        end_column = len(line) + 1
        if diagnostic.end_line == diagnostic.line and diagnostic.end_column:
            end_column = diagnostic.end_column
        before, marked, after = _excerpt(line, diagnostic.column - 1, end_column - 1)
        carets = typer.style("^" * max(1, cell_len(marked)), fg=colour, bold=True)
        number = str(diagnostic.line).rjust(_GUTTER_WIDTH)
        lines.append(f"{number} | {before}{marked}{after}")
        lines.append(f"{' ' * len(number)} | {' ' * cell_len(before)}{carets}")
    if diagnostic.hint:
        lines.append(f"{' ' * _GUTTER_WIDTH} = hint: {visible(diagnostic.hint)}")
    return "\n".join(lines)


def _has_line(source: Source, number: int) -> bool:
    last_line, _ = source.locate(len(source.text))
    return number <= last_line


def _excerpt(line: str, start: int, end: int) -> tuple[str, str, str]:
    end = min(end, start + _CONTEXT_CHARS)
    before = line[max(0, start - _CONTEXT_CHARS) : start]
    if start > _CONTEXT_CHARS:
        before = f"…{before}"
    after = line[end : end + _CONTEXT_CHARS]
    if len(line) > end + _CONTEXT_CHARS:
        after += "…"
    return visible(before), visible(line[start:end]), visible(after)


def visible(text: str) -> str:
    """A file's control characters must not reach the terminal, and tabs would move the caret."""
    return "".join(c if c.isprintable() else "\ufffd" for c in text.replace("\t", "    "))
