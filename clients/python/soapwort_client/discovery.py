"""Find a platform's services in its registry."""

from collections.abc import Mapping
from typing import Self, TypeVar

from soapwort_client.errors import ServiceNotFound
from soapwort_client.runtime import Stub
from soapwort_client.stubs import Services
from soapwort_client.transport import DEFAULT_TIMEOUT, Transport
from soapwort_client.uddi import BusinessService, DispositionReport, Inquiry

S = TypeVar("S", bound=Stub)

BUILT_IN_BUSINESS = "uddi:soapwort.invalid:platform"


class Platform(Services):
    """The services of one business, each a property. `registry` is the inquiry stub."""

    def __init__(self, registry: Inquiry, addresses: Mapping[str, str]) -> None:
        self.registry = registry
        self._addresses = addresses

    def _bind(self, stub: type[S]) -> S:
        if stub.service_name not in self._addresses:
            raise ServiceNotFound(f"{self.registry.address} lists no {stub.service_name} service")
        return stub(self._addresses[stub.service_name], self.registry.transport)

    def close(self) -> None:
        """Close the connections that are kept open between calls."""
        self.registry.transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    url: str, *, business: str = BUILT_IN_BUSINESS, timeout: float = DEFAULT_TIMEOUT
) -> Platform:
    """Ask the registry at `url` where a business's services are. `timeout` is in seconds."""
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{url!r} is not a server's URL, such as http://127.0.0.1:8000")
    registry = Inquiry(f"{url.rstrip('/')}/uddi/inquiry", Transport(timeout))
    try:
        (entity,) = registry.get_business_detail([business]).business_entity
    except DispositionReport as report:
        registry.transport.close()
        raise ServiceNotFound(f"{registry.address}: {report}") from report
    services = entity.business_services.business_service if entity.business_services else ()
    addresses = {
        name.value: address
        for service in services
        if (address := _end_point(service))
        for name in service.name
    }
    return Platform(registry, addresses)


def _end_point(service: BusinessService) -> str | None:
    bindings = service.binding_templates.binding_template if service.binding_templates else ()
    points = (binding.access_point for binding in bindings)
    return next((point.value for point in points if point.use_type == "endPoint"), None)
