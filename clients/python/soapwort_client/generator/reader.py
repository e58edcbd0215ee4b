"""Describe the services that zeep has read: their bindings, operations and messages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from soapwort_client.fetching import Fetcher
from soapwort_client.generator.components import Component
from soapwort_client.generator.description import (
    Field,
    GenerationError,
    LeftOut,
    Message,
    Operation,
    QName,
    Record,
    Service,
)
from soapwort_client.generator.nodes import Node
from soapwort_client.generator.schema import Records
from soapwort_client.generator.zeep_wsdl import MIME, Binding12, OtherBinding, Wsdls, soap_children
from soapwort_client.urls import split_credentials


class _Part(NamedTuple):
    """zeep's reference to an element or to a type."""

    node: Node
    element: Component
    type: Component


class _Side(NamedTuple):
    """An operation's input or output, as its binding has it."""

    node: Node
    body: list[_Part]
    headers: list[tuple[_Part, str]]  # Each with its namespace, which a typed one needs.
    namespace: str
    encoded: bool


def read_services(locations: Sequence[str], fetcher: Fetcher | None = None) -> list[Service]:
    """One for each portType, through its first binding to SOAP over HTTP."""
    wsdls = Wsdls(locations, fetcher or Fetcher())
    reader = _Reader(wsdls)
    services: dict[Node, Service] = {}
    for binding, address in _bindings(wsdls):
        port_type = wsdls.components.find("portType", binding.port_name, binding.node)
        if port_type.node not in services:
            services[port_type.node] = reader.service(port_type, binding, address)
    if not services:
        raise _nothing_bound(wsdls)
    flaws = reader.records.finish()
    found = [_without_flaws(service, flaws) for service in services.values()]
    left_out = [each for service in found for each in service.left_out]
    if left_out and not any(service.operations for service in found):
        raise GenerationError(left_out[0].reason)
    return found


def _bindings(wsdls: Wsdls) -> Iterator[tuple[Component, str | None]]:
    """Those that a port gives an address to come first."""
    bound = []
    for service in wsdls.components.sound("service"):
        for port in wsdls.ports(service):
            with suppress(GenerationError):  # As zeep does, pass over a port with no binding.
                bound.append((wsdls.binding_of(port), port.address))
    for binding, address in [*bound, *((each, "") for each in wsdls.components.sound("binding"))]:
        if not isinstance(binding, OtherBinding):
            yield binding, _without_credentials(address) or None


def _without_credentials(address: str) -> str:
    """Generated code is shared and committed, so its caller must give the password."""
    try:
        return split_credentials(address)[0]
    except ValueError:
        return ""


def _nothing_bound(wsdls: Wsdls) -> GenerationError:
    for binding in wsdls.components.all("binding"):
        node: Node = binding.node
        return node.unsupported(binding.protocol)
    return GenerationError(f"{wsdls.roots[0].location} has no binding: give the WSDL that has one")


def _without_flaws(service: Service, flaws: dict[Record, GenerationError]) -> Service:
    """A fault whose detail cannot be expressed is still raised, as a plain one."""
    operations, left_out = [], list(service.left_out)
    for operation in service.operations:
        needed = [each for record in operation.records for each in (record, *record.parts)]
        if flaw := next((flaws[each] for each in needed if each in flaws), None):
            left_out.append(LeftOut(operation.name, str(flaw)))
        else:
            faults = tuple(each for each in operation.faults if each.record not in flaws)
            operations.append(replace(operation, faults=faults))
    return replace(service, operations=tuple(operations), left_out=tuple(left_out))


def _abstract_for(bound: Node, unbound: list[Node]) -> Node:
    """Operations of one name are told apart by their inputs' names, or else by their order."""
    namesakes = [each for each in unbound if each.get("name") == bound.get("name")]
    if not namesakes:
        raise bound.error(f"the portType lacks the operation {bound.get('name')}")
    alike = [each for each in namesakes if _input_name(each) == _input_name(bound)]
    return (alike or namesakes)[0]


def _input_name(operation: Node) -> str:
    return next((each.get("name") for each in operation.children("input")), "")


