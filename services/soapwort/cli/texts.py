"""The texts that an operation is given: each is a file, standard input, or the argument itself."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

import typer

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.cli.files import decode
from soapwort.cli.terminal import render

_SUFFIXES = (
    "bc|bnf|csv|ebnf|fa|graph|jff|jjc|json|lex|md|mjj|net|pda|pnml|quilt|re|regex|sem|txt|ump|xml|y"
)
# No sign that is special in a regex, but for the dot and the "(1)" that browsers add to a copy.
_FILE_NAME = re.compile(rf"[\w./~ -]*(\w|\w \(\d+\))\.({_SUFFIXES})", re.IGNORECASE)
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
# A program's reader passes over a stray byte in a comment, and names one anywhere else.
_PROGRAM_FIELDS = ("source", "code")
_UTF16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")


class Unreadable(Exception):
    """An argument or a file that gives no text. The message names the cause."""


class Text(NamedTuple):
    source: Source
    # The file's name, - for standard input, or None for an argument that is the text itself.
    file: str | None


class Texts:
    """Reads a command's texts, and keeps them to show the lines that diagnostics are about."""

    def __init__(self) -> None:
        self.files: list[str] = []
        # By the name that a diagnostic has as its `input`.
        self.sources: dict[str, Source] = {}

    def read(self, name: str, argument: str, field: str) -> Text:
        if argument == "-":
            if "-" in self.files:
                raise Unreadable("only one argument can be -, for standard input")
            self.files.append("-")
            return Text(as_source(decode(sys.stdin.buffer.read()), "<stdin>", field), "-")
        if _is_file(argument):
            self.files.append(argument)
            return read_file(Path(argument), argument, field)
        return Text(as_source(argument, f"<{name}>", field), None)

    def show_diagnostics(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            typer.echo(render(diagnostic, self.sources.get(diagnostic.input or "")), err=True)


def read_file(path: Path, name: str, field: str) -> Text:
    try:
        return Text(as_source(decode(path.read_bytes()), name, field), name)
    except OSError as error:
        raise Unreadable(f"cannot read {name}: {error.strerror}") from None


def as_source(text: str, name: str, field: str) -> Source:
    """Refuse what is not UTF-8: a regex or a label would take the stray bytes for its letters."""
    source = Source(text, name)
    if text.startswith(_UTF16_MARKS):
        raise Unreadable(f"{name} is UTF-16: save it as UTF-8")
    if "\0" in text:
        raise Unreadable(f"{name} has NUL bytes, so it is binary or UTF-16: save it as UTF-8 text")
    if field not in _PROGRAM_FIELDS and (stray := _STRAY_BYTE.search(source.text)):
        byte, (line, _) = ord(stray[0]) - 0xDC00, source.locate(stray.start())
        raise Unreadable(f"{name} is not UTF-8 (byte 0x{byte:02X}, line {line}): save it as UTF-8")
    return source


def _is_file(argument: str) -> bool:
    try:
        is_folder = S_ISDIR(Path(argument).stat().st_mode)
    except OSError as error:  # This includes a text that is too long to be a name.
        if _FILE_NAME.fullmatch(argument):
            hint = "if this is the text itself, give it on standard input"
            raise Unreadable(f"cannot read {argument}: {error.strerror} ({hint})") from None
        return False
    # The regexes . and a must work wherever they are typed, but a path to a folder is a mistake.
    if is_folder and "/" in argument and re.search(r"\w", argument):
        raise Unreadable(f"{argument} is a folder, not a file")
    return not is_folder
