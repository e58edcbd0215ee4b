import json
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from soapwort.registry.caller import Caller
from soapwort.registry.database import FILE_NAME, open_database
from soapwort.registry.errors import Code
from tests.registry.support import Account, business, log_in, refused, service
from tests.support import soapwort


def user(*arguments, typed=None):
    return CliRunner().invoke(app, ["user", *map(str, arguments)], input=typed)


def test_the_life_of_an_account(url, tmp_path):
    at = ("--database", url)
    assert user("list", *at).stdout == "There are no accounts.\n"
    saved_by_notepad = "\ufeff password é \r\n".encode()
    assert user("add", "ada", "--password-stdin", *at, typed=saved_by_notepad).exit_code == 0
    with closing(open_database(tmp_path, url)) as database:
        ada = Account(Caller(database), log_in(database, "ada", " password é "))
        ada.save(business("Shop", service("One")))
        assert user("list", *at).stdout.splitlines()[-1].split()[:2] == ["ada", "2"]
        (listed,) = json.loads(user("list", "--json", *at).stdout)
        assert (listed["name"], listed["entries"], listed["bytes"] > 0) == ("ada", 2, True)
        changed = user("passwd", "ada", *at, typed="hunter22\nhunter22\n")
        assert (changed.exit_code, "hunter22" in changed.output) == (0, False)
        assert log_in(database, "ada", "hunter22")
        assert user("remove", "ada", *at).stdout == "Removed the account ada and its 2 entries\n"
        with refused(Code.UNKNOWN_USER):
            log_in(database, "ada", "hunter22")


@pytest.mark.parametrize(
    ("command", "name", "password", "message"),
    [
        ("add", "ada", b"another one", "already exists"),
        ("add", "bob", b"\n", "the password is empty"),
        ("add", "bob", b"seven77", "at least 8 characters"),
        ("passwd", "ada", "seve\u0301n77".encode(), "at least 8 characters"),
        ("add", "class.csv", b"password", "give it as --roster class.csv"),
        ("add", "bob", b"a\tb", "control character"),
        ("add", "bob", b"caf\xe9", "not UTF-8"),
        ("add", "bob smith", b"password", "no blanks"),
        ("passwd", "bob", b"password", "there is no account"),
    ],
)
def test_a_refusal_gives_its_reason(url, ada, command, name, password, message):
    result = user(command, name, "--password-stdin", "--database", url, typed=password)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_mistyped_folder_does_not_become_a_registry(tmp_path):
    assert "there is no registry in" in user("list", "--data", tmp_path / "dta").stderr
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_is_a_plain_error(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, but long enough to be looked at")
    result = user("list", "--data", tmp_path)
    assert result.exit_code == 2
    assert result.stderr.startswith("error: cannot open the registry's database")


def test_accounts_need_nothing_that_windows_lacks(tmp_path):
    program = "import os, sys; sys.modules |= dict.fromkeys(['fcntl', 'pwd', 'grp', 'resource']); "
    program += "del os.fchmod, os.chown, os.getuid, os.geteuid, os.fork; "
    program += "from soapwort.__main__ import main; main()"
    line = "user", "add", "ada", "--password-stdin", "--data", tmp_path
    done = soapwort(*line, command=[sys.executable, "-c", program], input="a secret", text=True)
    assert (done.stderr, done.stdout) == ("", "Added the account ada\n")
