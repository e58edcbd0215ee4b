import sqlite3
from contextlib import closing

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from argon2 import PasswordHasher

from soapwort.registry.database import FILE_NAME, open_database
from soapwort.registry.tables import metadata
from tests.support import soapwort


def add(folder, name, password):
    return soapwort("user", "add", name, "--password-stdin", "--data", folder, input=password)


def test_the_migrations_make_the_tables_that_the_code_expects(tmp_path):
    engine = open_database(tmp_path)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_an_account_is_stored_once_with_its_password_hashed(tmp_path):
    assert add(tmp_path, "teacher", " pass é \r\n".encode()).returncode == 0
    assert b"already exists" in add(tmp_path, "teacher", b"other").stderr
    assert b"empty" in add(tmp_path, "student", b"\n").stderr
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        ((name, stored),) = connection.execute("SELECT name, password_hash FROM accounts")
    assert (name, stored[:9]) == ("teacher", "$argon2id")
    assert PasswordHasher().verify(stored, " pass é ")


def test_a_damaged_database_is_a_plain_error(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, but long enough to be looked at")
    result = add(tmp_path, "teacher", b"password")
    assert result.returncode == 2
    assert result.stderr.startswith(b"error: cannot open the registry's database")
