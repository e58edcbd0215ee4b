"""A WSDL's service as UDDI entries, as the OASIS note on WSDL in UDDI has it.

There is a tModel for each portType and each binding, a businessService for the service, and a
bindingTemplate for each port, which refers to both tModels.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from soapwort.registry.entities import (
    AccessPoint,
    BindingTemplate,
    BusinessService,
    CategoryBag,
    Description,
    InstanceDetails,
    KeyedReference,
    Name,
    OverviewDoc,
    OverviewUrl,
    TModel,
    TModelInstanceDetails,
    TModelInstanceInfo,
)
from soapwort.registry.keys import UDDI


class QName(NamedTuple):
    namespace: str
    name: str


@dataclass(frozen=True, slots=True)
class Port:
    name: str
    binding: QName
    port_type: QName
    address: str
    soap12: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    """A wsdl:service, to be listed under `names`. `wsdl` is where others can read it."""

    service: QName
    names: tuple[str, ...]
    description: str
    wsdl: str
    ports: tuple[Port, ...]


# Gives the key of the entry for a part of a WSDL.
Keys = Callable[[Literal["service", "binding", "porttype"], QName], str]


def tmodels(offer: Offer, keys: Keys) -> list[TModel]:
    """A portType comes before the bindings that refer to it."""
    found: dict[str, tuple[QName, dict[str, str]]] = {}
    for port in offer.ports:
        port_type = keys("porttype", port.port_type)
        found[port_type] = port.port_type, {"wsdl:types": "portType"}
        found[keys("binding", port.binding)] = (
            port.binding,
            {
                "wsdl:types": "binding",
                "wsdl:porttypereference": port_type,
                "categorization:types": "wsdlSpec",
                "wsdl:categorization:protocol": f"{UDDI}:protocol:soap",
                "wsdl:categorization:transport": f"{UDDI}:transport:http",
            },
        )
    return [
        TModel(
            name=Name(value=name),
            overview_doc=_overview(offer),
            category_bag=categories(values | {"xml:namespace": namespace}),
            t_model_key=key,
        )
        for key, ((namespace, name), values) in found.items()
    ]


def service(offer: Offer, keys: Keys, business: str) -> BusinessService:
    """Without its bindings."""
    namespace, name = offer.service
    values = {"wsdl:types": "service", "xml:namespace": namespace, "xml:localname": name}
    return BusinessService(
        name=tuple(Name(value=each) for each in offer.names),
        description=(Description(value=offer.description),) if offer.description else (),
        category_bag=categories(values),
        service_key=keys("service", offer.service),
        business_key=business,
    )


def binding(
    offer: Offer,
    port: Port,
    keys: Keys,
    key: str | None,
    extra_categories: Sequence[KeyedReference],
) -> BindingTemplate:
    details = InstanceDetails(overview_doc=_overview(offer), instance_parms=port.name)
    follows = (
        TModelInstanceInfo(t_model_key=keys("binding", port.binding), instance_details=details),
        TModelInstanceInfo(t_model_key=keys("porttype", port.port_type)),
    )
    return BindingTemplate(
        access_point=AccessPoint(value=port.address, use_type="endPoint"),
        t_model_instance_details=TModelInstanceDetails(t_model_instance_info=follows),
        category_bag=CategoryBag(keyed_reference=tuple(extra_categories))
        if extra_categories
        else None,
        binding_key=key,
        service_key=keys("service", offer.service),
    )


def categories(values: dict[str, str]) -> CategoryBag:
    """Each value in a standard scheme, which is named by what follows uddi:uddi.org in its key."""
    references = (
        KeyedReference(t_model_key=f"{UDDI}:{key}", key_value=value)
        for key, value in values.items()
        if value
    )
    return CategoryBag(keyed_reference=tuple(references))


def _overview(offer: Offer) -> tuple[OverviewDoc]:
    # Strict zeep cannot read an overviewDoc that has no description.
    url = OverviewUrl(value=offer.wsdl, use_type="wsdlInterface")
    return (OverviewDoc(description=(Description(value="The WSDL."),), overview_url=url),)
