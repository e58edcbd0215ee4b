"""The Python type that stands for a simple type of a schema."""

from lxml import etree
from zeep.xsd.types.unresolved import UnresolvedCustomType, UnresolvedType

from soapwort_client.generator.components import Component, Components
from soapwort_client.generator.description import Enumeration, QName
from soapwort_client.generator.nodes import SOAP_ENCODINGS, XS, Node

ANY_XML = "AnyXml"
# SOAP encoding's own array, which does not say what it holds.
ARRAY = "Array"

_BUILT_IN_NAMES = {
    "bool": "boolean",
    "int": """integer long int short byte unsignedLong unsignedInt unsignedShort unsignedByte
        positiveInteger negativeInteger nonPositiveInteger nonNegativeInteger""",
    "float": "float double",
    "Decimal": "decimal",
    "datetime": "dateTime dateTimeStamp",
    "date": "date",
    "time": "time",
    "bytes": "base64Binary base64",
    "XmlName": "QName",
    ANY_XML: "anyType Struct",
    ARRAY: "Array",
    "str": """string normalizedString token language Name NCName NMTOKEN NMTOKENS ID IDREF IDREFS
        ENTITY ENTITIES NOTATION anyURI hexBinary duration dayTimeDuration yearMonthDuration
        gYear gYearMonth gMonth gMonthDay gDay anySimpleType anyAtomicType""",
}
_BUILT_IN = {name: python for python, names in _BUILT_IN_NAMES.items() for name in names.split()}


def definition_of(components: Components, type_: Component, user: Node) -> Component:
    """The type that zeep's reference stands for, or the Python type of a built-in one."""
    if not isinstance(type_, UnresolvedType):
        return type_
    name: etree.QName = type_.qname
    if name.namespace in (XS, *SOAP_ENCODINGS) and name.localname in _BUILT_IN:
        return _BUILT_IN[name.localname]
    return components.find("type", name, user)


def simple_type(components: Components, definition: Component) -> str | Enumeration:
    """Follow restrictions down to a built-in type. A list or a union is kept as its text."""
    enumeration, seen = None, set()
    current = definition
    while isinstance(current, UnresolvedCustomType):
        node: Node = current.node  # type: ignore[attr-defined]
        if node in seen:
            raise node.error(f"the type {node.get('name')} is derived from itself")
        seen.add(node)
        facets = node.children("restriction")[0].children("enumeration")
        values = [facet.element.get("value", "") for facet in facets]
        if values and not enumeration:
            enumeration = Enumeration(type_name(node), node.doc, tuple(values))
        current = definition_of(components, current.base_type, node)
    python = current if isinstance(current, str) else "str"
    return enumeration if enumeration and python == "str" else python


def type_name(node: Node, suffix: str = "") -> QName:
    """An anonymous type is named after all that hold it."""
    names = [each.get("name") for each in (node, *node.ancestors())]
    return QName(node.namespace, " ".join(filter(None, [*reversed(names), suffix])))
