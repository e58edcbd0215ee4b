"""The services that a WSDL offers. Listing them needs no schema, so none is fetched."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from lxml import etree
from lxml.etree import _Element

from soapwort.base.errors import invalid
from soapwort.registry.mapping import Offer, Port, QName
from soapwort_client.fetching import Fetcher, beside, is_url

MAX_DOCUMENTS = 50
MAX_DESCRIPTION_CHARS = 255  # UDDI's limit.

_WSDL = "{http://schemas.xmlsoap.org/wsdl/}"
_SOAP11 = "{http://schemas.xmlsoap.org/wsdl/soap/}"
_SOAP12 = "{http://schemas.xmlsoap.org/wsdl/soap12/}"


def read_offers(location: str, wsdl_url: str | None = None) -> list[Offer]:
    """Callers are sent to `wsdl_url` for the WSDL: by default its own URL, or the service's."""
    fetcher = Fetcher()
    location = fetcher.admit(location)
    roots = _documents(fetcher, location)
    bindings = {_name(b): b for root in roots for b in root.iterchildren(f"{_WSDL}binding")}
    offers = []
    for service in (each for root in roots for each in root.iterchildren(f"{_WSDL}service")):
        if ports := tuple(_ports(service, bindings)):
            name = _name(service)
            # A stub looks for its service under the name of its portType.
            names = tuple(dict.fromkeys([name.name, *(port.port_type.name for port in ports)]))
            text = "".join(service.xpath("*[local-name()='documentation']//text()"))
            wsdl = wsdl_url or (location if is_url(location) else "")
            description = textwrap.shorten(text, MAX_DESCRIPTION_CHARS)
            offers.append(Offer(name, names, description, wsdl, ports))
    if not offers:
        raise invalid("wsdl", f"{location} has no wsdl:service with a SOAP port")
    return offers


def _ports(service: _Element, bindings: dict[QName, _Element]) -> Iterator[Port]:
    for port in service.iterchildren(f"{_WSDL}port"):
        for address in port.iterchildren(f"{_SOAP11}address", f"{_SOAP12}address"):
            binding = _reference(port, "binding")
            if binding not in bindings:
                raise invalid("wsdl", f"the WSDL does not define the binding {binding.name}")
            port_type = _reference(bindings[binding], "type")
            location, soap12 = address.get("location", ""), address.tag == f"{_SOAP12}address"
            yield Port(port.get("name", ""), binding, port_type, location.strip(), soap12)


def _documents(fetcher: Fetcher, location: str) -> list[_Element]:
    """The WSDL, and all that it imports."""
    places = [location if is_url(location) else str(Path(location).absolute())]
    roots: list[_Element] = []
    for place in places:
        if len(roots) == MAX_DOCUMENTS:
            raise invalid("wsdl", f"{location} imports more than {MAX_DOCUMENTS} documents")
        root, found_at = _load(fetcher, place)
        roots.append(root)
        for each in root.iterchildren(f"{_WSDL}import"):
            target = fetcher.admit(_imported(found_at, each.get("location", "")))
            if target not in places:
                places.append(target)
    return roots


def _imported(importer: str, reference: str) -> str:
    if is_url(importer):
        reference = urljoin(importer, reference)
    if is_url(reference):
        return reference
    if is_url(importer):
        raise invalid("wsdl", f"{importer} is on the network, and may not import a file")
    # Without its .. steps, so that files that import each other are read once.
    return os.path.normpath(beside(importer, reference)) if reference else importer


def _load(fetcher: Fetcher, place: str) -> tuple[_Element, str]:
    hint = " (is ?wsdl missing?)" if is_url(place) and "wsdl" not in place.lower() else ""
    try:
        data, found_at = fetcher.read(place)
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False)), found_at
    except etree.XMLSyntaxError as error:
        raise invalid("wsdl", f"cannot read {place}: {error}{hint}") from None
    except ValueError as error:
        raise invalid("wsdl", f"{error}{hint}") from None


def _name(element: _Element) -> QName:
    root = element.getroottree().getroot()
    return QName(root.get("targetNamespace", ""), element.get("name", ""))


def _reference(element: _Element, attribute: str) -> QName:
    prefix, _, name = element.get(attribute, "").strip().rpartition(":")
    return QName(element.nsmap.get(prefix or None, ""), name)
