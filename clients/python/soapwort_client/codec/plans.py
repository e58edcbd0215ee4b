"""What the codec needs to know of a record's class, worked out once from its annotations."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from soapwort_client.codec.places import (
    Attribute,
    Content,
    Element,
    OneOf,
    Place,
    Repetition,
    Wildcard,
    tag_of,
)
from soapwort_client.codec.scalars import READERS

ANY_TAG = "*"


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    position: int
    place: Place
    tag: str
    type: type
    required: bool
    repeated: bool
    is_record: bool
    read: Callable[[str], object] | None


@dataclass(frozen=True, slots=True)
class Plan:
    """`children` finds a field by the tag of its element, or of any element in its group."""

    fields: tuple[Field, ...]
    attributes: dict[str, Field]
    content: Field | None
    children: dict[object, Field]
    lists: tuple[str, ...]
    groups: tuple[Field, ...]
    choices: Sequence[OneOf]
    subtypes: dict[str, type]

    @property
    def is_row(self) -> bool:
        """Whether the record is always this class, and nothing but plain attributes."""
        plain = all(isinstance(field.place, Attribute) and field.read for field in self.fields)
        return plain and not self.subtypes


def _make_plan(cls: Any) -> Plan:
    hints = get_type_hints(cls, include_extras=True)
    found = [
        _field(each.name, position, hints[each.name], each.default is MISSING)
        for position, each in enumerate(fields(cls))
    ]
    return Plan(
        fields=tuple(found),
        attributes={field.tag: field for field in found if isinstance(field.place, Attribute)},
        content=next((field for field in found if isinstance(field.place, Content)), None),
        children={tag: field for field in found for tag in _child_tags(field)},
        lists=tuple(field.name for field in found if field.repeated),
        groups=tuple(field for field in found if isinstance(field.place, Repetition)),
        choices=getattr(cls, "__choices__", ()),
        subtypes=_subtypes(cls),
    )


plan_of: Callable[[type], Plan] = cache(_make_plan)


def type_name(cls: type) -> str | None:
    """The xsi:type of a class that extends another."""
    name: str | None = vars(cls).get("__xsi_type__")
    return name


def _field(name: str, position: int, annotation: object, lacks_default: bool) -> Field:
    hint, place = get_args(annotation)
    repeated = False
    while (origin := get_origin(hint)) in (Union, UnionType, Sequence):
        repeated |= origin is Sequence
        (hint,) = (member for member in get_args(hint) if member is not NoneType)
    type_ = str if origin is Literal else hint
    return Field(
        name=name,
        position=position,
        place=place,
        tag=tag_of(place) if isinstance(place, Element | Attribute) else "",
        type=type_,
        required=lacks_default and not repeated,
        repeated=repeated,
        is_record=is_dataclass(type_),
        read=READERS.get(type_),
    )


def _child_tags(field: Field) -> Sequence[object]:
    match field.place:
        case Element():
            return [field.tag]
        case Wildcard():
            return [ANY_TAG]
        case Repetition():
            return list(plan_of(field.type).children)
        case _:
            return []


def _subtypes(cls: type) -> dict[str, type]:
    """The generator puts a type and all that extend it in one module."""
    classes = (c for c in vars(sys.modules[cls.__module__]).values() if isinstance(c, type))
    return {name: c for c in classes if (name := type_name(c)) and issubclass(c, cls)}
