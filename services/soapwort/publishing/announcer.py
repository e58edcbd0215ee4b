"""Keep this server's bindings alive in another server's registry."""

import logging
import secrets
import threading
from collections.abc import Sequence

from soapwort.publishing.account import Account, is_refusal
from soapwort.registry.errors import Code
from soapwort.registry.leases import RENEWALS_PER_LEASE, lease
from soapwort.registry.mapping import Offer
from soapwort_client import ClientError

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
RETRY_SECONDS = 1
# Trying a wrong password any faster would only have the registry slow this account's logins.
REFUSED_SECONDS = 60


class Announcer:
    """Renews the bindings in a thread, so the server works whether or not the registry answers."""

    def __init__(self, account: Account, offers: Sequence[Offer], lease_seconds: int) -> None:
        self._account, self._offers = account, offers
        self._interval = lease_seconds / RENEWALS_PER_LEASE
        replica = secrets.token_hex(8)
        self._bindings = [
            account.binding(
                offer, port, f"{account.key('port', port.binding)}.{replica}", lease(lease_seconds)
            )
            for offer in offers
            for port in offer.ports
        ]
        self._listed = False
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
            if self._listed:
                keys = [each.binding_key for each in self._bindings]
                self._account.call(self._account.publication.delete_binding, keys)
        except ClientError as error:
            log.warning("the other registry lists this server until its lease ends: %s", error)
        self._account.close()

    def _renew(self) -> float:
        """Returns the seconds until the next try."""
        try:
            if not self._listed:
                self._account.add_missing_services(self._offers)
            self._account.call(self._account.publication.save_binding, self._bindings)
        except ClientError as error:
            if str(error) != self._last_error:
                log.warning("cannot publish this server in the other registry: %s", error)
            self._listed, self._last_error = False, str(error)
            refused = is_refusal(error, Code.UNKNOWN_USER)
            return REFUSED_SECONDS if refused else min(RETRY_SECONDS, self._interval)
        if self._last_error:
            log.warning("this server is published in the other registry again")
        self._listed, self._last_error = True, ""
        return self._interval
