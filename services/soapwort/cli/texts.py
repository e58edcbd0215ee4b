"""The texts that an operation is given: each is a file, standard input, or the argument itself."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from stat import S_ISDIR
from types import MappingProxyType
from typing import NamedTuple

import typer

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source, Span
from soapwort.base.wire import NOT_XML
from soapwort.cli.terminal import render
from soapwort.contract.catalogue import DRIVE, FILE_NAME
from soapwort.text.files import Unreadable, file_source, read_source

_PATH = re.compile(r"[\w-]{3,}+(?:[./][\w-]++)++")
# Windows has these devices in every folder, and would open the file ab for the regex "ab.".
_NO_FILE_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d|.*[. ]", re.IGNORECASE | re.DOTALL)
# Python keeps an argument's stray bytes as lone surrogates.
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
_PROGRAM_FIELDS = ("source", "code")
# Every program has a brace or a second word, so without them it is a file's name, mistyped.
_NOT_A_PROGRAM = re.compile(r"[^\s{]+")
_STRING_OR_COMMENT = re.compile(r'"[^"\r\n]*"?|(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))', re.DOTALL)


class Text(NamedTuple):
    source: Source
    # The file's name, - for standard input, or None for an argument that is the text itself.
    file: str | None


class Texts:
    """Reads a command's texts, and keeps them to show the lines that diagnostics are about."""

    def __init__(self, labels: Mapping[str, str] = MappingProxyType({})) -> None:
        """`labels` says how a request's fields are typed, for diagnostics that have no text."""
        self._labels = labels
        self.files: list[str] = []
        # By the name that a diagnostic has as its `input`.
        self.sources: dict[str, Source] = {}

    def read(
        self,
        name: str,
        argument: str,
        field: str,
        *,
        literal: bool = True,
        strict_paths: bool = False,
    ) -> Text:
        """Read the argument of `field`. A text that is typed as it is gets the name <`name`>.

        Without `literal` the argument must be a file, and with `strict_paths` it must be one if
        it looks like a path.
        """
        if argument == "-":
            if "-" in self.files:
                raise Unreadable("only one argument can be -, for standard input")
            self.files.append("-")
            return Text(file_source(sys.stdin.buffer.read(), "<stdin>"), "-")
        not_a_program = field in _PROGRAM_FIELDS and _NOT_A_PROGRAM.fullmatch(argument)
        if not literal or not_a_program or _is_file(argument, strict_paths):
            self.files.append(argument)
            return read_file(Path(argument), argument)
        return Text(Source(checked_utf8(argument, f"<{name}>"), f"<{name}>"), None)

    def show_diagnostics(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            field = diagnostic.input or ""
            labelled = replace(diagnostic, input=self._labels.get(field, diagnostic.input))
            typer.echo(render(labelled, self.sources.get(field)), err=True)


def read_file(path: Path, name: str) -> Text:
    return Text(read_source(path, name), name)


def checked_utf8(argument: str, name: str) -> str:
    if _STRAY_BYTE.search(argument):
        raise Unreadable(f"{name} is not UTF-8: set the terminal to UTF-8")
    return argument


def sendable(text: str, field: str) -> str:
    """The text as XML can carry it. Only a program's comments may change, as nothing reads them."""
    if field in _PROGRAM_FIELDS and NOT_XML.search(text):
        text = _STRING_OR_COMMENT.sub(_cleaned_comment, text)
    if found := NOT_XML.search(text):
        message = f"U+{ord(found[0]):04X} cannot be sent to a server, as XML cannot carry it"
        raise Source(text, field).invalid("encoding", message, Span(*found.span()), "remove it")
    return text


def _cleaned_comment(found: re.Match[str]) -> str:
    """A string literal stays as it is."""
    return NOT_XML.sub("?", found["comment"]) if found["comment"] else found[0]


def _is_file(argument: str, strict_paths: bool) -> bool:
    if os.name == "nt" and _NO_FILE_ON_WINDOWS.fullmatch(argument):
        return False
    # On Windows, a path's backslashes mean the same. Elsewhere they are no sign of a path.
    path = argument.replace(os.sep, "/")
    is_path = strict_paths and _PATH.fullmatch(path)
    try:
        is_folder = S_ISDIR(Path(argument).stat().st_mode)
    except OSError as error:  # This includes a text that is too long to be a name.
        if is_path or FILE_NAME.fullmatch(path) or _is_in_a_folder(path):
            hint = "if this is the text itself, give it on standard input"
            raise Unreadable(f"cannot read {argument}: {error.strerror} ({hint})") from None
        return False
    # The regexes . and a must work wherever they are typed, but a path to a folder is a mistake.
    if is_folder and (is_path or ("/" in path and re.search(r"\w", path))):
        raise Unreadable(f"{argument} is a folder, not a file")
    return not is_folder


def _is_in_a_folder(argument: str) -> bool:
    """Whether it begins with a folder that exists, as class/ann does and 1/2 hardly will."""
    found = re.fullmatch(rf"({DRIVE}[\w./~-]*\w)/\w[\w.-]*", argument)
    return bool(found and os.path.isdir(found[1]))  # noqa: PTH112 (Path's raises on a long name.)
