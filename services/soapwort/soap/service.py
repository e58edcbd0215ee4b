"""What a service is: a name, a namespace, and plain functions as its operations."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.base.wire import Place
from soapwort.contract.shapes import Field, Record, camel_case, documentation, fields_of, record_of
from soapwort.soap.faults import Fault, fault_for


@dataclass(frozen=True, slots=True)
class Operation:
    """`request` and `response` are the elements in the Body, and `call` maps one to the other."""

    doc: str
    request: Record
    response: Record
    call: Callable[[Any, Any], object]  # It also takes the server's context, first.
    wrapped: bool
    function: Callable[..., Any]  # As it was written, with its defaults and its docstring.

    @property
    def name(self) -> str:
        return self.request.name

    @property
    def is_void(self) -> bool:
        """A reply with no fields is an empty Body."""
        return not self.response.fields


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    namespace: str
    path: str
    doc: str
    operations: tuple[Operation, ...]
    fault_details: tuple[type, ...] = (InvalidInput, LimitExceeded, Busy)
    fault_for: Callable[[Exception], Fault] = fault_for
    # Elements of a standard that this service leaves out, and refuses by name.
    unsupported: frozenset[str] = frozenset()


def wrapped_service(name: str, doc: str, *functions: Callable[..., object]) -> Service:
    """A document/literal wrapped service, with Soapwort's namespace and route for its name."""
    namespace = f"urn:soapwort:{name.lower()}:v1"
    operations = tuple(_wrapped_operation(function, namespace) for function in functions)
    return Service(name, namespace, f"/soap/{name.lower()}", doc, operations)


def bare_operation(function: Callable[[Any, Any], object], namespace: str) -> Operation:
    """An operation whose parameter and result are themselves the elements in the Body."""
    *_, request, response = get_type_hints(function).values()
    shapes = record_of(request, namespace), record_of(response, namespace)
    return Operation(documentation(function), *shapes, function, False, function)


@dataclass(frozen=True, slots=True)
class _Response:
    result: object


def _wrapped_operation(function: Callable[..., object], namespace: str) -> Operation:
    name = camel_case(f"_{function.__name__}")
    parameters = fields_of(function, namespace, skip=1)
    result = record_of(get_type_hints(function)["return"], namespace)
    only_field = Field("result", f"{name}Result", Place.ELEMENT, result)
    return Operation(
        doc=documentation(function),
        request=Record(name, namespace, f"The request of {name}.", parameters, dict),
        response=Record(
            f"{name}Response", namespace, f"The reply to {name}.", (only_field,), _Response
        ),
        call=lambda context, arguments: _Response(function(context, **arguments)),
        wrapped=True,
        function=function,
    )
