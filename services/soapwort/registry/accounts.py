"""The accounts that may publish."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.registry import passwords, store
from soapwort.registry.database import Database, Transaction
from soapwort.registry.saving import hide
from soapwort.registry.tables import accounts, entities, terms, tokens

_NAME = re.compile(r"\S{1,255}")
# XML cannot carry some of these, and turns the others into spaces in an attribute.
_UNSENDABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Account(NamedTuple):
    name: str
    entries: int
    stored_bytes: int


class Login(NamedTuple):
    """An account that is ready to be saved."""

    name: str
    password_hash: str


def add_account(database: Database, name: str, password: str) -> None:
    add_logins(database, [new_login(name, password)])


def new_login(name: str, password: str) -> Login:
    if not (_NAME.fullmatch(name) and name.isprintable()):
        raise invalid("account", "a name is 1 to 255 visible characters, with no blanks")
    return Login(name, _hashed(password))


def add_logins(database: Database, logins: Sequence[Login]) -> None:
    """All of them, or none."""
    with database.writing() as transaction:
        for login in logins:
            if _exists(transaction, login.name):
                raise invalid("account", f"the account {quoted(login.name)} already exists")
            transaction.connection.execute(accounts.insert(), login._asdict() | {"stored": 0})


def list_accounts(database: Database) -> list[Account]:
    with database.reading() as transaction:
        owned = entities.c.owner == accounts.c.name, entities.c.expires > transaction.now
        entries = select(func.count()).where(*owned).scalar_subquery()
        query = select(accounts.c.name, entries, accounts.c.stored).order_by(accounts.c.name)
        return [Account(*row) for row in transaction.connection.execute(query)]


def change_password(database: Database, name: str, password: str) -> None:
    """The account's tokens are revoked too."""
    update = accounts.update().values(password_hash=_hashed(password))
    with database.writing() as transaction:
        _check_exists(transaction, name)
        transaction.connection.execute(update.where(accounts.c.name == name))
        transaction.connection.execute(tokens.delete().where(tokens.c.account == name))


def remove_account(database: Database, name: str) -> int:
    """Remove an account with its tokens and entries, and return how many entries it had.

    A tModel that another's entry refers to is hidden instead, so that entry can still be saved.
    """
    with database.writing() as transaction:
        _check_exists(transaction, name)
        store.remove_expired(transaction)
        connection, owned = transaction.connection, entities.c.owner == name
        count = connection.execute(select(func.count()).where(owned)).scalar_one()
        referred_to = select(terms.c.scheme).join(entities).where(~owned).correlate(None)
        in_use = select(entities.c.key).where(owned, entities.c.key.in_(referred_to))
        for key in connection.scalars(in_use).all():
            hide(transaction, None, [key])
        store.remove(transaction, owned)
        connection.execute(accounts.delete().where(accounts.c.name == name))
    return count


def _hashed(password: str) -> str:
    if not password:
        raise invalid("account", "the password is empty")
    if _UNSENDABLE.search(password):
        raise invalid("account", "the password has a tab or another control character in it")
    if passwords.is_too_short(password):
        raise invalid("account", f"a password has at least {passwords.MIN_CHARS} characters")
    return passwords.hashed(password)


def _exists(transaction: Transaction, name: str) -> bool:
    query = select(accounts.c.name).where(accounts.c.name == name)
    return name.isprintable() and transaction.connection.scalar(query) is not None


def _check_exists(transaction: Transaction, name: str) -> None:
    if not _exists(transaction, name):
        raise invalid("account", f"there is no account {quoted(name)}")
