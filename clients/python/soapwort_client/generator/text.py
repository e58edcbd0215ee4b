"""The only ways in which a WSDL's text enters generated code: as a name, a literal or a docstring.

A name is rebuilt from letters and digits, and the other two are escaped, so no text from a
WSDL can become code.
"""

import keyword
import re
import textwrap
import unicodedata
from collections.abc import Iterable

WIDTH = 100

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+")
# Proper names whose inner capital starts no new word.
_PROPER_NAMES = {"MiniJaJa": "Minijaja", "tModel": "Tmodel", "TModel": "Tmodel"}


def snake_case(text: str) -> str:
    for name, spelling in _PROPER_NAMES.items():
        # A name that begins with a small letter may be the end of another word: "listModel".
        pattern = rf"(?<![a-z]){name}" if name[0].islower() else name
        text = re.sub(pattern, spelling, text)
    name = _as_python_reads("_".join(_words(text)).lower())
    return name if name.isidentifier() and not name[0].isupper() else f"x_{name}"


def pascal_case(text: str) -> str:
    """It starts with a capital in any script, so no field can hide a class."""
    name = _as_python_reads("".join(word[0].upper() + word[1:] for word in _words(text)))
    return name if name.isidentifier() and name[0].isupper() else f"X{name}"


def _words(text: str) -> list[str]:
    letters = "".join(map(_unaccented, unicodedata.normalize("NFKC", text)))
    shape = "".join(map(_shape, letters))
    return [letters[word.start() : word.end()] for word in _WORD.finditer(shape)]


def _unaccented(char: str) -> str:
    """Only Latin letters lose their accents."""
    return unicodedata.normalize("NFD", char).encode("ascii", "ignore").decode() or char


def _shape(char: str) -> str:
    """An ASCII character that plays the same part in a word."""
    if char.isascii():
        return char
    if not f"x{char}".isidentifier() or unicodedata.category(char)[0] not in "LMN":
        return " "
    return "A" if char.isupper() else "a"


def _as_python_reads(name: str) -> str:
    return unicodedata.normalize("NFKC", name)


class Scope:
    """Hands out names that differ from each other, from keywords and from the reserved ones."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = {*keyword.kwlist, *reserved}

    def claim(self, name: str) -> str:
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


def literal(text: str) -> str:
    return f'"{_escaped(text)}"'


def docstring(text: str, indent: str) -> list[str]:
    """The lines of a docstring, or none if there is no text."""
    width = WIDTH - len(indent) - 2 * len('"""')
    lines: list[str] = []
    for paragraph in re.split(r"\n\s*\n", text):
        if safe := _escaped(" ".join(paragraph.split())):
            if lines:
                lines.append("")
            lines += textwrap.wrap(safe, width, break_long_words=False, break_on_hyphens=False)
    if len(lines) <= 1:
        return [f'{indent}"""{line}"""' for line in lines]
    first, *rest = lines
    return indented([f'"""{first}', *rest, '"""'], indent)


def indented(lines: Iterable[str], indent: str) -> list[str]:
    """An empty line stays empty."""
    return [indent + line if line else "" for line in lines]


def _escaped(text: str) -> str:
    """The text as it is written between double quotes."""
    escaped = "".join(c if c.isprintable() and c != "\\" else ascii(c).strip("'") for c in text)
    return escaped.replace('"', '\\"')
