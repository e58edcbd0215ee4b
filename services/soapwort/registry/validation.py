"""Check an entity that is to be saved, for what the WSDL's schema cannot check."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from soapwort.base.diagnostics import quoted
from soapwort.registry.builtin import BUSINESS_NAME, CANONICAL
from soapwort.registry.entities import (
    Address,
    BusinessEntity,
    Entity,
    InstanceDetails,
    KeyedReference,
    OverviewDoc,
    TModel,
    TModelInstanceInfo,
)
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import E, categories_of, key_of, kind_of, names_of
from soapwort.registry.keys import GENERAL_KEYWORDS, GENERATOR, TYPES
from soapwort.registry.leases import lease_of
from soapwort.registry.store import size_of

MAX_ENTITY_BYTES = 128 * 1024

_LANGUAGE = re.compile(r"(?=.{0,26}$)([a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*)?")
_REFERRERS = KeyedReference | TModelInstanceInfo | Address


def normalised(entity: E) -> E:
    """With the keys that it refers to in lower case. Saving a tModel always makes it visible."""
    visible = replace(entity, deleted=False) if isinstance(entity, TModel) else entity
    result: E = _with_lower_case_keys(visible)
    return result


def referred_to(entity: Entity) -> Iterator[str]:
    """The keys of the tModels that an entity refers to."""
    for record in _records(entity):
        if isinstance(record, _REFERRERS) and record.t_model_key is not None:
            yield record.t_model_key


def check(entity: Entity) -> None:
    """The entity must be normalised, have its key, and come without its children."""
    if size_of(entity) > MAX_ENTITY_BYTES:
        message = f"a {kind_of(entity).name} may take at most {MAX_ENTITY_BYTES // 1024} KB"
        raise RegistryError(Code.ACCOUNT_LIMIT_EXCEEDED, message)
    lease_of(entity)  # It raises if the lease is not valid.
    _check_names(entity)
    _check_generator(entity)
    for record in _records(entity):
        _check_record(record)


def _check_record(record: object) -> None:
    match record:
        case OverviewDoc(description=(), overview_url=None):
            message = "an overviewDoc needs a description or an overviewURL"
            raise RegistryError(Code.FATAL_ERROR, message)
        case InstanceDetails(overview_doc=(), instance_parms=None):
            message = "an instanceDetails needs an overviewDoc or instanceParms"
            raise RegistryError(Code.FATAL_ERROR, message)
        case KeyedReference(key_name=None | "") if record.t_model_key == GENERAL_KEYWORDS:
            raise RegistryError(Code.VALUE_NOT_ALLOWED, "a general keyword needs a keyName")
    if not _LANGUAGE.fullmatch(lang := getattr(record, "lang", None) or ""):
        raise RegistryError(Code.FATAL_ERROR, f"{quoted(lang)} is not a language, such as fr-CA")


def _check_names(entity: Entity) -> None:
    reserved = {BusinessEntity: [BUSINESS_NAME], TModel: [name for _, name, _ in CANONICAL]}
    for name in names_of(entity):
        if _letters(name.value) in map(_letters, reserved.get(type(entity), ())):
            message = f"the name {quoted(name.value)} is reserved for the registry's own entry"
            raise RegistryError(Code.VALUE_NOT_ALLOWED, message)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _check_generator(entity: Entity) -> None:
    is_generator = isinstance(entity, TModel) and any(
        each.t_model_key == TYPES and each.key_value == "keyGenerator"
        for each in categories_of(entity)
    )
    if key_of(entity).endswith(GENERATOR) != is_generator:
        message = (
            f"a key generator is a tModel whose key ends in {GENERATOR}, "
            f"with the category keyGenerator under {TYPES}"
        )
        raise RegistryError(Code.VALUE_NOT_ALLOWED, message)


def _records(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        for item in value:
            yield from _records(item)
    elif is_dataclass(value):
        yield value
        for field in fields(value):
            yield from _records(getattr(value, field.name))


def _with_lower_case_keys(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_with_lower_case_keys, value))
    if not is_dataclass(value) or isinstance(value, type):
        return value
    parts = {
        field.name: _with_lower_case_keys(getattr(value, field.name)) for field in fields(value)
    }
    if isinstance(value, _REFERRERS):
        key = (value.t_model_key or "").lower()
        # Clients send an empty key for an address that has none.
        parts["t_model_key"] = None if isinstance(value, Address) and not key else key
    return replace(value, **parts)
