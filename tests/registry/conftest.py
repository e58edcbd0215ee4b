"""Each test that takes a database runs on SQLite and, with `-m postgres`, on PostgreSQL."""

from contextlib import closing
from functools import partial

import pytest
from argon2 import PasswordHasher

from soapwort.registry import builtin, passwords
from soapwort.registry.database import SECOND, Database, open_database
from tests.registry.support import LEXER, Account

# Like most real databases, it would sort "a" before "B" if the registry let it.
ENGLISH = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'"


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def new_url(request, tmp_path_factory):
    """Makes the URL of an empty database."""
    if request.param == "postgres":
        return partial(request.getfixturevalue("cluster").new_database, ENGLISH)
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('registry')}/registry.sqlite3"


@pytest.fixture
def url(new_url):
    return new_url()


@pytest.fixture
def database(url, tmp_path, monkeypatch):
    # The real hash is slow on purpose. The tests of the commands use it.
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(1, 8, 1))
    with closing(open_database(tmp_path, url)) as opened:
        with opened.writing() as transaction:
            builtin.seed(transaction, [LEXER])
        yield opened


@pytest.fixture
def ada(database):
    return Account.add(database, "ada")


@pytest.fixture
def bob(database):
    return Account.add(database, "bob")


@pytest.fixture
def wait(database, monkeypatch):
    """Stops the registry's clock, and gives the means to move it on by some seconds."""
    with database.reading() as transaction:
        now = transaction.now

    def advance(seconds):
        nonlocal now
        now += round(seconds * SECOND)

    monkeypatch.setattr(Database, "_now", lambda *_: now)
    return advance
