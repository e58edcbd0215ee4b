"""Where a business's services are, as the registry last said."""

import threading
import time
from contextlib import suppress

from soapwort_client.errors import ClientError, ServiceNotFound
from soapwort_client.ports import Port, read_ports
from soapwort_client.runtime import Stub
from soapwort_client.uddi import DispositionReport, Inquiry

FRESH_SECONDS = 30.0
# A failed call asks again sooner, but a thousand of them must not ask a thousand times.
RECHECK_SECONDS = 0.2


class Listings:
    """Reads the registry at once, and again when that reading is old or has not worked."""

    def __init__(self, first: Inquiry, later: Inquiry, business: str) -> None:
        self._registry, self._business = later, business
        self._reading = threading.Lock()
        try:
            self._ports = read_ports(first, business, known={})
        except DispositionReport as report:
            if report.fault_code != "Client":
                raise
            raise ServiceNotFound(f"{first.address}: {report}") from report
        self._read_at = time.monotonic()

    def addresses(self, stub: type[Stub], *, after_failure: bool) -> list[str]:
        may_be_stale = after_failure or not self._candidates(stub)
        max_age = RECHECK_SECONDS if may_be_stale else FRESH_SECONDS
        if time.monotonic() - self._read_at > max_age:
            self._refresh()
        ports = self._only_service(stub)
        fitting = [port for port in ports if port.soap12 == stub.soap12] or ports
        return sorted({port.address for port in fitting})

    def _candidates(self, stub: type[Stub]) -> dict[str | None, list[Port]]:
        """The ports that the stub may be meant for, by their namespaces."""
        named = {
            interface.namespace: ports
            for interface, ports in self._ports.items()
            if interface.name == stub.service_name
        }
        if stub.service_namespace is None:
            return named
        for namespace in (stub.service_namespace, None):
            if namespace in named:
                return {namespace: named[namespace]}
        return {}

    def _only_service(self, stub: type[Stub]) -> list[Port]:
        lists, name = f"{self._registry.address} lists", stub.service_name
        candidates = self._candidates(stub)
        if not candidates:
            where = f" in the namespace {stub.service_namespace}" if stub.service_namespace else ""
            raise ServiceNotFound(f"{lists} no {name} service{where}")
        if len(candidates) > 1:
            raise ServiceNotFound(
                f"{lists} {name} services in several namespaces, and the stub does not say which "
                "is its own: generate it again"
            )
        ((namespace, ports),) = candidates.items()
        if namespace is None and len({port.service_key for port in ports}) > 1:
            raise ServiceNotFound(
                f"{lists} several {name} services, with no namespace to tell them apart: publish "
                "them from their WSDLs"
            )
        return ports

    def _refresh(self) -> None:
        """One thread asks, and the others go on with what is known."""
        if not self._reading.acquire(blocking=False):
            return
        try:
            with suppress(ClientError):
                self._ports = read_ports(self._registry, self._business, self._ports)
            self._read_at = time.monotonic()
        finally:
            self._reading.release()
