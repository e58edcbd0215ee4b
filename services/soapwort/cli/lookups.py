"""Find the entry that a command was given, by its key or its name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import typer

from soapwort.cli.access import access
from soapwort.cli.entries import publisher_of, service_table
from soapwort.cli.tables import draw
from soapwort.cli.terminal import fail, visible, warn, without_passwords
from soapwort.publishing import browsing
from soapwort.publishing.account import fetcher_for, port_url, transport_for
from soapwort.publishing.browsing import Entry, Listed, Search, bindings_of
from soapwort.publishing.listed_services import read_listed
from soapwort_client.generator import left_out
from soapwort_client.generator.description import Service
from soapwort_client.patience import patient
from soapwort_client.uddi import BusinessService, Inquiry
from soapwort_client.urls import split_credentials

TIMEOUT_SECONDS = 30
PATIENCE_SECONDS = 30  # For a registry that answers E_busy.


@contextmanager
def connected(server: str, timeout: float = TIMEOUT_SECONDS) -> Iterator[Inquiry]:
    address = port_url(split_credentials(server)[0], "inquiry")
    with closing(transport_for(server, timeout, access())) as transport:
        yield patient(Inquiry(address, transport), busy=PATIENCE_SECONDS)


def entries_or_exit(
    inquiry: Inquiry,
    wanted: str,
    json: bool,
    *,
    business: str | None = None,
    publisher: str | None = None,
) -> list[Listed[Entry]]:
    """Exits with 1 if there are none. `business` narrows only a search by name."""
    found = _entries(inquiry, wanted, publisher)
    absent = _absent(wanted, publisher)
    if business and not _is_key(wanted):
        found = [each for each in found if getattr(each.entry, "business_key", None) == business]
        absent += f" in {business}"
    if not found:
        typer.echo(visible(without_passwords(absent[0].upper() + absent[1:])), err=True)
        if json:
            typer.echo("[]")
        raise typer.Exit(1)
    return found


def bound_service(
    inquiry: Inquiry, server: str, wanted: str, publisher: str | None
) -> list[Service]:
    """What the WSDL says of the one service that is meant, with the registry's addresses."""
    chosen = _only_service(inquiry, wanted, publisher)
    services = read_listed(inquiry, server, chosen.entry, fetcher_for(server, access()))
    addresses = " and ".join(dict.fromkeys(each.address or "" for each in services))
    typer.echo(visible(f"Published by {publisher_of(chosen)}, at {addresses}"), err=True)
    for line in left_out(services):
        warn(line)
    return services


def _only_service(inquiry: Inquiry, wanted: str, publisher: str | None) -> Listed[BusinessService]:
    found = _entries(inquiry, wanted, publisher)
    if not found:
        fail(_absent(wanted, publisher))
    services = [Listed(entry, by) for entry, by in found if isinstance(entry, BusinessService)]
    if not services:
        fail(f"{wanted} is not the key of a service")
    running = [each for each in services if bindings_of(each.entry)]
    if not running:
        fail(f"{wanted} has no address now: it has stopped, or its lease has ended")
    if len(running) > 1:
        typer.echo(draw([service_table(running)], styled=False), err=True)
        by_account = len({each.publisher for each in running}) > 1
        how = "--by ACCOUNT, or its key" if by_account else "its key"
        fail(f"{len(running)} services are named {wanted}: choose one with {how}")
    return running[0]


def _entries(inquiry: Inquiry, wanted: str, publisher: str | None) -> list[Listed[Entry]]:
    if not _is_key(wanted):
        return list(browsing.services(inquiry, Search(wanted, publisher=publisher)))
    found = browsing.entry(inquiry, wanted)
    return [found] if found and publisher in (None, found.publisher) else []


def _absent(wanted: str, publisher: str | None) -> str:
    by = f" by {publisher}" if publisher else ""
    if _is_key(wanted):
        return f"no entry{by} has the key {wanted}"
    return f"no service{by} is named {wanted}"


def _is_key(wanted: str) -> bool:
    return wanted.lower().startswith("uddi:")
