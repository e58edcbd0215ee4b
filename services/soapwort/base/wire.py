"""Annotations that say how a record travels, where its Python types do not say enough.

A record is a dataclass or a named tuple. A field is an element named in camel case; it is optional
if it has a default, and repeated if it is a tuple. A `StrEnum` is a schema enumeration, for
requests. A `Literal` is a plain string, for replies, so that a new value breaks no client.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, TypeVar

T = TypeVar("T")

# The characters that XML cannot carry. No request holds one, so that any protocol can send it.
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Place(Enum):
    ELEMENT = auto()
    ATTRIBUTE = auto()
    CONTENT = auto()


@dataclass(frozen=True, slots=True)
class Help:
    """What a field means, for the WSDL, the stubs, the reference and `--help`.

    Write it to stand beside the field's name. Another field's name goes in backticks, as it is
    spelt in a message, and `--help` turns it into that option's name.
    """

    text: str


@dataclass(frozen=True, slots=True)
class Named:
    """The field's name in a message, where it is not the camel case of its Python name."""

    name: str


@dataclass(frozen=True, slots=True)
class Sized:
    """A string of limited length. Runs of blanks count as one space, unless `collapse` is off."""

    shortest: int
    longest: int
    collapse: bool = True


@dataclass(frozen=True, slots=True)
class Wide:
    """An integer of 64 bits rather than 32."""


class Shared:
    """Marks a record that several services use, so that it has the common namespace."""

    __slots__ = ()


# For strings that may be empty or end in blanks, which several clients lose as elements, and for
# the fields of long lists, which clients decode faster as attributes.
Attribute = Annotated[T, Place.ATTRIBUTE]

# The text of an element whose other fields are attributes.
Content = Annotated[T, Place.CONTENT]

Long = Annotated[int, Wide()]
