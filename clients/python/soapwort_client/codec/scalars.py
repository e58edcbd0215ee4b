"""Simple values as XML Schema spells them."""

import base64
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from soapwort_client.codec.places import AnyXml, XmlName

_AFTER_DATE = re.compile(r"(T00:00:00(\.0+)?)?(Z|[+-]\d\d:\d\d)?$")
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


def _read_boolean(text: str) -> bool:
    if text.strip() not in _BOOLEANS:
        raise ValueError(f"{text!r} is not a boolean")
    return _BOOLEANS[text.strip()]


def _read_datetime(text: str) -> datetime:
    """XML Schema may write midnight as the 24th hour of the day before."""
    moment = datetime.fromisoformat(text.strip().replace("T24:", "T00:"))
    return moment + timedelta(days=1) if "T24:" in text else moment


def _read_date(text: str) -> date:
    """Any time zone after it is dropped, and so is the midnight that some servers add."""
    return date.fromisoformat(_AFTER_DATE.sub("", text.strip()))


def _read_decimal(text: str) -> Decimal:
    if not (value := Decimal(text)).is_finite():
        raise ValueError(f"{text!r} is not a decimal")
    return value


def _read_bytes(text: str) -> bytes:
    return base64.b64decode("".join(text.split()), validate=True)


def _read_time(text: str) -> time:
    return time.fromisoformat(text.strip().replace("24:00:00", "00:00:00"))


READERS: dict[type, Callable[[str], object]] = {
    str: str,
    int: int,
    float: float,
    Decimal: _read_decimal,
    bool: _read_boolean,
    bytes: _read_bytes,
    datetime: _read_datetime,
    date: _read_date,
    time: _read_time,
}
# What a message calls a value of each type.
KINDS: dict[type, str] = {
    int: "a whole number",
    float: "a number",
    Decimal: "a number",
    bool: "true or false",
    bytes: "base64",
    datetime: "a date and time",
    date: "a date",
    time: "a time",
}


def read_name(text: str, scope: AnyXml) -> XmlName:
    prefix, _, name = text.strip().rpartition(":")
    if prefix and prefix not in scope.nsmap:
        raise ValueError(f"the prefix {prefix} is not declared")
    return XmlName(scope.nsmap.get(prefix or None) or None, name)


def write_scalar(value: object) -> str | XmlName:
    """An XmlName is returned as it is, so that lxml declares its prefix."""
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
        case XmlName():
            return value
        case _:
            return str(value)
