"""The XML behind one of zeep's components: its place, its documentation, and what zeep drops."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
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
# The attributes that name another component.
REFERENCES = ("type", "base", "ref", "element", "message", "binding", "itemType")

_PARTICLES = "element any group choice sequence"
_CONTENT = "group choice sequence attribute attributeGroup anyAttribute assert openContent"
_CHILDREN = {
    "sequence": _PARTICLES,
    "choice": _PARTICLES,
    "complexType": f"simpleContent complexContent {_CONTENT}",
    "extension": _CONTENT,
}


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
        """A name should have no prefix, but zeep accepts one."""
        return QName(self.namespace, self.get("name").rpartition(":")[2])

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

    def all_within(self) -> Iterator["Node"]:
        """Itself and its descendants, apart from documentation, which may hold anything."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node.kind not in ("annotation", "documentation"):
                yield node
                children = node.element.iterchildren(etree.Element, reversed=True)
                pending += [replace(self, element=child) for child in children]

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


@contextmanager
def explained(node: Node) -> Iterator[None]:
    """zeep meets a flaw with any kind of exception, and seldom says where it is."""
    try:
        yield
    except GenerationError:
        raise
    except Exception as error:
        for each in node.all_within():
            _check(each)
        raise node.error(f"zeep cannot read this <{node.kind}>") from error


def _check(node: Node) -> None:
    """Raise an error for one of the usual flaws."""
    if node.vocabulary == XS and node.kind in _CHILDREN:
        for child in node.children("*"):
            if child.kind not in ["annotation", *_CHILDREN[node.kind].split()]:
                raise child.error(f"<{child.kind}> cannot stand in <{node.kind}>")
    for attribute in REFERENCES:
        if attribute in node.element.attrib and not node.get(attribute):
            raise node.error(f"{attribute} is empty")
        prefix, colon, _ = node.get(attribute).partition(":")
        if colon and prefix != "xml" and prefix not in node.element.nsmap:
            raise node.error(f"the prefix of {node.get(attribute)} is not declared")
    for attribute in ("minOccurs", "maxOccurs"):
        text = node.get(attribute, "1")
        if text != "unbounded" and not text.removeprefix("+").isdecimal():
            raise node.error(f"{attribute} is {text!r}, which is not a count")
    if node.get("name"):
        node.wire_name("")
