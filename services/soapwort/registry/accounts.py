"""The accounts that may publish."""

import re

from argon2 import PasswordHasher
from sqlalchemy import Engine
from sqlalchemy.exc import IntegrityError

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.registry.database import writing
from soapwort.registry.tables import accounts

_NAME = re.compile(r"\S{1,255}")


def add_account(database: Engine, name: str, password: str) -> None:
    if not (_NAME.fullmatch(name) and name.isprintable()):
        raise invalid("account", "a name is 1 to 255 visible characters, with no blanks")
    if not password:
        raise invalid("account", "the password is empty")
    row = {"name": name, "password_hash": PasswordHasher().hash(password)}
    try:
        with writing(database) as connection:
            connection.execute(accounts.insert(), row)
    except IntegrityError:
        raise invalid("account", f"the account {quoted(name)} already exists") from None
