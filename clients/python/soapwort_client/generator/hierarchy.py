"""Follow the references between zeep's schema components: to types, bases and substitutes."""

from collections import defaultdict
from contextlib import suppress

from zeep import xsd
from zeep.xsd.types.unresolved import UnresolvedType

from soapwort_client.generator.components import Component, Components
from soapwort_client.generator.description import GenerationError, QName
from soapwort_client.generator.nodes import Node
from soapwort_client.generator.simple_types import ANY_XML, definition_of

MAX_NESTING = 40

# One of zeep's types, or for a built-in one the name of its Python type.
Definition = Component


class Hierarchy:
    def __init__(self, components: Components) -> None:
        self._components = components
        self.derived: dict[Node, list[Definition]] = defaultdict(list)
        self._substitutes: dict[Node, list[Component]] = defaultdict(list)
        # What extends or stands in for something undefined cannot appear in any message.
        for type_ in filter(is_complex, components.sound("type")):
            with suppress(GenerationError):
                if is_complex(base := self.base(type_)):
                    self.derived[base.node].append(type_)
        for element in components.sound("element"):
            with suppress(GenerationError):
                if element.node.get("substitutionGroup"):
                    self._substitutes[self._head(element).node].append(element)

    def type_of(self, declaration: Component) -> Definition:
        """That of an element or an attribute."""
        for _ in range(MAX_NESTING):
            node = declaration.node
            if node.get("type") or node.child("complexType", "simpleType"):
                return definition_of(self._components, declaration.type, node)
            if not node.get("substitutionGroup"):
                return ANY_XML
            declaration = self._head(declaration)
        raise too_deep(declaration.node)

    def _head(self, element: Component) -> Component:
        return self._components.named_by("element", element.node, "substitutionGroup")

    def with_substitutes(self, element: Component) -> list[Component]:
        """The elements that may appear where this one is referred to."""
        members, seen = [element], {element.node}
        for member in members:
            members += [each for each in self._substitutes[member.node] if each.node not in seen]
            seen |= {each.node for each in self._substitutes[member.node]}
        return [member for member in members if not member.node.is_set("abstract")]

    def label(self, reference: Component, user: Node) -> QName | None:
        """The name by which SOAP encoding labels a value of this type, if it has one."""
        if not isinstance(reference, UnresolvedType):
            return None
        definition = definition_of(self._components, reference, user)
        if isinstance(definition, str):
            return None if definition == ANY_XML else name_of(reference.qname)
        node: Node = definition.node
        return node.qname

    def base(self, type_: Definition) -> Definition:
        """What a complex type is derived from, which is xs:anyType unless it says otherwise."""
        reference = type_._extension or type_._restriction
        return definition_of(self._components, reference, type_.node) if reference else ANY_XML

    def wider_than(self, node: Node) -> list[QName]:
        """The types derived from this one with an extension on the way, which may add fields."""
        pending, seen = [(node, False)], {node}
        for base, is_wider in pending:
            for each in self.derived[base]:
                if each.node not in seen:
                    seen.add(each.node)
                    pending.append((each.node, is_wider or is_extension(each)))
        return [each.qname for each, is_wider in pending if is_wider]

    def has_fields(self, type_: Definition) -> bool:
        """Fields would lose the text that lies between the elements of mixed content."""
        for _ in range(MAX_NESTING):
            if not is_complex(type_) or is_mixed(type_):
                return False
            if not (is_extension(type_) and is_complex(self.base(type_))):
                return True
            type_ = self.base(type_)
        raise too_deep(type_.node)


def is_complex(type_: Definition) -> bool:
    return isinstance(type_, xsd.ComplexType)


def is_mixed(type_: Definition) -> bool:
    marked = [type_.node, *type_.node.children("complexContent")]
    return any(each.is_set("mixed") for each in marked)


def is_extension(type_: Definition) -> bool:
    """zeep takes a restriction of simple content for an extension too."""
    content = type_.node.child("complexContent", "simpleContent")
    return bool(content and content.child("extension"))


def name_of(qname: Component) -> QName:
    return QName(qname.namespace or "", qname.localname)


def declared_name(declaration: Component) -> QName:
    """Where a schema has no target namespace, zeep would take its default one."""
    node: Node = declaration.node
    if ":" in node.get("name"):  # It should have no prefix, but zeep accepts one.
        return name_of(declaration.qname)
    return node.wire_name(node.namespace if declaration.qname.namespace else "")


def too_deep(node: Node) -> GenerationError:
    return node.unsupported(f"groups or derivations that are circular or over {MAX_NESTING} deep")
