"""The top-level definitions of some WSDLs and schemas, by kind and name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from soapwort_client.generator.description import QName
from soapwort_client.generator.nodes import Node

_KINDS = (
    *("message", "portType", "binding", "service"),
    *("element", "attribute", "complexType", "simpleType", "group", "attributeGroup"),
)
_REFERENCES = ("type", "base", "ref", "element", "message", "binding", "itemType")


class Index:
    def __init__(self, roots: Sequence[Node]) -> None:
        self._definitions: dict[tuple[str, QName], Node] = {}
        for root in roots:
            for node in root.children(*_KINDS):
                self._add(node)
        self.extensions: dict[QName, list[Node]] = defaultdict(list)
        self.substitutes: dict[QName, list[Node]] = defaultdict(list)
        for node in self.all("type"):
            if (step := derivation(node)) and step.kind == "extension":
                self.extensions[step.reference("base")].append(node)
        for node in self.all("element"):
            if node.get("substitutionGroup"):
                self.substitutes[node.reference("substitutionGroup")].append(node)

    def _add(self, node: Node) -> None:
        kind = "type" if node.kind in ("complexType", "simpleType") else node.kind
        first = self._definitions.setdefault((kind, node.qname), node)
        if first is not node and _outline(first) != _outline(node):
            raise node.error(f"the {kind} {node.qname} is defined otherwise at {first.place}")

    def all(self, kind: str) -> list[Node]:
        return [node for (each, _), node in self._definitions.items() if each == kind]

    def find(self, kind: str, user: Node, attribute: str) -> Node:
        """The definition that an attribute of `user` names."""
        name = user.reference(attribute)
        found = self._definitions.get((kind, name))
        if found is None and ":" not in user.get(attribute):
            found = self._definitions.get((kind, QName("", name.name)))
        if found is None:
            raise user.error(f"the {kind} {name} is not defined")
        return found


def derivation(type_: Node) -> Node | None:
    """A complex type's <extension> or <restriction>."""
    content = type_.child("complexContent", "simpleContent")
    return content.child("extension", "restriction") if content else None


def _outline(definition: Node) -> list[object]:
    """What two copies of a definition have in common, whatever their prefixes and comments."""
    outline: list[object] = []
    for element in definition.element.iter(etree.Element):
        node = replace(definition, element=element)
        if node.kind not in ("annotation", "documentation"):
            references = {key: node.reference(key) for key in _REFERENCES if node.get(key)}
            outline.append((element.tag, {**element.attrib, **references}))
    return outline
