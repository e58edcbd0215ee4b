"""A TOML file, with the places of its keys. tomllib reads the values, and keeps no places."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import LINE_BREAK, Source, Span

# The way to a value, such as ("question", 0, "points").
KeyPath = tuple[str | int, ...]

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*+"|'[^']*+\''''
_NAME = rf"(?:[\w-]++|{_STRING})"
_KEY = rf"{_NAME}(?:[ \t]*+\.[ \t]*+{_NAME})*+"
_LINE_START = re.compile(
    rf"\s*+(?:(?P<brackets>\[\[?)[ \t]*+(?P<table>{_KEY})|(?P<key>{_KEY})[ \t]*+=[ \t]*+)?",
    re.DOTALL,
)
_PIECE = re.compile(rf"{_STRING}|#[^\n]*+|[^\"'#\[\]{{}}\n]++|.", re.DOTALL)
_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_QUOTES_HINT = "a text with a backslash goes in single quotes: 'a\\*', or ''' for several lines"


class _Entry(NamedTuple):
    key: Span
    value: Span


class TomlFile:
    """Raises `InvalidInput` if the text is not TOML."""

    def __init__(self, source: Source) -> None:
        self.source = Source(LINE_BREAK.sub("\n", source.text), source.name)
        self.values = self._parsed()
        self._entries = dict(_entries(self.source.text))

    def error(self, code: str, message: str, path: KeyPath, hint: str | None = None) -> Diagnostic:
        """An error at a key, or at the nearest one that holds it."""
        return self.source.error(code, message, self._nearest(path).key, hint)

    def written(self, path: KeyPath) -> str:
        """A value as it stands in the file, with its quotes."""
        entry = self._entries.get(path)
        return self.source.text[slice(*entry.value)] if entry else ""

    def within(self, path: KeyPath, text: str, diagnostic: Diagnostic) -> Diagnostic:
        """A diagnostic about the string `text` at `path`, with its place in the whole file."""
        key, value = self._nearest(path)
        start = self.source.text.find(text, *value)
        span = key
        # A string with escapes is not in the file as it stands.
        if diagnostic.line and text and start >= 0:
            first = _offset(text, diagnostic.line, diagnostic.column or 1)
            last = _offset(text, diagnostic.end_line or 1, diagnostic.end_column or 1)
            span = Span(start + first, start + max(first, last))
        (line, column), (end_line, end_column) = map(self.source.locate, span)
        placed = replace(diagnostic, input=self.source.name, line=line, column=column)
        return replace(placed, end_line=end_line, end_column=end_column)

    def _nearest(self, path: KeyPath) -> _Entry:
        for length in range(len(path), 0, -1):
            if entry := self._entries.get(path[:length]):
                return entry
        return _Entry(Span(0, 0), Span(0, 0))

    def _parsed(self) -> dict[str, Any]:
        text = self.source.text
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            found = _ERROR.fullmatch(str(error))
            assert found
            problem, line, column = found.groups()
            at = _offset(text, int(line), int(column)) if line else len(text.rstrip())
            message = f"this is not TOML: {problem[0].lower()}{problem[1:]}"
            hint = _QUOTES_HINT if "\\" in problem or "hex" in problem else None
            raise InvalidInput((self.source.error("toml", message, Span(at, at), hint),)) from None
        except (RecursionError, ValueError):
            message = "this TOML is nested too deeply, or has too long a number"
            raise invalid("toml", message, self.source.name) from None


def _offset(text: str, line: int, column: int) -> int:
    before = text.split("\n", line - 1)[: line - 1]
    return min(len(text), sum(len(each) + 1 for each in before) + column - 1)


def _entries(text: str) -> Iterator[tuple[KeyPath, _Entry]]:
    """The headers, and the keys that begin a line. The text is known to be TOML."""
    table: KeyPath = ()
    counts: Counter[KeyPath] = Counter()  # Of each array's tables so far.
    at = 0
    while at < len(text):
        found = _LINE_START.match(text, at)
        assert found
        at = _end_of_value(text, found.end())
        value = Span(found.end(), at)
        if found["key"]:
            path = (*table, *_names(found["key"]))
            for length in range(len(table) + 1, len(path) + 1):
                yield path[:length], _Entry(Span(*found.span("key")), value)
        elif found["table"]:
            table = _table(_names(found["table"]), found["brackets"] == "[[", counts)
            yield table, _Entry(Span(*found.span("table")), value)


def _table(names: list[str], is_in_array: bool, counts: Counter[KeyPath]) -> KeyPath:
    path: KeyPath = ()
    for number, name in enumerate(names, 1):
        path += (name,)
        if is_in_array and number == len(names):
            counts[path] += 1
        if counts[path]:
            path += (counts[path] - 1,)
    return path


def _end_of_value(text: str, start: int) -> int:
    depth = 0
    for piece in _PIECE.finditer(text, start):
        if piece[0] in ("[", "{"):
            depth += 1
        elif piece[0] in ("]", "}"):
            depth -= 1
        elif piece[0] == "\n" and depth <= 0:
            return piece.end()
    return len(text)


def _names(key: str) -> list[str]:
    names, level = [], tomllib.loads(f"{key} = 0")
    while isinstance(level, dict):
        ((name, level),) = level.items()
        names.append(name)
    return names
