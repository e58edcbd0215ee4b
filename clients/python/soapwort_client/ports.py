"""Read a business's addresses from a registry, each with the portType that it implements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from soapwort_client.uddi import BindingTemplate, BusinessService, CategoryBag, Inquiry

BUILT_IN_BUSINESS = "uddi:soapwort.invalid:platform"
# A keyword by which a binding says that it speaks SOAP 1.2, as UDDI's WSDL mapping cannot.
SOAP12_KEYWORD = "urn:soapwort:soap12"

_NAMESPACE = "uddi:uddi.org:xml:namespace"
_WSDL_TYPE = "uddi:uddi.org:wsdl:types"
_KEYS_PER_CALL = 1_000


class Interface(NamedTuple):
    name: str
    namespace: str | None  # None if the registry does not say.


class Port(NamedTuple):
    address: str
    soap12: bool
    service_key: str | None


Ports = dict[Interface, list[Port]]


def read_ports(registry: Inquiry, business: str, known: Ports) -> Ports:
    """What was `known`, brought up to date.

    A service keeps its last addresses: its leases may have lapsed while it still runs.
    """
    detail = registry.get_business_detail([business])
    (entity,) = detail.business_entity
    services = entity.business_services.business_service if entity.business_services else ()
    # A built-in service has the name and namespace of its portType, which saves a call.
    port_types = {} if business == BUILT_IN_BUSINESS else _port_types(registry, services)
    ports: Ports = {}
    for service in services:
        for address, binding in _end_points(service):
            port = Port(address, _speaks_soap12(binding), service.service_key)
            followed = [port_types[key] for key in _tmodel_keys(binding) if key in port_types]
            for interface in followed or _own_names(service):
                ports.setdefault(interface, []).append(port)
    if detail.truncated:  # A server whose database has failed knows of no address but its own.
        for interface, listed in ports.items():
            listed += [each for each in known.get(interface, ()) if each not in listed]
    return known | ports


def _port_types(registry: Inquiry, services: Sequence[BusinessService]) -> dict[str, Interface]:
    """By their tModels' keys. A service may have several, in namespaces other than its own."""
    bindings = [binding for service in services for _, binding in _end_points(service)]
    keys = sorted({key for binding in bindings for key in _tmodel_keys(binding)})
    found = {}
    for start in range(0, len(keys), _KEYS_PER_CALL):
        for tmodel in registry.get_tmodel_detail(keys[start : start + _KEYS_PER_CALL]).tmodel:
            if _category(tmodel.category_bag, _WSDL_TYPE) == "portType":
                namespace = _category(tmodel.category_bag, _NAMESPACE) or ""
                found[(tmodel.tmodel_key or "").lower()] = Interface(tmodel.name.value, namespace)
    return found


def _own_names(service: BusinessService) -> list[Interface]:
    namespace = _category(service.category_bag, _NAMESPACE)
    return [Interface(name.value, namespace) for name in service.name]


def _end_points(service: BusinessService) -> Iterator[tuple[str, BindingTemplate]]:
    for binding in service.binding_templates.binding_template if service.binding_templates else ():
        point = binding.access_point
        if point and (point.use_type or "endPoint") == "endPoint":
            yield point.value, binding


def _tmodel_keys(binding: BindingTemplate) -> list[str]:
    details = binding.tmodel_instance_details
    return [each.tmodel_key.lower() for each in details.tmodel_instance_info] if details else []


def _category(bag: CategoryBag | None, scheme: str) -> str | None:
    references = bag.keyed_reference if bag else ()
    return next((each.key_value for each in references if each.tmodel_key.lower() == scheme), None)


def _speaks_soap12(binding: BindingTemplate) -> bool:
    references = binding.category_bag.keyed_reference if binding.category_bag else ()
    return any(each.key_name == SOAP12_KEYWORD for each in references)
