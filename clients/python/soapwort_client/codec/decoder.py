"""Read records from XML.

Unknown elements and attributes are ignored, so that a newer server breaks no older stub. A nested
record is made blank and filled in later from a work list, so a deep reply needs no deep stack.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from lxml import etree

from soapwort_client.codec.places import XSI_NIL, XSI_TYPE, AnyXml, Element
from soapwort_client.codec.plans import ANY_TAG, Field, Plan, plan_of
from soapwort_client.codec.scalars import read_name

T = TypeVar("T")

# What `decode` raises if the XML does not fit the record.
DECODING_ERRORS = (TypeError, ValueError, ArithmeticError)

_TAG = attrgetter("tag")

# Blank records, each with its element.
_Pending = list[tuple[Any, AnyXml]]


def parse(data: bytes) -> AnyXml:
    """A tree of elements and text alone."""
    parser = etree.XMLParser(
        resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(data, parser)


def decode(cls: type[T], element: AnyXml) -> T:
    pending: _Pending = []
    root: T = _record(cls, element, pending)
    while pending:
        record, element = pending.pop()
        plan = plan_of(type(record))
        record.__init__(**_own_values(plan, element), **_child_values(plan, element, pending))
    return root


def _record(cls: Any, element: AnyXml, pending: _Pending) -> Any:
    subtypes = plan_of(cls).subtypes
    if subtypes and (name := element.get(XSI_TYPE)):
        cls = subtypes.get(read_name(name, element).text, cls)
    record = cls.__new__(cls)
    pending.append((record, element))
    return record


def _own_values(plan: Plan, element: AnyXml) -> dict[str, object]:
    values: dict[str, object] = {}
    attributes = plan.attributes
    for tag, text in element.items():
        if field := attributes.get(tag):
            values[field.name] = field.read(text) if field.read else read_name(text, element)
    if plan.content:
        values[plan.content.name] = _simple(plan.content, element)
    return values


def _child_values(plan: Plan, children: Iterable[AnyXml], pending: _Pending) -> dict[str, Any]:
    values: dict[str, Any] = {name: [] for name in plan.lists}
    known, wildcard = plan.children, plan.children.get(ANY_TAG)
    for tag, run in groupby(children, _TAG):
        if (field := known.get(tag, wildcard)) is None:
            continue
        if field.repeated:
            values[field.name] += _items(field, run, pending)
        else:
            values[field.name] = _item(field, next(run), pending)
    for group in plan.groups:
        inner = plan_of(group.type)
        occurrences = _occurrences(inner, values[group.name])
        values[group.name] = [
            group.type(**_child_values(inner, each, pending)) for each in occurrences
        ]
    return values


def _items(field: Field, elements: Iterable[AnyXml], pending: _Pending) -> Iterable[object]:
    if isinstance(field.place, Element) and field.is_record and not field.place.nillable:
        plan = plan_of(field.type)
        if plan.is_row:
            return _rows(field.type, plan, elements)
    return [_item(field, element, pending) for element in elements]


def _rows(cls: type, plan: Plan, elements: Iterable[AnyXml]) -> Iterator[object]:
    """The longest replies are lists of such records, so this loop does the least that it can."""
    # lxml would encode a name that is given as text anew for each element.
    columns = [(f.tag.encode(), f.name, f.read or str, f.required) for f in plan.fields]
    for element in elements:
        record: object = object.__new__(cls)
        for tag, name, read, required in columns:
            text = element.get(tag)
            if text is None and required:
                raise ValueError(f"{cls.__name__}.{name} is missing")
            setattr(record, name, None if text is None else read(text))
        yield record


def _item(field: Field, element: AnyXml, pending: _Pending) -> object:
    if not field.tag:
        return element  # A wildcard keeps it as it is, and a group reads it later.
    if element.get(XSI_NIL) in ("true", "1"):
        return None
    return _record(field.type, element, pending) if field.is_record else _simple(field, element)


def _simple(field: Field, element: AnyXml) -> object:
    if field.type is AnyXml:
        return element
    text = element.text
    if not text:
        text = field.place.default if isinstance(field.place, Element) else ""
    return field.read(text) if field.read else read_name(text, element)


def _occurrences(plan: Plan, children: Iterable[AnyXml]) -> Iterator[list[AnyXml]]:
    """Split a repeated group's elements into occurrences, as long as order and choices allow."""
    occurrence: list[AnyXml] = []
    present: set[str] = set()
    earliest = 0
    for child in children:
        field = plan.children.get(child.tag) or plan.children[ANY_TAG]
        present.add(field.name)
        if field.position < earliest or not all(each.allows(present) for each in plan.choices):
            yield occurrence
            occurrence, present = [], {field.name}
        occurrence.append(child)
        earliest = field.position if field.repeated else field.position + 1
    if occurrence:
        yield occurrence
