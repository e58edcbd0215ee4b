"""UDDI's publication operations."""

from sqlalchemy import Engine

from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.messages import BindingDetail, BusinessDetail, ServiceDetail, TModelDetail
from soapwort.registry.publication_messages import (
    DeleteBinding,
    DeleteBusiness,
    DeleteService,
    DeleteTModel,
    GetRegisteredInfo,
    RegisteredInfo,
    SaveBinding,
    SaveBusiness,
    SaveService,
    SaveTModel,
    SuccessMessage,
)


def save_business(database: Engine, request: SaveBusiness) -> BusinessDetail:
    """Save business."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def save_service(database: Engine, request: SaveService) -> ServiceDetail:
    """Save service."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def save_binding(database: Engine, request: SaveBinding) -> BindingDetail:
    """Save binding."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def save_tmodel(database: Engine, request: SaveTModel) -> TModelDetail:
    """Save tmodel."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def delete_business(database: Engine, request: DeleteBusiness) -> SuccessMessage:
    """Delete business."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def delete_service(database: Engine, request: DeleteService) -> SuccessMessage:
    """Delete service."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def delete_binding(database: Engine, request: DeleteBinding) -> SuccessMessage:
    """Delete binding."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def delete_tmodel(database: Engine, request: DeleteTModel) -> SuccessMessage:
    """Delete tmodel."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def get_registered_info(database: Engine, request: GetRegisteredInfo) -> RegisteredInfo:
    """Get registered info."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")
