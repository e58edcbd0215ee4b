"""gunicorn's two processes, as Soapwort needs them: the arbiter, and the front that it keeps up."""

import logging
import mmap
import os
import signal
import socket
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import gunicorn.workers.base
from gunicorn.arbiter import Arbiter
from gunicorn.workers.gthread import ThreadWorker

from soapwort.server.line import Line
from soapwort.server.logs import new_request_id
from soapwort.soap import envelope
from soapwort.soap.faults import Fault, fault_for

log = logging.getLogger(__name__)

_TIME = struct.Struct("d")


class SoapArbiter(Arbiter):  # type: ignore[misc]
    """gunicorn's signals for reloading and for adding fronts are ignored: there is one front."""

    def __init__(self, app: Any) -> None:
        self._under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        gunicorn.workers.base.WorkerTmp = _Heartbeat  # There is no setting or hook for it.
        super().__init__(app)

    def handle_hup(self) -> None:
        """The terminal has closed."""
        if not self._under_nohup:
            self.handle_int()

    def _ignore(self) -> None:
        pass

    handle_ttin = handle_ttou = handle_usr2 = _ignore


class _Heartbeat:
    """When the front was last alive. gunicorn's own needs a temporary folder with room in it."""

    def __init__(self, _config: object) -> None:
        self._memory = mmap.mmap(-1, _TIME.size)
        self._file = Path(os.devnull).open("rb")  # noqa: SIM115
        self.notify()

    def notify(self) -> None:
        # Not pack_into, which clears the bytes first, perhaps just as the arbiter reads them.
        self._memory[:] = _TIME.pack(time.monotonic())

    def last_update(self) -> float:
        return float(_TIME.unpack(self._memory)[0])

    def fileno(self) -> int:
        """gunicorn asks for one, and does not use it."""
        return self._file.fileno()

    def close(self) -> None:
        self._file.close()


class SoapWorker(ThreadWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The arbiter decides what it means.

    def handle_quit(self, sig: int, frame: object) -> None:
        """gunicorn's own asks for the thread pool's lock, which the interrupted code may hold."""
        gunicorn.workers.base.Worker.handle_quit(self, sig, frame)

    def handle_request(self, req: Any, conn: Any) -> bool:
        plain, conn.sock = conn.sock, Line(conn.sock)
        try:
            return bool(super().handle_request(req, conn))
        finally:
            conn.sock = plain

    def set_accept_enabled(self, enabled: bool) -> None:
        """A stop begins here. Leave the registry now, not once the last call has been answered."""
        if not (self.alive and self.is_parent_alive()):
            for each in self.app.listers:
                each.leave()
        super().set_accept_enabled(enabled)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """gunicorn would answer broken HTTP with an HTML page, and log what was sent."""
        if type(exc).__module__.startswith("gunicorn.http"):
            fault = Fault("Client", f"the request is not valid HTTP ({type(exc).__name__})")
        else:
            fault = fault_for(exc)
        request_id = new_request_id()
        log.info("request=%s outcome=%s", request_id, type(exc).__name__)
        _, content_type, body, *_ = envelope.fault_reply(envelope.SOAP11, fault, "", request_id)
        status = "400 Bad Request" if fault.code == "Client" else "500 Internal Server Error"
        head = (
            f"HTTP/1.1 {status}\r\nConnection: close\r\n"
            f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
