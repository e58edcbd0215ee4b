"""Keep leased bindings alive in a registry: this server's, or those of a student's service."""

import logging
import secrets
import threading
from collections.abc import Collection, Sequence

from soapwort.publishing.account import Account, is_refusal
from soapwort.registry.entities import BindingTemplate
from soapwort.registry.errors import Code
from soapwort.registry.leases import RENEWALS_PER_LEASE, lease
from soapwort.registry.mapping import Offer
from soapwort_client import ClientError

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
RETRY_SECONDS = 1
# Trying a wrong password any faster would only have the registry slow this account's logins.
REFUSED_SECONDS = 60


class Lease:
    """The bindings of one instance. Their keys are its own, so it disturbs no other instance."""

    def __init__(self, account: Account, offers: Sequence[Offer], seconds: int) -> None:
        self._account, self._offers = account, offers
        self.interval = seconds / RENEWALS_PER_LEASE
        self.retry_interval = min(RETRY_SECONDS, self.interval)
        instance = secrets.token_hex(8)
        ports = [(offer, port) for offer in offers for port in offer.ports]
        self._bindings = [
            account.binding(
                offer, port, f"{account.key('port', port.binding)}.{instance}.{n}", lease(seconds)
            )
            for n, (offer, port) in enumerate(ports)
        ]
        self._listed: list[BindingTemplate] = []
        self._has_services = False

    def take(self) -> list[str]:
        """Replace the services and all their bindings, and return the services' keys."""
        keys = self._account.publish(self._offers, self._bindings)
        self._listed, self._has_services = self._bindings, True
        return keys

    def renew(self, down: Collection[str] = ()) -> None:
        """Withdraw the addresses that are `down`, and renew the others."""
        up = [each for each in self._bindings if each.access_point.value not in down]
        self._delete([each for each in self._listed if each not in up])
        if not up:
            return
        # After a failure the registry may be a new one, or the service may have been removed.
        had_services, self._has_services = self._has_services, False
        if not had_services:
            self._account.add_missing_services(self._offers)
        self._account.call(self._account.publication.save_binding, up)
        self._listed, self._has_services = up, True

    def withdraw(self) -> None:
        self._delete(self._listed)

    def _delete(self, bindings: Sequence[BindingTemplate]) -> None:
        if not bindings:
            return
        keys = [each.binding_key for each in bindings]
        try:
            self._account.call(self._account.publication.delete_binding, keys)
        except ClientError as error:
            if not is_refusal(error, Code.INVALID_KEY_PASSED):  # They have expired already.
                raise
        self._listed = [each for each in self._listed if each not in bindings]


class Announcer:
    """Renews a lease in a thread, so the server works whether or not the registry answers."""

    def __init__(self, account: Account, offers: Sequence[Offer], lease_seconds: int) -> None:
        self._account = account
        self._lease = Lease(account, offers, lease_seconds)
        self._last_error = ""
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._keep_renewing, name="announcer", daemon=True)

    def start(self) -> None:
        self._pause = self._renew()
        self._thread.start()

    def leave(self) -> None:
        """Begin to withdraw, without waiting for the registry."""
        self._leaving.set()

    def close(self) -> None:
        self.leave()
        self._thread.join(TIMEOUT_SECONDS)

    def _keep_renewing(self) -> None:
        while not self._leaving.wait(self._pause):
            self._pause = self._renew()
        try:
            self._lease.withdraw()
        except ClientError as error:
            log.warning("the other registry lists this server until its lease ends: %s", error)
        self._account.close()

    def _renew(self) -> float:
        """Returns the seconds until the next try."""
        try:
            self._lease.renew()
        except ClientError as error:
            if str(error) != self._last_error:
                log.warning("cannot publish this server in the other registry: %s", error)
            self._last_error = str(error)
            refused = is_refusal(error, Code.UNKNOWN_USER)
            return REFUSED_SECONDS if refused else self._lease.retry_interval
        if self._last_error:
            log.warning("this server is published in the other registry again")
        self._last_error = ""
        return self._lease.interval
