"""Turn an element that has passed schema validation into a record."""

import re
from decimal import Decimal
from functools import cache
from typing import Any

from lxml.etree import _Element

from soapwort.base.wire import Place
from soapwort.contract.shapes import Field, Record, Scalar

_XML_BLANKS = re.compile(r"[ \t\r\n]+")
_XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"


def read(record: Record, element: _Element) -> Any:
    values: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {}
    by_tag, others = _index(record)
    for child in element:
        field = by_tag[child.tag]
        shape = field.shape
        value = read(shape, child) if isinstance(shape, Record) else _scalar(shape, child.text)
        if field.repeated:
            lists.setdefault(field.name, []).append(value)
        else:
            values[field.name] = value
    for name, field in others:
        assert isinstance(field.shape, Scalar)
        if field.place is Place.CONTENT:
            values[field.name] = _scalar(field.shape, element.text)
        elif (text := element.get(name)) is not None:
            values[field.name] = _scalar(field.shape, text)
    return record.build(**values, **{name: tuple(items) for name, items in lists.items()})


@cache
def _index(record: Record) -> tuple[dict[object, Field], list[tuple[str, Field]]]:
    elements = (field for field in record.fields if field.place is Place.ELEMENT)
    others = (field for field in record.fields if field.place is not Place.ELEMENT)
    return (
        {f"{{{record.namespace}}}{field.wire_name}": field for field in elements},
        [(field.wire_name.replace("xml:", _XML_NAMESPACE), field) for field in others],
    )


def _scalar(scalar: Scalar, text: str | None) -> object:
    text = text or ""
    if scalar.type is bool:
        return text.strip() in ("true", "1")
    if scalar.type is int:
        return int(Decimal(text))  # `int` refuses a text with thousands of leading zeros.
    if scalar.sized and scalar.sized.collapse:
        return _XML_BLANKS.sub(" ", text).strip(" ")
    return scalar.type(text)
