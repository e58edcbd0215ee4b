"""Reading the files that commands are given."""

import sys
from pathlib import Path

from soapwort.base.source import Source
from soapwort.cli.terminal import fail


def read_source(file: Path) -> Source:
    """The name - stands for standard input."""
    piped = str(file) == "-"
    try:
        data = sys.stdin.buffer.read() if piped else file.read_bytes()
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}")
    # A byte that is not UTF-8 is harmless in a comment. Anywhere else, the reader names it.
    return Source(decode(data), "<stdin>" if piped else str(file))


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 are kept, as lone surrogates, so that a message can name them."""
    return data.decode("utf-8", "surrogateescape")
