"""The registry's own entries: the standard tModels, and the business that lists the services."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from soapwort.registry import mapping, store
from soapwort.registry.database import Transaction
from soapwort.registry.entities import (
    BindingTemplate,
    BusinessEntity,
    Description,
    Entity,
    Name,
    TModel,
)
from soapwort.registry.family import key_of
from soapwort.registry.keys import BUSINESS_KEY, DOMAIN, GENERATOR, LEASE, UDDI
from soapwort.registry.leases import lease
from soapwort.registry.mapping import Offer, Port, QName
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

    def key(self, part: str, _: QName | None = None) -> str:
        return f"{DOMAIN}:{self.name.lower()}:{part}"

    def offer(self, address: str) -> Offer:
        """The service as its WSDL has it, at the server with this address."""
        name, url = QName(self.namespace, self.name), address + self.path
        port = Port(self.name, name, name, url)
        service = QName(self.namespace, f"{self.name}Service")
        return Offer(service, (self.name,), self.description, f"{url}?wsdl", (port,))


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
            category_bag=mapping.categories({"categorization:types": type_}),
            t_model_key=key,
        )
        for key, name, type_ in CANONICAL
    ]
    for listing in listings:
        wanted += mapping.tmodels(listing.offer(ANY_REPLICA), listing.key)
    wanted.append(business)
    for listing in listings:
        wanted.append(mapping.service(listing.offer(ANY_REPLICA), listing.key, BUSINESS_KEY))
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
    offer = listing.offer(ANY_REPLICA)
    (port,) = listing.offer(address).ports
    key = listing.key(f"port:{replica}")
    return mapping.binding(offer, port, listing.key, key, [lease(lease_seconds)])