class _Reader:
    def __init__(self, wsdls: Wsdls) -> None:
        self.components = wsdls.components
        self.records = Records(wsdls.components)

    def service(self, port_type: Component, binding: Component, address: str | None) -> Service:
        unbound = port_type.node.children("operation")
        operations, left_out = [], []
        for bound, node in zip(binding.operations, binding.node.children("operation"), strict=True):
            try:
                abstract = _abstract_for(node, unbound)
                unbound.remove(abstract)
                operations.append(self.operation(port_type.operation(abstract), bound, node))
            except GenerationError as error:
                left_out.append(LeftOut(node.get("name"), str(error)))
        for node in unbound:
            reason = node.error(f"the binding lacks the operation {node.get('name')}")
            left_out.append(LeftOut(node.get("name"), str(reason)))
        qname, doc = port_type.node.qname, port_type.node.doc
        soap12 = isinstance(binding, Binding12)
        return Service(qname, doc, address, soap12, tuple(operations), tuple(left_out))

    def operation(self, abstract: Component, bound: Component, bound_node: Node) -> Operation:
        node: Node = abstract.node
        # Over HTTP the client speaks first, whichever of the two the WSDL lists first.
        uses = node.children("input") + node.children("output")
        if not uses or uses[0].kind != "input":
            raise node.unsupported("an exchange that the server starts")
        sides = [
            self.side(abstract, use, getattr(bound, use.kind), bound_node.child(use.kind) or use)
            for use in uses
        ]
        rpc = bound.style.strip() == "rpc"
        encoded = any(side.encoded for side in sides)
        reply = sides[1] if len(sides) > 1 and sides[1].body else None
        faults = [
            fault for name in abstract.fault_messages.values() for fault in self.faults(name, node)
        ]
        return Operation(
            name=node.get("name"),
            doc=node.doc,
            action=(bound.soapaction or "").strip(),
            rpc=rpc,
            encoded=encoded,
            request=self.message(node, sides[0], rpc, encoded),
            response=self.message(node, reply, rpc, encoded) if reply else None,
            faults=tuple(dict.fromkeys(faults)),
            header=self.header(node, sides[0]),
        )

    def side(self, abstract: Component, use: Node, bound: Component, node: Node) -> _Side:
        if node.child("*", vocabulary=MIME):
            raise node.unsupported("MIME attachments")
        settings = bound._resolve_info if bound else {"body": None, "header": []}
        body = {key: (value or "").strip() for key, value in (settings["body"] or {}).items()}
        headers = [
            (self.header_part(each, node), each["namespace"] or "") for each in settings["header"]
        ]
        in_header = [part.node for part, _ in headers]
        parts = self.parts(getattr(abstract, f"{use.kind}_message"), use)
        chosen = [part for part in parts if part.node not in in_header]
        for each in soap_children(node, "body"):
            # zeep does not read this list, so one that names no real part often goes unnoticed.
            names = set(each.get("parts").split())
            listed = [part for part in parts if part.node.get("name") in names]
            if "parts" in each.element.attrib and len(listed) == len(names):
                chosen = listed
        return _Side(node, chosen, headers, body.get("namespace", ""), body.get("use") == "encoded")

    def parts(self, name: Component, user: Node) -> list[_Part]:
        message = self.components.find("message", name, user)
        nodes = message.node.children("part")
        if len(nodes) > len(message.parts):
            raise message.node.unsupported("two parts of one name")
        parts = [
            _Part(node, *part) for node, part in zip(nodes, message.parts.values(), strict=True)
        ]
        for part in parts:
            if part.element is None and part.type is None:
                raise part.node.error(
                    f"the part {part.node.get('name')} has neither an element nor a type"
                )
        return parts

    def header_part(self, header: Component, side: Node) -> _Part:
        for part in self.parts(header["message"], side):
            if part.node.get("name") == header["part"].strip():
                return part
        raise side.error(f"the message {header['message'].localname} has no part {header['part']}")

    def message(self, operation: Node, side: _Side, rpc: bool, encoded: bool) -> Message:
        fields = tuple(map(self.field, side.body))
        is_reply = side.node.kind == "output"
        suffix = "Response" if is_reply else ""
        name = operation.get("name")
        if not rpc and len(fields) == 1 and isinstance(fields[0].type, Record):
            # By the wrapped convention, an element named after the operation only holds its fields.
            unwrapped = fields[0].qname.name == name + suffix
            return Message(fields[0].qname, fields[0].type, unwrapped)
        if is_reply and encoded:  # SOAP encoding lets any value be null.
            fields = tuple(replace(field, nillable=True) for field in fields)
        if is_reply:
            record_name, doc = f"{name}Response", f"The reply to {name}."
        else:
            record_name, doc = f"{name}Request", f"The request of {name}."
        record = Record(QName(operation.namespace, record_name), doc, fields=fields)
        element = (
            operation.wire_name(side.namespace or operation.namespace, suffix) if rpc else None
        )
        return Message(element, record, unwrapped=True)

    def field(self, part: _Part, namespace: str = "") -> Field:
        if part.element is not None:
            return self.records.element(self.declaration(part))
        return self.records.typed(part.node.wire_name(namespace), part.type, part.node)

    def declaration(self, part: _Part) -> Component:
        return self.components.find("element", part.element._ref, part.node)

    def header(self, operation: Node, side: _Side) -> Record | None:
        fields = [replace(self.field(*each), required=False) for each in side.headers]
        distinct = {field.key: field for field in fields}
        name = QName(operation.namespace, operation.get("name") + "Header")
        doc = f"The SOAP headers of {operation.get('name')}."
        return Record(name, doc, fields=tuple(distinct.values())) if distinct else None

    def faults(self, message: Component, operation: Node) -> Iterator[Message]:
        """Each part is a detail by which to know the fault. One with none is a plain Fault."""
        for part in self.parts(message, operation):
            if part.element is not None:
                record = self.records.element_fault(self.declaration(part))
                yield Message(record.qname, record)
            else:
                name = QName(operation.namespace, message.localname)
                record = self.records.typed_fault(name, part.type, part.node)
                yield Message(part.node.wire_name(""), record)
