"""Describe the services in some WSDLs: their bindings, operations and messages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from soapwort_client.generator.description import (
    Field,
    GenerationError,
    Message,
    Operation,
    QName,
    Record,
    Service,
)
from soapwort_client.generator.documents import load
from soapwort_client.generator.index import Index
from soapwort_client.generator.nodes import Node
from soapwort_client.generator.schema import Schema
from soapwort_client.generator.simple_types import ANY_XML
from soapwort_client.urls import split_credentials

_SOAP11 = "http://schemas.xmlsoap.org/wsdl/soap/"
_SOAP12 = "http://schemas.xmlsoap.org/wsdl/soap12/"
_MIME = "http://schemas.xmlsoap.org/wsdl/mime/"


def read_services(locations: Sequence[str]) -> list[Service]:
    """One for each portType, through its first binding to SOAP over HTTP."""
    roots = load(locations)
    index = Index(roots)
    reader = _Reader(index)
    services: dict[Node, Service] = {}
    for binding, address in _bindings(index):
        port_type = index.find("portType", binding, "type")
        if port_type not in services:
            services[port_type] = reader.service(port_type, binding, address)
    if not services:
        raise _nothing_bound(index, roots[0].location)
    return list(services.values())


def _bindings(index: Index) -> Iterator[tuple[Node, str | None]]:
    """Those that a port gives an address to come first."""
    ports = [port for service in index.all("service") for port in service.children("port")]
    bound = [
        (index.find("binding", port, "binding"), _setting(port, "address", "location"))
        for port in ports
    ]
    for binding, address in [*bound, *((binding, "") for binding in index.all("binding"))]:
        transport = _setting(binding, "binding", "transport") or "http"
        if _soap(binding, "binding") and transport.lower().rstrip("/").endswith("http"):
            yield binding, _without_credentials(address) or None


def _without_credentials(address: str) -> str:
    """Generated code is shared and committed, so its caller must give the password."""
    try:
        return split_credentials(address)[0]
    except ValueError:
        return ""


def _nothing_bound(index: Index, location: str) -> GenerationError:
    for binding in index.all("binding"):
        if transport := _setting(binding, "binding", "transport"):
            return binding.unsupported(f"the transport {transport}")
        return binding.unsupported("a protocol other than SOAP")
    return GenerationError(f"{location} has no binding: give the WSDL that has one")


def _soap(node: Node, kind: str) -> list[Node]:
    return node.children(kind, vocabulary=_SOAP11) + node.children(kind, vocabulary=_SOAP12)


def _setting(node: Node, kind: str, attribute: str) -> str:
    """An attribute of a SOAP element within a WSDL one, such as the `use` of an input's body."""
    return next((each.get(attribute) for each in _soap(node, kind)), "")


