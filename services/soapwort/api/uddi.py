"""The registry's inquiry port. Its faults carry UDDI's dispositionReport instead of our details."""

from dataclasses import replace

from soapwort.base.errors import InvalidInput
from soapwort.registry import inquiry
from soapwort.registry.errors import Code, DispositionReport, RegistryError
from soapwort.soap.faults import Fault, fault_for
from soapwort.soap.service import Service, bare_operation

NAMESPACE = "urn:uddi-org:api_v3"


def _uddi_fault(error: Exception) -> Fault:
    if isinstance(error, RegistryError):
        return Fault("Client", error.message, error.code.report(error.message))
    fault = fault_for(error)
    if fault.code not in ("Client", "Server"):
        return fault  # SOAP allows no detail on a fault that is about the envelope.
    unsupported = isinstance(error, InvalidInput) and error.diagnostics[0].code == "unsupported"
    code = Code.UNSUPPORTED if unsupported else Code.FATAL_ERROR
    return replace(fault, detail=code.report(fault.reason))


INQUIRY = Service(
    name="Inquiry",
    namespace=NAMESPACE,
    path="/uddi/inquiry",
    doc="Finds businesses, services, bindings and tModels: a subset of the UDDI v3 inquiry API.",
    operations=tuple(
        bare_operation(function, NAMESPACE)
        for function in (
            inquiry.find_business,
            inquiry.find_service,
            inquiry.find_binding,
            inquiry.find_tmodel,
            inquiry.get_business_detail,
            inquiry.get_service_detail,
            inquiry.get_binding_detail,
            inquiry.get_tmodel_detail,
        )
    ),
    fault_details=(DispositionReport,),
    fault_for=_uddi_fault,
    unsupported=frozenset({"discoveryURLs", "find_relatedBusinesses", "keyedReferenceGroup"}),
)
