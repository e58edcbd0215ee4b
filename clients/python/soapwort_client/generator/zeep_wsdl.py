"""zeep's reading of some WSDLs and all that they import, with each component's XML node attached.

Imports are followed from a work list, through the guards, and all documents share one table of
components. zeep's own way recurses, and finds nothing across a cycle of imports.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from lxml import etree
from lxml.etree import _Element
from zeep.wsdl import parse
from zeep.wsdl.bindings import Soap11Binding, Soap12Binding
from zeep.wsdl.wsdl import Definition, Document

from soapwort_client.fetching import Fetcher
from soapwort_client.generator.components import Component, Components
from soapwort_client.generator.description import GenerationError
from soapwort_client.generator.documents import SETTINGS, Loader
from soapwort_client.generator.nodes import XS, Node, explained
from soapwort_client.generator.zeep_schema import Schema

SOAP11 = "http://schemas.xmlsoap.org/wsdl/soap/"
SOAP12 = "http://schemas.xmlsoap.org/wsdl/soap12/"
MIME = "http://schemas.xmlsoap.org/wsdl/mime/"

_OVER_HTTP = "http://schemas.xmlsoap.org/soap/http"


class Port(NamedTuple):
    node: Node
    address: str


class Wsdls(Document):
    """Listing services and ports needs no `schemas`, and then none is fetched."""

    def __init__(self, locations: Sequence[str], fetcher: Fetcher, schemas: bool = True) -> None:
        self._loader, self._schemas = Loader(fetcher), schemas
        self.roots = list(dict.fromkeys(map(self._loader.wsdl, locations)))
        self.components = Components()
        super().__init__(self.roots[0].location, transport=None, settings=SETTINGS)  # type: ignore[arg-type]

    def load(self, location: str) -> None:
        self.types = schema = Schema(self.components)
        for root in self._all_roots():
            if root.kind == "definitions":
                _Definitions(self, root)
            elif self._schemas:
                schema.read(root)

    def _all_roots(self) -> list[Node]:
        """Each <definitions> and each <schema>, once, however the imports cycle."""
        roots = list(self.roots)
        seen = set(roots)
        for root in roots:
            for found in self._reached_from(root):
                if found and found not in seen:
                    seen.add(found)
                    roots.append(found)
        return roots

    def _reached_from(self, root: Node) -> Iterator[Node | None]:
        for types in root.children("types"):
            for schema in types.children("schema", vocabulary=XS):
                yield Node(schema.element, root.location, schema.get("targetNamespace"))
        if self._schemas or root.kind == "definitions":
            yield from map(self._loader.follow, root.children("import", "include"))

    def ports(self, service: Component) -> Iterator[Port]:
        """Those that have a SOAP address."""
        for node in service.node.children("port"):
            for address in soap_children(node, "address"):
                yield Port(node, address.get("location"))

    def binding_of(self, port: Port) -> Component:
        return self.components.named_by("binding", port.node, "binding")


class _Definitions(Definition):
    def __init__(self, wsdls: Wsdls, root: Node) -> None:
        self._root = root
        super().__init__(wsdls, root.element, root.location)

    def _load(self, doc: _Element) -> None:
        self._read("message", parse.parse_abstract_message)
        self._read("portType", _PortType)
        self._read("binding", _parse_binding)
        self._read("service", parse.parse_service)

    def _read(self, kind: str, parse_one: Callable[..., Component]) -> None:
        for node in self._root.children(kind):
            try:
                with explained(node):
                    component = parse_one(self, node.element)
                component.node = node
            except GenerationError as flaw:
                component = flaw
            self.wsdl.components.add(node, component)

    def get(self, name: str, key: str, _processed: object = None) -> etree.QName:
        """zeep asks for an operation's messages here. They may lie in a document not yet read."""
        return etree.QName(key)


class _PortType:
    """zeep's own keeps one operation of each name, and drops those that it cannot read."""

    node: Node

    def __init__(self, definitions: _Definitions, element: _Element) -> None:
        self._definitions = definitions
        for number, fault in enumerate(element.iterfind("{*}operation/{*}fault")):
            fault.set("name", f"fault{number}")  # zeep keeps one of each name, and so one unnamed.

    def operation(self, node: Node) -> Component:
        with explained(node):
            operation: Component = parse.parse_abstract_operation(self._definitions, node.element)
        operation.node = node
        return operation


class _Overloads:
    """Keeps all of a binding's operations, where zeep keeps one of each name."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.operations: list[Component] = []

    def _operation_add(self, operation: Component) -> None:
        self.operations.append(operation)


class Binding11(_Overloads, Soap11Binding):
    pass


class Binding12(_Overloads, Soap12Binding):
    pass


class OtherBinding:
    """A binding to something other than SOAP over HTTP."""

    def __init__(self, protocol: str) -> None:
        self.protocol = protocol


def _parse_binding(definitions: _Definitions, element: _Element) -> Component:
    soap = next(element.iterchildren(f"{{{SOAP11}}}binding", f"{{{SOAP12}}}binding"), None)
    if soap is None:
        return OtherBinding("a protocol other than SOAP")
    transport = soap.get("transport", "").strip()
    if transport and not transport.lower().rstrip("/").endswith("http"):
        return OtherBinding(f"the transport {transport}")
    # Hand-written WSDLs misspell the transport, mix the two versions' prefixes and leave out `use`.
    soap.set("transport", _OVER_HTTP)
    version = etree.QName(soap).namespace
    for each in list(element.iter(f"{{{SOAP11}}}*", f"{{{SOAP12}}}*")):
        each.tag = etree.QName(version, etree.QName(each).localname).text
    for each in element.iter("{*}header", "{*}headerfault"):
        each.set("use", each.get("use", "literal"))
    # These two only wrap the body and any attachments.
    etree.strip_tags(element, f"{{{MIME}}}multipartRelated", f"{{{MIME}}}part")
    return (Binding12 if version == SOAP12 else Binding11).parse(definitions, element)


def soap_children(node: Node, kind: str) -> list[Node]:
    return node.children(kind, vocabulary=SOAP11) + node.children(kind, vocabulary=SOAP12)
