"""An element of a WSDL or a schema, with what it takes to read the names in it."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lxml import etree
from lxml.etree import _Element

from soapwort_client.generator.description import GenerationError, QName

XML = "http://www.w3.org/XML/1998/namespace"
XS = "http://www.w3.org/2001/XMLSchema"
WSDL = "http://schemas.xmlsoap.org/wsdl/"
SOAP_ENCODINGS = (
    "http://schemas.xmlsoap.org/soap/encoding/",
    "http://www.w3.org/2003/05/soap-encoding",
)


@dataclass(frozen=True, slots=True)
class Node:
    """`namespace` is the target namespace, which a schema with none takes from its includer."""

    element: _Element
    location: str
    namespace: str

    @property
    def kind(self) -> str:
        return etree.QName(self.element).localname

    @property
    def vocabulary(self) -> str:
        """The namespace of the element itself."""
        return etree.QName(self.element).namespace or ""

    @property
    def qname(self) -> QName:
        return QName(self.namespace, self.get("name"))

    @property
    def doc(self) -> str:
        path = f"{{{XS}}}annotation/{{{XS}}}" if self.vocabulary == XS else f"{{{WSDL}}}"
        found = self.element.find(f"{path}documentation")
        return "" if found is None else inspect.cleandoc("".join(found.itertext()))

    @property
    def place(self) -> str:
        return f"{self.location}, line {self.element.sourceline}"

    def get(self, attribute: str, default: str = "") -> str:
        return self.element.get(attribute, default).strip()

    def is_set(self, attribute: str) -> bool:
        return self.get(attribute) in ("true", "1")

    def children(self, *kinds: str, vocabulary: str | None = None) -> list["Node"]:
        tags = [f"{{{vocabulary or self.vocabulary}}}{kind}" for kind in kinds]
        return [replace(self, element=child) for child in self.element.iterchildren(*tags)]

    def child(self, *kinds: str, vocabulary: str | None = None) -> "Node | None":
        return next(iter(self.children(*kinds, vocabulary=vocabulary)), None)

    def ancestors(self) -> Iterator["Node"]:
        """Those within its own schema, or its own WSDL, from the nearest."""
        for element in self.element.iterancestors(f"{{{self.vocabulary}}}*"):
            yield replace(self, element=element)

    def reference(self, attribute: str) -> QName:
        """The qualified name that an attribute gives."""
        prefix, _, name = self.get(attribute).rpartition(":")
        if not name:
            raise self.error(f"<{self.kind}> lacks its {attribute} attribute")
        namespace = XML if prefix == "xml" else self.element.nsmap.get(prefix or None)
        if prefix and not namespace:
            raise self.error(f"the prefix of {prefix}:{name} is not declared")
        if not prefix and namespace in (None, WSDL):
            # Many hand-written documents leave the prefix off their own names.
            return QName(self.namespace, name)
        return QName(namespace or "", name)

    def wire_name(self, namespace: str, suffix: str = "") -> QName:
        """Its name, as that of an element or attribute in a message."""
        qname = QName(namespace, self.get("name") + suffix)
        try:
            etree.Element(etree.QName(namespace or None, qname.name))
        except ValueError:
            raise self.error(f"{str(qname)!r} cannot be a name in XML") from None
        return qname

    def error(self, message: str) -> GenerationError:
        return GenerationError(f"{self.place}: {message}")

    def unsupported(self, feature: str) -> GenerationError:
        named = [each for each in (self, *self.ancestors()) if each.get("name")]
        operations = [each for each in named if each.kind == "operation"]
        owners = operations or [each for each in named if each.kind != "definitions"]
        owner = f"the {owners[-1].kind} {owners[-1].get('name')}" if owners else "it"
        return self.error(f"{owner} uses {feature}, which the generator does not support")
