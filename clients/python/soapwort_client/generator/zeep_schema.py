"""zeep's reading of schemas, with each component's XML node attached.

The components are left as zeep's visitor makes them, with references by name. zeep's next step,
`resolve`, merges an extension into its base with some loss, and recurses once for each type in a
chain. These are zeep's private parts, so its version is pinned.
"""

from dataclasses import replace
from typing import Any

from lxml import etree
from lxml.etree import _Element
from zeep import xsd
from zeep.xsd.elements import RefElement
from zeep.xsd.schema import SchemaDocument
from zeep.xsd.types.unresolved import UnresolvedType
from zeep.xsd.visitor import SchemaVisitor, tags

from soapwort_client.generator.components import Component, Components
from soapwort_client.generator.description import GenerationError
from soapwort_client.generator.documents import SETTINGS
from soapwort_client.generator.nodes import XS, Node, explained

_DEFINITIONS = ("element", "attribute", "complexType", "simpleType", "group", "attributeGroup")
# zeep stumbles on an annotation that is out of place, and on XML Schema 1.1's further checks.
_IGNORED = ("annotation", "assert", "openContent")
_ATTRIBUTES = ("attribute", "attributeGroup", "anyAttribute")
_KEYWORDS = {"name", "maxOccurs", "form", "elementFormDefault", "attributeFormDefault"}


class Schema(xsd.Schema):
    def __init__(self, components: Components) -> None:
        super().__init__(settings=SETTINGS)
        self.components = components

    def read(self, root: Node) -> None:
        for node in root.children("redefine", "override"):
            raise node.unsupported(f"xs:{node.kind}")
        _tidy(root.element)
        document = SchemaDocument(root.namespace or None, root.location, None)
        _Visitor(self, document, root).visit_schema(root.element)

    # A message's parts get references too, so that a missing type costs only its operations.

    def get_element(self, qname: etree.QName) -> Any:
        return RefElement(tags.element, qname, self)

    def get_type(self, qname: etree.QName, fail_silently: bool = False) -> Any:
        return UnresolvedType(qname, self)


class _Visitor(SchemaVisitor):
    def __init__(self, schema: Schema, document: SchemaDocument, root: Node) -> None:
        super().__init__(schema, document)
        self._root = root
        self._attribute_group: Component = None

    def process(self, element: _Element, parent: _Element) -> Component:
        node = replace(self._root, element=element)
        if element.getparent() is not self._root.element:
            return self._visit(node, parent)
        if node.kind in _DEFINITIONS and node.vocabulary == self._root.vocabulary:
            try:
                self.schema.components.add(node, self._visit(node, parent))
            except GenerationError as flaw:
                self.schema.components.add(node, flaw)
        return None

    def _visit(self, node: Node, parent: _Element) -> Component:
        with explained(node):
            # zeep returns nothing for the definition of an attribute group.
            component = super().process(node.element, parent)
            if component is None and node.kind == "attributeGroup":
                component = self._attribute_group
            component.node = node
        return component

    def register_attribute_group(self, qname: etree.QName, instance: Component) -> None:
        self._attribute_group = instance

    def visit_simple_type(self, element: _Element, parent: _Element) -> Component:
        """zeep comes here, and not through `process`, for an attribute's or a base's own type."""
        return self.process(element, parent)

    def visit_restriction_simple_content(self, element: _Element, parent: _Element) -> Any:
        """zeep drops the attributes that it states."""
        base, _ = super().visit_restriction_simple_content(element, parent)
        uses = element.iterchildren(tags.attribute, tags.attributeGroup)
        return base, [self.process(each, element) for each in uses]

    def visit_import(self, element: _Element, parent: _Element | None) -> None:
        """zeep comes here to fetch the schema of SOAP encoding, which is built in."""

    def _pop_annotation(self, items: list[_Element]) -> tuple[None, list[_Element]]:
        nodes = [replace(self._root, element=each) for each in items]
        ours = [node for node in nodes if node.vocabulary == self._root.vocabulary]
        ours.sort(key=lambda node: node.kind in _ATTRIBUTES)  # zeep wants them last.
        return None, [node.element for node in ours if node.kind not in _IGNORED]


def _tidy(schema: _Element) -> None:
    for element in schema.iter(f"{{{XS}}}*"):
        for name in _KEYWORDS.intersection(element.keys()):  # zeep minds blanks round them.
            element.set(name, element.get(name, "").strip())
        if element.tag == tags.all:  # Replies are read in any order, and zeep allows more in this.
            element.tag = tags.sequence
