"""Entities in brief, as searches list them. The schema allows no empty list, so that is None."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement

from soapwort.registry.entities import BusinessEntity, BusinessService, TModel
from soapwort.registry.family import key_of, parent_key_of
from soapwort.registry.loading import Loader, by_parent
from soapwort.registry.messages import (
    BusinessInfo,
    BusinessInfos,
    ServiceInfo,
    ServiceInfos,
    TModelInfo,
    TModelInfos,
)
from soapwort.registry.tables import entities


def business_infos(
    loader: Loader, businesses: Sequence[BusinessEntity], *wanted: ColumnElement[bool]
) -> BusinessInfos | None:
    """Each business lists those of its services that are wanted."""
    of_businesses = entities.c.parent.in_([key_of(each) for each in businesses])
    services = by_parent(loader.where(BusinessService, of_businesses, *wanted))
    infos = tuple(
        BusinessInfo(
            name=each.name,
            description=each.description,
            service_infos=service_infos(services[key_of(each)]),
            business_key=key_of(each),
        )
        for each in businesses
    )
    return BusinessInfos(business_info=infos) if infos else None


def service_infos(services: Sequence[BusinessService]) -> ServiceInfos | None:
    infos = tuple(
        ServiceInfo(name=each.name, service_key=key_of(each), business_key=parent_key_of(each))
        for each in services
    )
    return ServiceInfos(service_info=infos) if infos else None


def tmodel_infos(tmodels: Sequence[TModel]) -> TModelInfos | None:
    infos = tuple(
        TModelInfo(name=each.name, description=each.description, t_model_key=key_of(each))
        for each in tmodels
    )
    return TModelInfos(t_model_info=infos) if infos else None
