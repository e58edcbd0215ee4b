"""Make the Spyne application for a service: its models, and a method for each operation."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import Any

import spyne
from spyne.model.complex import XmlAttribute, XmlData

from soapwort.base.wire import Place
from soapwort.contract.catalogue import all_services
from soapwort.contract.shapes import COMMON, Field, Record, Scalar, record_of
from soapwort.soap.ports import Method, Port


def application(port: Port, in_protocol: object, out_protocol: object) -> Any:
    models = _Models()
    methods = {operation.name: _method(operation, models) for operation in port.operations}
    details = [models.record(record_of(cls, port.namespace)) for cls in port.fault_details]
    app = spyne.Application(
        [type(spyne.Service)(f"{port.name}Service", (spyne.Service,), methods)],
        tns=port.namespace,
        name=port.name,
        in_protocol=in_protocol,
        out_protocol=out_protocol,
        classes=[*details, *map(models.record, _lending_results(port))],
    )
    # Spyne leaves out of the schema a simple type that only an element's text uses.
    for shape in shapes(port):
        if isinstance(shape, Scalar) and shape.sized:
            app.interface.deps.setdefault(models.scalar(shape, port.namespace), set())
    # Faults are attached last, because Spyne moves those it finds into the service's namespace.
    for method in app.services[0].public_methods.values():
        method.faults = details
    for prefix, namespace in imported_namespaces(port).items():
        app.interface.nsmap[prefix], app.interface.prefmap[namespace] = namespace, prefix
    return app


def imported_namespaces(port: Port) -> dict[str, str]:
    """By their prefixes. Each is urn:soapwort:<prefix>:v1."""
    used = {shape.namespace for shape in shapes(port) if isinstance(shape, Record)}
    return {namespace.split(":")[2]: namespace for namespace in sorted(used - {port.namespace})}


def shapes(port: Port) -> Iterator[Scalar | Record]:
    """Every shape in a service's WSDL, each once."""
    return _reachable(port, _lending_results(port))


def _lending_results(port: Port) -> list[Record]:
    """The other services' results from which this one borrows a record.

    No message here uses them. But wsimport takes a schema with no element in it for an unqualified
    one, and would rewrite the lender's Java package so that its own client no longer worked.
    """
    records = (shape for shape in _reachable(port, []) if isinstance(shape, Record))
    borrowed = {each for each in records if each.namespace not in (port.namespace, COMMON)}
    if not borrowed:
        return []
    results = (operation.result for each in all_services() for operation in each.operations)
    return [each for each in results if any(field.shape in borrowed for field in each.fields)]


def _reachable(port: Port, others: list[Record]) -> Iterator[Scalar | Record]:
    found: list[Scalar | Record] = [record_of(c, port.namespace) for c in port.fault_details]
    found += others
    found += [message for each in port.operations for message in (each.request, each.response)]
    seen = set()
    for shape in found:
        if shape not in seen:
            seen.add(shape)
            yield shape
            found += [field.shape for field in shape.fields] if isinstance(shape, Record) else []


def type_name(scalar: Scalar) -> str | None:
    """The name of a scalar's own type in the schema, if it has one."""
    if sized := scalar.sized:
        return f"{'token' if sized.collapse else 'string'}{sized.shortest}To{sized.longest}"
    return scalar.type.__name__ if issubclass(scalar.type, StrEnum) else None


def _method(operation: Method, models: "_Models") -> Any:
    def call(ctx: Any, request: object) -> object:
        return operation.call(ctx.udc.context, request)

    call.__name__, call.__doc__ = operation.name, operation.doc
    # A wrapped operation is a bare one whose records follow a convention, and we have those.
    return spyne.rpc(
        models.record(operation.request),
        _returns=models.record(operation.response),
        _body_style="bare",
        _out_message_name=operation.response.name,
    )(call)


class _Models:
    """Spyne changes the models that it is given, so each application has its own."""

    def __init__(self) -> None:
        self.record = cache(self._record)
        self.scalar = cache(_scalar)

    def _record(self, record: Record) -> Any:
        members = [
            (f.wire_name.removeprefix("xml:"), self._member(f, record)) for f in record.fields
        ]
        attributes = {
            "__namespace__": record.namespace,
            "__type_name__": record.name,
            "_type_info": members,
        }
        return type(spyne.ComplexModel)(record.name, (spyne.ComplexModel,), attributes)

    def _member(self, field: Field, owner: Record) -> Any:
        occurs = {
            "min_occurs": int(field.required),
            "max_occurs": "unbounded" if field.repeated else 1,
            "nillable": False,
        }
        if isinstance(field.shape, Record):
            return self.record(field.shape).customize(**occurs)
        # Without its name given again, each use of a simple type would become a type of its own.
        named = {"type_name": name} if (name := type_name(field.shape)) else {}
        model = self.scalar(field.shape, owner.namespace).customize(**occurs, **named)
        if field.place is Place.ELEMENT:
            return model
        return XmlAttribute(model) if field.place is Place.ATTRIBUTE else XmlData(model)


def _scalar(scalar: Scalar, namespace: str) -> Any:
    if scalar.type is bool:
        return spyne.Boolean
    if scalar.type is int:
        return spyne.Long if scalar.wide else spyne.Int
    if scalar.type is float:
        return spyne.Double
    if issubclass(scalar.type, StrEnum):
        facets: dict[str, object] = {"values": [member.value for member in scalar.type]}
    elif scalar.sized:
        facets = {"min_len": scalar.sized.shortest, "max_len": scalar.sized.longest}
    else:
        return spyne.Unicode
    model = spyne.Unicode(type_name=type_name(scalar), **facets)
    model.__namespace__ = namespace
    return model
