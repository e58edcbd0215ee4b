"""A service as the generator sees it: what the reader takes from a WSDL, and the emitter writes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from soapwort_client.errors import ClientError


class GenerationError(ClientError):
    """A WSDL cannot be read, or uses something that the generator cannot express."""


class QName(NamedTuple):
    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{{{self.namespace}}}{self.name}" if self.namespace else self.name


@dataclass(frozen=True, slots=True)
class Enumeration:
    qname: QName
    doc: str
    values: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Record:
    """It is filled in after it is made, because a type may hold itself.

    Its fields and choices start with those of its base.
    """

    qname: QName
    doc: str
    is_fault: bool = False
    fields: tuple["Field", ...] = ()
    choices: tuple["Choice", ...] = ()
    base: "Record | None" = None
    extensions: list["Record"] = field(default_factory=list)
    unreadable: tuple[QName, ...] = ()  # Types derived from it whose fields no extension has.
    array_of: QName | None = None  # The items' type, if it is an array of SOAP encoding.

    @property
    def parts(self) -> list["Record"]:
        """The records that it cannot be written without."""
        held = [each.type for each in self.fields if isinstance(each.type, Record)]
        return [*held, self.base] if self.base else held

    @property
    def wraps_list(self) -> bool:
        """Whether it is only an element round one list."""
        if self.is_fault or self.base or self.extensions or len(self.fields) != 1:
            return False
        return self.fields[0].repeated and self.fields[0].place == "Element"

    @property
    def lineage(self) -> list["Record"]:
        """This record, its base, and so on."""
        records = [self]
        while base := records[-1].base:
            records.append(base)
        return records


# A string is the name of a Python type.
Type = str | Enumeration | Record
Place = Literal["Element", "Attribute", "Content", "Wildcard", "Repetition"]
# What tells a record's fields apart, however often each occurs.
Key = tuple[Place, QName | Type, int]


@dataclass(frozen=True, slots=True)
class Field:
    qname: QName
    place: Place
    type: Type
    required: bool = True
    repeated: bool = False
    nillable: bool = False
    default: str = ""
    xsi_type: QName | None = None
    doc: str = ""
    # How many fields before it in its record are for the same element.
    namesakes: int = 0

    @property
    def key(self) -> Key:
        return self.place, self.type if self.place == "Repetition" else self.qname, self.namesakes


@dataclass(frozen=True, slots=True)
class Choice:
    """One that is not always `required` is so where any of the fields `given` is set."""

    branches: tuple[tuple[Key, ...], ...]
    required: bool
    given: tuple[Key, ...] = ()


@dataclass(frozen=True, slots=True)
class Message:
    """With no `element`, the record's fields lie straight in the Body.

    An `unwrapped` record is hidden from the caller: its fields are the method's parameters, or its
    only field is the method's result.
    """

    element: QName | None
    record: Record
    unwrapped: bool = False


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    doc: str
    action: str
    rpc: bool
    encoded: bool
    header: Record | None
    request: Message
    response: Message | None
    faults: tuple[Message, ...]

    @property
    def records(self) -> list[Record]:
        """Those of its header, its request and its reply."""
        reply = self.response.record if self.response else None
        return [each for each in (self.header, self.request.record, reply) if each]


class LeftOut(NamedTuple):
    """An operation that cannot be expressed."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Service:
    qname: QName
    doc: str
    address: str | None
    soap12: bool
    operations: tuple[Operation, ...]
    left_out: tuple[LeftOut, ...]
