"""The protocols in which the pool's workers answer. A new one needs only a line here."""

from soapwort.contract.messages import Responder
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.ports import service_ports


def service_responders() -> dict[str, Responder]:
    """By route."""
    return {port.path: Endpoint(port) for port in service_ports()}
