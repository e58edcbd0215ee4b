"""A platform whose transport hands each request to the SOAP layer, as a server's worker does.

So its validation, replies and faults are a server's. It lacks the pool's deadline and memory cap.
"""

import math
import threading
import time
from collections.abc import Mapping
from functools import cache

from soapwort.base.budget import DEADLINE_SECONDS, Budget, Limit
from soapwort.base.errors import InvalidInput
from soapwort.base.process import deep_recursion
from soapwort.contract.limits import read_limits
from soapwort.contract.messages import Request
from soapwort.inprocess.notebook import show_results_as_html
from soapwort.registry import builtin
from soapwort.registry.caller import Caller
from soapwort.registry.standby import new_standby
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.ports import service_ports
from soapwort.soap.uddi import REGISTRY_PORTS, service_listings
from soapwort_client import Platform, Transport

ADDRESS = "http://local.soapwort.invalid"

_LEASE_SECONDS = 60  # The standby registry lets none end.
# A call changes settings of the whole process: the recursion limit, and new threads' stack size.
_ONE_AT_A_TIME = threading.RLock()


def local_platform(limits: Mapping[str, int]) -> Platform:
    try:
        changed = read_limits(f"{name}={value}" for name, value in limits.items())
    except InvalidInput as error:
        raise ValueError(str(error)) from None
    show_results_as_html()
    return Platform(ADDRESS, patience=0, _transport=_InProcess(changed))


class _InProcess(Transport):
    def __init__(self, limits: Mapping[Limit, int]) -> None:
        super().__init__()
        self._limits = limits

    def post(self, address: str, body: bytes, headers: Mapping[str, str]) -> tuple[int, bytes]:
        path = address.removeprefix(ADDRESS)
        with _ONE_AT_A_TIME, deep_recursion():
            context = self._budget() if path.startswith("/soap/") else _registry()
            reply = _endpoint(path).answer(Request(body), context)
        return reply.status, reply.body

    def _budget(self) -> Budget:
        """The clock counts the caller's other threads too, so it runs only if it is asked for."""
        started = time.process_time() if DEADLINE_SECONDS in self._limits else math.inf
        return Budget(self._limits, started)


@cache
def _endpoint(path: str) -> Endpoint:
    (port,) = (each for each in (*service_ports(), *REGISTRY_PORTS) if each.path == path)
    return Endpoint(port)


@cache
def _registry() -> Caller:
    """One in memory, which lists the services and nothing else."""
    listings = service_listings()
    bindings = [builtin.binding(each, ADDRESS, "local", _LEASE_SECONDS) for each in listings]
    database = new_standby(listings, bindings).database
    return Caller(database, addresses=((builtin.ANY_REPLICA, ADDRESS),))
