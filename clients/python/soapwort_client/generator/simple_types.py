"""The Python type that stands for a simple type of a schema."""

from soapwort_client.generator.description import Enumeration, QName
from soapwort_client.generator.index import Index
from soapwort_client.generator.nodes import SOAP_ENCODINGS, XS, Node

ANY_XML = "AnyXml"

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
    ANY_XML: "anyType",
    "str": """string normalizedString token language Name NCName NMTOKEN NMTOKENS ID IDREF IDREFS
        ENTITY ENTITIES NOTATION anyURI hexBinary duration dayTimeDuration yearMonthDuration
        gYear gYearMonth gMonth gMonthDay gDay anySimpleType anyAtomicType""",
}
_BUILT_IN = {name: python for python, names in _BUILT_IN_NAMES.items() for name in names.split()}


def find_type(index: Index, user: Node, attribute: str) -> Node | str:
    """The definition that an attribute names, or the Python type of a built-in one."""
    namespace, name = user.reference(attribute)
    if namespace in (XS, *SOAP_ENCODINGS) and name in _BUILT_IN:
        return _BUILT_IN[name]
    if namespace in SOAP_ENCODINGS:
        raise user.unsupported(f"soapenc:{name}")
    return index.find("type", user, attribute)


def simple_type(index: Index, definition: Node) -> str | Enumeration:
    """Follow restrictions down to a built-in type. A list or a union is kept as its text."""
    enumeration, seen = None, set()
    current: Node | str = definition
    while isinstance(current, Node):
        if current in seen:
            raise current.error(f"the type {current.get('name')} is derived from itself")
        seen.add(current)
        if (restriction := current.child("restriction")) is None:
            return enumeration or "str"
        values = [facet.element.get("value", "") for facet in restriction.children("enumeration")]
        if values and not enumeration:
            enumeration = Enumeration(type_name(current), current.doc, tuple(values))
        current = restriction.child("simpleType") or find_type(index, restriction, "base")
    return enumeration if enumeration and current == "str" else current


def type_name(node: Node, suffix: str = "") -> QName:
    """An anonymous type is named after all that hold it."""
    names = [each.get("name") for each in (node, *node.ancestors())]
    return QName(node.namespace, " ".join(filter(None, [*reversed(names), suffix])))
