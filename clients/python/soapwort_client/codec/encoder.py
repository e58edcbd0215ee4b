"""Write records as XML, checking types and choices before anything is sent."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any, TypeGuard

from lxml import etree

from soapwort_client.codec.decoder import parse
from soapwort_client.codec.places import (
    ENCODING11,
    ENCODING12,
    XSI_NIL,
    XSI_TYPE,
    AnyXml,
    Attribute,
    Element,
    Repetition,
    Wildcard,
    XmlName,
)
from soapwort_client.codec.plans import Field, Plan, plan_of, type_name
from soapwort_client.codec.scalars import write_scalar
from soapwort_client.codec.wrappers import ListWrapper

# About as deep as any parser reads. It also stops a record that holds itself.
MAX_DEPTH = 2000

# Records that are still to be written, each with the class to write it as and its empty element.
_Nested = Iterator[tuple[object, type, AnyXml]]


def encode(record: object, cls: type, element: AnyXml, encoding: str | None = None) -> None:
    """Fill in an element that is declared to be of the class `cls`.

    With an `encoding`, which is the namespace of SOAP's, each value is labelled with its type.
    """
    pending = [(1, *_typed(_checked(record, cls, "the request"), cls, element))]
    while pending:
        depth, record, cls, element = pending.pop()
        if depth > MAX_DEPTH:
            raise ValueError(f"{cls.__name__} holds itself, or is nested over {MAX_DEPTH} deep")
        pending += [(depth + 1, *each) for each in _write_record(record, cls, element, encoding)]


def _write_record(record: object, cls: type, element: AnyXml, encoding: str | None) -> _Nested:
    plan, present = plan_of(cls), set()
    for field in plan.fields:
        where = f"{cls.__name__}.{field.name}"
        for item in _items(field, getattr(record, field.name), where):
            present.add(field.name)
            yield from _write_item(field, item, element, where, encoding)
    _check_choices(plan, present, cls.__name__)
    if plan.array_of:
        _label_array(element, XmlName(plan.array_of), encoding)


def _items(field: Field, value: object, where: str) -> Iterable[object]:
    if value is None and (field.repeated or not field.required):
        return ()
    if not field.repeated:
        return (value,)
    if not _is_list(value):
        raise TypeError(f"{where} takes a list, not {type(value).__name__}")
    return value


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | AnyXml)


def _check_choices(plan: Plan, present: set[str], where: str) -> None:
    for choice in plan.choices:
        if not choice.allows(present):
            together = " with ".join(sorted(choice.names & present))
            raise TypeError(f"{where} takes {choice}, but not {together}")
        may_be_nil = any(field.nillable for field in plan.fields if field.name in choice.names)
        if choice.required and not choice.names & present and not may_be_nil:
            raise TypeError(f"{where} needs {choice}")


def _write_item(
    field: Field, value: Any, parent: AnyXml, where: str, encoding: str | None
) -> _Nested:
    place = field.place
    if value is None:
        if not field.nillable:
            raise TypeError(f"{where} is required")
        etree.SubElement(parent, field.tag, {XSI_NIL: "true"})
        return
    value = _checked(value, field.type, where)
    if isinstance(place, Repetition):
        yield from _write_record(value, field.type, parent, encoding)
    elif field.type is AnyXml:
        _copy(value, parent, value.tag if isinstance(place, Wildcard) else field.tag)
    elif isinstance(place, Element):
        element = etree.SubElement(parent, field.tag)
        if encoding and place.xsi_type:
            element.set(XSI_TYPE, XmlName(place.xsi_type))
        if field.is_record:
            yield _typed(value, field.type, element)
        else:
            _write_simple(field, value, element, where)
    else:
        _write_simple(field, value, parent, where)


def _label_array(array: AnyXml, item_type: XmlName, encoding: str | None) -> None:
    if encoding == ENCODING12:
        array.set(f"{{{ENCODING12}}}itemType", item_type)
        array.set(f"{{{ENCODING12}}}arraySize", str(len(array)))
    else:
        attribute = f"{{{ENCODING11}}}arrayType"
        array.set(attribute, item_type)  # lxml chooses and declares the prefix.
        array.set(attribute, f"{array.get(attribute)}[{len(array)}]")


def _checked(value: object, cls: type, where: str) -> object:
    if isinstance(value, Mapping) and hasattr(cls, "__dataclass_fields__"):
        return _from_dict(value, cls, where)
    if issubclass(cls, ListWrapper) and _is_list(value) and not isinstance(value, cls):
        return cls(**{plan_of(cls).fields[0].name: value})
    accepted = (cls, int) if cls in (float, Decimal) else cls
    # To Python a bool is an int and a datetime is a date, but not to a schema.
    stray_bool = isinstance(value, bool) and cls is not bool
    stray_datetime = cls is date and isinstance(value, datetime)
    if stray_bool or stray_datetime or not isinstance(value, accepted):
        wanted = "an lxml element" if cls is AnyXml else cls.__name__
        raise TypeError(f"{where} takes {wanted}, not {type(value).__name__}")
    return value


def _from_dict(values: Mapping[str, object], cls: type, where: str) -> object:
    plan = plan_of(cls)
    names = [field.name for field in plan.fields]
    for key in values:
        if key not in names:
            raise TypeError(f"{where} has no field {key!r}: it has {', '.join(names) or 'none'}")
    for field in plan.needed:
        if field.name not in values:
            raise TypeError(f"{where} needs the field {field.name}")
    return cls(**values)


def _typed(record: object, declared: type, element: AnyXml) -> tuple[object, type, AnyXml]:
    """A record of an extension says so with xsi:type."""
    cls = next(each for each in type(record).__mro__ if each is declared or type_name(each))
    if cls is not declared:
        element.set(XSI_TYPE, XmlName(str(type_name(cls))))
    return record, cls, element


def _write_simple(field: Field, value: object, element: AnyXml, where: str) -> None:
    spelling = write_scalar(value)
    try:
        if isinstance(field.place, Attribute):
            element.set(field.tag, spelling)
        else:
            element.text = spelling
    except ValueError:
        text = str(spelling)
        at = next(n for n, c in enumerate(text) if _is_illegal_in_xml(c))
        line = text.count("\n", 0, at) + 1
        message = f"{where} holds U+{ord(text[at]):04X} on line {line}, which XML cannot carry"
        raise ValueError(message) from None


def _is_illegal_in_xml(char: str) -> bool:
    control = char < " " and char not in "\t\r\n"
    return control or "\ud800" <= char <= "\udfff" or char in "\ufffe\uffff"


def _copy(source: AnyXml, parent: AnyXml, tag: str) -> None:
    """lxml's own copying drops the prefixes that only values use, such as that of an xsi:type."""
    source = parse(etree.tostring(source, with_tail=False))
    copies = {source.getparent(): parent}
    for each in source.iter(etree.Element):
        name = tag if each is source else str(each.tag)
        # An element of no namespace must not fall into a default one.
        prefixes = each.nsmap if name.startswith("{") else each.nsmap | {None: ""}
        copy = etree.SubElement(copies[each.getparent()], name, dict(each.attrib), prefixes)
        copy.text, copy.tail = each.text, each.tail
        copies[each] = copy
