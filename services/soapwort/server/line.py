"""A caller's connection, which can tell whether the caller has gone."""

import socket
from typing import Any

# Every reply begins with it.
_FIRST_BYTE = b"H"


class Line:
    """Stands in for the socket while one request is answered.

    A caller that has closed its sending half, as `nc` does, looks like one that has gone. Only
    sending to it tells them apart, so the reply's first byte is sent ahead.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._sent_ahead = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def sendall(self, data: bytes) -> None:
        if self._sent_ahead:
            data, self._sent_ahead = data.removeprefix(self._sent_ahead), b""
        self._connection.sendall(data)

    def has_hung_up(self) -> bool:
        """One that has gone answers that byte with a reset, which a later look finds."""
        try:
            if self._sent_ahead:
                return bool(self._connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
            if not self._connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT):
                self._connection.sendall(_FIRST_BYTE)
                self._sent_ahead = _FIRST_BYTE
        except BlockingIOError:
            return False
        except OSError:
            return True
        return False
