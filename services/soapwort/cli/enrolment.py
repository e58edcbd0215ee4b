"""Make the accounts of a roster, and hand over their passwords.

The passwords are written before the accounts are saved, so no account has one that nobody saw.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.cli.failures import reported
from soapwort.cli.tables import draw
from soapwort.cli.terminal import discard_output, fail, visible
from soapwort.cli.texts import Texts
from soapwort.registry import accounts, passwords
from soapwort.registry.database import Database
from soapwort.registry.errors import RegistryError
from soapwort.registry.rosters import Student, read_roster
from soapwort.reports.tables import Table, write_csv

_NONE_MADE = "no account was made"
_OWNER_ONLY = 0o600


def read_students(file: str, column: str | None) -> list[Student]:
    if file.lower().endswith((".xlsx", ".xls", ".ods")):
        fail(f"{file} is a workbook: save it as CSV UTF-8")
    texts = Texts()
    with reported(texts):
        source = texts.read("roster", file, "roster", literal=False).source
        texts.sources[source.name] = source
        roster = read_roster(source, column)
    texts.show_diagnostics(roster.warnings)
    if roster.columns:
        _say(f"Accounts are named after {' and '.join(map(quoted, roster.columns))}.")
    return roster.students


def enrol(database: Database, students: Sequence[Student], out: Path | None) -> None:
    existing = {each.name for each in accounts.list_accounts(database)}
    new = [each for each in students if each.account not in existing]
    _refuse_other_cases(new, existing)
    if kept := [each.account for each in students if each.account in existing]:
        _say(f"These accounts exist, and keep their passwords: {', '.join(kept)}")
    if new:
        _add(database, new, out)
    where = f", with the passwords in {out}" if new and out else ""
    _say(f"Added {len(new):,} {'account' if len(new) == 1 else 'accounts'}{where}")


def _refuse_other_cases(new: Sequence[Student], existing: set[str]) -> None:
    folded = {name.casefold(): name for name in existing}
    for student in new:
        if other := folded.get(student.account.casefold()):
            fail(
                f"{quoted(student.account)} differs only in case from the account {quoted(other)}:"
                " spell it alike in the roster, or give it another name"
            )


def _add(database: Database, students: Sequence[Student], out: Path | None) -> None:
    rows = [(each.account, passwords.invented(), each.name, each.email) for each in students]
    logins = [accounts.new_login(account, password) for account, password, _, _ in rows]
    table = Table("", ("account", "password", "name", "email"), rows)
    if out:
        _write_file(table, out)
    else:
        _write_output(table)
    try:
        accounts.add_logins(database, logins)
    except (InvalidInput, RegistryError):
        _say("The accounts could not be saved, so those passwords are of no use.")
        raise


def _write_file(table: Table, out: Path) -> None:
    try:
        file = open(out, "xb", opener=lambda path, flags: os.open(path, flags, _OWNER_ONLY))  # noqa: SIM115
    except FileExistsError:
        fail(f"{out} exists and may hold passwords, so {_NONE_MADE}: give another --out")
    except OSError as error:
        fail(f"cannot write {out}, so {_NONE_MADE}: {error.strerror}")
    try:
        with file:
            file.write(write_csv(table).encode("utf-8-sig"))  # Excel needs the mark for accents.
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        out.unlink()
        fail(f"cannot write {out}, so {_NONE_MADE}: {error.strerror}")


def _write_output(table: Table) -> None:
    """Here a pipe that has closed is an error, unlike in other commands."""
    if sys.stdout is None:
        fail(f"the output is closed, so {_NONE_MADE}")
    try:
        if sys.stdout.isatty():
            typer.echo(draw([table], styled=True), nl=False)
        else:
            typer.echo(write_csv(table).encode(), nl=False)
    except OSError as error:
        discard_output()
        fail(f"cannot write the passwords, so {_NONE_MADE}: {error.strerror}")


def _say(message: str) -> None:
    typer.echo(visible(message), err=True)
