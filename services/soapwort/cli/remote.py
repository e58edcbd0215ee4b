"""Sending an operation to a server, through the Python client and so with its retries.

The stubs' records have the same fields as the operations' own, so one walk over a record's shape
turns either into the other.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache, partial
from importlib import import_module
from typing import Any

import soapwort_client as client
from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.cli.terminal import fail
from soapwort.cli.texts import sendable
from soapwort.contract.catalogue import load_service
from soapwort.contract.service import Service
from soapwort.contract.shapes import Field, Record, record_of
from soapwort_client import discovery
from soapwort_client.urls import split_credentials

_REFUSALS: dict[type, type] = {
    client.InvalidInput: InvalidInput,
    client.LimitExceeded: LimitExceeded,
    client.Busy: Busy,
}


@contextmanager
def connected(name: str, url: str) -> Iterator[Callable[..., Any]]:
    service = load_service(name)
    try:
        with client.Platform(url, absence=discovery.REGISTRY_SECONDS) as platform:
            stub = platform.bind(_generated(service.namespace, service.name), repeatable=True)
            yield partial(_call, service, stub)
    except client.Fault as fault:
        fail(f"{split_credentials(url)[0]} answered: {fault}", "server")
    except client.ClientError as error:
        fail(str(error), "server")


def _call(service: Service, stub: object, function: Callable[..., Any], /, **request: Any) -> Any:
    (operation,) = (each for each in service.operations if each.function is function)
    try:
        reply = getattr(stub, function.__name__)(**_stub_arguments(operation.request, request))
    except client.Fault as fault:
        if refusal := _REFUSALS.get(type(fault)):
            error = _received(record_of(refusal, service.namespace), fault)
            if isinstance(error, LimitExceeded):
                error.message = fault.fault_string
            raise error from None
        raise
    return _received(operation.result, reply)


@cache
def stub_names(record: Record) -> dict[str, str]:
    """The stubs' name for each field. One that would hide a type, as `time` would, ends in _."""
    theirs = fields(_generated(record.namespace, record.name))
    return {each.name.removesuffix("_"): each.name for each in theirs}


def _generated(namespace: str, name: str) -> Any:
    """The stubs have a module for each namespace, urn:soapwort:<module>:v1."""
    _, _, module, _ = namespace.split(":")
    return getattr(import_module(f"soapwort_client.stubs.{module}"), name)


def _stub_arguments(record: Record, values: Mapping[str, Any]) -> dict[str, Any]:
    """A stub takes a dictionary wherever it takes a record."""
    names = stub_names(record)
    arguments = {}
    for field in record.fields:
        if (value := values.get(field.name)) is not None:
            arguments[names[field.name]] = _convert_field(_to_stub, field, value)
    return arguments


def _to_stub(field: Field, value: Any) -> object:
    if isinstance(shape := field.shape, Record):
        return _stub_arguments(
            shape, {each.name: getattr(value, each.name) for each in shape.fields}
        )
    return sendable(value, field.name) if shape.type is str else value


def _received(record: Record, reply: object) -> Any:
    names = stub_names(record)
    values = {}
    for field in record.fields:
        if (value := getattr(reply, names[field.name])) is not None:
            values[field.name] = _convert_field(_from_stub, field, value)
    return record.build(**values)


def _from_stub(field: Field, value: Any) -> object:
    shape = field.shape
    return _received(shape, value) if isinstance(shape, Record) else shape.type(value)


def _convert_field(convert: Callable[[Field, Any], object], field: Field, value: Any) -> object:
    return tuple(convert(field, v) for v in value) if field.repeated else convert(field, value)
