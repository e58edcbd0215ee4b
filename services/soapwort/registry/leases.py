"""A binding with a lease is listed for that many seconds after each save."""

import re

from soapwort.registry.entities import BindingTemplate, Entity, KeyedReference
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import categories_of
from soapwort.registry.keys import LEASE

MAX_LEASE_SECONDS = 86_400
RENEWALS_PER_LEASE = 3  # So that one failed renewal does not end a server's lease.


def lease(seconds: int) -> KeyedReference:
    return KeyedReference(t_model_key=LEASE, key_name="seconds", key_value=str(seconds))


def lease_of(entity: Entity) -> int | None:
    values = [each.key_value for each in categories_of(entity) if each.t_model_key == LEASE]
    if not values:
        return None
    if not isinstance(entity, BindingTemplate):
        raise RegistryError(Code.VALUE_NOT_ALLOWED, "only a binding can have a lease")
    seconds = int(values[0]) if re.fullmatch("[0-9]+", values[0]) else 0
    if len(values) > 1 or not 1 <= seconds <= MAX_LEASE_SECONDS:
        message = (
            f"a binding has one lease, of a whole number of seconds from 1 to {MAX_LEASE_SECONDS}"
        )
        raise RegistryError(Code.VALUE_NOT_ALLOWED, message)
    return seconds
