"""The protocols in which the pool's workers answer."""

from soapwort.contract.catalogue import all_services
from soapwort.contract.messages import Responder
from soapwort.json.endpoint import json_endpoints
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.ports import service_ports


def service_responders() -> dict[str, Responder]:
    """By route."""
    by_soap = {port.path: Endpoint(port) for port in service_ports()}
    by_json = {each.path: each for each in json_endpoints(all_services())}
    return {**by_soap, **by_json}
