"""Commands for whoever runs a server."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from soapwort.base.errors import InvalidInput
from soapwort.cli.terminal import fail
from soapwort.server.settings import Settings

if TYPE_CHECKING:
    from sqlalchemy import Engine

user = typer.Typer(help="Manage the accounts that may publish.", no_args_is_help=True)


def _setting(name: str, help: str, **checks: Any) -> Any:
    return typer.Option(envvar=f"SOAPWORT_{name}", help=help, **checks)


def _checked_url(url: str | None) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise typer.BadParameter("write it as https://host or https://host/prefix")
    return url.rstrip("/")


Data = Annotated[Path, _setting("DATA", "The folder of the registry's SQLite file.")]
Database = Annotated[str | None, _setting("DATABASE", "An SQLAlchemy URL to use instead.")]


def serve(
    bind: Annotated[str, _setting("BIND", "HOST:PORT to listen on.")] = Settings.bind,
    workers: Annotated[
        int, _setting("WORKERS", "Processes that do compiler work.", min=1)
    ] = Settings.workers,
    data: Data = Settings.data,
    database: Database = None,
    public_url: Annotated[
        str | None, _setting("PUBLIC_URL", "The address to give callers.", callback=_checked_url)
    ] = None,
    queue: Annotated[
        int, _setting("QUEUE", "Calls that may wait for a worker.", min=0)
    ] = Settings.queue,
    queue_seconds: Annotated[
        int, _setting("QUEUE_SECONDS", "How long a call may wait.", min=0)
    ] = Settings.queue_seconds,
    deadline_seconds: Annotated[
        int, _setting("DEADLINE_SECONDS", "How long a call may run.", min=1, max=86_400)
    ] = Settings.deadline_seconds,
    memory_mb: Annotated[
        int, _setting("MEMORY_MB", "Memory for each worker.", min=1024)
    ] = Settings.memory_mb,
    request_bytes: Annotated[
        int, _setting("REQUEST_BYTES", "The size of the largest request.", min=1)
    ] = Settings.request_bytes,
) -> None:
    """Start the services and their registry.

    Example: soapwort serve --bind 0.0.0.0:8000 --workers 4
    """
    settings = Settings(**locals())
    from soapwort.server.serve import listen, serve

    try:
        listener = listen(bind)
    except (OSError, ValueError) as error:
        fail(f"cannot listen on {bind}: {error}")
    serve(settings, listener, _open(data, database))


@user.command()
def add(
    name: Annotated[str, typer.Argument(help="The account's name.")],
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Read the password from standard input.")
    ] = False,
    data: Data = Settings.data,
    database: Database = None,
) -> None:
    """Make an account.

    Example: soapwort user add teacher --password-stdin < password.txt
    """
    from soapwort.registry.accounts import add_account

    if password_stdin:
        line = sys.stdin.buffer.readline().rstrip(b"\r\n")
        try:
            password = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            fail("the password is not UTF-8 text")
    else:
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    engine = _open(data, database)
    try:
        add_account(engine, name, password)
    except InvalidInput as error:
        fail(str(error))
    finally:
        engine.dispose()
    typer.echo(f"Added the account {name}")


def _open(data: Path, url: str | None) -> "Engine":
    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    from soapwort.registry.database import open_database

    try:
        return open_database(data, url)
    except CommandError:
        fail("the registry's database was made by a newer version of Soapwort")
    except (OSError, ImportError, SQLAlchemyError) as error:
        fail(f"cannot open the registry's database: {getattr(error, 'orig', error)}")
