"""What a service is: a name, and plain functions as its operations.

An operation's first parameter is the `Budget`. The others, and the record that it returns, are its
contract, which is read from their annotations and docstrings.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from soapwort.contract.shapes import Record, camel_case, documentation, fields_of, record_of


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    doc: str
    request: Record  # Built as a dictionary of the function's arguments.
    result: Record
    function: Callable[..., Any]


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    namespace: str
    doc: str
    operations: tuple[Operation, ...]


def service(name: str, doc: str, *functions: Callable[..., object]) -> Service:
    namespace = f"urn:soapwort:{name.lower()}:v1"
    return Service(name, namespace, doc, tuple(_operation(each, namespace) for each in functions))


def _operation(function: Callable[..., object], namespace: str) -> Operation:
    name = camel_case(f"_{function.__name__}")
    parameters = fields_of(function, namespace, skip=1)
    request = Record(name, namespace, f"The request of {name}.", parameters, dict)
    result = record_of(get_type_hints(function)["return"], namespace)
    return Operation(name, documentation(function), request, result, function)
