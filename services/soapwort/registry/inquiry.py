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
from soapwort.registry.keys import BUSINESS_KEY, check_key_count, distinct_keys, invalid_key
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
    """Find businesses."""
    with _loading(caller) as loader:
        search = Search(loader.transaction, BusinessEntity, find)
        search.by_names(find.name)
        search.by_identifiers(find.identifier_bag)
        search.by_categories(find.category_bag)
        service_criteria = _service_criteria(search, find)
        if service_criteria:
            search.criteria.append(has_child(loader.transaction, BusinessService, service_criteria))
        keys, page = search.page()
        matched = (each.test(entities) for each in service_criteria)
        infos = business_infos(loader, loader.get(BusinessEntity, keys), *matched)
    return BusinessList(list_description=page, business_infos=infos)


def find_service(caller: Caller, find: FindService) -> ServiceList:
    """Find services."""

    def read(loader: Loader) -> ServiceList:
        search = Search(loader.transaction, BusinessService, find)
        search.criteria += _parent_criteria(loader, BusinessEntity, find.business_key)
        search.by_names(find.name)
        search.by_categories(find.category_bag)
        search.criteria += _service_criteria(search, find)
        keys, page = search.page()
        services = loader.get(BusinessService, keys)
        return ServiceList(list_description=page, service_infos=service_infos(services))

    return _read_with_standby(caller, _scope(find.business_key, find), read)


def find_binding(caller: Caller, find: FindBinding) -> BindingDetail:
    """Find bindings, newest first."""

    def read(loader: Loader) -> BindingDetail:
        search = Search(loader.transaction, BindingTemplate, find)
        search.criteria += _parent_criteria(loader, BusinessService, find.service_key)
        search.by_categories(find.category_bag)
        search.criteria += _binding_criteria(search, find)
        keys, page = search.page()
        bindings = loader.get(BindingTemplate, keys)
        return BindingDetail(list_description=page, binding_template=bindings)

    return _read_with_standby(caller, _scope(find.service_key, find), read)


def find_tmodel(caller: Caller, find: FindTModel) -> TModelList:
    """Find tModels."""
    with _loading(caller) as loader:
        keys, page = _tmodel_search(loader.transaction, find).page()
        tmodels = loader.get(TModel, keys)
    return TModelList(list_description=page, t_model_infos=tmodel_infos(tmodels))


def get_business_detail(caller: Caller, get: GetBusinessDetail) -> BusinessDetail:
    """Get businesses by key, with their services and bindings."""

    def read(loader: Loader) -> BusinessDetail:
        businesses = loader.with_descendants(loader.get(BusinessEntity, get.business_key))
        return BusinessDetail(business_entity=businesses)

    return _read_with_standby(caller, get.business_key, read)


def get_service_detail(caller: Caller, get: GetServiceDetail) -> ServiceDetail:
    """Get services by key, with their bindings."""

    def read(loader: Loader) -> ServiceDetail:
        services = loader.with_descendants(loader.get(BusinessService, get.service_key))
        return ServiceDetail(business_service=services)

    return _read_with_standby(caller, get.service_key, read)


def get_binding_detail(caller: Caller, get: GetBindingDetail) -> BindingDetail:
    """Get bindings by key."""
    bindings = _get_without_children(caller, BindingTemplate, get.binding_key)
    return BindingDetail(binding_template=bindings)


def get_tmodel_detail(caller: Caller, get: GetTModelDetail) -> TModelDetail:
    """Get tModels by key, hidden or not."""
    return TModelDetail(t_model=_get_without_children(caller, TModel, get.t_model_key))


def get_operational_info(caller: Caller, get: GetOperationalInfo) -> OperationalInfos:
    """Find out when entities were saved, and by whom."""
    keys = distinct_keys(get.entity_key)
    found = _read_with_standby(caller, keys, lambda loader: store.entries(loader.transaction, keys))
    for key in keys:
        if key not in found:
            raise invalid_key(key, "names nothing")
    return OperationalInfos(operational_info=tuple(_operational_info(found[key]) for key in keys))


@contextmanager
def _loading(caller: Caller, instead: Database | None = None) -> Iterator[Loader]:
    # A server that answers is alive, so its bindings are listed even if it could not renew them.
    unexpiring = caller.standby.bindings if caller.standby and caller.standby.lapsed else ()
    with (instead or caller.database).reading(unexpiring) as transaction:
        yield Loader(transaction, caller.addresses)


def _read_with_standby(caller: Caller, keys: Sequence[str], read: Callable[[Loader], T]) -> T:
    """Call `read`, which needs only the entries with these keys, and their children.

    If they are all the server's own, they come from the standby when the database fails.
    """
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
    # The standby lacks the other replicas. A reply with a listDescription cannot also say so.
    if isinstance(reply, BusinessDetail | ServiceDetail):
        return replace(reply, truncated=True)
    return reply


def _scope(parent: str | None, find: FindService | FindBinding) -> list[str]:
    """The one entry that a search stays within, if any. An embedded search goes anywhere."""
    return [parent] if parent and not find.find_t_model else []


def _get_without_children(caller: Caller, kind: type[E], keys: Sequence[str]) -> tuple[E, ...]:
    return _read_with_standby(caller, keys, lambda loader: loader.get(kind, keys))


def _parent_criteria(loader: Loader, kind: type[Entity], parent: str | None) -> list[Criterion]:
    if not parent:
        return []
    loader.get(kind, [parent])  # It raises if the key names no such parent.
    return [has_parent(parent.lower())]


def _tmodel_search(transaction: Transaction, find: FindTModel) -> Search:
    search = Search(transaction, TModel, find)
    search.by_names([find.name] if find.name else [])
    search.by_identifiers(find.identifier_bag)
    search.by_categories(find.category_bag)
    return search


def _service_criteria(search: Search, find: FindBusiness | FindService) -> list[Criterion]:
    binding_criteria = _binding_criteria(search, find)
    if not binding_criteria:
        return []
    return [has_child(search.transaction, BindingTemplate, binding_criteria)]


def _binding_criteria(
    search: Search, find: FindBusiness | FindService | FindBinding
) -> list[Criterion]:
    """What the tModelBag, with the hits of an embedded find_tModel added, asks of a binding."""
    if not (find.t_model_bag or find.find_t_model):
        return []
    keys = list(find.t_model_bag.t_model_key if find.t_model_bag else ())
    check_key_count(keys)
    if find.find_t_model:
        hits, _ = _tmodel_search(search.transaction, find.find_t_model).page()
        keys += hits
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
