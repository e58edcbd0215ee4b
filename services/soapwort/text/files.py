"""A file's bytes as a text to read, and its name as a text to show."""

import os
import unicodedata
from pathlib import Path

from webencodings import lookup

from soapwort.base.source import Source
from soapwort.base.wire import NOT_XML
from soapwort.text.decoding import decode

# What macOS, Windows and Office leave in a folder as hidden files.
_HIDDEN_PREFIXES = (".", "~$")
_HIDDEN_NAMES = ("__macosx", "icon\r", "thumbs.db", "desktop.ini")


class Unreadable(Exception):
    """An argument or a file that gives no text. The message names the cause."""


def read_source(path: Path, name: str) -> Source:
    try:
        return file_source(path.read_bytes(), name)
    except OSError as error:
        raise Unreadable(f"cannot read {name}: {error.strerror}") from None


def file_source(data: bytes, name: str) -> Source:
    text = decode(data, _xml_encoding(data) if data.startswith(b"<?xml") else "utf-8")
    if "\0" in text:
        cause = "is binary, or UTF-16 without its byte-order mark"
        raise Unreadable(f"{name} {cause}: save it as UTF-8 text")
    return Source(text, name)


def _xml_encoding(data: bytes) -> str:
    """Operations take text, and give places in it, so lxml is asked only for the encoding."""
    from lxml import etree

    parser = etree.XMLParser(recover=True, resolve_entities=False)
    root = etree.fromstring(data, parser)
    declared = None if root is None else lookup(root.getroottree().docinfo.encoding or "")
    # .NET declares UTF-16 for a string, and then saves that string as UTF-8.
    return "utf-8" if declared is None or declared.name.startswith("utf-16") else declared.name


def is_hidden(name: str) -> bool:
    return name.startswith(_HIDDEN_PREFIXES) or name.lower() in _HIDDEN_NAMES


def file_identity(file: str | Path | int) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return status.st_dev, status.st_ino


def composed(name: str) -> str:
    """macOS may spell é as e and an accent, which a spreadsheet would not match to a class list."""
    return unicodedata.normalize("NFC", name)


def name_as_text(name: str) -> str:
    """A name from an old archive may not be UTF-8, or may hold what XML cannot carry."""
    text = os.fsencode(name).decode("utf-8", "backslashreplace")
    return NOT_XML.sub(lambda found: ascii(found[0]).strip("'"), text)
