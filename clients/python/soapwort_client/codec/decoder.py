"""Read records from XML, or raise a `Misfit` that names the element.

A nested record is made blank and filled in later from a work list, so a deep reply needs no deep
stack, and the references of SOAP encoding may run in a circle.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, TypeVar

from lxml import etree

from soapwort_client.codec import matching, order
from soapwort_client.codec.misfits import Misfit, local_name
from soapwort_client.codec.places import XSI_NIL, XSI_TYPE, AnyXml, Element
from soapwort_client.codec.plans import ANY_TAG, Field, Plan, plan_of
from soapwort_client.codec.references import References, check_array, check_no_reference
from soapwort_client.codec.rows import read_rows
from soapwort_client.codec.scalars import KINDS, read_name

T = TypeVar("T")

_TAG = attrgetter("tag")
_TAIL = attrgetter("tail")
_SHOWN_CHARS = 40
# Few enough to stay in the processor's cache.
_ROWS_AT_ONCE = 200
_FEWEST_ROWS = 8  # Fewer are read sooner one by one.


def parse(data: bytes) -> AnyXml:
    """A tree of elements and text alone."""
    parser = etree.XMLParser(
        resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(data, parser)


def decode(cls: type[T], element: AnyXml, *, encoded: bool = False) -> T:
    record: T = _Decoder(element, encoded).run(cls)
    return record


class _Decoder:
    def __init__(self, root: AnyXml, encoded: bool) -> None:
        self._root = root
        self._references = References(root) if encoded else None
        self._pending: list[tuple[Any, AnyXml]] = []
        self._shared: dict[tuple[type, AnyXml], object] = {}

    def run(self, cls: type) -> Any:
        if self._references:
            self._root = self._references.value_of(self._root)
        result = self._record(cls, self._root)
        while self._pending:
            record, element = self._pending.pop()
            plan = plan_of(type(record))
            values = self._own_values(plan, element) | self._child_values(plan, element, element)
            self._check_complete(plan, values, element)
            record.__init__(**values)
        return result

    def _record(self, cls: Any, element: AnyXml) -> object:
        plan = plan_of(cls)
        if (plan.subtypes or plan.unreadable) and (label := element.get(XSI_TYPE)):
            name = _name(label, element)
            if name.text in plan.unreadable:
                raise Misfit(element, f"has the type {name.localname}, which the stub cannot hold")
            cls = plan.subtypes.get(name.text, cls)
        record = cls.__new__(cls)
        if self._references:  # A value that several places refer to is one object.
            if (cls, element) in self._shared:
                return self._shared[cls, element]
            self._shared[cls, element] = record
        self._pending.append((record, element))
        return record

    def _own_values(self, plan: Plan, element: AnyXml) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for tag, text in element.items():
            if field := plan.attributes.get(tag) or matching.attribute(plan, tag, element):
                values[field.name] = _scalar(field, text, element)
            elif tag == "href":
                check_no_reference(element)
        if plan.content:
            values[plan.content.name] = _simple(plan.content, element)
        elif stray := _text_among_children(element):
            raise Misfit(element, f"holds the text {_quoted(stray)}, and not elements")
        if plan.array_of:
            check_array(element, plan)
        return values

    def _child_values(
        self, plan: Plan, parent: AnyXml, children: Iterable[AnyXml]
    ) -> dict[str, Any]:
        values: dict[str, Any] = {name: [] for name in plan.lists}
        if plan.content:
            return values
        unknown: list[AnyXml] = []
        for field, run in self._runs(plan, children):
            if field is None:
                unknown += run
            elif field.repeated:
                values[field.name] += self._items(field, run)
            else:
                for child in run:
                    if field.name in values:
                        _keep_as_any(plan, values, child)
                    else:
                        values[field.name] = self._item(field, child)
        if unknown:
            matching.check_ignorable(plan, unknown, values)
        for group in plan.groups:
            values[group.name] = list(self._turns(group.type, values[group.name], parent))
        return values

    def _runs(
        self, plan: Plan, children: Iterable[AnyXml]
    ) -> Iterator[tuple[Field | None, Iterable[AnyXml]]]:
        """Neighbours that belong to one field, which is None for those that belong to none."""
        if plan.array_of:  # The names of an array's items mean nothing.
            yield plan.fields[0], children
        elif plan.has_namesakes:
            children = list(children)
            for field, child in zip(order.fields_by_order(plan, children), children, strict=True):
                yield field, [child]
        else:
            for tag, run in groupby(children, _TAG):
                fields = plan.children.get(tag) or matching.candidates(plan, str(tag))
                yield fields[0] if fields else None, run

    def _turns(self, cls: type, children: Sequence[AnyXml], parent: AnyXml) -> Iterator[object]:
        """A record for each occurrence of a repeated group."""
        plan = plan_of(cls)
        for turn in order.turns(plan, children):
            values = self._child_values(plan, parent, turn)
            self._check_complete(plan, values, parent)
            yield cls(**values)

    def _items(self, field: Field, elements: Iterable[AnyXml]) -> Iterable[object]:
        if field.tag and field.is_record and not self._references and plan_of(field.type).is_row:
            return self._rows(field, iter(elements))
        return [self._item(field, element) for element in elements]

    def _rows(self, field: Field, elements: Iterator[AnyXml]) -> Iterator[object]:
        while batch := list(islice(elements, _ROWS_AT_ONCE)):
            rows = read_rows(field.type, batch) if len(batch) >= _FEWEST_ROWS else None
            yield from rows or [self._item(field, each) for each in batch]

    def _item(self, field: Field, element: AnyXml) -> object:
        if not field.tag:
            return element  # A wildcard keeps it as it is, and a group reads it later.
        if self._references:
            element = self._references.value_of(element)
        if element.get(XSI_NIL, "").strip() in ("true", "1"):
            may_be_absent = not field.required and not field.repeated
            if not (field.nillable or may_be_absent or self._references):
                raise Misfit(element, "is nil, which the schema does not allow")
            return None
        return self._record(field.type, element) if field.is_record else _simple(field, element)

    def _check_complete(self, plan: Plan, values: dict[str, Any], element: AnyXml) -> None:
        for field in plan.needed:
            if field.name not in values or (field.repeated and not values[field.name]):
                # SOAP encoding may leave out a struct's null members.
                if not (self._references and field.nillable and element is not self._root):
                    raise Misfit(element, f"lacks {field.title}")
                values[field.name] = [] if field.repeated else None
        if plan.choices:
            self._check_choices(plan, values, element)

    def _check_choices(self, plan: Plan, values: dict[str, Any], element: AnyXml) -> None:
        # A nil that the schema does not allow is taken for an absent element.
        nillable = {field.name for field in plan.fields if field.nillable}
        present = {
            name
            for name in matching.present(values)
            if values[name] is not None or name in nillable
        }
        for choice in plan.choices:
            if not choice.allows(present):
                titles = plan.titles(choice.names & present, "and")
                raise Misfit(element, f"has {titles}, which exclude each other")
            if choice.is_unmet(present) and not (self._references and choice.names & nillable):
                raise Misfit(element, f"lacks {plan.titles(choice.names, 'or')}")


def _keep_as_any(plan: Plan, values: dict[str, Any], child: AnyXml) -> None:
    """Its own field is full, but a wildcard may have room."""
    for field in plan.children.get(ANY_TAG, ()):
        if field.repeated:
            values[field.name].append(child)
            return
        if field.name not in values:
            values[field.name] = child
            return
    raise Misfit(child, "comes more often than the schema allows")


def _simple(field: Field, element: AnyXml) -> object:
    if field.type is AnyXml:
        return element
    if len(element):
        raise Misfit(element, f"holds the element <{local_name(element[0].tag)}>, and not text")
    text = element.text
    if not text and isinstance(field.place, Element):
        check_no_reference(element)
        text = field.place.default
    return _scalar(field, text or "", element)


def _text_among_children(element: AnyXml) -> str:
    return "".join(filter(None, [element.text, *map(_TAIL, element)])).strip()


def _scalar(field: Field, text: str, element: AnyXml) -> object:
    if field.read is None:
        return _name(text, element)
    try:
        return field.read(text)
    except (ValueError, ArithmeticError):
        where = f" in {field.title}" if field.is_attribute else ""
        raise Misfit(
            element, f"has {_quoted(text)}{where}, which is not {KINDS[field.type]}"
        ) from None


def _name(text: str, element: AnyXml) -> etree.QName:
    try:
        return read_name(text, element)
    except ValueError:
        raise Misfit(element, f"has {_quoted(text)}, which is not a qualified name") from None


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _SHOWN_CHARS else text[:_SHOWN_CHARS] + "…")
