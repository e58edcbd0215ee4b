"""What the commands that use a registry share. It loads quickly, since every command imports it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from soapwort.base.errors import InvalidInput
from soapwort.cli.server import checked_url
from soapwort.cli.terminal import fail
from soapwort.server.settings import Settings
from soapwort.text.visible import visible

DEFAULT_SERVER = f"http://{Settings.bind}"


def _server_url(url: str) -> str:
    return checked_url(url) or DEFAULT_SERVER


Server = Annotated[
    str,
    typer.Option(
        "--server",
        "--registry",
        envvar="SOAPWORT_SERVER",
        metavar="URL",
        help="The server whose registry to use.",
        callback=_server_url,
    ),
]
By = Annotated[
    str | None, typer.Option("--by", metavar="ACCOUNT", help="Only what this account published.")
]


@contextmanager
def reported() -> Iterator[None]:
    from soapwort_client import ClientError

    try:
        yield
    except (ClientError, InvalidInput, ValueError) as error:
        fail(visible(str(error)))  # It may quote a stranger, and --json would pass that on.
