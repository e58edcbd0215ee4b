"""The values that a generated stub takes and gives, to and from JSON under the WSDL's names.

All is read from the stub's own type hints, so it holds for whatever the generator makes.
"""

import base64
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import msgspec
from lxml import etree

from soapwort.base.diagnostics import one_of, quoted
from soapwort_client.codec.plans import plan_of
from soapwort_client.runtime import AnyXml, ListWrapper, XmlName

# The key that names a record's type, where that extends the type that the schema declares.
TYPE_KEY = "@type"

# Each simple type's name in a listing, and in a complaint.
_SCALARS = {
    str: ("string", "text"),
    int: ("integer", "a whole number"),
    float: ("number", "a number, such as 0.5"),
    Decimal: ("decimal", "a number, such as 0.5"),
    bool: ("boolean", "true or false"),
    bytes: ("base64", "bytes in base64"),
    date: ("date", "a date, such as 2030-12-31"),
    time: ("time", "a time, such as 23:59:00"),
    datetime: ("dateTime", "a date and time, such as 2030-12-31T23:59:00Z"),
    AnyXml: ("XML", "an XML element"),
    XmlName: ("QName", "a name, such as {urn:example}name"),
}
_INTEGER = re.compile(r"[-+]?[0-9]+")


class Member(NamedTuple):
    """A method's parameter, or a record's field. `name` is the WSDL's."""

    name: str
    python_name: str
    hint: Any
    has_default: bool

    @property
    def required(self) -> bool:
        return not (self.has_default or _allows_none(self.hint))


def distinct(members: Sequence[Member]) -> list[Member]:
    """Those that share a name in the WSDL, as an attribute and an element may, go by Python's."""
    uses = Counter(each.name for each in members)
    return [m._replace(name=m.python_name) if uses[m.name] > 1 else m for m in members]


def _members_of(record: Any) -> list[Member]:
    hints = get_type_hints(record, include_extras=True)
    members = []
    for field in fields(record):
        hint, place = get_args(hints[field.name])[:2]
        has_default = field.default is not MISSING or field.default_factory is not MISSING
        members.append(Member(getattr(place, "name", field.name), field.name, hint, has_default))
    return distinct(members)


members_of: Callable[[type], list[Member]] = cache(_members_of)


def type_name(hint: Any) -> str:
    hint = _plain_type(hint)
    if get_origin(hint) is Sequence:
        return f"[{type_name(get_args(hint)[0])}]"
    if get_origin(hint) is Literal:
        return "|".join(get_args(hint))
    return _SCALARS[hint][0] if hint in _SCALARS else str(hint.__name__)


def record_in(hint: Any) -> type | None:
    """The record that a value is, or is a list of."""
    hint = _plain_type(hint)
    if get_origin(hint) is Sequence:
        return record_in(get_args(hint)[0])
    return hint if isinstance(hint, type) and is_dataclass(hint) else None


def read_arguments(members: Sequence[Member], words: Sequence[str], where: str) -> dict[str, Any]:
    """Read NAME=VALUE words, as values under their Python names. Raises ValueError."""
    texts: dict[str, list[str]] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not equals:
            raise ValueError(f"write {quoted(word)} as NAME=VALUE: {_takes(members, where)}")
        texts.setdefault(name, []).append(text)
    _check_names(members, texts, where)
    given = {m.name: _typed(m.hint, texts[m.name], m.name) for m in members if m.name in texts}
    return _values(members, given, "")


def to_plain(value: Any) -> Any:
    """What JSON cannot hold exactly becomes text."""
    if is_dataclass(value) and not isinstance(value, ListWrapper):
        cls = type(value)
        plain = {each.name: to_plain(getattr(value, each.python_name)) for each in members_of(cls)}
        return {TYPE_KEY: cls.__name__} | plain if is_dataclass(cls.__base__) else plain
    match value:
        case list() | tuple() | ListWrapper():
            return [to_plain(each) for each in value]
        case AnyXml():
            return etree.tostring(value, encoding=str, with_tail=False)
        case bytes():
            return base64.b64encode(value).decode()
        case date() | time():
            return value.isoformat()
        case Decimal():
            return f"{value:f}"
        case XmlName():
            return value.text
        case float() if not math.isfinite(value):
            return str(value)
    return value


