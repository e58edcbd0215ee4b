"""The top-level components that zeep has read, by kind and name.

zeep's own tables let one of two definitions win, and refuse a whole WSDL for a flaw in any part.
Here a flaw is kept under its component's name, and is raised only if something uses that.
"""

from typing import Any

from lxml import etree
from zeep.utils import qname_attr

from soapwort_client.generator.description import GenerationError, QName
from soapwort_client.generator.nodes import REFERENCES, WSDL, Node, explained

# One of zeep's objects. Those of a document have the attribute `node`, which we add.
Component = Any

_DEFAULTS: dict[object, object] = {"minOccurs": "1", "maxOccurs": "1", "nillable": "false"}


class Components:
    def __init__(self) -> None:
        self._nodes: dict[tuple[str, QName], Node] = {}
        self._found: dict[tuple[str, QName], Component | GenerationError] = {}

    def add(self, node: Node, component: Component | GenerationError) -> None:
        kind = "type" if node.kind in ("complexType", "simpleType") else node.kind
        first = self._nodes.setdefault((kind, node.qname), node)
        if first is node:
            self._found[kind, node.qname] = component
        elif _outline(first) != _outline(node):
            message = f"the {kind} {node.qname} is defined otherwise at {first.place}"
            self._found[kind, node.qname] = node.error(message)

    def all(self, kind: str) -> list[Component]:
        return [self._get(kind, name) for each, name in self._found if each == kind]

    def sound(self, kind: str) -> list[Component]:
        """Those that have no flaw."""
        found = (component for (each, _), component in self._found.items() if each == kind)
        return [each for each in found if not isinstance(each, GenerationError)]

    def _get(self, kind: str, name: QName) -> Component:
        if isinstance(found := self._found[kind, name], GenerationError):
            raise found
        return found

    def find(self, kind: str, reference: etree.QName, user: Node) -> Component:
        """The component that `user` refers to."""
        name = QName(reference.namespace or "", reference.localname)
        meanings = [name]
        if name.namespace in ("", WSDL, user.namespace):
            # Many hand-written documents leave the prefix off their own names.
            own, default = user.namespace, user.element.nsmap.get(None) or ""
            meanings += [QName(each, name.name) for each in (own, default, "")]
        for meaning in meanings:
            if (kind, meaning) in self._found:
                return self._get(kind, meaning)
        raise user.error(f"the {kind} {name} is not defined")

    def named_by(self, kind: str, user: Node, attribute: str) -> Component:
        """The same, for an attribute that zeep does not keep."""
        with explained(user):
            reference = qname_attr(user.element, attribute)
        if reference is None:
            raise user.error(f"<{user.kind}> lacks its {attribute} attribute")
        return self.find(kind, reference, user)


def _outline(definition: Node) -> list[object]:
    """What two copies of a definition have in common, whatever their prefixes and comments."""
    return [
        (node.element.tag, _DEFAULTS | {key: _meaning(node, key) for key in node.element.attrib})
        for node in definition.all_within()
    ]


def _meaning(node: Node, attribute: str) -> object:
    if attribute not in REFERENCES:
        return node.get(attribute)
    prefix, _, name = node.get(attribute).rpartition(":")
    namespace = node.element.nsmap.get(prefix or None)
    return node.namespace if namespace in (None, WSDL) else namespace, name
