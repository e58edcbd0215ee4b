"""Describe the services in some WSDLs, from zeep's model of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lxml import etree
from zeep import xsd
from zeep.wsdl.bindings.soap import Soap12Binding, SoapBinding
from zeep.xsd.elements.indicators import Choice, Group, OrderIndicator
from zeep.xsd.types import builtins

from soapwort_client.generator.description import (
    Enumeration,
    Field,
    GenerationError,
    Message,
    Operation,
    QName,
    Record,
    Service,
    Type,
)
from soapwort_client.generator.documents import Wsdl

# In order, because zeep's integers are also decimals. Any other simple type is kept as its text.
_PYTHON_TYPES = (
    (builtins.Boolean, "bool"),
    (builtins.Integer, "int"),
    (builtins.Decimal, "Decimal"),
    (builtins.Float, "float"),
    (builtins.Double, "float"),
    (builtins.DateTime, "datetime"),
    (builtins.Date, "date"),
    (builtins.Time, "time"),
    (builtins.Base64Binary, "bytes"),
)
_CONTENT = QName("", "value")


def read_services(locations: Sequence[str]) -> list[Service]:
    records: dict[object, Record] = {}
    services: list[Service] = []
    for location in locations:
        found = list(_Reader(Wsdl(location), records).services())
        if not found:
            raise GenerationError(f"{location} has no SOAP binding: is it a WSDL?")
        services += found
    return services


def _qname(name: Any) -> QName:
    parts = etree.QName(name)
    return QName(parts.namespace or "", parts.localname)


def _unsupported(where: str, feature: str) -> GenerationError:
    return GenerationError(f"{where} uses {feature}, which the generator does not support")


class _Reader:
    def __init__(self, wsdl: Wsdl, records: dict[object, Record]) -> None:
        self.wsdl = wsdl
        self.records = records

    def services(self) -> Iterator[Service]:
        """One for each portType, through its first SOAP binding."""
        document = self.wsdl.document
        ports = [port for service in document.services.values() for port in service.ports.values()]
        bound = [(port.binding, port.binding_options.get("address")) for port in ports]
        bound += [(binding, None) for binding in document.bindings.values()]
        seen = set()
        for binding, address in bound:
            if isinstance(binding, SoapBinding) and binding.port_name not in seen:
                seen.add(binding.port_name)
                yield self.service(binding, address)

    def service(self, binding: Any, address: str | None) -> Service:
        name = _qname(binding.port_name)
        # zeep drops, with only a warning, an operation whose messages it cannot resolve.
        for missing in binding.port_type.operations.keys() - binding.all().keys():
            raise GenerationError(f"the operation {missing} is not bound, or lacks a message")
        operations = tuple(self.operation(name, each) for each in binding.all().values())
        soap12 = isinstance(binding, Soap12Binding)
        return Service(name, self.wsdl.service_doc(name), address, soap12, operations)

    def operation(self, port_type: QName, operation: Any) -> Operation:
        where, abstract = f"the operation {operation.name}", operation.abstract
        if operation.style != "document":
            raise _unsupported(where, f"the {operation.style} style")
        if abstract.input_message is None or abstract.output_message is None:
            raise _unsupported(where, "a one-way message")
        if operation.input.header is not None and operation.input.header.type.elements:
            raise _unsupported(where, "a SOAP header")
        return Operation(
            name=operation.name,
            doc=self.wsdl.operation_doc(port_type, operation.name),
            action=operation.soapaction or "",
            request=self.message(abstract.input_message, where),
            response=self.message(abstract.output_message, where),
            faults=tuple(self.message(m, where, True) for m in abstract.fault_messages.values()),
        )

    def message(self, message: Any, where: str, is_fault: bool = False) -> Message:
        elements = [part.element for part in message.parts.values()]
        if len(elements) != 1 or elements[0] is None:
            raise _unsupported(where, "a message that is not exactly one element")
        name, type_ = _qname(elements[0].qname), elements[0].type
        if isinstance(type_, xsd.ComplexType) and not is_fault:
            return Message(name, self.record(type_))
        key = ("element", name, is_fault)
        if key not in self.records:
            doc = self.wsdl.type_doc(name) or self.wsdl.type_doc(_qname(type_.qname or "none"))
            self.records[key] = Record(name, doc, is_fault)
            self.records[key].fields += self.fields(type_, name.name)
        return Message(name, self.records[key])

    def record(self, type_: Any) -> Record:
        name = _qname(type_.qname)
        key = name if type_.is_global else type_.__class__
        if key not in self.records:
            self.records[key] = Record(name, self.wsdl.type_doc(name))
            self.records[key].fields += self.fields(type_, name.name)
        return self.records[key]

    def fields(self, type_: Any, owner: str) -> list[Field]:
        where = f"the type {owner}"
        if not isinstance(type_, xsd.ComplexType):
            return [Field(_CONTENT, "Content", self.type(type_, where))]
        elements: dict[QName, Field] = {}
        for _, particle in type_.elements_nested:
            # Simple content is the one case in which zeep has an element outside any group.
            if isinstance(particle, xsd.Element):
                elements[_CONTENT] = Field(_CONTENT, "Content", self.type(particle.type, where))
                continue
            for field in self.particle(particle, where):
                if elements.setdefault(field.qname, field) is not field:
                    raise _unsupported(where, f"the element {field.qname.name} in two places")
        attributes = [
            Field(_qname(each.qname), "Attribute", self.type(each.type, where), each.required)
            for _, each in type_.attributes
            if isinstance(each, xsd.Attribute)
        ]
        return [*elements.values(), *attributes]

    def particle(self, particle: Any, where: str) -> list[Field]:
        """The fields of an element, or of a group. Those of a choice are all optional."""
        repeated = particle.max_occurs != 1
        if isinstance(particle, xsd.Element):
            type_ = self.type(particle.type, where)
            required = particle.min_occurs > 0
            nillable = particle.nillable
            return [Field(_qname(particle.qname), "Element", type_, required, repeated, nillable)]
        if not isinstance(particle, OrderIndicator | Group):
            raise _unsupported(where, "xs:any")
        children = [particle.child] if isinstance(particle, Group) else particle
        fields = [field for child in children for field in self.particle(child, where)]
        if repeated and len(fields) > 1:
            raise _unsupported(where, "a repeated group of elements")
        if isinstance(particle, Choice) or particle.min_occurs == 0:
            fields = [replace(field, required=False) for field in fields]
        return [replace(field, repeated=field.repeated or repeated) for field in fields]

    def type(self, type_: Any, where: str) -> Type:
        if isinstance(type_, xsd.ComplexType):
            return self.record(type_)
        if not isinstance(type_, xsd.AnySimpleType):
            raise _unsupported(where, "xs:anyType")
        for zeep_type, python_type in _PYTHON_TYPES:
            if isinstance(type_, zeep_type):
                return python_type
        name = _qname(type_.qname or "none")
        values = self.wsdl.enumeration(name)
        return Enumeration(name, self.wsdl.type_doc(name), values) if values else "str"
