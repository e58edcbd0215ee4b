"""Read JSON into records, under the WSDL's names. What does not fit is refused with its path.

Python's own parser is used because msgspec's keeps the last of a key that is given twice.
"""

import json
import re
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from itertools import accumulate
from typing import Any, NoReturn

from soapwort.base.diagnostics import Diagnostic, character_name, did_you_mean, one_of, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source, Span
from soapwort.contract.shapes import Field, Record, Scalar, integer_range

# Far deeper than any record. The parser recurses in C, and would overflow its stack.
_MAX_DEPTH = 100
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ESCAPES = r"in a string, write a line break as \n, a tab as \t and a backslash as \\"
# What `parse` makes of each kind of value. An object is its pairs, in order.
_KINDS = {
    tuple: "an object",
    list: "an array",
    str: "a string",
    Decimal: "a number",
    bool: "true or false",
    type(None): "null",
}
_PARSED_AS: dict[type, type] = {int: Decimal, float: Decimal, bool: bool}


def parse(text: str) -> object:
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > _MAX_DEPTH:
        raise invalid("json", f"the JSON is nested more than {_MAX_DEPTH} levels deep")
    try:
        return json.loads(
            text,
            object_pairs_hook=tuple,
            parse_int=Decimal,
            parse_float=Decimal,
            parse_constant=_refuse_constant,
        )
    except InvalidOperation:
        raise invalid("json", "a number's exponent is too large") from None
    except json.JSONDecodeError as error:
        raise InvalidInput((_syntax_error(error),)) from None


def _syntax_error(error: json.JSONDecodeError) -> Diagnostic:
    # Some of Python's messages end in "at" or "starting at", for a position to follow.
    problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
    hint = _ESCAPES if problem.startswith("invalid") else None
    message = f"this is not JSON: {problem}"
    return Diagnostic("error", "json", message, line=error.lineno, column=error.colno, hint=hint)


def _refuse_constant(name: str) -> NoReturn:
    raise invalid("json", f"this is not JSON: it has no number {name}")


class Reader:
    """Its methods take a part of what `parse` returned, and the path to it: graph.edges[2]."""

    def __init__(self, refused: re.Pattern[str] = _SURROGATE) -> None:
        """`refused` finds a character that no string may hold."""
        self._refused = refused

    def record(self, record: Record, value: Any, path: str = "") -> Any:
        given = _members(record, value, path)
        values = {}
        for field in record.fields:
            name = field.wire_name
            member = given.get(name)
            # XML cannot tell an empty list from none.
            if member is not None and not (field.repeated and member == []):
                values[field.name] = self.field(field, member, f"{path}.{name}" if path else name)
            elif field.required:
                lack = "needs at least one item" if field.repeated else "is required"
                raise _misfit(path, f"the field '{name}' {lack}")
        return record.build(**values)

    def field(self, field: Field, value: Any, path: str) -> object:
        if not field.repeated:
            return self._item(field.shape, value, path)
        _expect(list, value, path)
        return tuple(self._item(field.shape, v, f"{path}[{i}]") for i, v in enumerate(value))

    def _item(self, shape: Scalar | Record, value: Any, path: str) -> object:
        if isinstance(shape, Record):
            return self.record(shape, value, path)
        _expect(_PARSED_AS.get(shape.type, str), value, path)
        if shape.type is int:
            return _integer(shape, value, path)
        if issubclass(shape.type, StrEnum):
            return _choice(shape.type, value, path)
        if shape.type is str:
            self._check_characters(Source(value, path))
        return shape.type(value)

    def _check_characters(self, source: Source) -> None:
        if found := self._refused.search(source.text):
            message = f"a request cannot hold {character_name(found[0])}"
            raise source.invalid("encoding", message, Span(*found.span()), "remove it")


def _members(record: Record, pairs: Any, path: str) -> dict[str, object]:
    _expect(tuple, pairs, path)
    names = [field.wire_name for field in record.fields]
    members = {}
    for name, value in pairs:
        if name not in names:
            advice = did_you_mean(name, names) or f"try {one_of(names)}"
            raise _misfit(path, f"unknown field {quoted(name)}: {advice}")
        if name in members:
            raise _misfit(path, f"the field '{name}' is given twice")
        members[name] = value
    return members


def _integer(scalar: Scalar, number: Decimal, path: str) -> int:
    """As in JSON Schema, 2.0 is a whole number."""
    least, most = integer_range(scalar)[0], integer_range(scalar)[-1]
    if not least <= number <= most:
        raise _misfit(path, f"expected a number from {least} to {most}")
    if number != int(number):
        raise _misfit(path, "expected a whole number")
    return int(number)


def _choice(choices: type[StrEnum], text: str, path: str) -> StrEnum:
    try:
        return choices(text)
    except ValueError:
        message = f"unknown choice {quoted(text)}: try {one_of(list(choices))}"
        raise _misfit(path, message) from None


def _expect(kind: type, value: object, path: str) -> None:
    if type(value) is not kind:
        raise _misfit(path, f"expected {_KINDS[kind]}, but found {_KINDS[type(value)]}")


def _misfit(path: str, message: str) -> InvalidInput:
    return invalid("schema", message, path or None)
