"""The marks by which a generated record says where in the XML its fields go."""

from collections.abc import Set
from dataclasses import dataclass

from lxml import etree

XSI = "http://www.w3.org/2001/XMLSchema-instance"
ENCODING11 = "http://schemas.xmlsoap.org/soap/encoding/"
ENCODING12 = "http://www.w3.org/2003/05/soap-encoding"
XSI_NIL = f"{{{XSI}}}nil"
XSI_TYPE = f"{{{XSI}}}type"

# The value of a field whose content the schema leaves open, and that of an xs:QName.
AnyXml = etree._Element
XmlName = etree.QName


@dataclass(frozen=True, slots=True)
class Element:
    """The field is a child element. Where a nillable one must be sent, None is xsi:nil.

    `default` is what an empty element means. `xsi_type` is the label that SOAP encoding asks for.
    """

    name: str
    namespace: str = ""
    nillable: bool = False
    default: str = ""
    xsi_type: str = ""


@dataclass(frozen=True, slots=True)
class Attribute:
    """The field is an attribute."""

    name: str
    namespace: str = ""


@dataclass(frozen=True, slots=True)
class Content:
    """The field is the element's text."""


@dataclass(frozen=True, slots=True)
class Wildcard:
    """The field holds the child elements that no other field names."""


@dataclass(frozen=True, slots=True)
class Repetition:
    """The field has a record for each occurrence of a repeated group, with no element round it."""


Place = Element | Attribute | Content | Wildcard | Repetition


class OneOf:
    """A choice. Each branch is the names of its fields, with blanks between them.

    It may be required only where one of the fields `given` is set, as in an optional sequence.
    """

    def __init__(self, *branches: str, required: bool = False, given: str = "") -> None:
        self.branches = [branch.split() for branch in branches]
        self.names = frozenset(name for branch in self.branches for name in branch)
        self.required = required
        self.given = frozenset(given.split())

    def is_unmet(self, present: Set[str]) -> bool:
        return (self.required or bool(self.given & present)) and not self.names & present

    def allows(self, present: Set[str]) -> bool:
        chosen = self.names & present
        return any(chosen.issubset(branch) for branch in self.branches)

    def __str__(self) -> str:
        return " or ".join(f"({', '.join(b)})" if len(b) > 1 else b[0] for b in self.branches)


def tag_of(place: Element | Attribute) -> str:
    return XmlName(place.namespace or None, place.name).text
