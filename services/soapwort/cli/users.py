"""Commands for the accounts that may publish. They work on the database, and need no server."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soapwort.base.errors import InvalidInput
from soapwort.base.source import LINE_BREAK, UNDECODED
from soapwort.cli.options import Json
from soapwort.cli.server import Data, DatabaseUrl, open_registry
from soapwort.cli.terminal import fail
from soapwort.server.settings import Settings
from soapwort.text.decoding import decode

if TYPE_CHECKING:
    from soapwort.registry.database import Database

user = typer.Typer(help="Manage the accounts that may publish.", no_args_is_help=True)

_ROSTER_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

Name = Annotated[str, typer.Argument(help="The account's name.")]
PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input.")
]


@user.command()
def add(
    name: Annotated[str | None, typer.Argument(help="The account's name.")] = None,
    password_stdin: PasswordStdin = False,
    roster: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A name on each line, or a CSV file with headings."),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(
            metavar="HEADING",
            help="The roster's column to name the accounts after, by its heading or its number.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the roster's passwords to a new CSV file."),
    ] = None,
    data: Data = Settings.data,
    database: DatabaseUrl = None,
) -> None:
    """Make an account, or one for each student of a roster.

    For a roster it makes up the passwords, and prints them. Accounts that exist are left alone.

    Example: soapwort user add --roster examples/roster.csv --out passwords.csv

    Example: soapwort user add teacher --password-stdin < password.txt
    """
    from soapwort.cli.enrolment import enrol, read_students
    from soapwort.registry.accounts import add_account

    if roster:
        if name or password_stdin:
            fail("--roster takes no NAME and no password: it makes up the passwords")
        students = read_students(roster, column)
        with _opened(data, database, create=True) as opened:
            enrol(opened, students, out)
        return
    if name and name.lower().endswith(_ROSTER_SUFFIXES):
        fail(f"{name} looks like a roster: give it as --roster {name}")
    if name is None or column or out:
        fail("give an account's NAME, or --roster FILE with any --column and --out")
    password = read_password(password_stdin)
    with _opened(data, database, create=True) as opened:
        add_account(opened, name, password)
    typer.echo(f"Added the account {name}")


@user.command("list")
def list_(data: Data = Settings.data, database: DatabaseUrl = None, json: Json = False) -> None:
    """List the accounts, and how much each has published.

    Example: soapwort user list
    """
    from soapwort.cli.records import write_json
    from soapwort.cli.tables import draw
    from soapwort.registry.accounts import list_accounts
    from soapwort.reports.tables import Table

    with _opened(data, database) as opened:
        accounts = list_accounts(opened)
    if json:
        plain = [
            {"name": each.name, "entries": each.entries, "bytes": each.stored_bytes}
            for each in accounts
        ]
        typer.echo(write_json(plain), nl=False)
        return
    rows = [
        (each.name, f"{each.entries:,}", f"{each.stored_bytes / 1024:,.0f} KB") for each in accounts
    ]
    table = Table("", ("account", "entries", "size"), rows)
    typer.echo(draw([table if rows else "There are no accounts."], sys.stdout.isatty()), nl=False)


@user.command()
def passwd(
    name: Name,
    password_stdin: PasswordStdin = False,
    data: Data = Settings.data,
    database: DatabaseUrl = None,
) -> None:
    """Change an account's password, and revoke its tokens.

    Example: soapwort user passwd teacher
    """
    from soapwort.registry.accounts import change_password

    with _opened(data, database) as opened:
        change_password(opened, name, read_password(password_stdin))
    typer.echo(f"Changed the password of {name}")


@user.command()
def remove(name: Name, data: Data = Settings.data, database: DatabaseUrl = None) -> None:
    """Remove an account, its tokens and all that it has published.

    Example: soapwort user remove teacher
    """
    from soapwort.registry.accounts import remove_account

    with _opened(data, database) as opened:
        count = remove_account(opened, name)
    message = f"Removed the account {name}"
    if count:
        message += f" and its {count:,} {'entry' if count == 1 else 'entries'}"
    typer.echo(message)


def read_password(from_stdin: bool, twice: bool = True) -> str:
    """A password that is being chosen is asked for twice."""
    if not from_stdin:
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=twice))
    password = LINE_BREAK.split(decode(sys.stdin.buffer.readline()))[0]
    if UNDECODED in password or "\0" in password:
        fail("the password is not UTF-8 text")
    return password


@contextmanager
def _opened(data: Path, url: str | None, create: bool = False) -> Iterator["Database"]:
    from soapwort.registry.database import FILE_NAME, cause_of
    from soapwort.registry.errors import RegistryError

    if not (create or url or _may_exist(data / FILE_NAME)):
        fail(f"there is no registry in {data}: give the server's --data or --database")
    with closing(open_registry(data, url)) as database:
        try:
            yield database
        except InvalidInput as error:
            fail(str(error))
        except RegistryError as error:
            fail(f"cannot use the registry's database: {cause_of(error)}")


def _may_exist(file: Path) -> bool:
    """If its folder is closed to this user, opening it will say so."""
    try:
        return file.exists()
    except OSError:
        return True
