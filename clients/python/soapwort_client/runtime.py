"""What generated stubs are built on. They import nothing else of ours."""

import string
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar
from urllib.parse import quote

from lxml import etree

from soapwort_client import envelopes
from soapwort_client.codec.decoder import decode
from soapwort_client.codec.misfits import Misfit
from soapwort_client.codec.places import (
    AnyXml,
    Attribute,
    Content,
    Element,
    OneOf,
    Repetition,
    Wildcard,
    XmlName,
)
from soapwort_client.codec.wrappers import ListWrapper
from soapwort_client.errors import Fault, TransportError
from soapwort_client.transport import Transport
from soapwort_client.urls import Credentials, split_credentials

__all__ = [
    "AnyXml",
    "Attribute",
    "Content",
    "Directory",
    "Element",
    "Fault",
    "ListWrapper",
    "NoReply",
    "OneOf",
    "Repetition",
    "Stub",
    "Wildcard",
    "XmlName",
]

T = TypeVar("T")
S = TypeVar("S", bound="Stub")

# What a proxy answers while the server behind it is down or overloaded.
_TRANSIENT_STATUSES = (429, 502, 503, 504)
_SUCCESS_STATUSES = range(200, 300)


@dataclass(frozen=True, slots=True)
class NoReply:
    """The result of a one-way operation, or of one whose reply has no parts."""


class _Security(Protocol):
    def apply(self, envelope: Any, headers: Any) -> Any: ...


class Stub:
    """A service at an address, which is the WSDL's own unless another is given.

    `wsse` is one of zeep's WS-Security objects, such as a `UsernameToken`, for each request.
    """

    # The name of its portType.
    service_name: ClassVar[str]
    service_namespace: ClassVar[str | None] = None
    default_address: ClassVar[str | None] = None
    soap12: ClassVar[bool] = False

    def __init__(
        self,
        address: str | None = None,
        transport: Transport | None = None,
        *,
        wsse: _Security | None = None,
    ) -> None:
        address = address or self.default_address
        if not address:
            raise ValueError(f"the WSDL of {self.service_name} gives no address: pass one")
        self._credentials: Credentials | None = None
        self.address = address
        self.transport = transport or Transport()
        self._wsse = wsse

    @property
    def address(self) -> str:
        """The address, without any user:password@ that it was given with."""
        return self._address

    @address.setter
    def address(self, address: str) -> None:
        self._address, credentials = split_credentials(address)
        self._credentials = credentials or self._credentials

    def _call(
        self,
        action: str,
        element: Element | None,
        request: object,
        returns: type[T],
        faults: Mapping[Element, type[Fault]],
        *,
        declared: type | None = None,
        header: object = None,
        encoded: bool = False,
        reply: Element | None = None,
        bare_reply: bool = False,
        rpc: bool = False,
    ) -> T:
        """`declared` is the class of `element`, where the request may not be of just that class.

        `reply` is the element that must come back. The fields of a `bare_reply` are the Body's
        children, and not those of an element in it. An `rpc` reply is named after the request.
        """
        cls = declared or type(request)
        envelope = envelopes.wrap(
            request, cls, element, header, soap12=self.soap12, encoded=encoded
        )
        status, data = self._send(envelope, action)
        if returns is NoReply and status in _SUCCESS_STATUSES and not data.strip():
            return returns()
        if (body := envelopes.find_body(data)) is None:
            message = f"{self.address} answered HTTP {status}, and not in SOAP"
            raise TransportError(message, _transient=status in _TRANSIENT_STATUSES)
        if fault := envelopes.find_fault(body, faults, encoded):
            raise fault
        if status not in _SUCCESS_STATUSES:
            raise TransportError(f"{self.address} answered HTTP {status}, with no SOAP fault")
        try:
            if returns is NoReply:
                envelopes.check_void(body, element)
                return returns()
            if rpc and element:
                content = envelopes.find_rpc_reply(body, element)
            else:
                content = body if bare_reply else envelopes.find_reply(body, reply)
            if encoded and element and not (reply or bare_reply):
                envelopes.name_result(content, returns, element)
            return decode(returns, content, encoded=encoded)
        except Misfit as error:
            raise TransportError(f"the reply from {self.address} does not fit: {error}") from None

    def _send(self, envelope: AnyXml, action: str) -> tuple[int, bytes]:
        headers = self._headers(action)
        if self._credentials:
            headers |= self._credentials.headers_for(self.address)
        if self._wsse:
            envelope, headers = self._wsse.apply(envelope, headers)
        return self.transport.post(
            self.address, etree.tostring(envelope, encoding="utf-8"), headers
        )

    def _headers(self, action: str) -> dict[str, str]:
        action = quote(action, safe=string.punctuation + " ")  # A header is one line of ASCII.
        if self.soap12:
            return {"Content-Type": f'application/soap+xml; charset=utf-8; action="{action}"'}
        return {"Content-Type": "text/xml; charset=utf-8", "SOAPAction": f'"{action}"'}


class Directory(ABC):
    """Finds services. A generated subclass has a property for each."""

    @abstractmethod
    def _bind(self, stub: type[S]) -> S:
        """A stub at an address of the service that it is named for."""
