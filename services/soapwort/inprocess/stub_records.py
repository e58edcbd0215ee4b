"""The stubs' records have the same fields as the operations' own, so one walk converts them."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from importlib import import_module
from typing import Any

from soapwort.contract.shapes import Field, Record


@cache
def stub_names(record: Record) -> dict[str, str]:
    """The stubs' name for each field. One that would hide a type, as `time` would, ends in _."""
    theirs = fields(generated(record.namespace, record.name))
    return {each.name.removesuffix("_"): each.name for each in theirs}


def generated(namespace: str, name: str) -> Any:
    """The stubs have a module for each namespace, urn:soapwort:<module>:v1."""
    _, _, module, _ = namespace.split(":")
    return getattr(import_module(f"soapwort_client.stubs.{module}"), name)


def from_stub(record: Record, reply: object) -> Any:
    names = stub_names(record)
    values = {}
    for field in record.fields:
        if (value := getattr(reply, names[field.name])) is not None:
            values[field.name] = convert_field(_value_from_stub, field, value)
    return record.build(**values)


def _value_from_stub(field: Field, value: Any) -> object:
    shape = field.shape
    return from_stub(shape, value) if isinstance(shape, Record) else shape.type(value)


def convert_field(convert: Callable[[Field, Any], object], field: Field, value: Any) -> object:
    return tuple(convert(field, v) for v in value) if field.repeated else convert(field, value)
