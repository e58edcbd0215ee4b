"""A registry's files are private, and a database that cannot serve is named in one line."""

import os
import sqlite3
import stat
from contextlib import closing

import pytest

from soapwort.registry.database import FILE_NAME, open_database
from tests.support import SOAPWORT, Server, soapwort

pytestmark = pytest.mark.slow

# Root obeys files' modes once it has given up its right to ignore them.
AS_ANYONE = ["setpriv", "--bounding-set=-dac_override,-dac_read_search,-fowner", "--inh-caps=-all"]
PROGRAM = [*AS_ANYONE, *SOAPWORT] if os.geteuid() == 0 else SOAPWORT
ADD = ("user", "add", "ada", "--password-stdin")
each_command = pytest.mark.parametrize(
    "command", [("serve", "--bind", "127.0.0.1:0"), ADD], ids=["serve", "user"]
)


@pytest.fixture
def data(tmp_path):
    """A folder that its user made, under the usual umask."""
    before = os.umask(0o022)
    (tmp_path / "data").mkdir()
    yield tmp_path / "data"
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def modes(data):
    return [mode(data / f"{FILE_NAME}{suffix}") for suffix in ("", "-wal", "-shm")]


def complaint(*arguments):
    done = soapwort(*arguments, command=PROGRAM, input="a secret", text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith("error: ")) == (2, True)
    return line


def test_a_new_data_folder_is_private(tmp_path):
    open_database(tmp_path / "data")
    assert mode(tmp_path / "data") == 0o700


def test_a_servers_files_are_private_in_a_folder_that_is_not(data):
    with Server(data.parent, "--workers", "1"):
        assert (modes(data), mode(data)) == ([0o600] * 3, 0o755)


@pytest.mark.parametrize("option", ["--data={}", f"--database=sqlite:///{{}}/{FILE_NAME}"])
def test_the_first_account_goes_into_a_private_file(data, option):
    soapwort(*ADD, option.format(data), input=b"a secret", check=True)
    assert (mode(data / FILE_NAME), mode(data)) == (0o600, 0o755)


def test_files_that_were_left_readable_are_made_private_even_through_a_link(data, tmp_path):
    (tmp_path / FILE_NAME).symlink_to(data / FILE_NAME)
    with closing(sqlite3.connect(data / FILE_NAME)) as older:
        older.executescript("PRAGMA journal_mode = WAL; CREATE TABLE anything (at_all)")
        assert modes(data) == [0o644] * 3
        open_database(tmp_path)
        assert modes(data) == [0o600] * 3


@each_command
@pytest.mark.parametrize(
    ("name", "locked"), [("", 0o555), ("", 0o000), (FILE_NAME, 0o444), (FILE_NAME, 0o000)]
)
def test_what_cannot_be_written_is_named(data, command, name, locked):
    open_database(data)
    (data / name).chmod(locked)
    try:
        assert f"cannot open the registry's database: {data / name}" in complaint(
            *command, "--data", data
        )
    finally:
        data.chmod(0o700)


def test_a_closed_folder_is_not_taken_for_an_empty_one(data):
    data.chmod(0o000)
    try:
        assert "Permission denied" in complaint("user", "list", "--data", data)
    finally:
        data.chmod(0o700)


@each_command
def test_a_file_is_not_a_data_folder(tmp_path, command):
    (tmp_path / "file").touch()
    assert complaint(*command, "--data", tmp_path / "file").endswith("file: not a folder")


@each_command
def test_a_damaged_database_is_named(data, command):
    open_database(data)
    with (data / FILE_NAME).open("r+b") as file:
        file.seek(100)  # The header stays whole.
        file.write(b"\xff" * 4000)
    assert "malformed" in complaint(*command, "--data", data)


@pytest.mark.postgres
@each_command
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_all_names_is_refused(cluster, command, encoding):
    url = cluster.new_database(f"TEMPLATE template0 ENCODING '{encoding}'")
    assert f"is {encoding}, and names need UTF8" in complaint(*command, "--database", url)


@pytest.mark.postgres
@each_command
def test_a_role_that_cannot_make_tables_is_told(cluster, command):
    role = f"guest_{command[0]}"
    cluster.execute(f"CREATE ROLE {role} LOGIN")
    url = cluster.new_database().replace("soapwort@", f"{role}@")
    assert "permission denied for schema public" in complaint(*command, "--database", url)


@pytest.mark.postgres
def test_a_roles_name_may_hold_an_at_sign(cluster):
    cluster.execute('CREATE ROLE "ada@lab" LOGIN SUPERUSER')
    url = cluster.new_database().replace("soapwort@", "ada@lab:hunter2@")
    assert soapwort("user", "list", "--json", "--database", url).stdout.strip() == b"[]"


@pytest.mark.postgres
def test_an_account_cannot_be_added_to_a_read_only_database(cluster, tmp_path):
    open_database(tmp_path, url := cluster.new_database())
    cluster.execute(
        f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on"
    )
    assert "read-only" in complaint(*ADD, "--database", url)
