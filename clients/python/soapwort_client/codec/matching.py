"""Which field an element belongs to, where its name is not quite that of any."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from soapwort_client.codec.misfits import Misfit, local_name, namespace_of, wrong_namespace
from soapwort_client.codec.places import XSI, AnyXml
from soapwort_client.codec.plans import ANY_TAG, Field, Plan

# How alike two names must be, from 0 to 1, for one to be taken for a misspelling of the other.
_LIKENESS = 0.8


def candidates(plan: Plan, tag: str) -> Sequence[Field]:
    """Many servers put an element in no namespace where the WSDL has one, or the reverse."""
    if tag in plan.children:
        return plan.children[tag]
    wildcards = plan.children.get(ANY_TAG, ())
    if wildcards and namespace_of(tag):  # A wildcard is there for other namespaces.
        return wildcards
    alike = [fields for known, fields in plan.children.items() if _differ_by_form(known, tag)]
    return alike[0] if len(alike) == 1 else wildcards


def attribute(plan: Plan, tag: str, element: AnyXml) -> Field | None:
    """The same, for an attribute that has no field."""
    if namespace_of(tag) != XSI:
        for known, field in plan.attributes.items():
            if _differ_by_form(known, tag) and element.get(known) is None:
                return field
    return None


def _differ_by_form(tag: str, other: str) -> bool:
    return local_name(tag) == other or local_name(other) == tag


def present(values: Mapping[str, object]) -> set[str]:
    return {name for name, value in values.items() if not isinstance(value, list) or value}


def check_ignorable(plan: Plan, unknown: Sequence[AnyXml], values: Mapping[str, object]) -> None:
    """A newer server may add elements. But none may be a field's value that would then be lost."""
    found = present(values)
    known = {local_name(tag): tag for tag in plan.children}
    absent = [  # A repeated group's element may be absent from any one turn.
        local_name(tag)
        for tag, (field, *_) in plan.children.items()
        if field.name not in found or field in plan.groups
    ]
    for tag, element in {each.tag: each for each in unknown}.items():
        name = local_name(tag)
        if name in known:
            raise wrong_namespace(element, known[name])
        inner = {local_name(each.tag) for each in element}
        spellings = {each.lower(): each for each in absent}
        alike = [
            spellings[each] for each in get_close_matches(name.lower(), spellings, 1, _LIKENESS)
        ]
        if meant := alike or [each for each in absent if not found or each in inner]:
            raise Misfit(element, f"is not in the WSDL, which has <{meant[0]}> there")
        if name in map(local_name, plan.attributes):
            raise Misfit(element, "is an attribute in the WSDL")
