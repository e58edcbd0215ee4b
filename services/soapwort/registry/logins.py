"""Slow down whoever keeps failing to log in.

Failures count against the address that they come from, never against the account alone, so a
stranger cannot lock an owner out. A slowed caller is refused at once, and holds no thread.
"""

import hashlib
import ipaddress
import math

from sqlalchemy import ColumnElement, func, select

from soapwort.registry.database import SECOND, Transaction
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.tables import failed_logins

# The failures that an address is allowed before it must wait.
FREE_FOR_A_NAME = 5
FREE_FOR_ALL_NAMES = 50  # A whole classroom may share one address.
MAX_WAIT_SECONDS = 60
REMEMBERED_SECONDS = 900
IPV6_PREFIX_BITS = 64


def source_of(peer: str) -> str:
    """What failures count against. For IPv6 it is a network, as one machine may have it all."""
    try:
        address = ipaddress.ip_address(peer)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    if address.ipv4_mapped:
        return str(address.ipv4_mapped)
    return str(ipaddress.IPv6Network((int(address), IPV6_PREFIX_BITS), strict=False))


def check_not_throttled(transaction: Transaction, source: str, name: str) -> None:
    wait = max(
        _wait(transaction, _of_name(source, name), FREE_FOR_A_NAME),
        _wait(transaction, failed_logins.c.source == source, FREE_FOR_ALL_NAMES),
    )
    if wait > 0:
        raise RegistryError(Code.BUSY, f"too many failed logins: try again in {wait} s")


def record_failure(transaction: Transaction, source: str, name: str) -> None:
    transaction.connection.execute(failed_logins.delete().where(~_recent(transaction)))
    row = {"source": source, "name_digest": _digest(name), "moment": transaction.now}
    transaction.connection.execute(failed_logins.insert(), row)


def clear_failures(transaction: Transaction, source: str, name: str) -> None:
    transaction.connection.execute(failed_logins.delete().where(_of_name(source, name)))


def _wait(transaction: Transaction, whose: ColumnElement[bool], free: int) -> int:
    """The seconds left of a wait that doubles with each failure after the free ones."""
    query = select(func.count(), func.max(failed_logins.c.moment))
    count, last = transaction.connection.execute(query.where(whose, _recent(transaction))).one()
    if count < free:
        return 0
    seconds = min(1 << (count - free), MAX_WAIT_SECONDS)
    return math.ceil(seconds - (transaction.now - int(last)) / SECOND)


def _recent(transaction: Transaction) -> ColumnElement[bool]:
    return failed_logins.c.moment > transaction.now - REMEMBERED_SECONDS * SECOND


def _of_name(source: str, name: str) -> ColumnElement[bool]:
    return (failed_logins.c.source == source) & (failed_logins.c.name_digest == _digest(name))


def _digest(name: str) -> str:
    """People type passwords where names go, so the name is not stored."""
    return hashlib.sha256(name.encode()).hexdigest()
