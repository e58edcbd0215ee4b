"""Hold a lease for as long as the command runs, on the addresses where something listens."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NoReturn

import typer

from soapwort.cli.terminal import fail, visible
from soapwort.publishing.account import Account, is_refusal
from soapwort.publishing.addresses import is_listening
from soapwort.publishing.announcer import Lease
from soapwort.registry.errors import Code
from soapwort.registry.mapping import Offer
from soapwort_client import ClientError

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_LISTED = "The service is listed. Ctrl-C withdraws it."


def check_listening(offers: Sequence[Offer]) -> None:
    if down := _down(offers):
        fail(f"nothing listens at {down[0]}: start the service there first")


def hold(
    account: Account, offers: Sequence[Offer], seconds: int, show: Callable[[list[str]], None]
) -> None:
    """`show` is given the services' keys once they are published."""
    lease = Lease(account, offers, seconds)
    with _until_stopped():
        show(lease.take())
        _keep_renewing(lease, offers)
    try:
        lease.withdraw()
    except ClientError as error:
        fail(f"the service stays listed until its lease ends: {error}")
    _say("The service is withdrawn.")


def _keep_renewing(lease: Lease, offers: Sequence[Offer]) -> NoReturn:
    state = _LISTED
    _say(state)
    while True:
        time.sleep(lease.interval if state == _LISTED else lease.retry_interval)
        previous, state = state, _renew(lease, _down(offers))
        if state != previous:
            _say(state)


def _renew(lease: Lease, down: Sequence[str]) -> str:
    """Returns how things stand, in a sentence."""
    try:
        lease.renew(down)
    except ClientError as error:
        # More tries would count as failed logins, and slow those of a class at the same address.
        if is_refusal(error, Code.UNKNOWN_USER):
            fail(f"cannot renew the lease: {error}")
        return f"Cannot renew the lease, and will keep trying: {error}"
    return f"Withdrawn until something listens there: {', '.join(down)}" if down else _LISTED


def _down(offers: Sequence[Offer]) -> list[str]:
    addresses = dict.fromkeys(port.address for offer in offers for port in offer.ports)
    return [each for each in addresses if not is_listening(each)]


@contextmanager
def _until_stopped() -> Iterator[None]:
    """A signal ends the block, and a second one the process. One that nohup ignores stays so."""
    heeded = [each for each in _STOP_SIGNALS if signal.getsignal(each) is not signal.SIG_IGN]
    before = {each: signal.signal(each, signal.default_int_handler) for each in heeded}
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _say(message: str) -> None:
    with suppress(OSError):  # The terminal may have been closed.
        typer.echo(visible(message), err=True)
