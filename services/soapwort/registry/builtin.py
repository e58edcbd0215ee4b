"""The registry's own entries: the standard tModels, and the business that lists this server.

Services are described as the OASIS note on WSDL in UDDI does it: a tModel for the portType, one for
the binding, and a bindingTemplate for the port that refers to both.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Engine

from soapwort.registry import store
from soapwort.registry.database import writing
from soapwort.registry.entities import (
    AccessPoint,
    BindingTemplate,
    BindingTemplates,
    BusinessEntity,
    BusinessService,
    BusinessServices,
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
from soapwort.registry.tables import entities

DOMAIN = "uddi:soapwort.invalid"
BUSINESS_KEY = f"{DOMAIN}:platform"

_UDDI = "uddi:uddi.org"
# Each standard tModel's key after uddi:uddi.org, its name, and its type.
_STANDARD = (
    ("categorization:types", "uddi-org:types", "categorization"),
    ("categorization:general_keywords", "uddi-org:general_keywords", "categorization"),
    ("wsdl:types", "uddi-org:wsdl:types", "categorization"),
    ("xml:namespace", "uddi-org:xml:namespace", "categorization"),
    ("xml:localname", "uddi-org:xml:localName", "categorization"),
    ("wsdl:porttypereference", "uddi-org:wsdl:portTypeReference", "categorization"),
    ("wsdl:categorization:protocol", "uddi-org:wsdl:categorization:protocol", "categorization"),
    ("wsdl:categorization:transport", "uddi-org:wsdl:categorization:transport", "categorization"),
    ("protocol:soap", "uddi-org:protocol:soap", "protocol"),
    ("transport:http", "uddi-org:http", "transport"),
)


@dataclass(frozen=True, slots=True)
class Listing:
    """One of this server's services."""

    name: str
    description: str
    namespace: str
    address: str

    def key(self, part: str) -> str:
        return f"{DOMAIN}:{self.name.lower()}:{part}"


def register(database: Engine, listings: Sequence[Listing]) -> None:
    """Replace all that is built in at once, so that a restart leaves nothing double or stale."""
    business = BusinessEntity(
        name=(Name(value="Soapwort"),),
        description=(Description(value="The compiler services of this server."),),
        business_services=BusinessServices(business_service=tuple(map(_service, listings))),
        business_key=BUSINESS_KEY,
    )
    tmodels = [
        TModel(
            name=Name(value=name),
            category_bag=_categories({"categorization:types": type_}),
            t_model_key=f"{_UDDI}:{key}",
        )
        for key, name, type_ in _STANDARD
    ]
    tmodels += [tmodel for listing in listings for tmodel in _wsdl_tmodels(listing)]
    with writing(database) as connection:
        connection.execute(entities.delete().where(entities.c.owner.is_(None)))
        for tmodel in tmodels:
            store.insert(connection, tmodel)
        store.insert(connection, business)


def _categories(values: dict[str, str]) -> CategoryBag:
    references = (
        KeyedReference(t_model_key=f"{_UDDI}:{k}", key_value=v) for k, v in values.items()
    )
    return CategoryBag(keyed_reference=tuple(references))


def _wsdl(listing: Listing) -> tuple[OverviewDoc]:
    # Strict zeep cannot read an overviewDoc that has no description.
    url = OverviewUrl(value=f"{listing.address}?wsdl", use_type="wsdlInterface")
    return (OverviewDoc(description=(Description(value="The WSDL."),), overview_url=url),)


def _wsdl_tmodels(listing: Listing) -> list[TModel]:
    port_type = {"wsdl:types": "portType"}
    binding = {
        "wsdl:types": "binding",
        "wsdl:porttypereference": listing.key("porttype"),
        "categorization:types": "wsdlSpec",
        "wsdl:categorization:protocol": f"{_UDDI}:protocol:soap",
        "wsdl:categorization:transport": f"{_UDDI}:transport:http",
    }
    return [
        TModel(
            name=Name(value=listing.name),
            overview_doc=_wsdl(listing),
            category_bag=_categories(categories | {"xml:namespace": listing.namespace}),
            t_model_key=listing.key(part),
        )
        for part, categories in (("porttype", port_type), ("binding", binding))
    ]


def _service(listing: Listing) -> BusinessService:
    port = InstanceDetails(overview_doc=_wsdl(listing), instance_parms=listing.name)
    follows = (
        TModelInstanceInfo(t_model_key=listing.key("binding"), instance_details=port),
        TModelInstanceInfo(t_model_key=listing.key("porttype")),
    )
    binding = BindingTemplate(
        access_point=AccessPoint(value=listing.address, use_type="endPoint"),
        t_model_instance_details=TModelInstanceDetails(t_model_instance_info=follows),
        binding_key=listing.key("port"),
        service_key=listing.key("service"),
    )
    categories = {
        "wsdl:types": "service",
        "xml:namespace": listing.namespace,
        "xml:localname": f"{listing.name}Service",
    }
    return BusinessService(
        name=(Name(value=listing.name),),
        description=(Description(value=listing.description),),
        binding_templates=BindingTemplates(binding_template=(binding,)),
        category_bag=_categories(categories),
        service_key=listing.key("service"),
        business_key=BUSINESS_KEY,
    )
