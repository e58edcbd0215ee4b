"""HTTP, apart from SOAP, so that a test or a proxy can stand in for it."""

import math
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.client import IncompleteRead
from ssl import SSLEOFError

import urllib3

from soapwort_client.access import CaFile, checked_headers, explain, trusting
from soapwort_client.attachments import unpacked
from soapwort_client.codec.misfits import Misfit
from soapwort_client.connections import new_pools
from soapwort_client.errors import Fault, TimedOut, TransportError, Unreachable
from soapwort_client.urls import Credentials, split_credentials

# Longer than a default server lets a call wait and then run, so that its own fault arrives first.
DEFAULT_TIMEOUT = 150.0
# A call that begins just before a deadline still gets a fair chance.
LEAST_SECONDS = 3.0

_CUT_SHORT = (ConnectionError, IncompleteRead, SSLEOFError)
_BUSY_STATUSES = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class Transport:
    """Keeps connections open between calls. Several threads can share one.

    `headers` go with every request. `ca_file` has certificates to trust, beside the system's.
    """

    def __init__(
        self,
        timeout: float = DEFAULT_TIMEOUT,
        *,
        headers: Mapping[str, str] | None = None,
        ca_file: CaFile | None = None,
        _credentials: Credentials | None = None,
    ) -> None:
        self._headers, self._credentials = checked_headers(headers), _credentials
        self._timeout, self._deadline = timeout, math.inf
        self._connections = new_pools(trusting(ca_file))

    def post(self, address: str, body: bytes, headers: Mapping[str, str]) -> tuple[int, bytes]:
        """The reply's status and its envelope."""
        address, own = split_credentials(address)
        secrets = [each.headers_for(address) for each in (self._credentials, own) if each]
        sent = urllib3.HTTPHeaderDict()  # The last of a name wins, whatever its case.
        for each in (*secrets, headers, self._headers):
            sent.update(each)
        reply = self._exchange(address, body, sent)
        if reply.status in _BUSY_STATUSES and (busy := _busy(address, reply)):
            raise busy
        try:
            return reply.status, unpacked(reply.data, reply.headers.get("Content-Type", ""))
        except (ValueError, Misfit) as error:
            raise TransportError(f"the reply from {address} does not fit: {error}") from error

    def _exchange(
        self, address: str, body: bytes, headers: Mapping[str, str]
    ) -> urllib3.BaseHTTPResponse:
        seconds = min(self._timeout, max(self._deadline - time.monotonic(), LEAST_SECONDS))
        try:
            return self._connections.request(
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
            message = f"no reply from {address}: {explain(error)}"
            raise TransportError(message, _transient=was_cut_short) from error

    def close(self) -> None:
        self._connections.clear()


def _busy(address: str, reply: urllib3.BaseHTTPResponse) -> Fault | None:
    """None unless the reply says when to come back, in seconds or as a date."""
    from soapwort_client.stubs import Busy  # The stubs are built on this module.

    with suppress(urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        reader = urllib3.Retry(retry_after_max=sys.maxsize)
        seconds = math.ceil(reader.parse_retry_after(reply.headers.get("Retry-After", "")))
        busy = Busy(retry_after_seconds=seconds)
        busy.fault_code = "Server"
        busy.fault_string = f"{address} is busy (HTTP {reply.status}): try again in {seconds} s"
        return busy
    return None
