"""HTTP, apart from SOAP, so that a test or a proxy can stand in for it."""

import math
import time
from collections.abc import Mapping
from http.client import IncompleteRead
from ssl import SSLEOFError

import urllib3

from soapwort_client.connections import new_pools
from soapwort_client.errors import TimedOut, TransportError, Unreachable
from soapwort_client.urls import Credentials, split_credentials

# Longer than a default server lets a call wait and then run, so that its own fault arrives first.
DEFAULT_TIMEOUT = 150.0
# A call that begins just before a deadline still gets a fair chance.
LEAST_SECONDS = 3.0

_CUT_SHORT = (ConnectionError, IncompleteRead, SSLEOFError)


class Transport:
    """Keeps connections open between calls. Several threads can share one."""

    def __init__(
        self, timeout: float = DEFAULT_TIMEOUT, *, _credentials: Credentials | None = None
    ) -> None:
        self._credentials = _credentials
        self._timeout, self._deadline = timeout, math.inf
        self._connections = new_pools()

    def post(self, address: str, body: bytes, headers: Mapping[str, str]) -> tuple[int, bytes]:
        """The reply's status and body."""
        address, own = split_credentials(address)
        if credentials := own or self._credentials:
            headers = {**credentials.headers_for(address), **headers}
        seconds = min(self._timeout, max(self._deadline - time.monotonic(), LEAST_SECONDS))
        try:
            reply = self._connections.request(
                "POST", address, body=body, headers=headers, timeout=seconds
            )
        except urllib3.exceptions.ConnectTimeoutError as error:  # Also a refusal, or no such host.
            host_exists = not isinstance(error, urllib3.exceptions.NameResolutionError)
            message = f"cannot reach {address}: {error.__cause__ or error}"
            raise Unreachable(message, _transient=host_exists) from error
        except urllib3.exceptions.ReadTimeoutError as error:
            raise TimedOut(f"the call to {address} timed out", _transient=True) from error
        except urllib3.exceptions.HTTPError as error:
            # Otherwise what listens there does not speak HTTP, or its certificate is wrong.
            was_cut_short = any(isinstance(each, _CUT_SHORT) for each in error.args)
            message = f"no reply from {address}: {error}"
            raise TransportError(message, _transient=was_cut_short) from error
        return reply.status, reply.data

    def close(self) -> None:
        self._connections.clear()
