"""From a service's entry to what its WSDL says of it. All of the entry may be a stranger's text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.publishing import addresses
from soapwort.publishing.browsing import bindings_of, documents_of
from soapwort.registry.keys import UDDI
from soapwort_client import uddi
from soapwort_client.fetching import Fetcher
from soapwort_client.generator.description import QName, Service
from soapwort_client.generator.reader import read_services
from soapwort_client.ports import SOAP12_KEYWORD
from soapwort_client.urls import may_hold_credentials


class _Port(NamedTuple):
    """`address` is None if the entry leaves it to the WSDL."""

    address: str | None
    wsdl: str
    port_types: list[QName]
    soap12: bool


def read_listed(
    registry: uddi.Inquiry, server: str, entry: uddi.BusinessService, fetcher: Fetcher
) -> list[Service]:
    """The portTypes that the entry lists, each at the first address that it gives for it."""
    ports = [_port(registry, binding) for binding in bindings_of(entry)]
    wsdl = _checked(ports[0].wsdl, "WSDL", server)
    services = list(_at_their_ports(read_services([wsdl], fetcher), ports, server))
    if not services:
        raise invalid("wsdl", f"{wsdl} does not describe the service that the registry lists")
    return services


def _port(registry: uddi.Inquiry, binding: uddi.BindingTemplate) -> _Port:
    details = binding.tmodel_instance_details
    infos = details.tmodel_instance_info if details else ()
    keys = list(dict.fromkeys(each.tmodel_key for each in infos))
    tmodels = registry.get_tmodel_detail(keys).tmodel if keys else ()
    port_types = [
        QName(_category(each, "xml:namespace"), each.name.value)
        for each in tmodels
        if _category(each, "wsdl:types") == "portType"
    ]
    references = binding.category_bag.keyed_reference if binding.category_bag else ()
    soap12 = any(each.key_name == SOAP12_KEYWORD for each in references)
    point = binding.access_point
    if point.use_type == "wsdlDeployment":
        return _Port(None, point.value, port_types, soap12)
    holders = [*(each.instance_details for each in infos), *tmodels]
    documents = (url for holder in holders for url in documents_of(holder))
    return _Port(point.value, next(documents, f"{point.value}?wsdl"), port_types, soap12)


def _category(tmodel: uddi.TModel, scheme: str) -> str:
    references = tmodel.category_bag.keyed_reference if tmodel.category_bag else ()
    return next(
        (each.key_value for each in references if each.tmodel_key == f"{UDDI}:{scheme}"), ""
    )


def _at_their_ports(
    services: Sequence[Service], ports: Sequence[_Port], server: str
) -> Iterator[Service]:
    for service in services:
        own = [each for each in ports if service.qname in each.port_types or not each.port_types]
        if fitting := [each for each in own if each.soap12 == service.soap12] or own:
            address = fitting[0].address or service.address or ""
            yield replace(service, address=_checked(address, "address", server))


def _checked(url: str, what: str, server: str) -> str:
    if may_hold_credentials(url):
        raise invalid("entry", f"the service's {what} has an @ in it, as if it held a password")
    if not addresses.is_web_address(url):
        raise invalid("entry", f"the service's {what}, {quoted(url)}, is not an http or https URL")
    # In a class, this would reach the caller's own service of the same name, at the same port.
    if addresses.is_local(url) and addresses.own_host_towards(server):
        message = (
            f"the service's {what} is {url}, which here means this machine: "
            "its publisher must give one that others can reach"
        )
        raise invalid("entry", message)
    return url
