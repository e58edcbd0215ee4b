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
from soapwort.cli.terminal import render

_SUFFIXES = (
    "bc|bnf|csv|dot|ebnf|fa|graph|gv|jff|jjc|json|lex|md|mjj|net|oa|out|pda|petri|pnml|quilt|re|regex"
    "|sem|tsv|txt|ump|xml|y"
)
# No sign that is special in a regex, but for the dot and the "(1)" that browsers add to a copy.
_FILE_NAME = re.compile(rf"[\w./~ -]*(\w|\w \(\d+\))\.({_SUFFIXES})", re.IGNORECASE)
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
# A program's reader passes over a stray byte in a comment, and names one anywhere else.
_PROGRAM_FIELDS = ("source", "code")
# Every program has a brace or a second word, so without them it is a file's name, mistyped.
_NO_PROGRAM = re.compile(r"[^\s{]+")
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STRING_OR_COMMENT = re.compile(r'"[^"\r\n]*"?|(//[^\r\n]*|/\*.*?(?:\*/|\Z))', re.DOTALL)
_LATIN1_XML = re.compile(r"""<\?xml\s[^>]*encoding=["']iso-8859-1["']""", re.IGNORECASE)
_UTF16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")


class Unreadable(Exception):
    """An argument or a file that gives no text. The message names the cause."""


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

    def read(self, name: str, argument: str, field: str, *, literal: bool = True) -> Text:
        if argument == "-":
            if "-" in self.files:
                raise Unreadable("only one argument can be -, for standard input")
            self.files.append("-")
            return Text(as_source(_decode(sys.stdin.buffer.read()), "<stdin>", field), "-")
        no_program = field in _PROGRAM_FIELDS and _NO_PROGRAM.fullmatch(argument)
        if not literal or no_program or _is_file(argument):
            self.files.append(argument)
            return read_file(Path(argument), argument, field)
        return Text(as_source(argument, f"<{name}>", field), None)

    def show_diagnostics(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            field = diagnostic.input or ""
            labelled = replace(diagnostic, input=self._labels.get(field, diagnostic.input))
            typer.echo(render(labelled, self.sources.get(field)), err=True)


def read_file(path: Path, name: str, field: str) -> Text:
    try:
        return Text(as_source(_decode(path.read_bytes()), name, field), name)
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


def sendable(text: str, field: str) -> str:
    """The text as XML can carry it. Only a program's comments may change, as nothing reads them."""
    if field in _PROGRAM_FIELDS and NOT_XML.search(text):
        text = _STRING_OR_COMMENT.sub(lambda m: NOT_XML.sub("?", m[1]) if m[1] else m[0], text)
    if found := NOT_XML.search(text):
        code = ord(found[0])
        what = f"the byte 0x{code - 0xDC00:02X}" if _STRAY_BYTE.match(found[0]) else f"U+{code:04X}"
        span = Span(found.start(), found.end())
        message = f"{what} cannot be sent to a server, as XML cannot carry it"
        hint = "remove it, and save the file as UTF-8"
        raise Source(text, field).invalid("encoding", message, span, hint)
    return text


def _decode(data: bytes) -> str:
    """Bytes that are not UTF-8 are kept, as lone surrogates, so that a message can name them."""
    text = data.decode("utf-8", "surrogateescape")
    # PIPE saves its nets in Latin-1. An editor may have saved one again, and left the declaration.
    return data.decode("latin-1") if _LATIN1_XML.match(text) and _STRAY_BYTE.search(text) else text


def _is_file(argument: str) -> bool:
    try:
        is_folder = S_ISDIR(Path(argument).stat().st_mode)
    except OSError as error:  # This includes a text that is too long to be a name.
        if _FILE_NAME.fullmatch(argument) or _is_in_a_folder(argument):
            hint = "if this is the text itself, give it on standard input"
            raise Unreadable(f"cannot read {argument}: {error.strerror} ({hint})") from None
        return False
    # The regexes . and a must work wherever they are typed, but a path to a folder is a mistake.
    if is_folder and "/" in argument and re.search(r"\w", argument):
        raise Unreadable(f"{argument} is a folder, not a file")
    return not is_folder


def _is_in_a_folder(argument: str) -> bool:
    """Whether it begins with a folder that exists, as class/ann does and 1/2 hardly will."""
    found = re.fullmatch(r"([\w./~-]*\w)/\w[\w.-]*", argument)
    return bool(found and os.path.isdir(found[1]))  # noqa: PTH112 (Path's raises on a long name.)
