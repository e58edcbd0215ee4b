"""What the codec needs to know of a record's class, worked out once from its annotations."""

import sys
from collections.abc import Callable, Sequence, Set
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
    required: bool  # If it is repeated too, it needs one item at least.
    repeated: bool
    is_record: bool
    read: Callable[[str], object] | None

    @property
    def is_attribute(self) -> bool:
        return isinstance(self.place, Attribute)

    @property
    def nillable(self) -> bool:
        return isinstance(self.place, Element) and self.place.nillable

    @property
    def title(self) -> str:
        """What a message calls it."""
        match self.place:
            case Element(name):
                return f"<{name}>"
            case Attribute(name):
                return f"the attribute {name}"
            case Repetition():
                return " or ".join(each.title for each in plan_of(self.type).fields)
        return "an element of any name"


@dataclass(frozen=True, slots=True)
class Plan:
    """`children` finds fields by the tag of their element, or of any element in their group."""

    fields: tuple[Field, ...]
    attributes: dict[str, Field]
    content: Field | None
    children: dict[str, list[Field]]
    has_namesakes: bool
    needed: tuple[Field, ...]
    lists: tuple[str, ...]
    groups: tuple[Field, ...]
    choices: Sequence[OneOf]
    subtypes: dict[str, type]
    unreadable: Sequence[str]  # Types derived from it whose fields no subclass has.
    array_of: str | None  # The items' type, if it is an array of SOAP encoding.
    is_row: bool  # The record is always this class, and nothing but plain attributes.

    def titles(self, names: Set[str], conjunction: str) -> str:
        return f" {conjunction} ".join(each.title for each in self.fields if each.name in names)


def _make_plan(cls: Any) -> Plan:
    hints = get_type_hints(cls, include_extras=True)
    found = [
        _field(each.name, position, hints[each.name], _lacks_default(each))
        for position, each in enumerate(fields(cls))
    ]
    groups = tuple(field for field in found if isinstance(field.place, Repetition))
    children: dict[str, list[Field]] = {}
    for field in found:
        for tag in _child_tags(field):
            children.setdefault(tag, []).append(field)
    subtypes = _subtypes(cls)
    return Plan(
        fields=tuple(found),
        attributes={field.tag: field for field in found if field.is_attribute},
        content=next((field for field in found if isinstance(field.place, Content)), None),
        children=children,
        has_namesakes=any(len(each) > 1 for each in children.values())
        or any(plan_of(each.type).has_namesakes for each in groups),
        needed=tuple(field for field in found if field.required),
        lists=tuple(field.name for field in found if field.repeated),
        groups=groups,
        choices=getattr(cls, "__choices__", ()),
        subtypes=subtypes,
        unreadable=vars(cls).get("__unreadable__", ()),
        array_of=getattr(cls, "__array_of__", None),
        is_row=not subtypes and all(each.is_attribute and each.read for each in found),
    )


plan_of: Callable[[type], Plan] = cache(_make_plan)


def type_name(cls: type) -> str | None:
    """The xsi:type of a class that extends another, or of an encoded array."""
    name: str | None = vars(cls).get("__xsi_type__")
    return name


def _lacks_default(declared: Any) -> bool:
    return declared.default is MISSING and declared.default_factory is MISSING


def _field(name: str, position: int, annotation: object, required: bool) -> Field:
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
        required=required,
        repeated=repeated,
        is_record=is_dataclass(type_),
        read=READERS.get(type_),
    )


def _child_tags(field: Field) -> Sequence[str]:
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
