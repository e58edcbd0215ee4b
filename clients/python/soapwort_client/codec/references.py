"""SOAP encoding's ways of putting a value somewhere other than in its place."""

from lxml import etree

from soapwort_client.codec.misfits import Misfit
from soapwort_client.codec.places import ENCODING11, ENCODING12, AnyXml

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

    @staticmethod
    def check_whole(array: AnyXml) -> None:
        """A list would put the items of a sparse or partly sent array at the wrong indexes."""
        is_sparse = any(item.get(f"{{{ENCODING11}}}position") for item in array)
        if is_sparse or array.get(f"{{{ENCODING11}}}offset", "[0]") != "[0]":
            raise Misfit(array, "is a sparse array, which a list cannot hold")
