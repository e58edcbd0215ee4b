"""Put entities into the tables, and take them out again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, select

from soapwort.registry.entities import (
    BindingTemplate,
    BindingTemplates,
    BusinessEntity,
    BusinessService,
    BusinessServices,
    Entity,
    KeyedReference,
    Name,
    TModel,
)
from soapwort.registry.tables import entities, keyed_references, names

E = TypeVar("E", BusinessEntity, BusinessService, BindingTemplate, TModel)

KINDS: dict[type[Entity], str] = {
    BusinessEntity: "business",
    BusinessService: "service",
    BindingTemplate: "binding",
    TModel: "tModel",
}


class _Parts(NamedTuple):
    key: str | None
    parent: str | None
    names: Sequence[Name]
    childless: Entity
    children: Sequence[Entity] = ()


def insert(connection: Connection, entity: Entity, position: int = 0) -> None:
    """Store a new entity and its children. All their keys are given, in lower case."""
    parts = _parts(entity)
    row = {
        "key": parts.key,
        "kind": KINDS[type(entity)],
        "parent": parts.parent,
        "position": position,
        "hidden": isinstance(entity, TModel) and entity.deleted,
        "first_name": parts.names[0].value if parts.names else "",
        "modified": datetime.now(UTC).replace(tzinfo=None),
        "document": msgspec.json.encode(parts.childless).decode(),
    }
    connection.execute(entities.insert(), row)
    name_rows = [
        {"name": name.value, "folded": name.value.casefold(), "lang": (name.lang or "").lower()}
        for name in parts.names
    ]
    for table, rows in ((names, name_rows), (keyed_references, list(_reference_rows(entity)))):
        if rows:
            placed = [{"entity": parts.key, "position": n, **row} for n, row in enumerate(rows)]
            connection.execute(table.insert(), placed)
    for place, child in enumerate(parts.children):
        insert(connection, child, place)


def _parts(entity: Entity) -> _Parts:
    match entity:
        case BusinessEntity(business_services=held):
            childless = replace(entity, business_services=None)
            services = held.business_service if held else ()
            return _Parts(entity.business_key, None, entity.name, childless, services)
        case BusinessService(binding_templates=templates):
            alone = replace(entity, binding_templates=None)
            bindings = templates.binding_template if templates else ()
            return _Parts(entity.service_key, entity.business_key, entity.name, alone, bindings)
        case BindingTemplate():
            return _Parts(entity.binding_key, entity.service_key, (), entity)
        case TModel():
            return _Parts(entity.t_model_key, None, (entity.name,), entity)


def _reference_rows(entity: Entity) -> Iterator[dict[str, str]]:
    bags: dict[str, Sequence[KeyedReference]] = {}
    if entity.category_bag:
        bags["category"] = entity.category_bag.keyed_reference
    if isinstance(entity, BusinessEntity | TModel) and entity.identifier_bag:
        bags["identifier"] = entity.identifier_bag.keyed_reference
    if isinstance(entity, BindingTemplate) and entity.t_model_instance_details:
        infos = entity.t_model_instance_details.t_model_instance_info
        bags["instance"] = [KeyedReference(t_model_key=i.t_model_key, key_value="") for i in infos]
    for bag, references in bags.items():
        for each in references:
            yield {
                "bag": bag,
                "tmodel": each.t_model_key,
                "key_name": each.key_name or "",
                "key_value": each.key_value,
                "folded": each.key_value.casefold(),
            }


def load(connection: Connection, kind: type[E], keys: Sequence[str]) -> dict[str, E]:
    """Those of the keys that name an entity of this kind, each without its children."""
    query = select(entities.c.key, entities.c.document).where(
        entities.c.kind == KINDS[kind], entities.c.key.in_(keys)
    )
    return {key: msgspec.json.decode(text, type=kind) for key, text in connection.execute(query)}


def children(
    connection: Connection, kind: type[E], parents: Sequence[str], *wanted: ColumnElement[bool]
) -> defaultdict[str, list[E]]:
    """The children of each parent, in the order in which they were saved, without their own."""
    query = select(entities.c.parent, entities.c.document).order_by(entities.c.position)
    found: defaultdict[str, list[E]] = defaultdict(list)
    for parent, text in connection.execute(query.where(entities.c.parent.in_(parents), *wanted)):
        found[parent].append(msgspec.json.decode(text, type=kind))
    return found


def with_bindings(
    connection: Connection, services: Sequence[BusinessService]
) -> list[BusinessService]:
    held = children(connection, BindingTemplate, [each.service_key or "" for each in services])
    return [
        replace(service, binding_templates=BindingTemplates(binding_template=tuple(bindings)))
        if (bindings := held[service.service_key or ""])
        else service
        for service in services
    ]


def with_services(connection: Connection, business: BusinessEntity) -> BusinessEntity:
    key = business.business_key or ""
    services = with_bindings(connection, children(connection, BusinessService, [key])[key])
    held = BusinessServices(business_service=tuple(services)) if services else None
    return replace(business, business_services=held)
