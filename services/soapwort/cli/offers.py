"""What `registry publish` is to publish, once its addresses have been checked."""

from collections.abc import Sequence
from dataclasses import replace

from soapwort.cli.access import access
from soapwort.cli.server import NO_CREDENTIALS
from soapwort.cli.terminal import fail, warn
from soapwort.publishing import addresses
from soapwort.publishing.account import fetcher_for
from soapwort.publishing.wsdl_services import read_offers
from soapwort.registry.mapping import Offer
from soapwort_client.urls import may_hold_credentials


def checked_offers(
    wsdl: str, given: Sequence[str], wsdl_url: str | None, server: str
) -> list[Offer]:
    """The addresses that are `given` replace the WSDL's."""
    offers = []
    for offer in read_offers(wsdl, wsdl_url, fetcher_for(server, access())):
        ports = tuple(
            replace(port, address=each)
            for port in offer.ports
            for each in dict.fromkeys(given or [port.address])
        )
        _check_publishable([port.address for port in ports], offer.wsdl)
        options = [("--address", port.address) for port in ports]
        if offer.wsdl:
            options.append(("--wsdl-url", offer.wsdl))
        _check_reachable(options, [*given, wsdl_url], server)
        offers.append(replace(offer, ports=ports, wsdl=offer.wsdl or f"{ports[0].address}?wsdl"))
    return offers


def _check_publishable(urls: Sequence[str], wsdl_url: str) -> None:
    if may_hold_credentials(wsdl_url):
        fail(f"{NO_CREDENTIALS}: give another with --wsdl-url")
    for url in urls:
        if may_hold_credentials(url):
            fail(f"{NO_CREDENTIALS}: give another with --address")
        if not addresses.is_web_address(url):
            fail(f"{url!r} is not an http or https address: give one with --address")


def _check_reachable(
    options: Sequence[tuple[str, str]], typed: Sequence[str | None], server: str
) -> None:
    """`options` pairs each URL with the option that replaces it. One that was `typed` may stay."""
    local = [(option, url) for option, url in dict.fromkeys(options) if addresses.is_local(url)]
    host = addresses.own_host_towards(server) if local else None
    if host is None:
        return
    better = " ".join(f'{option} "{addresses.with_host(url, host)}"' for option, url in local)
    message = (
        f"the registry is on another machine, and nobody there can reach {local[0][1]}: "
        f"let the service listen on 0.0.0.0, and give {better}"
    )
    if not all(url in typed for _, url in local):
        fail(message)
    warn(message)
