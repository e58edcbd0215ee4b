"""Find a platform's services in its registry, and bind stubs to them."""

import math
import time
from collections.abc import Mapping
from functools import partial
from typing import Any, Self, TypeVar
from urllib.parse import urlencode

from soapwort_client.access import CaFile
from soapwort_client.failover import Addresses, Failover
from soapwort_client.listings import Listings
from soapwort_client.patience import patient
from soapwort_client.ports import BUILT_IN_BUSINESS
from soapwort_client.runtime import Stub
from soapwort_client.stubs import Services
from soapwort_client.transport import DEFAULT_TIMEOUT, Transport
from soapwort_client.uddi import Inquiry
from soapwort_client.urls import origin_of, with_headers

S = TypeVar("S", bound=Stub)

DEFAULT_PATIENCE = 300.0
# Long enough for a server to restart. A mistyped port looks the same, and should fail soon.
DEFAULT_ABSENCE = 10.0
# A lost registry should not hold up a command, or a call whose addresses are known, for long.
REGISTRY_SECONDS = 3.0


class Platform(Services):
    """The services of one business, each a property. `registry` is the inquiry stub."""

    def __init__(
        self,
        url: str,
        business: str = BUILT_IN_BUSINESS,
        timeout: float = DEFAULT_TIMEOUT,
        patience: float = DEFAULT_PATIENCE,
        limits: Mapping[str, int] | None = None,
        absence: float = DEFAULT_ABSENCE,
        headers: Mapping[str, str] | None = None,
        ca_file: CaFile | None = None,
        _transport: Transport | None = None,
    ) -> None:
        """`absence` is the seconds to keep trying a registry that cannot be reached.

        `_transport` stands in for HTTP.
        """
        url, credentials = with_headers(url, headers)
        if origin_of(url) is None:
            raise ValueError("that is not a server's URL, such as http://127.0.0.1:8000")
        self._query = f"?{urlencode(limits)}" if limits else ""
        over_http = partial(Transport, ca_file=ca_file, _credentials=credentials)
        self._transport = _transport or over_http(timeout)
        self._refresh_transport = _transport or over_http(min(timeout, REGISTRY_SECONDS))
        self._failover = Failover(patience)
        address = f"{url.rstrip('/')}/uddi/inquiry"
        registry = Inquiry(address, self._transport)
        self.registry = patient(registry, busy=patience, away=min(absence, patience))
        if patience:  # With none there is one try, which has the whole timeout.
            self._transport._deadline = time.monotonic() + patience
        try:
            for_refreshing = Inquiry(address, self._refresh_transport)
            self._listings = Listings(self.registry, for_refreshing, business)
        except BaseException:
            self.close()
            raise
        self._transport._deadline = math.inf

    def bind(self, stub: type[S], *, repeatable: bool = False) -> S:
        """A generated stub, bound to the business's service of the same name and namespace.

        Unless its calls are `repeatable`, one is sent again only if it was surely not carried out.
        """
        addresses = partial(self._listings.addresses, stub)
        return _with_failover(stub, self._transport, self._failover, addresses, repeatable)

    def _bind(self, stub: type[S]) -> S:
        def addresses(*, after_failure: bool) -> list[str]:
            found = self._listings.addresses(stub, after_failure=after_failure)
            return [each + self._query for each in found]

        # Soapwort's own services keep no state.
        return _with_failover(stub, self._transport, self._failover, addresses, repeatable=True)

    def close(self) -> None:
        """Close the connections that are kept open between calls."""
        self._transport.close()
        self._refresh_transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    url: str,
    *,
    business: str = BUILT_IN_BUSINESS,
    timeout: float = DEFAULT_TIMEOUT,
    patience: float | None = None,
    limits: Mapping[str, int] | None = None,
    headers: Mapping[str, str] | None = None,
    ca_file: CaFile | None = None,
) -> Platform:
    """Ask the registry at `url` where a business's services are.

    `timeout` is the seconds to wait for one reply, and `patience` the seconds to keep trying:
    by default 300, but 10 for a registry that cannot be reached.
    `limits` lowers the server's, by their names: {"deadlineSeconds": 2}.
    A user:password@ in `url` is sent as HTTP Basic credentials, to that origin alone, and so are
    `headers`. `ca_file` has certificates to trust, beside the system's.
    """
    absence = DEFAULT_ABSENCE if patience is None else patience
    patience = DEFAULT_PATIENCE if patience is None else patience
    return Platform(url, business, timeout, patience, limits, absence, headers, ca_file)


def _with_failover(
    stub: type[S], transport: Transport, failover: Failover, addresses: Addresses, repeatable: bool
) -> S:
    """A stub that hands each call to a plain one, at the address whose turn it is."""

    def call(*request: Any, **options: Any) -> Any:
        return failover.call(
            addresses, lambda at: stub(at, transport)._call(*request, **options), repeatable
        )

    bound = stub(addresses(after_failure=False)[0], transport)
    bound._call = call  # type: ignore[method-assign]
    return bound
