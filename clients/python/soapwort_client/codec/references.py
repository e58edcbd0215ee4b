"""SOAP encoding's ways of putting a value somewhere other than in its place."""

from lxml import etree

from soapwort_client.codec.misfits import Misfit, local_name
from soapwort_client.codec.places import ENCODING11, ENCODING12, XSI_TYPE, AnyXml
from soapwort_client.codec.plans import Plan

_MAX_HOPS = 10


class References:
    def __init__(self, member: AnyXml) -> None:
        """`member` is any element of the message."""
        elements = member.getroottree().iter(etree.Element)
        self._values = {
            each.get("id") or each.get(f"{{{ENCODING12}}}id"): each for each in elements
        }

    def value_of(self, element: AnyXml) -> AnyXml:
        """The element that it refers to, or else itself."""
        for _ in range(_MAX_HOPS):
            reference = element.get("href") or element.get(f"{{{ENCODING12}}}ref")
            if not reference:
                return element
            if (value := self._values.get(reference.removeprefix("#"))) is None:
                raise Misfit(element, f"refers to {reference}, and nothing has that id")
            element = value
        raise Misfit(element, "refers to itself")


def check_no_reference(element: AnyXml) -> None:
    """Outside SOAP encoding nothing follows a reference, so its value would be lost."""
    reference = element.get("href", "")
    if reference.startswith(("#", "cid:")) and not (len(element) or element.text):
        raise Misfit(element, f"refers to {reference}, where the WSDL has a value in place")


def check_array(array: AnyXml, plan: Plan) -> None:
    """A list must hold all of its items, each at its own index."""
    places = (item.get(f"{{{ENCODING11}}}position", f"[{n}]") for n, item in enumerate(array))
    is_sparse = any(place != f"[{n}]" for n, place in enumerate(places))
    if is_sparse or array.get(f"{{{ENCODING11}}}offset", "[0]") != "[0]":
        raise Misfit(array, "is a sparse array, which a list cannot hold")
    shape = array.get(f"{{{ENCODING11}}}arrayType")
    size = (
        shape.rpartition("[")[2].strip("] ") if shape else array.get(f"{{{ENCODING12}}}arraySize")
    )
    if size not in (None, "", "*", str(len(array))):
        raise Misfit(array, f"has the size [{size}], and a list of {len(array)}")
    label = array.get(XSI_TYPE, "Array").rpartition(":")[2]
    is_array = shape or size or array.get(f"{{{ENCODING12}}}itemType")
    if not is_array and label not in ("Array", *map(local_name, plan.subtypes)):
        raise Misfit(array, f"has the type {label}, where the WSDL has an array")
