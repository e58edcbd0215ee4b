"""Turn generated records into XML and back, following the annotations on their fields."""

import base64
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from lxml import etree
from lxml.etree import _Element

T = TypeVar("T")

_NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"


@dataclass(frozen=True, slots=True)
class Element:
    """The field is a child element. Where a nillable one must be sent, None is xsi:nil."""

    name: str
    namespace: str = ""
    nillable: bool = False


@dataclass(frozen=True, slots=True)
class Attribute:
    """The field is an attribute."""

    name: str
    namespace: str = ""


@dataclass(frozen=True, slots=True)
class Content:
    """The field is the element's text."""


_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_READERS: dict[type, Callable[[str], object]] = {
    str: str,
    int: int,
    float: float,
    Decimal: Decimal,
    bool: lambda text: _BOOLEANS[text.strip()],
    bytes: base64.b64decode,
    datetime: lambda text: datetime.fromisoformat(text.strip()),
    date: lambda text: date.fromisoformat(text.strip()[:10]),
    time: lambda text: time.fromisoformat(text.strip()),
}


@dataclass(frozen=True, slots=True)
class _Field:
    name: str
    place: Element | Attribute | Content
    tag: str
    type: type
    required: bool
    repeated: bool


@dataclass(frozen=True, slots=True)
class _Plan:
    elements: dict[object, _Field]
    others: tuple[_Field, ...]
    lists: tuple[str, ...]


def _make_plan(cls: Any) -> _Plan:
    hints = get_type_hints(cls, include_extras=True)
    found = []
    for each in fields(cls):
        hint, place = get_args(hints[each.name])
        repeated = False
        while (origin := get_origin(hint)) in (Union, UnionType, Sequence):
            repeated |= origin is Sequence
            (hint,) = (member for member in get_args(hint) if member is not NoneType)
        tag = (
            ""
            if isinstance(place, Content)
            else etree.QName(place.namespace or None, place.name).text
        )
        required = each.default is MISSING and not repeated
        found.append(
            _Field(each.name, place, tag, str if origin is Literal else hint, required, repeated)
        )
    return _Plan(
        elements={field.tag: field for field in found if isinstance(field.place, Element)},
        others=tuple(field for field in found if not isinstance(field.place, Element)),
        lists=tuple(field.name for field in found if field.repeated),
    )


_plan: Callable[[type], _Plan] = cache(_make_plan)


def decode(cls: type[T], element: _Element) -> T:
    """Elements that the record lacks are ignored, so that a newer server breaks no older stub."""
    plan = _plan(cls)
    values: dict[str, Any] = {name: [] for name in plan.lists}
    for field in plan.others:
        text = element.get(field.tag) if field.tag else element.text or ""
        if text is not None:
            values[field.name] = _READERS[field.type](text)
    for child in element:
        if (known := plan.elements.get(child.tag)) is None:
            continue
        if child.get(_NIL) in ("true", "1"):
            value = None
        elif reader := _READERS.get(known.type):
            value = reader(child.text or "")
        else:
            value = decode(known.type, child)
        if known.repeated:
            values[known.name].append(value)
        else:
            values[known.name] = value
    return cls(**values)


def encode(record: object, element: _Element) -> None:
    """Fill in an element from a record."""
    plan = _plan(type(record))
    for field in (*plan.others, *plan.elements.values()):
        value, where = getattr(record, field.name), f"{type(record).__name__}.{field.name}"
        if value is None and not field.required:
            continue
        if field.repeated and (
            isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)
        ):
            raise TypeError(f"{where} takes a list, not {type(value).__name__}")
        for item in value if field.repeated else (value,):
            _encode_item(field, item, element, where)


def _encode_item(field: _Field, value: object, parent: _Element, where: str) -> None:
    if value is None:
        if not (isinstance(field.place, Element) and field.place.nillable):
            raise TypeError(f"{where} is required")
        etree.SubElement(parent, field.tag, {_NIL: "true"})
        return
    if isinstance(value, Mapping) and field.type not in _READERS:
        value = field.type(**value)
    accepted = (field.type, int) if field.type in (float, Decimal) else field.type
    if not isinstance(value, accepted) or isinstance(value, bool) != (field.type is bool):
        raise TypeError(f"{where} takes {field.type.__name__}, not {type(value).__name__}")
    target = etree.SubElement(parent, field.tag) if isinstance(field.place, Element) else parent
    if field.type not in _READERS:
        encode(value, target)
        return
    try:
        if isinstance(field.place, Attribute):
            target.set(field.tag, _text(value))
        else:
            target.text = _text(value)
    except ValueError:
        text = _text(value)
        at = next(n for n, c in enumerate(text) if _is_refused(c))
        line = text.count("\n", 0, at) + 1
        message = f"{where} holds U+{ord(text[at]):04X} on line {line}, which XML cannot carry"
        raise ValueError(message) from None


def _is_refused(char: str) -> bool:
    control = char < " " and char not in "\t\r\n"
    return control or "\ud800" <= char <= "\udfff" or char in "\ufffe\uffff"


def _text(value: object) -> str:
    match value:
        case bool():
            return "true" if value else "false"
        case float():
            return {"inf": "INF", "-inf": "-INF", "nan": "NaN"}.get(repr(value), repr(value))
        case Decimal():
            return f"{value:f}"
        case bytes():
            return base64.b64encode(value).decode()
        case date() | time():
            return value.isoformat()
        case _:
            return str(value)
