"""UDDI's inquiry operations. Each reads in one transaction, so it sees no half-finished save."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from soapwort.registry import store
from soapwort.registry.caller import Caller
from soapwort.registry.criteria import Criterion, has_child, has_parent
from soapwort.registry.database import Database, Transaction
from soapwort.registry.entities import (
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    Entity,
    TModel,
)
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import E
from soapwort.registry.keys import BUSINESS_KEY, MAX_KEYS, distinct_keys, invalid_key
from soapwort.registry.loading import Loader
from soapwort.registry.messages import (
    BindingDetail,
    BusinessDetail,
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
    OperationalInfo,
    OperationalInfos,
    ServiceDetail,
    ServiceList,
    TModelDetail,
    TModelList,
)
from soapwort.registry.search import Search
from soapwort.registry.summaries import business_infos, service_infos, tmodel_infos
from soapwort.registry.tables import entities

T = TypeVar("T")


def find_business(caller: Caller, find: FindBusiness) -> BusinessList:
    """Find businesses. With a tModelBag, each lists only the services that matched."""
    with _loading(caller) as loader:
        search = Search(loader.transaction, BusinessEntity, find)
        search.by_names(find.name)
        search.by_identifiers(find.identifier_bag)
        search.by_categories(find.category_bag)
        of_services = _of_services(search, find)
        if of_services:
            search.criteria.append(has_child(loader.transaction, BusinessService, of_services))
        keys, page = search.page()
        matched = (each.test(entities) for each in of_services)
        infos = business_infos(loader, loader.get(BusinessEntity, keys), *matched)
    return BusinessList(list_description=page, business_infos=infos)


def find_service(caller: Caller, find: FindService) -> ServiceList:
    """Find services. A businessKey by itself finds all that business's services."""

    def read(loader: Loader) -> ServiceList:
        search = Search(loader.transaction, BusinessService, find)
        search.criteria += _within(loader, BusinessEntity, find.business_key)
        search.by_names(find.name)
        search.by_categories(find.category_bag)
        search.criteria += _of_services(search, find)
        keys, page = search.page()
        services = loader.get(BusinessService, keys)
        return ServiceList(list_description=page, service_infos=service_infos(services))

    return _about(caller, _scope(find.business_key, find), read)


def find_binding(caller: Caller, find: FindBinding) -> BindingDetail:
    """Find bindings, newest first. A serviceKey by itself finds all that service's bindings."""

    def read(loader: Loader) -> BindingDetail:
        search = Search(loader.transaction, BindingTemplate, find)
        search.criteria += _within(loader, BusinessService, find.service_key)
        search.by_categories(find.category_bag)
        search.criteria += _of_bindings(search, find)
        keys, page = search.page()
        bindings = loader.get(BindingTemplate, keys)
        return BindingDetail(list_description=page, binding_template=bindings)

    return _about(caller, _scope(find.service_key, find), read)


def find_tmodel(caller: Caller, find: FindTModel) -> TModelList:
    """Find tModels."""
    with _loading(caller) as loader:
        keys, page = _tmodel_search(loader.transaction, find).page()
        tmodels = loader.get(TModel, keys)
    return TModelList(list_description=page, t_model_infos=tmodel_infos(tmodels))


def get_business_detail(caller: Caller, get: GetBusinessDetail) -> BusinessDetail:
    """Get businesses by key, with their services and bindings."""

    def read(loader: Loader) -> BusinessDetail:
        businesses = loader.whole(loader.get(BusinessEntity, get.business_key))
        return BusinessDetail(business_entity=businesses)

    return _about(caller, get.business_key, read)


def get_service_detail(caller: Caller, get: GetServiceDetail) -> ServiceDetail:
    """Get services by key, with their bindings."""

    def read(loader: Loader) -> ServiceDetail:
        services = loader.whole(loader.get(BusinessService, get.service_key))
        return ServiceDetail(business_service=services)

    return _about(caller, get.service_key, read)


def get_binding_detail(caller: Caller, get: GetBindingDetail) -> BindingDetail:
    """Get bindings by key."""
    return BindingDetail(binding_template=_childless(caller, BindingTemplate, get.binding_key))


