"""A file's bytes as a text to read."""

from webencodings import lookup

from soapwort.base.source import Source
from soapwort.text.decoding import decode


class Unreadable(Exception):
    """An argument or a file that gives no text. The message names the cause."""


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
