"""A service as the generator sees it: what the reader takes from a WSDL, and the emitter writes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from soapwort_client.errors import ClientError


class GenerationError(ClientError):
    """A WSDL cannot be read, or uses something that the generator cannot express."""


class QName(NamedTuple):
    namespace: str
    name: str


@dataclass(frozen=True, slots=True)
class Enumeration:
    qname: QName
    doc: str
    values: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Record:
    """Its fields are filled in after it is made, because a type may hold itself."""

    qname: QName
    doc: str
    is_fault: bool = False
    fields: list["Field"] = field(default_factory=list)


# A string is the name of a Python type.
Type = str | Enumeration | Record


@dataclass(frozen=True, slots=True)
class Field:
    qname: QName
    place: Literal["Element", "Attribute", "Content"]
    type: Type
    required: bool = True
    repeated: bool = False
    nillable: bool = False


@dataclass(frozen=True, slots=True)
class Message:
    element: QName
    record: Record


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    doc: str
    action: str
    request: Message
    response: Message
    faults: tuple[Message, ...]

    @property
    def takes_fields(self) -> bool:
        """By the wrapped convention, the request's fields are the method's parameters."""
        return self.request.element.name == self.name

    @property
    def result(self) -> Field | None:
        """By the same convention, a reply's only field is the method's result."""
        fields = self.response.record.fields
        wrapped = self.response.element.name == f"{self.name}Response"
        return fields[0] if wrapped and len(fields) == 1 else None


@dataclass(frozen=True, slots=True)
class Service:
    qname: QName
    doc: str
    address: str | None
    soap12: bool
    operations: tuple[Operation, ...]
