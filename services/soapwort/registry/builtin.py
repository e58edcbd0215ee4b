"""The registry's own entries: the standard tModels, and the business that lists the services.

Services are described as the OASIS note on WSDL in UDDI does it: a tModel for the portType, one for
the binding, and a bindingTemplate for the port that refers to both.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from soapwort.registry import store
from soapwort.registry.database import Transaction
from soapwort.registry.entities import (
    AccessPoint,
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    CategoryBag,
    Description,
    Entity,
    InstanceDetails,
    KeyedReference,
    Name,
    OverviewDoc,
    OverviewUrl,
    TModel,
    TModelInstanceDetails,
    TModelInstanceInfo,
)
from soapwort.registry.family import key_of
from soapwort.registry.keys import BUSINESS_KEY, DOMAIN, GENERATOR, LEASE, UDDI
from soapwort.registry.leases import lease
from soapwort.registry.tables import entities

BUSINESS_NAME = "Soapwort"
# The address in entries that replicas share. Each caller is shown the one that it used instead.
ANY_REPLICA = "http://replica.soapwort.invalid"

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
CANONICAL = (
    *((f"{UDDI}:{key}", name, type_) for key, name, type_ in _STANDARD),
    (UDDI + GENERATOR, "uddi-org:keyGenerator", "keyGenerator"),
    (DOMAIN + GENERATOR, "soapwort:keyGenerator", "keyGenerator"),
    (LEASE, "soapwort:lease", "categorization"),
)


@dataclass(frozen=True, slots=True)
class Listing:
    """One of this server's services."""

    name: str
    description: str
    namespace: str
    path: str

    def key(self, part: str) -> str:
        return f"{DOMAIN}:{self.name.lower()}:{part}"


def seed(transaction: Transaction, listings: Sequence[Listing]) -> None:
    """Bring the entries that replicas share up to date. No replica's binding is touched."""
    business = BusinessEntity(
        name=(Name(value=BUSINESS_NAME),),
        description=(Description(value="The compiler services of this server."),),
        business_key=BUSINESS_KEY,
    )
    wanted: list[Entity] = [
        TModel(
            name=Name(value=name),
            category_bag=_categories({"categorization:types": type_}),
            t_model_key=key,
        )
        for key, name, type_ in CANONICAL
    ]
    wanted += [tmodel for listing in listings for tmodel in _wsdl_tmodels(listing)]
    wanted += [business, *map(_service, listings)]
    keys = [key_of(each) for each in wanted]
    store.remove_expired(transaction)
    query = select(entities.c.document).where(entities.c.key.in_(keys))
    stored = {document.encode() for document in transaction.connection.scalars(query)}
    store.put(transaction, None, [each for each in wanted if store.document_of(each) not in stored])
    # A service that only another version offers stays for as long as a replica serves it.
    others = select(entities.c.key).where(
        entities.c.parent == BUSINESS_KEY, entities.c.key.not_in(keys)
    )
    for key in transaction.connection.scalars(others).all():
        served = select(entities.c.key).where(entities.c.parent == key)
        if not transaction.connection.scalar(served):
            store.remove(transaction, entities.c.key == key)


def binding(listing: Listing, address: str, replica: str, lease_seconds: int) -> BindingTemplate:
    port = InstanceDetails(overview_doc=_wsdl(listing), instance_parms=listing.name)
    follows = (
        TModelInstanceInfo(t_model_key=listing.key("binding"), instance_details=port),
        TModelInstanceInfo(t_model_key=listing.key("porttype")),
    )
    return BindingTemplate(
        access_point=AccessPoint(value=address + listing.path, use_type="endPoint"),
        t_model_instance_details=TModelInstanceDetails(t_model_instance_info=follows),
        category_bag=CategoryBag(keyed_reference=(lease(lease_seconds),)),
        binding_key=listing.key(f"port:{replica}"),
        service_key=listing.key("service"),
    )


def _categories(values: dict[str, str]) -> CategoryBag:
    references = (KeyedReference(t_model_key=f"{UDDI}:{k}", key_value=v) for k, v in values.items())
    return CategoryBag(keyed_reference=tuple(references))


def _wsdl(listing: Listing) -> tuple[OverviewDoc]:
    # Strict zeep cannot read an overviewDoc that has no description.
    url = OverviewUrl(value=f"{ANY_REPLICA}{listing.path}?wsdl", use_type="wsdlInterface")
    return (OverviewDoc(description=(Description(value="The WSDL."),), overview_url=url),)


def _wsdl_tmodels(listing: Listing) -> list[TModel]:
    port_type = {"wsdl:types": "portType"}
    binding = {
        "wsdl:types": "binding",
        "wsdl:porttypereference": listing.key("porttype"),
        "categorization:types": "wsdlSpec",
        "wsdl:categorization:protocol": f"{UDDI}:protocol:soap",
        "wsdl:categorization:transport": f"{UDDI}:transport:http",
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
    categories = {
        "wsdl:types": "service",
        "xml:namespace": listing.namespace,
        "xml:localname": f"{listing.name}Service",
    }
    return BusinessService(
        name=(Name(value=listing.name),),
        description=(Description(value=listing.description),),
        category_bag=_categories(categories),
        service_key=listing.key("service"),
        business_key=BUSINESS_KEY,
    )
