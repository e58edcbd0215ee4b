"""Treat the four kinds of entity alike: each may have a key, a parent, names and children."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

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

E = TypeVar("E", bound=Entity)


class Kind(NamedTuple):
    name: str
    key_field: str
    parent: type[Entity] | None = None
    child: type[Entity] | None = None


KINDS: dict[type, Kind] = {
    BusinessEntity: Kind("business", "business_key", None, BusinessService),
    BusinessService: Kind("service", "service_key", BusinessEntity, BindingTemplate),
    BindingTemplate: Kind("binding", "binding_key", BusinessService),
    TModel: Kind("tModel", "t_model_key"),
}


def kind_of(entity: Entity) -> Kind:
    return KINDS[type(entity)]


def key_of(entity: Entity) -> str:
    """In lower case, and empty if there is none."""
    return (getattr(entity, kind_of(entity).key_field) or "").lower()


def parent_key_of(entity: Entity) -> str:
    parent = kind_of(entity).parent
    return (getattr(entity, KINDS[parent].key_field) or "").lower() if parent else ""


def with_keys(entity: E, key: str, parent_key: str) -> E:
    kind = kind_of(entity)
    keys: dict[str, Any] = {kind.key_field: key}
    if kind.parent:
        keys[KINDS[kind.parent].key_field] = parent_key
    return replace(entity, **keys)


def names_of(entity: Entity) -> Sequence[Name]:
    if isinstance(entity, BindingTemplate):
        return ()
    return (entity.name,) if isinstance(entity, TModel) else entity.name


def categories_of(entity: Entity) -> Sequence[KeyedReference]:
    return entity.category_bag.keyed_reference if entity.category_bag else ()


def children_of(entity: Entity) -> Sequence[Entity]:
    match entity:
        case BusinessEntity(business_services=BusinessServices() as services):
            return services.business_service
        case BusinessService(binding_templates=BindingTemplates() as templates):
            return templates.binding_template
        case _:
            return ()


def with_children(entity: E, children: Sequence[Any]) -> E:
    """The schema allows no empty wrapper, so with no children there is none."""
    changes: dict[str, Any]
    if isinstance(entity, BusinessEntity):
        services = BusinessServices(business_service=tuple(children)) if children else None
        changes = {"business_services": services}
    elif isinstance(entity, BusinessService):
        bindings = BindingTemplates(binding_template=tuple(children)) if children else None
        changes = {"binding_templates": bindings}
    else:
        return entity
    return replace(entity, **changes)


def descend(entities: Sequence[Entity]) -> Iterator[Entity]:
    """The entities and all that is in them, each parent before its children."""
    for entity in entities:
        yield entity
        yield from descend(children_of(entity))
