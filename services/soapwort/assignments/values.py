"""A TOML table's values, read as an operation's fields. Each mistake is noted with its place."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any, TypeVar

from soapwort.assignments.toml_file import KeyPath, TomlFile
from soapwort.base.diagnostics import Diagnostic, character_name, did_you_mean, one_of, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import UNDECODED
from soapwort.base.wire import NOT_XML
from soapwort.contract.shapes import Field, Record, Scalar, integer_range, letters

T = TypeVar("T")

_EXPECTED = {
    str: "a text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    dict: "a table",
    list: 'a list such as ["ab", "aab"]',
}
_ESCAPES_HINT = r"between double quotes \b, \f and \t are escapes: use single quotes"


class Misfit(Exception):
    """A value that could not be read. The mistake has been noted."""


class Values:
    """One table of a file. A method gives None for a key that is absent or at fault."""

    def __init__(
        self, toml: TomlFile, path: KeyPath, table: Mapping[str, Any], errors: list[Diagnostic]
    ) -> None:
        self.toml, self.path, self.table, self.errors = toml, path, table, errors

    def refuse(self, key: str | None, code: str, message: str, hint: str | None = None) -> Misfit:
        path = self.path if key is None else (*self.path, key)
        self.errors.append(self.toml.error(code, message, path, hint))
        return Misfit()

    def refuse_unknown(self, known: Iterable[str]) -> None:
        names = list(dict.fromkeys(known))
        for key in self.table:
            if key not in names:
                hint = did_you_mean(key, names) or f"the keys here are {', '.join(names)}"
                self.refuse(key, "unknown-key", f"unknown key {quoted(key)}", hint)

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.table:
                self.refuse(None, "missing-key", f"the key '{key}' is missing")

    def get(self, key: str, wanted: type[T]) -> T | None:
        with suppress(Misfit):
            if key in self.table:
                return self._scalar(key, self.table[key], wanted)
        return None

    def strings(self, key: str) -> tuple[str, ...]:
        with suppress(Misfit):
            return tuple(self._scalar(key, each, str) for each in self.get(key, list) or ())
        return ()

    def within(self, key: str, table: Mapping[str, Any]) -> "Values":
        return Values(self.toml, (*self.path, key), table, self.errors)

    def fields(self, fields: Mapping[str, Field]) -> dict[str, Any]:
        read: dict[str, Any] = {}
        for key in filter(self.table.__contains__, fields):
            with suppress(Misfit):
                shape = fields[key].shape
                if fields[key].repeated and isinstance(shape, Scalar) and shape.type is str:
                    read[key] = self.strings(key)
                elif fields[key].repeated:
                    read[key] = tuple(self._item(key, each, shape) for each in self._listed(key))
                else:
                    read[key] = self._item(key, self.table[key], shape)
        return read

    def _listed(self, key: str) -> list[Any]:
        """One choice or one call may stand without its list. Words may not: "ab, aab" is two."""
        value = self.table[key]
        return value if isinstance(value, list) else [value]

    def _item(self, key: str, value: Any, shape: Scalar | Record) -> object:
        if isinstance(shape, Record):
            return self._record(key, value, shape)
        read = self._scalar(key, value, shape.type)
        if shape.type is int and read not in integer_range(shape):
            raise self.refuse(key, "value", f"'{key}' is out of range")
        return read

    def _record(self, key: str, value: Any, shape: Record) -> object:
        try:
            if isinstance(value, str) and hasattr(shape.build, "from_word"):
                return shape.build.from_word(value)
            if isinstance(value, str) and hasattr(shape.build, "from_text"):
                return shape.build.from_text(value, key)
        except InvalidInput as error:
            raise self.refuse(key, "value", error.diagnostics[0].message) from None
        inner, before = self.within(key, self._scalar(key, value, dict)), len(self.errors)
        inner.refuse_unknown(each.name for each in shape.fields)
        inner.require(*(each.name for each in shape.fields if each.required))
        read = inner.fields({each.name: each for each in shape.fields})
        if len(self.errors) > before:
            raise Misfit
        return shape.build(**read)

    def _scalar(self, key: str, value: Any, wanted: type[T]) -> T:
        if issubclass(wanted, StrEnum):
            return self._choice(key, self._scalar(key, value, str), wanted)  # type: ignore[return-value]
        if wanted is float and type(value) is int and abs(value) < 2**53:
            value = float(value)
        if type(value) is not wanted or (isinstance(value, float) and not math.isfinite(value)):
            raise self.refuse(key, "value", f"'{key}' takes {_EXPECTED[wanted]}")
        if isinstance(value, str):
            self._check_characters(key, value)
        return value

    def _check_characters(self, key: str, text: str) -> None:
        if found := NOT_XML.search(text):
            message = f"'{key}' holds {character_name(found[0])}"
            raise self.refuse(key, "encoding", message, _ESCAPES_HINT)
        if UNDECODED in text:
            message = f"'{key}' has a byte that is not UTF-8, so a letter is lost"
            raise self.refuse(key, "encoding", message, "save the file as UTF-8")

    def _choice(self, key: str, typed: str, choices: type[StrEnum]) -> StrEnum:
        for choice in choices:
            if letters(choice) == letters(typed):
                return choice
        message = f"'{key}' cannot be {quoted(typed)}"
        raise self.refuse(key, "value", message, f"choose {one_of(list(choices))}")
