"""UDDI's publication operations. Each is one transaction, so it is all or nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from soapwort.registry.caller import Caller
from soapwort.registry.entities import (
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    Entity,
    TModel,
)
from soapwort.registry.loading import Loader
from soapwort.registry.messages import BindingDetail, BusinessDetail, ServiceDetail, TModelDetail
from soapwort.registry.publication_messages import (
    Authorized,
    DeleteBinding,
    DeleteBusiness,
    DeleteService,
    DeleteTModel,
    GetRegisteredInfo,
    InfoSelection,
    RegisteredInfo,
    SaveBinding,
    SaveBusiness,
    SaveService,
    SaveTModel,
    SuccessMessage,
)
from soapwort.registry.saving import Publisher
from soapwort.registry.security import account_of
from soapwort.registry.summaries import business_infos, tmodel_infos
from soapwort.registry.tables import entities


def save_business(caller: Caller, save: SaveBusiness) -> BusinessDetail:
    """Add or replace businesses. Services and bindings that are left out are deleted."""
    with _publishing(caller, save) as publisher:
        return BusinessDetail(business_entity=publisher.save(save.business_entity))


def save_service(caller: Caller, save: SaveService) -> ServiceDetail:
    """Add, replace or move services. Bindings that are left out are deleted."""
    with _publishing(caller, save) as publisher:
        return ServiceDetail(business_service=publisher.save(save.business_service))


def save_binding(caller: Caller, save: SaveBinding) -> BindingDetail:
    """Add, replace or move bindings. Saving one that has a lease renews it."""
    with _publishing(caller, save) as publisher:
        return BindingDetail(binding_template=publisher.save(save.binding_template))


def save_tmodel(caller: Caller, save: SaveTModel) -> TModelDetail:
    """Add or replace tModels. A hidden one becomes visible again."""
    with _publishing(caller, save) as publisher:
        return TModelDetail(t_model=publisher.save(save.t_model))


def delete_business(caller: Caller, delete: DeleteBusiness) -> SuccessMessage:
    """Delete businesses, with their services and bindings."""
    return _delete(caller, delete, BusinessEntity, delete.business_key)


def delete_service(caller: Caller, delete: DeleteService) -> SuccessMessage:
    """Delete services, with their bindings."""
    return _delete(caller, delete, BusinessService, delete.service_key)


def delete_binding(caller: Caller, delete: DeleteBinding) -> SuccessMessage:
    """Delete bindings."""
    return _delete(caller, delete, BindingTemplate, delete.binding_key)


def delete_tmodel(caller: Caller, delete: DeleteTModel) -> SuccessMessage:
    """Hide tModels from find_tModel. They can still be fetched and referred to."""
    return _delete(caller, delete, TModel, delete.t_model_key)


def get_registered_info(caller: Caller, get: GetRegisteredInfo) -> RegisteredInfo:
    """List the businesses, services and tModels of the token's account."""
    hidden_values = {
        InfoSelection.ALL: [True, False],
        InfoSelection.HIDDEN: [True],
        InfoSelection.VISIBLE: [False],
    }
    selected = entities.c.hidden.in_(hidden_values[get.info_selection])
    with caller.database.reading() as transaction:
        owned = entities.c.owner == account_of(transaction, get.auth_info)
        loader = Loader(transaction)
        return RegisteredInfo(
            business_infos=business_infos(loader, loader.where(BusinessEntity, owned)),
            t_model_infos=tmodel_infos(loader.where(TModel, owned, selected)),
        )


def _delete(
    caller: Caller, request: Authorized, kind: type[Entity], keys: Sequence[str]
) -> SuccessMessage:
    with _publishing(caller, request) as publisher:
        publisher.delete(kind, keys)
    return SuccessMessage()


@contextmanager
def _publishing(caller: Caller, request: Authorized) -> Iterator[Publisher]:
    # The token is checked twice: a stranger must not queue among the writers, and a token may end
    # while its holder waits there.
    with caller.database.reading() as transaction:
        account_of(transaction, request.auth_info)
    with caller.database.writing() as transaction:
        yield Publisher(transaction, account_of(transaction, request.auth_info))
