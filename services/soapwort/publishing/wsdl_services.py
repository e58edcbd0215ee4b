"""The services that a WSDL offers. Listing them needs no schema, so none is fetched."""

import textwrap
from collections.abc import Iterator

from soapwort.base.errors import invalid
from soapwort.registry.mapping import Offer, Port, QName
from soapwort_client.fetching import Fetcher, is_url
from soapwort_client.generator import GenerationError
from soapwort_client.generator.components import Component
from soapwort_client.generator.zeep_wsdl import Binding12, OtherBinding, Wsdls

MAX_DESCRIPTION_CHARS = 255  # UDDI's limit.


def read_offers(
    location: str, wsdl_url: str | None = None, fetcher: Fetcher | None = None
) -> list[Offer]:
    """Callers are sent to `wsdl_url` for the WSDL: by default its own URL, or the service's."""
    fetcher = fetcher or Fetcher()
    location = fetcher.admit(location)
    wsdl = wsdl_url or (location if is_url(location) else "")
    try:
        offers = list(_offers(Wsdls([location], fetcher, schemas=False), wsdl))
    except GenerationError as error:
        raise invalid("wsdl", str(error)) from None
    if not offers:
        raise invalid("wsdl", f"{location} has no wsdl:service with a SOAP port")
    return offers


def _offers(wsdls: Wsdls, wsdl: str) -> Iterator[Offer]:
    for service in wsdls.components.all("service"):
        if ports := tuple(_ports(wsdls, service)):
            name = QName(*service.node.qname)
            # A stub looks for its service under the name of its portType.
            names = tuple(dict.fromkeys([name.name, *(port.port_type.name for port in ports)]))
            description = textwrap.shorten(service.node.doc, MAX_DESCRIPTION_CHARS)
            yield Offer(name, names, description, wsdl, ports)


def _ports(wsdls: Wsdls, service: Component) -> Iterator[Port]:
    for port in wsdls.ports(service):
        binding = wsdls.binding_of(port)
        if not isinstance(binding, OtherBinding):
            port_type = QName(binding.port_name.namespace or "", binding.port_name.localname)
            soap12 = isinstance(binding, Binding12)
            yield Port(
                port.node.get("name"), QName(*binding.node.qname), port_type, port.address, soap12
            )
