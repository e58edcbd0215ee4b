"""The requests and replies of UDDI v3's security and publication APIs."""

from dataclasses import field
from enum import StrEnum
from typing import Annotated, ClassVar

from soapwort.base.wire import Attribute, Help, Named
from soapwort.registry.entities import (
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    Key,
    TModel,
    structure,
)
from soapwort.registry.messages import BusinessInfos, Reply, TModelInfos


@structure
class GetAuthToken:
    """A request to log in."""

    wire_name: ClassVar[str] = "get_authToken"
    user_id: Annotated[Attribute[str], Named("userID"), Help("The account's name.")]
    cred: Annotated[Attribute[str], Help("The account's password.")] = field(repr=False)


@structure
class AuthToken:
    """The reply to a login."""

    auth_info: Annotated[
        str, Help("The token, to be sent as the `authInfo` of publication calls.")
    ] = field(repr=False)


@structure
class DiscardAuthToken:
    """A request to log out."""

    wire_name: ClassVar[str] = "discard_authToken"
    auth_info: Annotated[str, Help("The token to revoke.")] = field(repr=False)


@structure
class SuccessMessage:
    """An empty Body."""


@structure
class Authorized:
    """What every publication call has."""

    auth_info: Annotated[str | None, Help("A token from get_authToken.")] = field(
        default=None, repr=False
    )


@structure
class SaveBusiness(Authorized):
    """Businesses to add or replace, with all their services and bindings."""

    wire_name: ClassVar[str] = "save_business"
    business_entity: tuple[BusinessEntity, ...]


@structure
class SaveService(Authorized):
    """Services to add, replace or move, with all their bindings."""

    wire_name: ClassVar[str] = "save_service"
    business_service: tuple[BusinessService, ...]


@structure
class SaveBinding(Authorized):
    """Bindings to add, replace, move or renew."""

    wire_name: ClassVar[str] = "save_binding"
    binding_template: tuple[BindingTemplate, ...]


@structure
class SaveTModel(Authorized):
    """tModels to add or replace."""

    wire_name: ClassVar[str] = "save_tModel"
    t_model: tuple[TModel, ...]


@structure
class DeleteBusiness(Authorized):
    """The keys of the businesses to delete."""

    wire_name: ClassVar[str] = "delete_business"
    business_key: tuple[Key, ...]


@structure
class DeleteService(Authorized):
    """The keys of the services to delete."""

    wire_name: ClassVar[str] = "delete_service"
    service_key: tuple[Key, ...]


@structure
class DeleteBinding(Authorized):
    """The keys of the bindings to delete."""

    wire_name: ClassVar[str] = "delete_binding"
    binding_key: tuple[Key, ...]


@structure
class DeleteTModel(Authorized):
    """The keys of the tModels to hide."""

    wire_name: ClassVar[str] = "delete_tModel"
    t_model_key: tuple[Key, ...]


class InfoSelection(StrEnum):
    """Which of an account's tModels to list."""

    ALL = "all"
    HIDDEN = "hidden"
    VISIBLE = "visible"


@structure
class GetRegisteredInfo(Authorized):
    """A request for all that the token's account has published."""

    wire_name: ClassVar[str] = "get_registeredInfo"
    info_selection: Attribute[InfoSelection]


@structure
class RegisteredInfo(Reply):
    """An account's businesses and tModels, in brief."""

    business_infos: BusinessInfos | None = None
    t_model_infos: TModelInfos | None = None
