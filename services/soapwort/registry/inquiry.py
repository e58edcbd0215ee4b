"""UDDI's inquiry operations. Each reads in one transaction, so it sees no half-finished save."""

from collections.abc import Sequence

from sqlalchemy import Connection, Engine

from soapwort.base.diagnostics import quoted
from soapwort.registry import store
from soapwort.registry.entities import BindingTemplate, BusinessEntity, BusinessService, TModel
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.messages import (
    BindingDetail,
    BusinessDetail,
    BusinessInfo,
    BusinessInfos,
    BusinessList,
    FindBinding,
    FindBusiness,
    FindService,
    FindTModel,
    GetBindingDetail,
    GetBusinessDetail,
    GetOperationalInfo,
    GetServiceDetail,
    GetTModelDetail,
    OperationalInfos,
    ServiceDetail,
    ServiceInfo,
    ServiceInfos,
    ServiceList,
    TModelDetail,
    TModelInfo,
    TModelInfos,
    TModelList,
)
from soapwort.registry.search import MOST_ROWS, Condition, Search, parent_of
from soapwort.registry.store import KINDS, E
from soapwort.registry.tables import entities


def find_business(database: Engine, find: FindBusiness) -> BusinessList:
    """Find businesses. With a tModelBag, each lists only the services that matched."""
    with database.connect() as connection:
        search = Search(connection, BusinessEntity, find)
        search.by_names(find.name)
        search.by_identifiers(find.identifier_bag)
        search.by_categories(find.category_bag)
        of_services = [parent_of(binding) for binding in _of_bindings(search, find)]
        search.conditions += map(parent_of, of_services)
        keys, page = search.page()
        services = store.children(connection, BusinessService, keys, *of_services)
        infos = tuple(
            BusinessInfo(
                name=business.name,
                description=business.description,
                service_infos=_service_infos(services[key]),
                business_key=key,
            )
            for key, business in zip(keys, _get(connection, BusinessEntity, keys), strict=True)
        )
    listed = BusinessInfos(business_info=infos) if infos else None
    return BusinessList(list_description=page, business_infos=listed)


def find_service(database: Engine, find: FindService) -> ServiceList:
    """Find services. A businessKey by itself finds all that business's services."""
    with database.connect() as connection:
        search = Search(connection, BusinessService, find)
        _within(search, BusinessEntity, find.business_key)
        search.by_names(find.name)
        search.by_categories(find.category_bag)
        search.conditions += map(parent_of, _of_bindings(search, find))
        keys, page = search.page()
        services = _get(connection, BusinessService, keys)
    return ServiceList(list_description=page, service_infos=_service_infos(services))


def find_binding(database: Engine, find: FindBinding) -> BindingDetail:
    """Find bindings, newest first. A serviceKey by itself finds all that service's bindings."""
    with database.connect() as connection:
        search = Search(connection, BindingTemplate, find)
        _within(search, BusinessService, find.service_key)
        search.by_categories(find.category_bag)
        search.conditions += _of_bindings(search, find)
        keys, page = search.page()
        bindings = _get(connection, BindingTemplate, keys)
    return BindingDetail(list_description=page, binding_template=bindings)


def find_tmodel(database: Engine, find: FindTModel) -> TModelList:
    """Find tModels."""
    with database.connect() as connection:
        keys, page = _tmodel_search(connection, find).page()
        infos = tuple(
            TModelInfo(name=tmodel.name, description=tmodel.description, t_model_key=key)
            for key, tmodel in zip(keys, _get(connection, TModel, keys), strict=True)
        )
    listed = TModelInfos(t_model_info=infos) if infos else None
    return TModelList(list_description=page, t_model_infos=listed)


def get_business_detail(database: Engine, get: GetBusinessDetail) -> BusinessDetail:
    """Get businesses by key, with their services and bindings."""
    with database.connect() as connection:
        businesses = _get(connection, BusinessEntity, get.business_key)
        whole = tuple(store.with_services(connection, each) for each in businesses)
    return BusinessDetail(business_entity=whole)


def get_service_detail(database: Engine, get: GetServiceDetail) -> ServiceDetail:
    """Get services by key, with their bindings."""
    with database.connect() as connection:
        services = _get(connection, BusinessService, get.service_key)
        return ServiceDetail(business_service=tuple(store.with_bindings(connection, services)))


def get_binding_detail(database: Engine, get: GetBindingDetail) -> BindingDetail:
    """Get bindings by key."""
    with database.connect() as connection:
        return BindingDetail(binding_template=_get(connection, BindingTemplate, get.binding_key))


def get_tmodel_detail(database: Engine, get: GetTModelDetail) -> TModelDetail:
    """Get tModels by key."""
    with database.connect() as connection:
        return TModelDetail(t_model=_get(connection, TModel, get.t_model_key))


def get_operational_info(database: Engine, get: GetOperationalInfo) -> OperationalInfos:
    """Tell when entities were saved, and by whom."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def _get(connection: Connection, kind: type[E], written: Sequence[str]) -> tuple[E, ...]:
    """The entities in the order asked for. One unknown or repeated key fails the whole call."""
    _check_keys(written)
    keys = [key.lower() for key in written]
    unclaimed = store.load(connection, kind, keys)
    found: list[E] = []
    for key in keys:
        if key not in unclaimed:
            problem = "is given twice" if key in keys[: len(found)] else f"names no {KINDS[kind]}"
            raise RegistryError(Code.INVALID_KEY_PASSED, f"the key {quoted(key)} {problem}")
        found.append(unclaimed.pop(key))
    return tuple(found)


def _check_keys(keys: Sequence[str]) -> None:
    if len(keys) > MOST_ROWS:
        raise RegistryError(Code.TOO_MANY_OPTIONS, f"a call takes at most {MOST_ROWS} keys")


def _within(search: Search, kind: type[E], parent: str | None) -> None:
    if parent:
        _get(search.connection, kind, [parent])
        search.conditions.append(entities.c.parent == parent.lower())


def _tmodel_search(connection: Connection, find: FindTModel) -> Search:
    search = Search(connection, TModel, find)
    search.by_names([find.name] if find.name else [])
    search.by_identifiers(find.identifier_bag)
    search.by_categories(find.category_bag)
    return search


def _of_bindings(search: Search, find: FindBusiness | FindService | FindBinding) -> list[Condition]:
    """What the tModelBag, with the hits of an embedded find_tModel added, asks of a binding."""
    if not (find.t_model_bag or find.find_t_model):
        return []
    keys = list(find.t_model_bag.t_model_key if find.t_model_bag else ())
    _check_keys(keys)
    if find.find_t_model:
        keys += _tmodel_search(search.connection, find.find_t_model).page()[0]
    return [search.follows(keys)]


def _service_infos(services: Sequence[BusinessService]) -> ServiceInfos | None:
    infos = tuple(
        ServiceInfo(name=s.name, service_key=s.service_key or "", business_key=s.business_key or "")
        for s in services
    )
    return ServiceInfos(service_info=infos) if infos else None
