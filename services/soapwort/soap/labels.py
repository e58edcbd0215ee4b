"""Take off what toolkits add to a request without reading the WSDL, which alone gives the types.

Perl's SOAP::Lite labels each value by its looks: the regex `1` as an int, `1.50` as a float, and
any text that is not ASCII as base64. Such a label is dropped, and the text stays as it was written.
"""

import base64
from collections.abc import Callable

from lxml import etree
from lxml.etree import _Element

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.soap.envelope import SOAP11, SOAP12

_INSTANCES = [f"{{http://www.w3.org/{year}/XMLSchema-instance}}" for year in (2001, 1999)]
_TYPES = [f"{namespace}type" for namespace in _INSTANCES]
_NILS = [f"{namespace}{name}" for namespace in _INSTANCES for name in ("nil", "null")]

# Every year's schema and SOAP's encoding have the same names, so a label's prefix is not read.
_PLAIN_NAMES = """
    string normalizedString token anyURI uriReference anyType anySimpleType ur-type boolean
    decimal float double integer long int short byte positiveInteger negativeInteger
    nonNegativeInteger nonPositiveInteger unsignedLong unsignedInt unsignedShort unsignedByte
    date time dateTime timeInstant duration timeDuration gYear gYearMonth gMonth gMonthDay gDay
    Struct SOAPStruct
"""
_PLAIN = frozenset(_PLAIN_NAMES.split())


def _from_base64(text: str) -> bytes:
    return base64.b64decode("".join(text.split()), validate=True)


_ENCODED: dict[str, Callable[[str], bytes]] = {
    "base64Binary": _from_base64,
    "base64": _from_base64,
    "hexBinary": bytes.fromhex,
    "hex": bytes.fromhex,
}


def remove_labels(payload: _Element) -> None:
    etree.strip_attributes(payload, SOAP11.tag("encodingStyle"), SOAP12.tag("encodingStyle"))
    for element in payload.xpath(".//*[@*]"):
        if _is_nil(element):
            _replace(element, [])
        else:
            _remove_type(element)


def _is_nil(element: _Element) -> bool:
    """Many clients send xsi:nil for what they leave out, though nothing here is nillable."""
    flags = {element.attrib.pop(name, "").strip() for name in _NILS}
    return bool(flags & {"true", "1"})


def _remove_type(element: _Element) -> None:
    for attribute in _TYPES:
        label = element.get(attribute, "").strip().rpartition(":")[2]
        if label in _ENCODED:
            _decode(element, label)
        if label in _ENCODED or label in _PLAIN:
            del element.attrib[attribute]
        elif label == "Array":
            _replace(element, list(element))
            return


def _decode(element: _Element, label: str) -> None:
    """The refusal quotes nothing of the text, which may be a password."""
    try:
        element.text = _ENCODED[label](element.text or "").decode()
    except ValueError:
        name = quoted(str(element.tag).rpartition("}")[2])
        message = f"{name} is labelled {label}, but is not that of a UTF-8 text that XML can carry"
        raise invalid("encoding", message, hint="encode it as UTF-8, or label it string") from None


def _replace(element: _Element, items: list[_Element]) -> None:
    """A list is written here by repeating its element."""
    parent = element.getparent()
    assert parent is not None
    for item in items:
        item.tag = element.tag
        element.addprevious(item)
    parent.remove(element)
