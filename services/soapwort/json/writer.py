"""Write results and errors as JSON, under the WSDL's names."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

import msgspec

from soapwort.base.budget import REPLY_CHARS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.contract.shapes import COMMON, Field, Record, record_of

# How much longer XML writes these, so that a reply is too long in both protocols or in neither.
_XML_GROWTH = {"&": 4, "<": 3, ">": 3, '"': 5, "\t": 3, "\n": 4, "\r": 4}


def json_bytes(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def to_builtins(record: Record, value: object) -> dict[str, Any]:
    return {each.wire_name: _plain(each, getattr(value, each.name)) for each in record.fields}


def error_form(kind: str, message: str, cause: BaseException | None) -> dict[str, Any]:
    """Every kind has the same keys, so that a script need not ask which are there."""
    shape = record_of(Diagnostic, COMMON)
    error = {
        "kind": kind,
        # A name from the command line may not be UTF-8.
        "message": message.encode(errors="replace").decode(),
        "limit": getattr(cause, "limit", None),
        "allowed": getattr(cause, "allowed", None),
        "diagnostics": [to_builtins(shape, each) for each in getattr(cause, "diagnostics", ())],
    }
    return {"error": error}


def check_length(record: Record, value: object, budget: Budget) -> None:
    """Count a reply's values against `replyChars`, as the SOAP writer does while it writes."""
    chars = 0
    for column in _columns(record, [value]):
        texts = list(map(str, column))
        # A long name that many records share is one string so far: count it before it is copied.
        chars += sum(map(len, texts))
        budget.check(REPLY_CHARS, chars)
        joined = "".join(texts)
        chars += sum(joined.count(char) * growth for char, growth in _XML_GROWTH.items())
    budget.check(REPLY_CHARS, chars)


def _columns(record: Record, values: Sequence[object]) -> Iterator[list[object]]:
    """For each scalar field, at any depth, all the values that it has."""
    for field in record.fields:
        found = map(attrgetter(field.name), values)
        items = chain.from_iterable(found) if field.repeated else found
        column = [each for each in items if each is not None]
        if isinstance(field.shape, Record):
            yield from _columns(field.shape, column)
        else:
            yield column


def _plain(field: Field, value: Any) -> object:
    shape = field.shape
    if value is None:
        return None
    if isinstance(shape, Record):
        if field.repeated:
            return [to_builtins(shape, each) for each in value]
        return to_builtins(shape, value)
    if shape.type is float:
        return list(map(_float, value)) if field.repeated else _float(value)
    return value


def _float(number: float) -> float:
    """Python lets a whole number stand for a float, but a server always sends 2.0."""
    if not math.isfinite(number):
        raise ValueError(f"JSON has no {number}, and null would say that there is no value")
    return float(number)
