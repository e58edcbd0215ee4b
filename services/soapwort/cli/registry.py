"""Commands that call a running registry."""

import os
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from soapwort.cli.access import access
from soapwort.cli.registry_options import DEFAULT_SERVER, By, Server, reported
from soapwort.cli.server import PASSWORD_VARIABLE
from soapwort.cli.terminal import fail, visible
from soapwort.cli.users import PasswordStdin, read_password

if TYPE_CHECKING:
    from soapwort.publishing.account import Account

registry = typer.Typer(help="Publish, find, call and remove services.", no_args_is_help=True)

ACCOUNT_TIMEOUT_SECONDS = 90  # Longer than a server lets a login wait for its turn.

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
    lease: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="SECONDS",
            help="Keep running, and list the service only while it is up. "
            "If this command is killed, the service drops out after so many seconds.",
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Publish a WSDL's services. Publishing again replaces them.

    They go under a business that is named after your account, unless you give another of yours.

    Example: soapwort registry publish examples/hello.wsdl --user teacher
    """
    from soapwort.cli.entries import show_entries
    from soapwort.cli.holding import check_listening, hold
    from soapwort.cli.offers import checked_offers
    from soapwort.publishing.browsing import entry

    def show_published(keys: list[str]) -> None:
        show_entries([found for key in keys if (found := entry(account.inquiry, key))], json)

    with reported():
        offers = checked_offers(wsdl, address or [], wsdl_url, server)
        if lease:
            check_listening(offers)
        with closing(_account(server, user, password_stdin, business)) as account:
            if lease:
                hold(account, offers, lease, show_published)
            else:
                show_published(account.publish(offers))


@registry.command()
def find(
    name: Annotated[
        str, typer.Argument(help="Any part of a service's name, or an account's whole name.")
    ] = "",
    by: By = None,
    server: Server = DEFAULT_SERVER,
    business: Business = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Include services with no address, as after a lease.")
    ] = False,
    count: Annotated[
        int, typer.Option(min=1, metavar="N", help="The maximum number of services to list.")
    ] = 100,
    json: Json = False,
) -> None:
    """List services, with their publishers, addresses and keys. Exits with 1 if there are none.

    Example: soapwort registry find jaja
    """
    from soapwort.cli.entries import list_services
    from soapwort.cli.lookups import connected
    from soapwort.publishing.browsing import Search, bindings_of, by_name_or_account

    found, left_out = [], 0
    with reported(), connected(server) as inquiry:
        for each in by_name_or_account(inquiry, Search(name, True, business, by)):
            if everything or bindings_of(each.entry):
                found.append(each)
            else:
                left_out += 1
            if len(found) > count:
                break
    list_services(found[:count], json)
    if len(found) > count:
        typer.echo("There are more: raise --count.", err=True)
    elif left_out:
        typer.echo(f"--all lists {left_out:,} more, with no address now.", err=True)
    raise typer.Exit(0 if found else 1)


@registry.command()
def show(
    entry: KeyOrName, by: By = None, server: Server = DEFAULT_SERVER, json: Json = False
) -> None:
    """Show a business, service, binding or tModel. Exits with 1 if there is none.

    Example: soapwort registry show MiniJaJa
    """
    from soapwort.cli.entries import show_entries
    from soapwort.cli.lookups import connected, entries_or_exit

    with reported(), connected(server) as inquiry:
        show_entries(entries_or_exit(inquiry, entry, json, publisher=by), json)


@registry.command()
def call(
    service: Annotated[str, typer.Argument(help="The service's name or key.")],
    operation: Annotated[
        str | None, typer.Argument(help="Leave it out to list the operations.")
    ] = None,
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME=VALUE",
            help="The value of a record or a list is JSON. For a list, NAME may also be repeated.",
        ),
    ] = None,
    by: By = None,
    server: Server = DEFAULT_SERVER,
    json: Annotated[bool, typer.Option("--json", help="Give the result as JSON.")] = False,
) -> None:
    """Call an operation of a service in the registry, or list its operations.

    Example: soapwort registry call Calculator Evaluate expression=6*7
    """
    from soapwort.cli.foreign_calls import call_operation, list_operations
    from soapwort.cli.lookups import bound_service, connected
    from soapwort_client.transport import DEFAULT_TIMEOUT

    with reported(), connected(server, DEFAULT_TIMEOUT) as inquiry:
        services = bound_service(inquiry, server, service, by)
        if operation is None:
            list_operations(services, json)
        else:
            call_operation(services, operation, arguments or [], inquiry.transport, json)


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
    from soapwort.cli.lookups import entries_or_exit

    with reported(), closing(_account(server, user, password_stdin, business)) as account:
        first, *others = entries_or_exit(account.inquiry, entry, json, business=account.business)
        if others:
            fail(f"several services are named {entry}: give the key of one")
        kind, key = kind_and_key(first.entry)
        account.call(getattr(account.publication, f"delete_{kind.lower()}"), [key])
    if json:
        show_entries([first], json)
    else:
        typer.echo(f"Removed the {kind} {visible(key)}")


def _account(server: str, user: str, password_stdin: bool, business: str | None) -> "Account":
    from soapwort.cli.lookups import PATIENCE_SECONDS
    from soapwort.publishing.account import Account

    password = os.environ.get(PASSWORD_VARIABLE)
    if password_stdin or not password:
        password = read_password(password_stdin, twice=False)
    return Account(
        server, user, password, business, ACCOUNT_TIMEOUT_SECONDS, PATIENCE_SECONDS, access()
    )