def get_tmodel_detail(caller: Caller, get: GetTModelDetail) -> TModelDetail:
    """Get tModels by key, hidden or not."""
    return TModelDetail(t_model=_childless(caller, TModel, get.t_model_key))


def get_operational_info(caller: Caller, get: GetOperationalInfo) -> OperationalInfos:
    """Tell when entities were saved, and by whom."""
    keys = distinct_keys(get.entity_key)
    found = _about(caller, keys, lambda loader: store.entries(loader.transaction, keys))
    for key in keys:
        if key not in found:
            raise invalid_key(key, "names nothing")
    return OperationalInfos(operational_info=tuple(_operational_info(found[key]) for key in keys))


@contextmanager
def _loading(caller: Caller, instead: Database | None = None) -> Iterator[Loader]:
    # A server that answers is alive, even if it could not write that down.
    kept = caller.standby.bindings if caller.standby and caller.standby.lapsed else ()
    with (instead or caller.database).reading(kept) as transaction:
        yield Loader(transaction, caller.addresses)


def _about(caller: Caller, keys: Sequence[str], read: Callable[[Loader], T]) -> T:
    """Read only these entries, and what is in them. The server's own outlast its database."""
    standby = caller.standby
    if standby is None or not standby.holds(keys):
        with _loading(caller) as loader:
            return read(loader)
    # After a whole lease of failures, the database may well keep a caller waiting too.
    if not standby.lapsed:
        try:
            with _loading(caller) as loader:
                return read(loader)
        except RegistryError as error:
            if error.code is not Code.BUSY:
                raise
    with _loading(caller, standby.database) as loader:
        reply = read(loader)
    # It lacks the other replicas. A search cannot say so, because it has a listDescription.
    if isinstance(reply, BusinessDetail | ServiceDetail):
        return replace(reply, truncated=True)
    return reply


def _scope(parent: str | None, find: FindService | FindBinding) -> list[str]:
    """The one entry that a search stays within, if any. An embedded search goes anywhere."""
    return [parent] if parent and not find.find_t_model else []


def _childless(caller: Caller, kind: type[E], keys: Sequence[str]) -> tuple[E, ...]:
    return _about(caller, keys, lambda loader: loader.get(kind, keys))


def _within(loader: Loader, kind: type[Entity], parent: str | None) -> list[Criterion]:
    if not parent:
        return []
    loader.get(kind, [parent])
    return [has_parent(parent.lower())]


def _tmodel_search(transaction: Transaction, find: FindTModel) -> Search:
    search = Search(transaction, TModel, find)
    search.by_names([find.name] if find.name else [])
    search.by_identifiers(find.identifier_bag)
    search.by_categories(find.category_bag)
    return search


def _of_services(search: Search, find: FindBusiness | FindService) -> list[Criterion]:
    of_bindings = _of_bindings(search, find)
    return [has_child(search.transaction, BindingTemplate, of_bindings)] if of_bindings else []


def _of_bindings(search: Search, find: FindBusiness | FindService | FindBinding) -> list[Criterion]:
    """What the tModelBag, with the hits of an embedded find_tModel added, asks of a binding."""
    if not (find.t_model_bag or find.find_t_model):
        return []
    keys = list(find.t_model_bag.t_model_key if find.t_model_bag else ())
    if len(keys) > MAX_KEYS:
        raise RegistryError(Code.TOO_MANY_OPTIONS, f"a call takes at most {MAX_KEYS:,} keys")
    if find.find_t_model:
        keys += _tmodel_search(search.transaction, find.find_t_model).page()[0]
    return search.follows(keys)


def _operational_info(entry: store.Entry) -> OperationalInfo:
    return OperationalInfo(
        created=_instant(entry.created),
        modified=_instant(entry.modified),
        modified_including_children=_instant(entry.touched),
        node_id=BUSINESS_KEY,
        authorized_name=entry.owner,
        entity_key=entry.key,
    )


def _instant(microseconds: int) -> str:
    moment = datetime.fromtimestamp(0, UTC) + timedelta(microseconds=microseconds)
    return moment.isoformat(timespec="microseconds")
