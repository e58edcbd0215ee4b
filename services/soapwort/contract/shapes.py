"""The shape of a record, read from its Python annotations (see `soapwort.base.wire`).

Each protocol's schema, reader and writer are made from this one description, so they agree.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from soapwort.base.wire import Named, Place, Shared, Sized, Wide

COMMON = "urn:soapwort:common:v1"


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
    paragraphs = inspect.cleandoc(documented.__doc__ or "").split("\n\n")
    # An example shows the command, and is for its help alone.
    return "\n\n".join(" ".join(p.split()) for p in paragraphs if not p.startswith("Example:"))


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))


def _field(parameter: inspect.Parameter, hint: Any, namespace: str) -> Field:
    marks: list[object] = []
    repeated = False
    while (origin := get_origin(hint)) in (Annotated, Union, UnionType, tuple):
        hint, *others = (each for each in get_args(hint) if each is not NoneType)
        marks += others if origin is Annotated else ()
        repeated |= origin is tuple
    mark = {type(each): each for each in marks}
    named, place, sized = mark.get(Named), mark.get(Place), mark.get(Sized)
    if origin is Literal:
        hint = str
    shape: Scalar | Record
    if hint in (str, int, float, bool) or issubclass(hint, StrEnum):
        shape = Scalar(hint, sized if isinstance(sized, Sized) else None, Wide in mark)
    else:
        shape = record_of(hint, namespace)
    return Field(
        name=parameter.name,
        wire_name=named.name if isinstance(named, Named) else camel_case(parameter.name),
        place=place if isinstance(place, Place) else Place.ELEMENT,
        shape=shape,
        required=parameter.default is inspect.Parameter.empty,
        repeated=repeated,
    )
