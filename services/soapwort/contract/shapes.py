"""The shape of a record, read from its Python annotations (see `soapwort.base.wire`).

Each protocol's schema, reader and writer are made from this one description, so they agree.
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from soapwort.base.wire import Help, Named, Place, Shared, Sized, Wide

COMMON = "urn:soapwort:common:v1"
_EXAMPLE = "Example:"


@dataclass(frozen=True, slots=True)
class Scalar:
    type: type[str] | type[int] | type[float] | type[bool]  # Any subclass of `str` is a choice.
    sized: Sized | None = None
    wide: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    name: str
    namespace: str
    doc: str
    fields: tuple["Field", ...]
    build: Callable[..., Any]


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    wire_name: str
    place: Place
    shape: Scalar | Record
    required: bool = True
    repeated: bool = False
    help: str = ""
    nullable: bool = False  # An optional field may instead have a default that is a value.


@dataclass(frozen=True, slots=True)
class Borrowed:
    """Marks a field whose record stays another service's type, so that clients can pass it on."""

    namespace: str


def record_of(cls: type, namespace: str) -> Record:
    """A record is named after its class, unless the class has a `wire_name`."""
    namespace = COMMON if issubclass(cls, Shared) else namespace
    return _record(cls, namespace)


@cache
def _record(cls: type, namespace: str) -> Record:
    name = getattr(cls, "wire_name", cls.__name__)
    return Record(name, namespace, documentation(cls), fields_of(cls, namespace), cls)


def fields_of(signed: Callable[..., Any], namespace: str, skip: int = 0) -> tuple[Field, ...]:
    """The fields of a record, or the parameters of a function after the first `skip`."""
    hints = get_type_hints(signed, include_extras=True)
    parameters = list(inspect.signature(signed).parameters.values())[skip:]
    return tuple(_field(each, hints[each.name], namespace) for each in parameters)


def documentation(documented: object) -> str:
    """A docstring with one line a paragraph, whatever the width of the source."""
    paragraphs = _paragraphs(documented)
    return "\n\n".join(each for each in paragraphs if not each.startswith(_EXAMPLE))


def examples(documented: object) -> list[str]:
    """The paragraphs of a docstring that show a command. They are for its `--help` alone."""
    return [each for each in _paragraphs(documented) if each.startswith(_EXAMPLE)]


def _paragraphs(documented: object) -> list[str]:
    text = inspect.cleandoc(documented.__doc__ or "")
    return [" ".join(each.split()) for each in text.split("\n\n")]


def integer_range(scalar: Scalar) -> range:
    """Operations count on the schema's bounds, so every way in keeps to them."""
    bound = 2**63 if scalar.wide else 2**31
    return range(-bound, bound)


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))


def letters(choice: str) -> str:
    """Case and punctuation do not matter, so a book's LALR(1) and the WSDL's roundRobin will do."""
    return re.sub(r"[\W_]", "", choice).lower()


def _field(parameter: inspect.Parameter, hint: Any, namespace: str) -> Field:
    marks: list[object] = []
    repeated = nullable = False
    while (origin := get_origin(hint)) in (Annotated, Union, UnionType, tuple):
        nullable = nullable or NoneType in get_args(hint)
        hint, *others = (each for each in get_args(hint) if each is not NoneType)
        if origin is Annotated:
            marks += others
        elif origin is tuple:
            repeated = True
    mark = {type(each): each for each in marks}
    named, place, sized, help = mark.get(Named), mark.get(Place), mark.get(Sized), mark.get(Help)
    if origin is Literal:
        hint = str
    shape: Scalar | Record
    if hint in (str, int, float, bool) or issubclass(hint, StrEnum):
        shape = Scalar(hint, sized if isinstance(sized, Sized) else None, Wide in mark)
    else:
        owner = mark.get(Borrowed)
        shape = record_of(hint, owner.namespace if isinstance(owner, Borrowed) else namespace)
    return Field(
        name=parameter.name,
        wire_name=named.name if isinstance(named, Named) else camel_case(parameter.name),
        place=place if isinstance(place, Place) else Place.ELEMENT,
        shape=shape,
        required=parameter.default is inspect.Parameter.empty,
        repeated=repeated,
        help=help.text if isinstance(help, Help) else "",
        nullable=nullable,
    )
