"""A service as SOAP offers it: a route, and for each operation the two elements in the Body."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints

from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.base.wire import Place
from soapwort.contract.catalogue import all_services
from soapwort.contract.service import Operation, Service
from soapwort.contract.shapes import Field, Record, documentation, record_of
from soapwort.soap.faults import Fault, fault_for


@dataclass(frozen=True, slots=True)
class Method:
    """`request` and `response` are the elements in the Body, and `call` maps one to the other."""

    doc: str
    request: Record
    response: Record
    call: Callable[[Any, Any], object]  # It also takes the server's context, first.
    wrapped: bool

    @property
    def name(self) -> str:
        return self.request.name

    @property
    def is_void(self) -> bool:
        """A reply with no fields is an empty Body."""
        return not self.response.fields


@dataclass(frozen=True, slots=True)
class Port:
    name: str
    namespace: str
    path: str
    doc: str
    operations: tuple[Method, ...]
    fault_details: tuple[type, ...] = (InvalidInput, LimitExceeded, Busy)
    fault_for: Callable[[Exception], Fault] = fault_for
    # Elements of a standard that this port leaves out, and refuses by name.
    unsupported: frozenset[str] = frozenset()


@cache
def service_ports() -> tuple[Port, ...]:
    return tuple(map(port_of, all_services()))


def port_of(service: Service) -> Port:
    """The service in the document/literal wrapped style."""
    methods = tuple(map(_wrapped_method, service.operations))
    path = f"/soap/{service.name.lower()}"
    return Port(service.name, service.namespace, path, service.doc, methods)


def bare_method(function: Callable[[Any, Any], object], namespace: str) -> Method:
    """An operation whose parameter and result are themselves the elements in the Body."""
    *_, request, response = get_type_hints(function).values()
    shapes = record_of(request, namespace), record_of(response, namespace)
    return Method(documentation(function), *shapes, function, wrapped=False)


@dataclass(frozen=True, slots=True)
class _Response:
    result: object


def _wrapped_method(operation: Operation) -> Method:
    name, namespace = operation.name, operation.request.namespace
    only_field = Field("result", f"{name}Result", Place.ELEMENT, operation.result)
    response = Record(
        f"{name}Response", namespace, f"The reply to {name}.", (only_field,), _Response
    )

    def call(context: object, arguments: dict[str, object]) -> _Response:
        return _Response(operation.function(context, **arguments))

    return Method(operation.doc, operation.request, response, call, wrapped=True)
