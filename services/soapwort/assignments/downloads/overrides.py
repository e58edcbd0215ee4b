"""The teacher's file that settles what the names of files did not, and gives points by hand."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from heapq import nlargest
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any, NamedTuple

from soapwort.assignments.downloads.archives import File
from soapwort.assignments.toml_file import KeyPath, TomlFile
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, abridged, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.text.files import composed, read_source

_CANDIDATES = 50
_LONGEST_PATH = 300
_IGNORE = ("", "ignore")
_FILE_HINT = 'write "path" = "1a", "ignore" or { question = "1a", student = "Ann Lee" }'
_POINTS_HINT = 'write [points."Ann Lee"], and 1a = 1.5 below it'


class Choice(NamedTuple):
    """What a file answers. No question drops it, and no student leaves it with its own."""

    question: str
    student: str
    place: KeyPath


class Overrides:
    """It is read before the download, whose paths and students `check` then holds it against."""

    def __init__(self, path: Path | None, question_ids: Sequence[str]) -> None:
        self.files: dict[str, Choice] = {}
        self.points: dict[tuple[str, str], float] = {}
        self._ids = question_ids
        self._toml = TomlFile(read_source(path, str(path)) if path else Source("", ""))
        self._errors: list[Diagnostic] = []
        self._students: list[tuple[str, KeyPath]] = []
        for key in self._toml.values:
            self._is_known("key", key, ("files", "points"), (key,))
        for name, value in self._table(("files",), self._toml.values.get("files", {}), _FILE_HINT):
            self._read_choice(("files", name), value)
        students = self._table(("points",), self._toml.values.get("points", {}), _POINTS_HINT)
        for student, values in students:
            self._students.append((composed(student), ("points", student)))
            self._read_points(student, "", values, ("points", student))
        self._raise_errors()

    def check(self, files: Mapping[str, tuple[File, str]], labels: Collection[str]) -> None:
        """`files` has each file with its student's label, by its path."""
        for student, place in self._students:
            self._is_known("student", student, labels, place)
        for path, choice in self.files.items():
            if self._is_known("file", path, files, choice.place) and choice.question:
                file, label = files[path]
                if file.refusal:
                    self._error("not-an-answer", file.refusal, choice.place)
                elif not label and not choice.student:
                    self._error("no-student", "this file is nobody's", choice.place, _FILE_HINT)
        self._raise_errors()

    def _read_choice(self, place: KeyPath, value: Any) -> None:
        fields = value if isinstance(value, dict) else {"question": value}
        if not all(self._is_known("key", key, ("question", "student"), place) for key in fields):
            return
        question, student = fields.get("question"), fields.get("student", "")
        if not isinstance(question, str) or not isinstance(student, str):
            self._error("wrong-type", "a file needs a question, in quotes", place, _FILE_HINT)
        elif question in _IGNORE and question not in self._ids:
            self.files[composed(str(place[1]))] = Choice("", "", place)
        elif self._is_known("question", question, self._ids, place):
            self.files[composed(str(place[1]))] = Choice(question, composed(student), place)
            if student:
                self._students.append((composed(student), place))

    def _read_points(self, student: str, prefix: str, values: Any, table: KeyPath) -> None:
        for key, value in self._table(table, values, _POINTS_HINT):
            question, place = prefix + key, (*table, key)
            if isinstance(value, dict):  # TOML reads the id 1.2 as a table within a table.
                self._read_points(student, f"{question}.", value, place)
            elif type(value) not in (int, float) or not 0 <= value <= sys.float_info.max:
                self._error("wrong-type", "points are a number, 0 or more", place)
            elif self._is_known("question", question, self._ids, place):
                self.points[composed(student), question] = float(value)

    def _table(self, place: KeyPath, value: Any, hint: str) -> Iterable[tuple[str, Any]]:
        if isinstance(value, dict):
            return value.items()
        self._error("wrong-type", f"{quoted(str(place[-1]))} must be a table", place, hint)
        return ()

    def _is_known(self, what: str, name: str, known: Collection[str], place: KeyPath) -> bool:
        if name not in known and len(self._errors) <= MAX_DIAGNOSTICS:
            hint = _nearest(name, known)
            self._error(f"unknown-{what}", f"there is no {what} {quoted(name)}", place, hint)
        return name in known

    def _error(self, code: str, message: str, place: KeyPath, hint: str | None = None) -> None:
        self._errors.append(self._toml.error(code, message, place, hint))

    def _raise_errors(self) -> None:
        if self._errors:
            raise InvalidInput(abridged(sorted(self._errors, key=lambda each: each.line or 0)))


def _nearest(name: str, known: Collection[str]) -> str | None:
    """`did_you_mean` is for short lists of short names, and a class has many long paths."""
    name = name[:_LONGEST_PATH]

    def shared_ends(other: str) -> int:
        return _shared_start(name, other) + _shared_start(name[::-1], other[::-1])

    spellings = {each.lower(): each for each in nlargest(_CANDIDATES, known, key=shared_ends)}
    close = get_close_matches(name.lower(), spellings, n=1, cutoff=0.5)
    return f"did you mean '{spellings[close[0]]}'?" if close else None


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
