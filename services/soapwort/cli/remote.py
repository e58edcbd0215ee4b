"""Sending an operation to a server, through the Python client and so with its retries."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import soapwort_client as client
from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.cli.access import access
from soapwort.cli.terminal import fail
from soapwort.cli.texts import sendable
from soapwort.contract.catalogue import load_service
from soapwort.contract.service import Service
from soapwort.contract.shapes import Field, Record, record_of
from soapwort.inprocess.stub_records import convert_field, from_stub, generated, stub_names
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
        with _platform(url) as platform:
            stub = platform.bind(generated(service.namespace, service.name), repeatable=True)
            yield partial(_call, service, stub)
    except client.Fault as fault:
        fail(f"{split_credentials(url)[0]} answered: {fault}", "server")
    except client.ClientError as error:
        fail(str(error), "server")


def _platform(url: str) -> client.Platform:
    given, absence = access(), discovery.REGISTRY_SECONDS
    try:
        return client.Platform(url, absence=absence, headers=given.headers, ca_file=given.ca_file)
    except ValueError as error:
        fail(str(error), "usage")


def _call(service: Service, stub: object, function: Callable[..., Any], /, **request: Any) -> Any:
    (operation,) = (each for each in service.operations if each.function is function)
    try:
        reply = getattr(stub, function.__name__)(**_stub_arguments(operation.request, request))
    except client.Fault as fault:
        if refusal := _REFUSALS.get(type(fault)):
            error = from_stub(record_of(refusal, service.namespace), fault)
            if isinstance(error, LimitExceeded):
                error.message = fault.fault_string
            raise error from None
        raise
    return from_stub(operation.result, reply)


def _stub_arguments(record: Record, values: Mapping[str, Any]) -> dict[str, Any]:
    """A stub takes a dictionary wherever it takes a record."""
    names = stub_names(record)
    arguments = {}
    for field in record.fields:
        if (value := values.get(field.name)) is not None:
            arguments[names[field.name]] = convert_field(_to_stub, field, value)
    return arguments


def _to_stub(field: Field, value: Any) -> object:
    if isinstance(shape := field.shape, Record):
        return _stub_arguments(
            shape, {each.name: getattr(value, each.name) for each in shape.fields}
        )
    return sendable(value, field.name) if shape.type is str else value
