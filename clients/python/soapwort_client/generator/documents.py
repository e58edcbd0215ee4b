"""Load a WSDL with zeep, keeping the documentation and enumerations that zeep throws away."""

import inspect
from typing import Any

from lxml import etree
from lxml.etree import _Element
from zeep import Settings, Transport
from zeep.wsdl import Document

from soapwort_client.generator.description import GenerationError, QName

XS = "{http://www.w3.org/2001/XMLSchema}"
WSDL = "{http://schemas.xmlsoap.org/wsdl/}"
LOAD_SECONDS = 30


class _KeepingTransport(Transport):
    def __init__(self) -> None:
        super().__init__(timeout=LOAD_SECONDS)  # type: ignore[no-untyped-call]
        self.roots: list[_Element] = []

    def load(self, url: str) -> bytes:
        data: bytes = super().load(url)  # type: ignore[no-untyped-call]
        self.roots.append(etree.fromstring(data, etree.XMLParser(resolve_entities=False)))
        return data


class Wsdl:
    def __init__(self, location: str) -> None:
        transport = _KeepingTransport()
        try:
            self.document: Any = Document(location, transport, settings=Settings())  # type: ignore[arg-type]
        except Exception as error:  # zeep lets through whatever a bad document makes it raise.
            hint = "" if "://" not in location or "?" in location else " (is ?wsdl missing?)"
            raise GenerationError(f"cannot read {location}: {error}{hint}") from error
        finally:
            transport.session.close()
        self._docs: dict[QName, str] = {}
        self._values: dict[QName, set[tuple[str, ...]]] = {}
        self._port_types: dict[QName, _Element] = {}
        for root in transport.roots:
            for schema in root.iter(f"{XS}schema"):
                self._index_schema(schema)
            for port_type in root.iterchildren(f"{WSDL}portType"):
                name = QName(root.get("targetNamespace", ""), port_type.get("name", ""))
                self._port_types[name] = port_type

    def _index_schema(self, schema: _Element) -> None:
        for definition in schema.iter(f"{XS}element", f"{XS}complexType", f"{XS}simpleType"):
            # zeep names an anonymous type after the element or attribute that holds it.
            holder = definition if "name" in definition.attrib else definition.getparent()
            assert holder is not None
            name = QName(schema.get("targetNamespace", ""), holder.get("name", ""))
            is_local_element = definition.tag == f"{XS}element" and holder.getparent() is not schema
            doc = _text(definition.find(f"{XS}annotation/{XS}documentation"))
            if doc and not is_local_element:
                self._docs.setdefault(name, doc)
            if definition.tag == f"{XS}simpleType":
                facets = definition.iterfind(f"{XS}restriction/{XS}enumeration")
                self._values.setdefault(name, set()).add(tuple(f.get("value", "") for f in facets))

    def type_doc(self, name: QName) -> str:
        return self._docs.get(name, "")

    def enumeration(self, name: QName) -> tuple[str, ...]:
        """Nothing, if the type is no enumeration or its name is not its alone."""
        found = self._values.get(name, set())
        return next(iter(found)) if len(found) == 1 else ()

    def service_doc(self, port_type: QName) -> str:
        return _text(self._port_types[port_type].find(f"{WSDL}documentation"))

    def operation_doc(self, port_type: QName, name: str) -> str:
        operations = self._port_types[port_type].iterchildren(f"{WSDL}operation")
        operation = next(each for each in operations if each.get("name") == name)
        return _text(operation.find(f"{WSDL}documentation"))


def _text(element: _Element | None) -> str:
    return "" if element is None else inspect.cleandoc("".join(element.itertext()))
