"""An account in a registry, and the entries that it publishes for WSDLs.

Keys follow from the account's name and the WSDL's, so publishing again replaces the entries,
and replicas that start together agree on their keys without talking to each other.
"""

import dataclasses
import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from soapwort.registry import mapping
from soapwort.registry.entities import (
    BindingTemplate,
    BusinessEntity,
    KeyedReference,
    Name,
    TModel,
)
from soapwort.registry.errors import Code
from soapwort.registry.family import key_of, with_children
from soapwort.registry.keys import GENERAL_KEYWORDS, GENERATOR
from soapwort.registry.mapping import Offer, Port, QName
from soapwort_client import ClientError, Transport
from soapwort_client.access import PLAIN, Access
from soapwort_client.fetching import Fetcher
from soapwort_client.patience import patient
from soapwort_client.ports import SOAP12_KEYWORD
from soapwort_client.runtime import Stub
from soapwort_client.uddi import DispositionReport, Inquiry, Publication, Security
from soapwort_client.urls import split_credentials, with_headers

T = TypeVar("T")
S = TypeVar("S", bound=Stub)

# Keys are stored, so changing one of these would publish every service a second time.
_SLUG_CHARS = 40
_DIGEST_CHARS = 8

_SOAP12 = KeyedReference(t_model_key=GENERAL_KEYWORDS, key_name=SOAP12_KEYWORD, key_value="true")


def port_url(registry: str, port: str) -> str:
    """`registry` is a server's URL, though people also give that of a port, or of its WSDL."""
    return re.sub(r"(/uddi(/\w+)?)?/?(\?wsdl)?$", "", registry) + f"/uddi/{port}"


def transport_for(registry: str, timeout: float, access: Access) -> Transport:
    """The URL's password and the headers go to the registry's origin alone."""
    _, credentials = with_headers(registry, access.headers)
    return Transport(timeout, ca_file=access.ca_file, _credentials=credentials)


def fetcher_for(registry: str, access: Access) -> Fetcher:
    """The same, for reading WSDLs."""
    fetcher = Fetcher(access.ca_file)
    fetcher.admit(registry, access.headers)
    return fetcher


def is_refusal(error: Exception, *codes: Code) -> bool:
    numbers = {code.errno for code in codes}
    return isinstance(error, DispositionReport) and any(r.errno in numbers for r in error.result)


class Account:
    """Without `business`, services go under one that is named after the account."""

    def __init__(
        self,
        registry: str,
        user: str,
        password: str,
        business: str | None,
        timeout: float,
        patience: float = 0,
        access: Access = PLAIN,
    ) -> None:
        """`patience` is the seconds for which to repeat a call that meets E_busy."""
        self.registry, _ = split_credentials(registry)
        self._transport = transport_for(registry, timeout, access)
        self.inquiry = self._port(Inquiry, patience)
        self.publication = self._port(Publication, patience)
        self._security = self._port(Security, patience)
        self._user, self._password, self._token = user, password, ""
        self.domain = f"uddi:{_label(user)}.publisher.invalid"
        self._own_business = f"{self.domain}:business"
        self.business = business.lower() if business else self._own_business

    def call(self, operation: Callable[..., T], argument: Any) -> T:
        """Call a publication operation, logging in first if need be."""
        if self._token:
            try:
                return operation(_for_stub(argument), auth_info=self._token)
            except DispositionReport as report:
                if not is_refusal(report, Code.AUTH_TOKEN_EXPIRED, Code.AUTH_TOKEN_REQUIRED):
                    raise
        self._token = self._security.get_auth_token(self._user, self._password).auth_info
        return operation(_for_stub(argument), auth_info=self._token)

    def publish(
        self, offers: Sequence[Offer], bindings: Sequence[BindingTemplate] = ()
    ) -> list[str]:
        """Replace the services, and return their keys. By default, each port gets a binding."""
        self._prepare(offers)
        bindings = bindings or [self.binding(each, port) for each in offers for port in each.ports]
        services = []
        for offer in offers:
            service = mapping.service(offer, self.key, self.business)
            own = [each for each in bindings if each.service_key == service.service_key]
            services.append(with_children(service, own))
        self.call(self.publication.save_service, services)
        return [key_of(each) for each in services]

    def add_missing_services(self, offers: Sequence[Offer]) -> None:
        """Add the services that are missing. Saving the others would delete replicas' bindings."""
        present = self._prepare(offers)
        services = (mapping.service(offer, self.key, self.business) for offer in offers)
        if missing := [each for each in services if each.service_key not in present]:
            self.call(self.publication.save_service, missing)

    def binding(
        self, offer: Offer, port: Port, key: str | None = None, *extra_categories: KeyedReference
    ) -> BindingTemplate:
        if port.soap12:
            extra_categories += (_SOAP12,)
        return mapping.binding(offer, port, self.key, key, extra_categories)

    def key(self, part: str, name: QName) -> str:
        # One WSDL may be published under two of an account's businesses.
        business = self.business if part == "service" else ""
        digest = _digest(business, *name)
        return f"{self.domain}:{part}.{_slug(name.name)}.{digest}"

    def close(self) -> None:
        if self._token:
            with suppress(ClientError):  # The token expires anyway, so this is not worth a wait.
                self._port(Security, patience=0).discard_auth_token(self._token)
        self._transport.close()

    def _port(self, stub: type[S], patience: float) -> S:
        address = port_url(self.registry, stub.service_name.lower())
        return patient(stub(address, self._transport), busy=patience)

    def _prepare(self, offers: Sequence[Offer]) -> set[str | None]:
        """Save what services depend on, and return the keys of those that the business has."""
        generator = TModel(
            name=Name(value=f"{self._user}:keyGenerator"),
            category_bag=mapping.categories({"categorization:types": "keyGenerator"}),
            t_model_key=self.domain + GENERATOR,
        )
        tmodels = {t.t_model_key: t for offer in offers for t in mapping.tmodels(offer, self.key)}
        self.call(self.publication.save_tmodel, [generator, *tmodels.values()])
        try:
            (found,) = self.inquiry.get_business_detail([self.business]).business_entity
        except DispositionReport as report:
            is_missing = is_refusal(report, Code.INVALID_KEY_PASSED)
            if not (is_missing and self.business == self._own_business):
                raise
            business = BusinessEntity(name=(Name(value=self._user),), business_key=self.business)
            self.call(self.publication.save_business, [business])
            return set()
        services = found.business_services.business_service if found.business_services else ()
        return {each.service_key for each in services}


def _for_stub(value: Any) -> Any:
    """The registry's records as the dicts that a stub takes, which spell tModel as one word."""
    if dataclasses.is_dataclass(value):
        return {
            field.name.replace("t_model", "tmodel"): _for_stub(getattr(value, field.name))
            for field in dataclasses.fields(value)
        }
    return list(map(_for_stub, value)) if isinstance(value, list | tuple) else value


def _label(user: str) -> str:
    """The account's name as a label of a domain. Different names give different labels."""
    return user if user == _slug(user) else f"{_slug(user)}--{_digest(user)}"


def _slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", name.lower()[:_SLUG_CHARS])) or "x"


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:_DIGEST_CHARS]
