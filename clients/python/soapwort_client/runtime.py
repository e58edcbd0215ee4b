"""What generated stubs are built on. They import nothing else of ours."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, TypeVar

from lxml import etree
from lxml.etree import _Element

from soapwort_client.codec import Attribute, Content, Element, decode, encode
from soapwort_client.errors import Fault, TransportError
from soapwort_client.transport import Transport

__all__ = ["Attribute", "Content", "Directory", "Element", "Fault", "Stub"]

T = TypeVar("T")
S = TypeVar("S", bound="Stub")

_SOAP11 = "{http://schemas.xmlsoap.org/soap/envelope/}"
_SOAP12 = "{http://www.w3.org/2003/05/soap-envelope}"
# What a reply that does not fit the stub's records makes the codec raise.
_MISFITS = (TypeError, ValueError, KeyError, ArithmeticError)


class Stub:
    """A service at an address, which is the WSDL's own unless another is given."""

    service_name: ClassVar[str]
    default_address: ClassVar[str | None] = None
    soap12: ClassVar[bool] = False

    def __init__(self, address: str | None = None, transport: Transport | None = None) -> None:
        address = address or self.default_address
        if not address:
            raise ValueError(f"the WSDL of {self.service_name} gives no address: pass one")
        self.address = address
        self.transport = transport or Transport()

    def _call(
        self,
        action: str,
        element: Element,
        request: object,
        returns: type[T],
        faults: Mapping[Element, type[Fault]],
    ) -> T:
        status, data = self.transport.post(
            self.address, self._envelope(element, request), self._headers(action)
        )
        payload = self._payload(status, data)
        try:
            if payload.tag in (f"{_SOAP11}Fault", f"{_SOAP12}Fault"):
                raise _fault(payload, faults)
            return decode(returns, payload)
        except _MISFITS as error:
            raise TransportError(f"the reply from {self.address} does not fit: {error}") from error

    def _envelope(self, element: Element, request: object) -> bytes:
        soap = _SOAP12 if self.soap12 else _SOAP11
        envelope = etree.Element(f"{soap}Envelope", nsmap={"soap": soap.strip("{}")})
        body = etree.SubElement(envelope, f"{soap}Body")
        encode(
            request, etree.SubElement(body, etree.QName(element.namespace or None, element.name))
        )
        return etree.tostring(envelope, encoding="utf-8")

    def _headers(self, action: str) -> dict[str, str]:
        if self.soap12:
            return {"Content-Type": f'application/soap+xml; charset=utf-8; action="{action}"'}
        return {"Content-Type": "text/xml; charset=utf-8", "SOAPAction": f'"{action}"'}

    def _payload(self, status: int, data: bytes) -> _Element:
        """The element in the Body, or the Body itself if it is empty."""
        parser = etree.XMLParser(
            resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
        )
        not_soap = TransportError(f"{self.address} answered HTTP {status}, and not in SOAP")
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            raise not_soap from error
        body = next(root.iterchildren(f"{_SOAP11}Body", f"{_SOAP12}Body"), None)
        if body is None or root.getroottree().docinfo.internalDTD is not None:
            raise not_soap
        return body[0] if len(body) else body


def _fault(element: _Element, declared: Mapping[Element, type[Fault]]) -> Fault:
    fault = Fault()
    for detail in [*element.iterfind("detail/*"), *element.iterfind(f"{_SOAP12}Detail/*")]:
        name = etree.QName(detail)
        if typed := declared.get(Element(name.localname, name.namespace or "")):
            fault = decode(typed, detail)
    code = element.findtext("faultcode") or element.findtext(f"{_SOAP12}Code/{_SOAP12}Value")
    reason = element.findtext("faultstring") or element.findtext(f"{_SOAP12}Reason/{_SOAP12}Text")
    fault.fault_code, fault.fault_string = (code or "").rpartition(":")[2], reason or ""
    return fault


class Directory(ABC):
    """Finds services. A generated subclass has a property for each."""

    @abstractmethod
    def _bind(self, stub: type[S]) -> S:
        """A stub at an address of the service that it is named for."""
