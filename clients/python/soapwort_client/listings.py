"""Where a business's services are, as the registry last said."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from soapwort_client.errors import ClientError, ServiceNotFound
from soapwort_client.uddi import BindingTemplate, BusinessService, DispositionReport, Inquiry

FRESH_SECONDS = 30.0
# A failed call asks again sooner, but a thousand of them must not ask a thousand times.
DOUBTED_SECONDS = 0.2
# A keyword by which a binding says that it speaks SOAP 1.2, as UDDI's WSDL mapping cannot.
SOAP12_KEYWORD = "urn:soapwort:soap12"

# For each service's name, its addresses and whether each speaks SOAP 1.2.
_Ports = dict[str, list[tuple[str, bool]]]


class Listings:
    """Reads the registry at once, and again when that reading is old or in doubt."""

    def __init__(self, first: Inquiry, later: Inquiry, business: str) -> None:
        self._registry, self._business = later, business
        self._reading = threading.Lock()
        try:
            self._ports = _read(first, business)
        except DispositionReport as report:
            if report.fault_code != "Client":
                raise
            raise ServiceNotFound(f"{first.address}: {report}") from report
        self._read_at = time.monotonic()

    def addresses(self, name: str, soap12: bool, *, in_doubt: bool) -> list[str]:
        doubted = in_doubt or name not in self._ports
        if time.monotonic() - self._read_at > (DOUBTED_SECONDS if doubted else FRESH_SECONDS):
            self._refresh()
        if not (ports := self._ports.get(name)):
            raise ServiceNotFound(f"{self._registry.address} lists no {name} service")
        fitting = [port for port in ports if port[1] == soap12] or ports
        return sorted({address for address, _ in fitting})

    def _refresh(self) -> None:
        """One thread asks, and the others go on with what is known."""
        if not self._reading.acquire(blocking=False):
            return
        try:
            # A service keeps its last addresses: its leases may have lapsed while it still runs.
            with suppress(ClientError):
                self._ports = self._ports | _read(self._registry, self._business)
            self._read_at = time.monotonic()
        finally:
            self._reading.release()


def _read(registry: Inquiry, business: str) -> _Ports:
    (entity,) = registry.get_business_detail([business]).business_entity
    ports: _Ports = {}
    for service in entity.business_services.business_service if entity.business_services else ():
        for name in service.name:
            for port in _end_points(service):
                ports.setdefault(name.value, []).append(port)
    return ports


def _end_points(service: BusinessService) -> Iterator[tuple[str, bool]]:
    for binding in service.binding_templates.binding_template if service.binding_templates else ():
        point = binding.access_point
        if point and (point.use_type or "endPoint") == "endPoint":
            yield point.value, _speaks_soap12(binding)


def _speaks_soap12(binding: BindingTemplate) -> bool:
    references = binding.category_bag.keyed_reference if binding.category_bag else ()
    return any(each.key_name == SOAP12_KEYWORD for each in references)
