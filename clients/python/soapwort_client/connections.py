"""urllib3's connections, changed in how they send a large request.

urllib3's own apply the timeout for connecting to sending too, and notice a refusal only once they
have sent everything. These get the call's whole timeout, and use a shorter one only to connect.
"""

import re
import selectors
import socket
import ssl
import time
from typing import Any

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

CONNECT_SECONDS = 5.0
# After an upload has timed out, this is the wait for a reply that may be there already.
LAST_LOOK_SECONDS = 0.1

_SMALL_BYTES = 4_096  # A socket takes this much at once, whether or not the server reads it.
_CHUNK_BYTES = 1 << 16
_KEPT_CONNECTIONS = 16  # For each host.
_STATUS_BYTES = len("HTTP/1.1 200")
_NO_REFUSAL = re.compile(rb"HTTP/1\.\d [12]")


class _Connection(HTTPConnection):
    timeout: float
    _sent_all = True
    _timed_out = False
    _with_head = b""

    def connect(self) -> None:
        call_timeout = self.timeout
        self.timeout = min(call_timeout, CONNECT_SECONDS)
        try:
            super().connect()
        except TimeoutError as error:  # In the TLS handshake.
            raise urllib3.exceptions.ConnectTimeoutError(self, "timed out") from error
        finally:
            self.timeout = call_timeout
        self.sock.settimeout(call_timeout)

    def request(  # type: ignore[override]
        self, method: str, url: str, body: bytes, headers: dict[str, str], **options: Any
    ) -> None:
        self._sent_all = self._timed_out = False
        # A small body leaves with its head, so that the server is woken only once.
        self._with_head = body if len(body) <= _SMALL_BYTES else b""
        super().request(method, url, None, {**headers, "Content-Length": str(len(body))}, **options)
        try:
            self._sent_all = len(body) <= _SMALL_BYTES or _upload(self.sock, body, self.timeout)
        except TimeoutError:
            self._timed_out = True
        except OSError:
            pass  # The server may have replied before it hung up. If not, reading fails too.

    def send(self, head: Any) -> None:
        """urllib3 is given no body, so it calls this once for each request."""
        super().send(head + self._with_head)

    def getresponse(self) -> urllib3.HTTPResponse:  # type: ignore[override]
        if self._timed_out:
            self.timeout = LAST_LOOK_SECONDS
        reply = super().getresponse()
        if not self._sent_all:
            self.close()  # The server would take the next request for the rest of this one.
        return reply


class _TlsConnection(_Connection, HTTPSConnection):
    pass


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection  # type: ignore[assignment]


class _TlsPool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _TlsConnection  # type: ignore[assignment]


def new_pools(trusted: ssl.SSLContext | None) -> urllib3.PoolManager:
    """They follow no redirection, so a request's credentials stay at its address."""
    pools = urllib3.PoolManager(maxsize=_KEPT_CONNECTIONS, retries=False, ssl_context=trusted)
    pools.pool_classes_by_scheme = {"http": _Pool, "https": _TlsPool}
    return pools


def _upload(sock: socket.socket, body: bytes, seconds: float) -> bool:
    """Send all of the body, or return False as soon as the server refuses it."""
    deadline, rest = time.monotonic() + seconds, memoryview(body)
    # TLS has messages of its own, which cannot be told from a reply without reading them.
    reply_event = 0 if isinstance(sock, ssl.SSLSocket) else selectors.EVENT_READ
    with selectors.DefaultSelector() as selector:
        selector.register(sock, selectors.EVENT_WRITE | reply_event)
        while rest:
            left = deadline - time.monotonic()
            if left <= 0 or not (ready := selector.select(left)):
                raise TimeoutError
            _, events = ready[0]
            if not events & reply_event:
                sock.settimeout(left)
                sent = sock.send(rest[:_CHUNK_BYTES])
                rest = rest[sent:]
            elif _NO_REFUSAL.match(sock.recv(_STATUS_BYTES, socket.MSG_PEEK)):
                reply_event = 0
                selector.modify(sock, selectors.EVENT_WRITE)
            else:
                return False
    return True