class _Reader:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.schema = Schema(index)

    def service(self, port_type: Node, binding: Node, address: str | None) -> Service:
        abstract: dict[str, Node] = {}
        for each in port_type.children("operation"):
            if abstract.setdefault(each.get("name"), each) is not each:
                raise each.unsupported("overloading")
        bound = {each.get("name"): each for each in binding.children("operation")}
        for name in sorted(abstract.keys() ^ bound.keys()):
            lacking = "binding" if name in abstract else "portType"
            raise (abstract | bound)[name].error(f"the {lacking} lacks the operation {name}")
        style = _setting(binding, "binding", "style")
        operations = tuple(self.operation(abstract[name], bound[name], style) for name in bound)
        soap12 = _soap(binding, "binding")[0].vocabulary == _SOAP12
        return Service(port_type.qname, port_type.doc, address, soap12, operations)

    def operation(self, abstract: Node, bound: Node, default_style: str) -> Operation:
        messages = abstract.children("input", "output")
        if not messages or messages[0].kind != "input":
            raise abstract.unsupported("an exchange that the server starts")
        rpc = (_setting(bound, "operation", "style") or default_style) == "rpc"
        sides = [bound.child(each.kind) or bound for each in messages]
        for side in sides:
            if side.child("*", vocabulary=_MIME):
                raise side.unsupported("MIME attachments")
        encoded = any(_setting(side, "body", "use") == "encoded" for side in sides)
        if encoded and not rpc:
            raise bound.unsupported("the document style with SOAP encoding")
        request, *replies = (
            self.message(abstract, each, side, rpc, encoded)
            for each, side in zip(messages, sides, strict=True)
        )
        faults = tuple(map(self.fault, abstract.children("fault")))
        header = self.header(abstract, sides[0])
        self.schema.finish()
        return Operation(
            name=abstract.get("name"),
            doc=abstract.doc,
            action=_setting(bound, "operation", "soapAction"),
            encoded=encoded,
            header=header,
            request=request,
            response=replies[0] if replies and self.body_parts(messages[1], sides[1]) else None,
            faults=tuple(dict.fromkeys(filter(None, faults))),
        )

    def message(self, operation: Node, use: Node, side: Node, rpc: bool, encoded: bool) -> Message:
        parts = self.body_parts(use, side)
        if not rpc and not all(part.get("element") for part in parts):
            raise side.unsupported("a part with a type, not an element, in the document style")
        fields = tuple(map(self.encoded_part if encoded else self.part, parts))
        if len({field.key for field in fields}) < len(fields):
            raise side.unsupported("two parts of one name")
        suffix = "Response" if use.kind == "output" else ""
        name = operation.get("name")
        if not rpc and len(fields) == 1 and isinstance(fields[0].type, Record):
            # By the wrapped convention, an element named after the operation only holds its fields.
            unwrapped = fields[0].qname.name == name + suffix
            return Message(fields[0].qname, fields[0].type, unwrapped)
        if use.kind == "output":
            record_name, doc = f"{name}Response", f"The reply to {name}."
        else:
            record_name, doc = f"{name}Request", f"The request of {name}."
        record = Record(QName(operation.namespace, record_name), doc, fields=fields)
        namespace = _setting(side, "body", "namespace") or operation.namespace
        element = operation.wire_name(namespace, suffix) if rpc else None
        return Message(element, record, unwrapped=True)

    def body_parts(self, use: Node, side: Node) -> list[Node]:
        parts = self.index.find("message", use, "message").children("part")
        for body in _soap(side, "body"):
            if "parts" in body.element.attrib:
                return [part for part in parts if part.get("name") in body.get("parts").split()]
        in_header = [self.header_part(header) for header in _soap(side, "header")]
        return [part for part in parts if part not in in_header]

    def part(self, part: Node) -> Field:
        if part.get("element"):
            return self.schema.element(self.index.find("element", part, "element"))
        if not part.get("type"):
            raise part.error(f"the part {part.get('name')} has neither an element nor a type")
        return Field(part.wire_name(""), "Element", self.schema.type_of(part))

    def encoded_part(self, part: Node) -> Field:
        field = self.part(part)
        if part.get("element") or isinstance(field.type, Record) or field.type == ANY_XML:
            raise part.unsupported(
                f"SOAP encoding of a struct or array (the part {part.get('name')})"
            )
        return replace(field, xsi_type=part.reference("type"))

    def header(self, operation: Node, side: Node) -> Record | None:
        fields = {}
        for header in _soap(side, "header"):
            if header.get("use") == "encoded" or not self.header_part(header).get("element"):
                raise side.unsupported("a SOAP header that is not a literal element")
            field = self.part(self.header_part(header))
            fields[field.key] = replace(field, required=False)
        name = QName(operation.namespace, operation.get("name") + "Header")
        doc = f"The SOAP headers of {operation.get('name')}."
        return Record(name, doc, fields=tuple(fields.values())) if fields else None

    def header_part(self, header: Node) -> Node:
        for part in self.index.find("message", header, "message").children("part"):
            if part.get("name") == header.get("part"):
                return part
        raise header.error(f"the message {header.get('message')} has no part {header.get('part')}")

    def fault(self, use: Node) -> Message | None:
        """One with no part has no detail to be known by, so it is a plain Fault."""
        parts = self.index.find("message", use, "message").children("part")
        if len(parts) > 1:
            raise use.unsupported("a fault of several parts")
        if not parts:
            return None
        if parts[0].get("element"):
            element = self.index.find("element", parts[0], "element")
            name = element.wire_name(element.namespace)
            return Message(name, self.schema.fault(name, element))
        name = QName(use.namespace, use.reference("message").name)
        return Message(parts[0].wire_name(""), self.schema.fault(name, parts[0]))
