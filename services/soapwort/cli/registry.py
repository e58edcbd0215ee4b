"""Commands that call a running registry."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from soapwort.base.errors import InvalidInput
from soapwort.cli.server import NO_CREDENTIALS, PASSWORD_VARIABLE, checked_url
from soapwort.cli.terminal import fail, visible
from soapwort.cli.users import PasswordStdin, read_password
from soapwort.server.settings import Settings

if TYPE_CHECKING:
    from soapwort.publishing.account import Account
    from soapwort.publishing.browsing import Entry
    from soapwort_client.uddi import Inquiry

registry = typer.Typer(help="Publish, find, show and remove services.", no_args_is_help=True)

DEFAULT_SERVER = f"http://{Settings.bind}"
TIMEOUT_SECONDS = 30
ACCOUNT_TIMEOUT_SECONDS = 90  # Longer than a server lets a login wait for its turn.
PATIENCE_SECONDS = 30  # For a registry that answers E_busy.

Server = Annotated[
    str,
    typer.Option(
        "--server",
        "--registry",
        envvar="SOAPWORT_SERVER",
        metavar="URL",
        help="The server whose registry to use.",
        callback=checked_url,
    ),
]
User = Annotated[
    str,
    typer.Option(
        envvar="SOAPWORT_REGISTRY_USER", metavar="NAME", help="Your account in the registry."
    ),
]
Business = Annotated[str | None, typer.Option(metavar="KEY", help="The business to use.")]
Json = Annotated[bool, typer.Option("--json", help="Give the entries as JSON.")]
KeyOrName = Annotated[str, typer.Argument(help="Any entry's key, or a service's name.")]


@registry.command()
def publish(
    wsdl: Annotated[str, typer.Argument(help="The WSDL's file or URL.")],
    user: User,
    password_stdin: PasswordStdin = False,
    server: Server = DEFAULT_SERVER,
    business: Business = None,
    address: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", help="An address to publish instead of the WSDL's. May be repeated."
        ),
    ] = None,
    wsdl_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where callers can read the WSDL.")
    ] = None,
    json: Json = False,
) -> None:
    """Publish a WSDL's services. Publishing again replaces them.

    They go under a business that is named after your account, unless you give another of yours.

    Example: soapwort registry publish examples/hello.wsdl --user teacher
    """
    from soapwort.cli.entries import show_entries
    from soapwort.publishing.wsdl_services import read_offers

    with _reported():
        offers = []
        for offer in read_offers(wsdl, wsdl_url):
            ports = tuple(
                replace(port, address=each)
                for port in offer.ports
                for each in address or [port.address]
            )
            _check_publishable([port.address for port in ports], offer.wsdl)
            offers.append(
                replace(offer, ports=ports, wsdl=offer.wsdl or f"{ports[0].address}?wsdl")
            )
        with closing(_account(server, user, password_stdin, business)) as account:
            keys = [each.service_key or "" for each in account.publish(offers)]
            show_entries(account.inquiry.get_service_detail(keys).business_service, json)


@registry.command()
def find(
    name: Annotated[str, typer.Argument(help="Any part of a name, in any case.")] = "",
    server: Server = DEFAULT_SERVER,
    business: Business = None,
    count: Annotated[
        int, typer.Option(min=1, metavar="N", help="The maximum number of services to list.")
    ] = 100,
    json: Json = False,
) -> None:
    """List services, with their keys and addresses. Exits with 1 if there are none.

    Example: soapwort registry find jaja
    """
    from soapwort.cli.entries import list_services
    from soapwort.publishing.browsing import Search, services

    with _reported():
        search = Search(name, partial=True, business=business)
        found = list(islice(services(_inquiry(server), search), count + 1))
    list_services(found[:count], json)
    if len(found) > count:
        typer.echo("There are more: raise --count.", err=True)
    raise typer.Exit(0 if found else 1)


@registry.command()
def show(entry: KeyOrName, server: Server = DEFAULT_SERVER, json: Json = False) -> None:
    """Show a business, service, binding or tModel. Exits with 1 if there is none.

    Example: soapwort registry show MiniJaJa
    """
    from soapwort.cli.entries import show_entries

    with _reported():
        show_entries(_entries(_inquiry(server), entry, None, json), json)


@registry.command()
def remove(
    entry: KeyOrName,
    user: User,
    password_stdin: PasswordStdin = False,
    server: Server = DEFAULT_SERVER,
    business: Business = None,
    json: Json = False,
) -> None:
    """Remove one of your entries, and all that it holds. A tModel is only hidden.

    Example: soapwort registry remove HelloService --user teacher
    """
    from soapwort.cli.entries import kind_and_key, show_entries

    with _reported(), closing(_account(server, user, password_stdin, business)) as account:
        first, *others = _entries(account.inquiry, entry, account.business, json)
        if others:
            fail(f"several services are named {entry}: give the key of one")
        kind, key = kind_and_key(first)
        account.call(getattr(account.publication, f"delete_{kind.lower()}"), [key])
    if json:
        show_entries([first], json)
    else:
        typer.echo(f"Removed the {kind} {visible(key)}")


def _check_publishable(addresses: list[str], wsdl_url: str) -> None:
    from soapwort_client.fetching import is_url
    from soapwort_client.urls import may_hold_credentials

    if may_hold_credentials(wsdl_url):
        fail(f"{NO_CREDENTIALS}: give another with --wsdl-url")
    for address in addresses:
        if may_hold_credentials(address):
            fail(f"{NO_CREDENTIALS}: give another with --address")
        if not is_url(address):
            fail(f"{address!r} is not an http or https address: give one with --address")


def _entries(inquiry: "Inquiry", wanted: str, business: str | None, json: bool) -> list["Entry"]:
    from soapwort.publishing.browsing import Search, entry, services

    if wanted.lower().startswith("uddi:"):
        found = list(filter(None, [entry(inquiry, wanted)]))
        absent = f"No entry has the key {wanted}"
    else:
        found = [s for s in services(inquiry, Search(wanted)) if business in (None, s.business_key)]
        absent = f"No service is named {wanted}" + (f" in {business}" if business else "")
    if not found:
        typer.echo(visible(absent), err=True)
        if json:
            typer.echo("[]")
        raise typer.Exit(1)
    return found


def _inquiry(server: str) -> "Inquiry":
    from soapwort.publishing.account import port_url
    from soapwort_client import Transport
    from soapwort_client.patience import patient
    from soapwort_client.uddi import Inquiry

    inquiry = Inquiry(port_url(server, "inquiry"), Transport(TIMEOUT_SECONDS))
    return patient(inquiry, busy=PATIENCE_SECONDS)


def _account(server: str, user: str, password_stdin: bool, business: str | None) -> "Account":
    from soapwort.publishing.account import Account

    password = os.environ.get(PASSWORD_VARIABLE)
    if password_stdin or not password:
        password = read_password(password_stdin, twice=False)
    return Account(server, user, password, business, ACCOUNT_TIMEOUT_SECONDS, PATIENCE_SECONDS)


@contextmanager
def _reported() -> Iterator[None]:
    from soapwort_client import ClientError

    try:
        yield
    except (ClientError, InvalidInput, ValueError) as error:
        fail(str(error))
