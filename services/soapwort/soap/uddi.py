"""The registry's three ports. Their faults carry UDDI's dispositionReport, not our details."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from soapwort.base.errors import InvalidInput, invalid
from soapwort.registry import inquiry, publication, security
from soapwort.registry.builtin import Listing
from soapwort.registry.errors import Code, DispositionReport, RegistryError
from soapwort.soap.faults import Fault, fault_for
from soapwort.soap.ports import Port, bare_method, service_ports

NAMESPACE = "urn:uddi-org:api_v3"


def _uddi_fault(error: Exception) -> Fault:
    if isinstance(error, RegistryError):
        blamed: Literal["Client", "Server"] = "Server" if error.code is Code.BUSY else "Client"
        return Fault(blamed, error.message, error.code.report(error.message))
    fault = fault_for(error)
    if fault.code not in ("Client", "Server"):
        return fault  # SOAP allows no detail on a fault that is about the envelope.
    unsupported = isinstance(error, InvalidInput) and error.diagnostics[0].code == "unsupported"
    code = Code.UNSUPPORTED if unsupported else Code.FATAL_ERROR
    return replace(fault, detail=code.report(fault.reason))


def _discreet_fault(error: Exception) -> Fault:
    """The XML parser quotes the text at which it stopped, and that may be a password."""
    if isinstance(error, InvalidInput) and error.diagnostics[0].code == "xml":
        error = invalid("xml", "the request is not well-formed XML, or it has a DOCTYPE")
    return _uddi_fault(error)


def _port(name: str, doc: str, unsupported: str, *functions: Callable[[Any, Any], object]) -> Port:
    return Port(
        name=name,
        namespace=NAMESPACE,
        path=f"/uddi/{name.lower()}",
        doc=doc,
        operations=tuple(bare_method(function, NAMESPACE) for function in functions),
        fault_details=(DispositionReport,),
        fault_for=_uddi_fault if name == "Inquiry" else _discreet_fault,
        unsupported=frozenset(unsupported.split()),
    )


INQUIRY = _port(
    "Inquiry",
    "Finds businesses, services, bindings and tModels: a subset of the UDDI v3 inquiry API.",
    "discoveryURLs find_relatedBusinesses keyedReferenceGroup",
    inquiry.find_business,
    inquiry.find_service,
    inquiry.find_binding,
    inquiry.find_tmodel,
    inquiry.get_business_detail,
    inquiry.get_service_detail,
    inquiry.get_binding_detail,
    inquiry.get_tmodel_detail,
    inquiry.get_operational_info,
)
PUBLICATION = _port(
    "Publication",
    "Saves and deletes an account's entries: a subset of the UDDI v3 publication API.",
    "hostingRedirector keyedReferenceGroup Signature",
    publication.save_business,
    publication.save_service,
    publication.save_binding,
    publication.save_tmodel,
    publication.delete_business,
    publication.delete_service,
    publication.delete_binding,
    publication.delete_tmodel,
    publication.get_registered_info,
)
SECURITY = _port(
    "Security",
    "Gives and ends the tokens that publishing needs: the UDDI v3 security API.",
    "",
    security.get_auth_token,
    security.discard_auth_token,
)
REGISTRY_PORTS = (INQUIRY, PUBLICATION, SECURITY)


def service_listings() -> list[Listing]:
    return [Listing(each.name, each.doc, each.namespace, each.path) for each in service_ports()]
