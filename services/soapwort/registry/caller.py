"""The context that a registry operation is given with its request."""

from dataclasses import dataclass

from soapwort.registry.database import Database
from soapwort.registry.standby import Standby


@dataclass(frozen=True, slots=True)
class Caller:
    database: Database
    peer: str = ""  # The IP address that the call came from.
    # Pairs of an address that built-in entries hold, and the one to show this caller instead.
    addresses: tuple[tuple[str, str], ...] = ()
    standby: Standby | None = None
