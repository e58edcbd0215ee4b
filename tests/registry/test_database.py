import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from soapwort.registry import database as databases
from soapwort.registry.database import open_database
from soapwort.registry.errors import Code
from soapwort.registry.tables import metadata
from tests.registry.support import business, found, refused

# It says when its imports are done, and then waits to be let go together with the others.
OPENER = """
import logging, pathlib, sys
from soapwort.registry.database import open_database
logging.basicConfig(level=logging.INFO, stream=sys.stdout)
print(flush=True)
sys.stdin.read()
open_database(pathlib.Path(), sys.argv[1])
"""
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"


def test_the_migrations_make_the_tables_that_the_code_expects(database):
    with database.reading() as transaction:
        assert compare_metadata(MigrationContext.configure(transaction.connection), metadata) == []


def test_replicas_that_start_together_migrate_once(url):
    command = [sys.executable, "-c", OPENER, url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        replicas = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(3)]
        for each in replicas:
            each.stdout.readline()
        for each in replicas:
            each.stdin.close()
        logs = "".join(each.stdout.read() for each in replicas)
    assert [each.returncode for each in replicas] == [0, 0, 0]
    assert logs.count("Running upgrade  -> 0001") == 1


def test_a_read_that_takes_too_long_is_stopped(database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(databases, "READ_SECONDS", 0.05)
        with refused(Code.RESULT_SET_TOO_LARGE), database.reading() as transaction:
            transaction.connection.exec_driver_sql(ENDLESS)
    assert found(database, names=["Lexer"]) == ["Lexer"]


def test_a_stuck_writer_holds_up_no_reader_and_others_are_told(url, ada, tmp_path, monkeypatch):
    database = ada.caller.database
    monkeypatch.setattr(databases, "WAIT_SECONDS", 0.1)
    with closing(open_database(tmp_path, url)) as other, database.writing():
        assert found(database, names=["Lexer"]) == found(other, names=["Lexer"]) == ["Lexer"]
        with refused(Code.BUSY):
            ada.save(business("Shop"))
        with refused(Code.BUSY), other.writing():
            pass
    assert ada.save(business("Shop"))


@pytest.mark.parametrize(
    "url",
    [
        "mysql://u:hunter2@h/d",
        "postgresql://u:a@hunter2@h/d",
        "postgresql://u@h:1/d?password=a@hunter2",
        "hunter2",
        "sqlite://",
    ],
)
def test_a_wrong_url_is_explained_and_not_quoted(url, tmp_path):
    with pytest.raises(ValueError, match="write its URL as") as raised:
        open_database(tmp_path, url)
    assert "hunter2" not in str(raised.value)
