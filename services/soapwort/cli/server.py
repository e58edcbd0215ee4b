"""Commands for whoever runs a server."""

import os
import re
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from soapwort.cli.access import HEADERS_VARIABLE, access
from soapwort.cli.terminal import fail
from soapwort.contract.catalogue import ASSIGNMENTS_VARIABLE
from soapwort.server.settings import Settings

if TYPE_CHECKING:
    from soapwort.registry.database import Database

# Not an option, because any user of a machine can read a command line.
PASSWORD_VARIABLE = "SOAPWORT_REGISTRY_PASSWORD"
NO_CREDENTIALS = "anyone can read a published address, so it may not hold USER:PASSWORD@"

_DAY_SECONDS = 86_400


def _setting(name: str, value: str, help: str, **checks: Any) -> Any:
    return typer.Option(envvar=f"SOAPWORT_{name}", metavar=value, help=help, **checks)


def _count(name: str, help: str, **bounds: int) -> Any:
    return _setting(name, "N", help, **bounds)


def _url(name: str, help: str, check: Callable[[str | None], str | None]) -> Any:
    return _setting(name, "URL", help, callback=check)


def checked_url(url: str | None) -> str | None:
    """A server's URL. It keeps its credentials, so it must not be shown as it is."""
    if not url:
        return None
    from soapwort_client.urls import origin_of, split_credentials

    try:
        bare, _ = split_credentials(url)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if origin_of(bare) is None or urlsplit(bare).query or urlsplit(bare).fragment:
        raise typer.BadParameter("write it as https://host or https://host/prefix")
    return url.rstrip("/")


def _public_url(url: str | None) -> str | None:
    if not url:
        return None
    from soapwort_client.urls import may_hold_credentials

    if may_hold_credentials(url):
        raise typer.BadParameter(NO_CREDENTIALS)
    return checked_url(url)


def _origins(written: list[str] | None) -> list[str]:
    from soapwort.server.origins import read_origins

    try:
        return read_origins(written or ())
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _limits(written: list[str] | None) -> list[str] | None:
    from soapwort.base.errors import InvalidInput
    from soapwort.contract.limits import read_limits

    try:
        read_limits(written or ())
    except InvalidInput as error:
        raise typer.BadParameter(str(error)) from None
    return written


# Opening the database checks the folder, and says more exactly than Typer what is wrong.
Data = Annotated[
    Path, _setting("DATA", "FOLDER", "The folder of the registry's SQLite file.", readable=False)
]
DatabaseUrl = Annotated[
    str | None, _setting("DATABASE", "URL", "A postgresql:// URL to use instead of --data.")
]


def serve(
    bind: Annotated[str, _setting("BIND", "HOST:PORT", "Where to listen.")] = Settings.bind,
    workers: Annotated[
        int,
        _count(
            "WORKERS", "Processes that do compiler work. One more is kept for short calls.", min=1
        ),
    ] = Settings.workers,
    data: Data = Settings.data,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, _url("PUBLIC_URL", "The address to give callers.", _public_url)
    ] = None,
    proxies: Annotated[
        int, _count("PROXIES", "Reverse proxies that add to X-Forwarded-For.", min=0)
    ] = Settings.proxies,
    allow_origin: Annotated[
        list[str] | None,
        _setting(
            "ALLOW_ORIGIN",
            "ORIGIN",
            "A site whose pages may call the services and frame the workbench, such as "
            "https://course.example.org. May be repeated.",
            callback=_origins,
        ),
    ] = None,
    assignments: Annotated[
        Path | None,
        _setting(
            "ASSIGNMENTS",
            "FOLDER",
            "Offer each NAME.toml in this folder for practice.",
            exists=True,
            file_okay=False,
        ),
    ] = None,
    lease_seconds: Annotated[
        int,
        _count("LEASE_SECONDS", "How long a crashed server stays listed.", min=1, max=_DAY_SECONDS),
    ] = Settings.lease_seconds,
    registry: Annotated[
        str | None,
        _url("REGISTRY", "Another server, in whose registry to list this one.", checked_url),
    ] = None,
    registry_user: Annotated[
        str | None,
        _setting(
            "REGISTRY_USER", "NAME", f"An account at --registry. Set {PASSWORD_VARIABLE} too."
        ),
    ] = None,
    registry_business: Annotated[
        str | None,
        _setting("REGISTRY_BUSINESS", "KEY", "Which of that account's businesses to use."),
    ] = None,
    queue: Annotated[
        int, _count("QUEUE", "Calls that may wait for a worker.", min=0)
    ] = Settings.queue,
    queue_seconds: Annotated[
        int, _count("QUEUE_SECONDS", "How long a call may wait.", min=0)
    ] = Settings.queue_seconds,
    deadline_seconds: Annotated[
        int, _count("DEADLINE_SECONDS", "How long a call may run.", min=1, max=_DAY_SECONDS)
    ] = Settings.deadline_seconds,
    memory_mb: Annotated[
        int, _count("MEMORY_MB", "Memory for each worker.", min=1024)
    ] = Settings.memory_mb,
    request_bytes: Annotated[
        int, _count("REQUEST_BYTES", "The size of the largest request.", min=1)
    ] = Settings.request_bytes,
    limit: Annotated[
        list[str] | None,
        _setting("LIMIT", "NAME=N", "Change a limit. May be repeated.", callback=_limits),
    ] = None,
) -> None:
    """Start the services and their registry.

    Example: soapwort serve --bind 0.0.0.0:8000 --workers 4
    """
    settings = Settings(**{k: v for k, v in locals().items() if not k.startswith("registry")})
    if not hasattr(os, "fork"):
        fail("serve needs Linux or macOS: on Windows, run it in WSL or Docker")
    from soapwort.publishing.account import Account
    from soapwort.publishing.announcer import TIMEOUT_SECONDS
    from soapwort.server.serve import listen, serve

    password = os.environ.pop(PASSWORD_VARIABLE, "")  # Workers have no use for it.
    if registry and not (registry_user and password):
        fail(f"--registry needs --registry-user, and the password in {PASSWORD_VARIABLE}")
    try:
        listener = listen(bind)
    except (OSError, ValueError) as error:
        fail(f"cannot listen on {bind}: {error}")
    if registry and not public_url and ip_address(listener.getsockname()[0]).is_unspecified:
        fail(f"--registry needs --public-url, because nobody can call the address {bind}")
    account = None
    if registry and registry_user:
        try:
            account = Account(
                registry,
                registry_user,
                password,
                registry_business,
                TIMEOUT_SECONDS,
                access=access(),
            )
        except ValueError as error:
            fail(str(error))
    os.environ.pop(HEADERS_VARIABLE, None)
    if assignments:
        os.environ[ASSIGNMENTS_VARIABLE] = str(assignments.absolute())  # For the workers.
    serve(settings, listener, open_registry(data, database, even_if_full=True), account)


def open_registry(data: Path, url: str | None, *, even_if_full: bool = False) -> "Database":
    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    from soapwort.registry.database import cause_of, open_database
    from soapwort.registry.errors import RegistryError

    if re.match(r"\w\w+:/", data.as_posix()):
        fail("--data takes a folder: give a database's URL with --database")
    try:
        return open_database(data, url, even_if_full=even_if_full)
    except CommandError:
        fail("the registry's database was made by a newer version of Soapwort")
    except (OSError, ValueError, SQLAlchemyError, RegistryError) as error:
        fail(f"cannot open the registry's database: {cause_of(error)}")
