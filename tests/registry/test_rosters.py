import csv
import io
import os
import stat
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.cli.main import app
from soapwort.registry import accounts, passwords
from soapwort.registry.rosters import read_roster
from tests.registry.support import log_in
from tests.support import ROOT, SOAPWORT

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77)
,,,,,Manual Posting
    Points Possible,,,,,10
"Lovelace, Ada",1,s1,al1,A,
"Péter, Rózsa",2,s2,rp2@example.org,A,9
"""
BRIGHTSPACE = "OrgDefinedId,Username,End-of-Line Indicator\n#1,#ada,#\n#2,#alan,#\n"


def students(text, column=None):
    return read_roster(Source(text, "roster"), column).students


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("# Monday\nada\n\nZoe\u0301\n", None, "ada Zoé"),
        (
            "Rózsa  Péter\nSeán O’Brien-Li\nJ. Doe\n李 明",
            None,
            "rozsa.peter sean.obrien-li j.doe 李.明",
        ),
        ("ada@example.org\nAlan Turing <a.t@example.org>\n", None, "ada a.t"),
        ("Name\nLovelace, Ada\nTuring, Alan\n", None, "lovelace.ada turing.alan"),
        ("Nom;Prénom;Note\nPéter;Rózsa;12,5\n;;\n", None, "rozsa.peter"),
        ("Name\tVorname\nNoether\tEmmy\n", None, "emmy.noether"),
        ("Identifier,Full name,Email address\nParticipant 7,Ada L,al@example.org", None, "al"),
        ("Username,Email\n,al@example.org\n", None, "al"),
        ("Compilers\n\n#,Login\n1,ada\n#,Login\n2,alan\n", None, "ada alan"),
        (CANVAS, None, "al1 rp2"),
        (CANVAS, "student", "lovelace.ada peter.rozsa"),
        (CANVAS, "3", "s1 s2"),
        (BRIGHTSPACE, None, "ada alan"),
        ("Imię,Indeks\nAda,007\n", "indeks", "007"),
        ("ada,student\nalan,student\n", "1", "ada alan"),
        ("Students,\nName,Email\nAda L,al@example.org\n", None, "al"),
        ("1;ada\n2;alan\n", "2", "ada alan"),
    ],
)
def test_accounts_names(text, column, expected):
    assert [each.account for each in students(text, column)] == expected.split()


def test_names_and_addresses_are_kept_for_the_mail():
    assert students(CANVAS)[1] == ("rp2", "Péter, Rózsa", "rp2@example.org")
    assert students("Seán O’Brien") == [("sean.obrien", "Seán O’Brien", "")]


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("Email\n", None, "no student"),
        ("ada@a.example\nbob\nAda@b.example", None, "line 3.*line 1 would share the account 'Ada'"),
        ("Zoé Li\nZoe Li\n", None, "line 2.*would share"),
        ("Lovelace,Ada\n", None, "no heading says"),
        ("Email,E-mail address\na@x.example,b@x.example\n", None, "several columns could"),
        ("Name,Email\nAda L,ada@example.org\nAlan T,\n", None, "line 3.*'Email' is empty"),
        ("Name,Email\nLovelace, Ada,ada@example.org\n", None, "line 2.*more cells"),
        ("Name,Email\nAda,ada@example.org\n", "Login", "give 'Name' or 'Email'"),
        ("Compilers 2030\nada\n", None, "line 1.*is not a login"),
        ("Class list\nName\nada\n", None, "line 2.*is not a login"),
        ("ada@a.example alan@a.example\n", None, "is not a login"),
        ("Login\n1.23457E+11\n", None, "a spreadsheet has rounded"),
        ("=ada\n", None, "is not a login"),
        ("ada\x1b[2J\n", None, "is not a login"),
        ("ada\nZo\ufffd\n", None, "line 2.*not UTF-8"),
    ],
)
def test_a_doubt_is_refused(text, column, message):
    with pytest.raises(InvalidInput, match=message):
        students(text, column)


@pytest.fixture
def add(url, database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, encoding="utf-8"):
        Path("class.csv").write_text(text, encoding)
        line = ["user", "add", "--roster", "class.csv", "--database", url, *options]
        return CliRunner().invoke(app, line)

    return run


def made(text):
    return {row["account"]: row["password"] for row in csv.DictReader(io.StringIO(text))}


def names(database):
    return [each.name for each in accounts.list_accounts(database)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_printed_passwords_log_in(add, database, encoding):
    result = add(CANVAS.replace("\n", "\r\n"), encoding=encoding)
    assert "named after 'SIS Login ID'" in result.stderr
    given = made(result.stdout)
    assert (list(given), len(set(given.values()))) == (["al1", "rp2"], 2)
    assert all(log_in(database, *each) for each in given.items())


def test_a_late_student_costs_nobody_a_password(add, database):
    add("ada\nalan\n", "--out", "first.csv")
    first = Path("first.csv").read_text("utf-8-sig")
    assert stat.S_IMODE(Path("first.csv").stat().st_mode) == 0o600
    assert add("ada\nemmy\nalan\n", "--out", "first.csv").exit_code == 2
    assert (Path("first.csv").read_text("utf-8-sig"), names(database)) == (first, ["ada", "alan"])
    late = add("ada\nemmy\nalan\n")
    assert "keep their passwords: ada, alan" in late.stderr
    assert list(made(late.stdout)) == ["emmy"]
    assert all(log_in(database, *each) for each in (made(first) | made(late.stdout)).items())
    again = add("ada\nemmy\n", "--out", "first.csv")
    assert (again.exit_code, Path("first.csv").read_text("utf-8-sig")) == (0, first)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("alan\nAda\n", (), "differs only in case"),
        ("alan\nemmy\nalan\n", (), "class.csv:3:1"),
        (f"alan\n{'x' * 300}\n", (), "class.csv:2:1"),
        ("alan\n", ("--out", "missing/passwords.csv"), "no account was made"),
    ],
)
def test_all_or_nothing(add, database, ada, text, options, message):
    result = add(text, *options)
    assert (result.exit_code, result.stdout, names(database)) == (2, "", ["ada"])
    assert message in result.stderr


def test_an_account_that_is_made_meanwhile_stops_them_all(add, database, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: accounts.add_account(database, "emmy", "her own!"))
    result = add("alan\nemmy\n", "--out", "passwords.csv")
    assert (result.exit_code, names(database)) == (2, ["emmy"])
    assert "those passwords are of no use" in result.stderr


@pytest.mark.slow
def test_no_account_is_made_if_the_pipe_has_closed(url, database):
    reader, writer = os.pipe()
    os.close(reader)
    line = "user", "add", "--roster", ROOT / "examples/roster.csv", "--database", url
    done = subprocess.run([*SOAPWORT, *line], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, names(database)) == (2, [])
    assert "no account was made" in done.stderr


def test_a_short_password_that_is_stored_still_logs_in(database):
    accounts.add_logins(database, [accounts.Login("ada", passwords.hashed("abc"))])
    assert log_in(database, "ada", "abc")
