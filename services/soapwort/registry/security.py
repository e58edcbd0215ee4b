"""UDDI's security operations."""

from sqlalchemy import Engine

from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.publication_messages import (
    AuthToken,
    DiscardAuthToken,
    GetAuthToken,
    SuccessMessage,
)


def get_auth_token(database: Engine, request: GetAuthToken) -> AuthToken:
    """Get auth token."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")


def discard_auth_token(database: Engine, request: DiscardAuthToken) -> SuccessMessage:
    """Discard auth token."""
    raise RegistryError(Code.UNSUPPORTED, "not supported")