def _typed(hint: Any, texts: Sequence[str], name: str) -> Any:
    """What was typed for one parameter, as if it had all been JSON."""
    hint = _plain_type(hint)
    is_list = get_origin(hint) is Sequence
    if is_list and not (len(texts) == 1 and texts[0].startswith("[")):
        return [_typed(get_args(hint)[0], [text], name) for text in texts]
    if len(texts) > 1:
        raise ValueError(f"{name} is given twice")
    if not (is_list or is_dataclass(hint)):
        return texts[0]
    try:
        # Numbers stay as they were written, until the schema says what they are.
        return json.loads(texts[0], parse_int=str, parse_float=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        form = '["a", "b"]' if is_list else '{"name": "value"}'
        raise ValueError(f"{name} takes JSON, such as {form}: {error}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, uses in Counter(name for name, _ in pairs).items():
        if uses > 1:
            raise ValueError(f"{name} is given twice")
    return dict(pairs)


def _check_names(members: Sequence[Member], given: Mapping[str, Any], where: str) -> None:
    known = {each.name for each in members}
    for name in given:
        if name not in known:
            raise ValueError(f"{quoted(name)} is unknown: {_takes(members, where)}")
    for each in members:
        if each.required and each.name not in given:
            raise ValueError(f"{where} needs {each.name} ({type_name(each.hint)})")


def _takes(members: Sequence[Member], where: str) -> str:
    return f"{where} takes {', '.join(each.name for each in members) or 'nothing'}"


def _values(members: Sequence[Member], given: Mapping[str, Any], path: str) -> dict[str, Any]:
    return {
        each.python_name: _value(each.hint, given.get(each.name), path + each.name)
        for each in members
        if given.get(each.name) is not None or not each.has_default
    }


def _value(hint: Any, given: Any, where: str) -> Any:
    if given is None and _allows_none(hint):
        return None
    hint = _plain_type(hint)
    if get_origin(hint) is Sequence:
        if not isinstance(given, list):
            raise _wrong(where, "a list", given)
        return [_value(get_args(hint)[0], each, f"{where}[{n}]") for n, each in enumerate(given)]
    if get_origin(hint) is Literal:
        if given not in get_args(hint):
            raise _wrong(where, one_of(get_args(hint)), given)
        return given
    if is_dataclass(hint):
        return _record(hint, given, where)
    try:
        return _scalar(hint, given)
    except (ValueError, msgspec.ValidationError, etree.XMLSyntaxError):
        raise _wrong(where, _SCALARS[hint][1], given) from None


def _record(declared: Any, given: Any, where: str) -> Any:
    if not isinstance(given, dict):
        raise _wrong(where, "a JSON object", given)
    # The generator puts a type and all that extend it in one module.
    name = str(given.pop(TYPE_KEY, declared.__name__))
    cls = vars(sys.modules[declared.__module__]).get(name)
    if not (isinstance(cls, type) and issubclass(cls, declared)):
        raise _wrong(f"{where}.{TYPE_KEY}", f"a type that extends {declared.__name__}", name)
    _check_names(members_of(cls), given, where)
    return cls(**_values(members_of(cls), given, f"{where}."))


def _scalar(kind: Any, given: Any) -> Any:
    if kind is bool and isinstance(given, bool):
        return given
    if not isinstance(given, str) or (kind is int and not _INTEGER.fullmatch(given)):
        raise ValueError
    if kind is AnyXml:
        return etree.fromstring(given, etree.XMLParser(resolve_entities=False))
    if kind in (str, int, float, XmlName):
        return kind(given)
    return msgspec.convert(given, kind, strict=False)


def _wrong(where: str, wanted: str, given: Any) -> ValueError:
    written = given if isinstance(given, str) else json.dumps(given)
    return ValueError(f"{where} takes {wanted}, not {quoted(written)}")


def _allows_none(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint)


def _plain_type(hint: Any) -> Any:
    """The type of a value that is not None. A wrapper round one list is typed as that list."""
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    return members_of(hint)[0].hint if _is_wrapper(hint) else hint


def _is_wrapper(hint: Any) -> bool:
    """One that is over two lists deep stays a record, since it may hold itself."""
    if not (isinstance(hint, type) and issubclass(hint, ListWrapper)):
        return False
    item = plan_of(hint).fields[0].type
    return not (
        issubclass(item, ListWrapper) and issubclass(plan_of(item).fields[0].type, ListWrapper)
    )
