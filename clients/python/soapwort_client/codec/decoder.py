"""Read records from XML.

What a record lacks is ignored, so that a newer server breaks no older stub. A nested record is
made blank and filled in later from a work list, so a deep reply needs no deep stack.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from lxml import etree

from soapwort_client.codec.places import XSI_NIL, XSI_TYPE, AnyXml, Element
from soapwort_client.codec.plans import ANY_TAG, Field, Plan, plan_of
from soapwort_client.codec.scalars import read_name

T = TypeVar("T")

# What XML that does not fit a record makes `decode` raise.
MISFITS = (TypeError, ValueError, ArithmeticError)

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
    plan = plan_of(cls)
    if plan.subtypes and (name := element.get(XSI_TYPE)):
        cls = plan.subtypes.get(read_name(name, element).text, cls)
        plan = plan_of(cls)
    if not plan.children:  # Long lists are mostly of such records, and they need not wait.
        return cls(**_own_values(plan, element))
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
    for child in children:
        if (field := known.get(child.tag, wildcard)) is None:
            continue
        value: object
        if not field.tag:
            value = child  # A wildcard keeps it as it is, and a group reads it below.
        elif child.get(XSI_NIL) in ("true", "1"):
            value = None
        elif field.is_record:
            value = _record(field.type, child, pending)
        else:
            value = _simple(field, child)
        if field.repeated:
            values[field.name].append(value)
        else:
            values[field.name] = value
    for group in plan.groups:
        inner = plan_of(group.type)
        turns = _turns(inner, values[group.name])
        values[group.name] = [group.type(**_child_values(inner, turn, pending)) for turn in turns]
    return values


def _simple(field: Field, element: AnyXml) -> object:
    if field.type is AnyXml:
        return element
    text = element.text or (field.place.default if isinstance(field.place, Element) else "")
    return field.read(text) if field.read else read_name(text, element)


def _turns(plan: Plan, children: Iterable[AnyXml]) -> Iterator[list[AnyXml]]:
    """Cut a repeated group's elements into turns, each as long as order and choices allow."""
    turn: list[AnyXml] = []
    given: set[str] = set()
    earliest = 0
    for child in children:
        field = plan.children.get(child.tag) or plan.children[ANY_TAG]
        given.add(field.name)
        if field.position < earliest or not all(each.allows(given) for each in plan.choices):
            yield turn
            turn, given = [], {field.name}
        turn.append(child)
        earliest = field.position + (not field.repeated)
    if turn:
        yield turn
