"""Keep this replica's bindings in the registry for as long as it serves."""

import fcntl
import logging
import secrets
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from soapwort.registry import builtin, store
from soapwort.registry.builtin import Listing
from soapwort.registry.database import Database, cause_of
from soapwort.registry.family import key_of, parent_key_of
from soapwort.registry.leases import RENEWALS_PER_LEASE
from soapwort.registry.standby import Standby, new_standby
from soapwort.registry.tables import entities

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
STOP_SECONDS = 5
# A lease counts as over a little early, so that it does not end in the middle of an inquiry.
TRUSTED_SHARE = 0.9


class Presence:
    def __init__(
        self, database: Database, listings: Sequence[Listing], address: str, lease_seconds: int
    ) -> None:
        self._database = database
        self._listings = listings
        self._lease_seconds = lease_seconds
        self._lock_files = ExitStack()
        replica = self._replica_name()
        self._bindings = [builtin.binding(e, address, replica, lease_seconds) for e in listings]
        self._standby = new_standby(listings, self._bindings)
        self._renewed_at = 0.0
        self._failing = False
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._keep_renewing, name="presence", daemon=True)

    def start(self) -> None:
        self._renew()
        self._thread.start()

    def standby(self) -> Standby:
        """What an inquiry falls back on. This never waits for the database."""
        age = time.time() - self._renewed_at
        return replace(self._standby, lapsed=age > self._lease_seconds * TRUSTED_SHARE)

    def leave(self) -> None:
        """Begin to withdraw, without waiting for the database."""
        self._leaving.set()

    def close(self) -> None:
        self.leave()
        self._thread.join(STOP_SECONDS)
        self._lock_files.close()
        self._standby.database.close()

    def _replica_name(self) -> str:
        if self._database.is_sqlite:
            with suppress(OSError):  # A full disk may have no room for the lock's file.
                return self._lowest_free_number()
        return secrets.token_hex(8)

    def _lowest_free_number(self) -> str:
        """The lowest number that no running server has locked.

        A server that restarts, even after a crash, thus saves its new address over its old one.
        """
        for number in map(str, count(1)):
            lock = Path(f"{self._database.engine.url.database}-replica{number}").open("a")  # noqa: SIM115
            with suppress(BlockingIOError):
                fcntl.flock(self._lock_files.enter_context(lock), fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
        return number

    def _keep_renewing(self) -> None:
        pause = self._lease_seconds / RENEWALS_PER_LEASE
        while not self._leaving.wait(min(pause, RETRY_SECONDS) if self._failing else pause):
            self._renew()
        try:
            with self._database.writing() as transaction:
                store.remove(transaction, entities.c.key.in_(list(map(key_of, self._bindings))))
                store.touch(transaction, map(parent_key_of, self._bindings))
        except Exception as error:
            log.warning("this server stays listed until its lease ends: %s", cause_of(error))

    def _renew(self) -> None:
        began = time.time()
        try:
            self._save()
        except Exception as error:  # The thread must outlive whatever happens to the database.
            if not self._failing:
                log.warning("cannot renew this server's lease: %s", cause_of(error))
            self._failing = True
            return
        if self._failing:
            log.warning("this server's lease is renewed again")
        self._renewed_at, self._failing = began, False

    def _save(self) -> None:
        if not self._database.is_prepared:
            self._database.prepare()
        with self._database.writing() as transaction:
            store.remove_expired(transaction)
            services = [parent_key_of(each) for each in self._bindings]
            if not self._renewed_at or len(store.entries(transaction, services)) < len(services):
                builtin.seed(transaction, self._listings)
            store.put(transaction, None, self._bindings)
