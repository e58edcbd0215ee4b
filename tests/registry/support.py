"""Short ways to write entities, and to call the registry's operations with no server."""

from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from sqlalchemy import select

from soapwort.registry import inquiry, messages, publication, security
from soapwort.registry import publication_messages as requests
from soapwort.registry.accounts import add_account
from soapwort.registry.builtin import Listing
from soapwort.registry.caller import Caller
from soapwort.registry.entities import (
    AccessPoint,
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    CategoryBag,
    KeyedReference,
    Name,
    TModel,
    TModelInstanceDetails,
    TModelInstanceInfo,
)
from soapwort.registry.errors import RegistryError
from soapwort.registry.family import key_of, with_children
from soapwort.registry.keys import TYPES
from soapwort.registry.tables import accounts, entities, tallies, terms

LEXER = Listing("Lexer", "Scans.", "urn:soapwort:lexer:v1", "/soap/lexer")
PASSWORD = "correct horse é"


def references(*pairs, name=None):
    parts = (pair.rpartition("=") for pair in pairs)
    return tuple(KeyedReference(t_model_key=k, key_value=v, key_name=name) for k, _, v in parts)


def categories(*pairs, name=None):
    return CategoryBag(keyed_reference=references(*pairs, name=name))


def business(name, *services, key=None, **fields):
    alone = BusinessEntity(name=(Name(value=name),), business_key=key, **fields)
    return with_children(alone, services)


def service(name, *bindings, key=None, lang=None, **fields):
    alone = BusinessService(name=(Name(value=name, lang=lang),), service_key=key, **fields)
    return with_children(alone, bindings)


def binding(path, *tmodels, key=None, **fields):
    infos = tuple(TModelInstanceInfo(t_model_key=each) for each in tmodels)
    details = TModelInstanceDetails(t_model_instance_info=infos) if infos else None
    point = AccessPoint(value=f"http://service.invalid/{path}")
    return BindingTemplate(
        access_point=point, t_model_instance_details=details, binding_key=key, **fields
    )


def tmodel(name, key=None, **fields):
    return TModel(name=Name(value=name), t_model_key=key, **fields)


def generator(stem):
    return tmodel("Keys", f"{stem}:keygenerator", category_bag=categories(f"{TYPES}=keyGenerator"))


@contextmanager
def refused(code, words=None):
    with pytest.raises(RegistryError, match=words) as raised:
        yield
    assert raised.value.code is code


def log_in(database, name, password=PASSWORD, peer="192.0.2.1"):
    login = requests.GetAuthToken(user_id=name, cred=password)
    return security.get_auth_token(Caller(database, peer), login).auth_info


# For each kind: the last part of its operations' names, and its field in a save or a detail.
_KINDS = {
    BusinessEntity: ("Business", "business_entity", "business_key"),
    BusinessService: ("Service", "business_service", "service_key"),
    BindingTemplate: ("Binding", "binding_template", "binding_key"),
    TModel: ("TModel", "t_model", "t_model_key"),
}


@dataclass(frozen=True)
class Account:
    caller: Caller
    token: str | None

    @classmethod
    def add(cls, database, name):
        add_account(database, name, PASSWORD)
        return cls(Caller(database), log_in(database, name))

    def save(self, *given):
        name, field, _ = _KINDS[type(given[0])]
        request = getattr(requests, f"Save{name}")(auth_info=self.token, **{field: given})
        return getattr(getattr(publication, f"save_{name.lower()}")(self.caller, request), field)

    def delete(self, *doomed):
        name, _, field = _KINDS[type(doomed[0])]
        keys = {field: tuple(map(key_of, doomed))}
        request = getattr(requests, f"Delete{name}")(auth_info=self.token, **keys)
        getattr(publication, f"delete_{name.lower()}")(self.caller, request)

    def registered(self, selection="all"):
        selected = requests.InfoSelection(selection)
        request = requests.GetRegisteredInfo(auth_info=self.token, info_selection=selected)
        return publication.get_registered_info(self.caller, request)


def fetch(database, entity):
    """What the registry now has under this entity's key."""
    name, field, key_field = _KINDS[type(entity)]
    request = getattr(messages, f"Get{name}Detail")(**{key_field: (key_of(entity),)})
    detail = getattr(inquiry, f"get_{name.lower()}_detail")(Caller(database), request)
    (found,) = getattr(detail, field)
    return found


def options(text):
    return messages.FindQualifiers(find_qualifier=tuple(text.split())) if text else None


def found(database, qualifiers="", names=(), **criteria):
    """The names of the services that a search finds."""
    names = tuple(Name(value=each) if isinstance(each, str) else each for each in names)
    find = messages.FindService(find_qualifiers=options(qualifiers), name=names, **criteria)
    infos = inquiry.find_service(Caller(database), find).service_infos
    return [info.name[0].value for info in infos.service_info] if infos else []


def endpoints(database, service_key):
    detail = inquiry.find_binding(Caller(database), messages.FindBinding(service_key=service_key))
    return sorted(each.access_point.value for each in detail.binding_template)


def rows(database):
    """All that publishing can change."""
    with database.reading() as transaction:
        tables = (accounts, entities, terms, tallies)
        return [set(transaction.connection.execute(select(table))) for table in tables]
