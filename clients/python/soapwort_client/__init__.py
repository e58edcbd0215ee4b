"""Call Soapwort from Python. Requests' and replies' records are in `soapwort_client.stubs`."""

from soapwort_client.discovery import Platform, connect
from soapwort_client.errors import (
    ClientError,
    Fault,
    ServiceNotFound,
    TimedOut,
    TransportError,
    Unreachable,
)
from soapwort_client.stubs import Busy, InvalidInput, LimitExceeded
from soapwort_client.transport import Transport

__all__ = [
    "Busy",
    "ClientError",
    "Fault",
    "InvalidInput",
    "LimitExceeded",
    "Platform",
    "ServiceNotFound",
    "TimedOut",
    "Transport",
    "TransportError",
    "Unreachable",
    "connect",
]
