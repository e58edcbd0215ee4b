"""Run the platform under gunicorn: one threaded front process, which owns the pool."""

import ctypes
import resource
import socket
import struct
from contextlib import suppress
from functools import partial
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from soapwort.publishing.account import Account
from soapwort.publishing.announcer import Announcer
from soapwort.registry.builtin import ANY_REPLICA
from soapwort.registry.database import Database
from soapwort.registry.presence import Presence
from soapwort.server.counts import Counts
from soapwort.server.front import Front
from soapwort.server.logs import start_logging
from soapwort.server.monitor import Monitor, count_loss
from soapwort.server.origins import AllowedOrigins
from soapwort.server.pool import Pool
from soapwort.server.processes import SoapArbiter, SoapWorker
from soapwort.server.settings import Settings
from soapwort.soap.uddi import service_listings

# Threads beyond those that wait for a worker or for room: for calls that run or are paused, logins,
# the health check and slow senders. One is made only when it is needed.
SPARE_THREADS = 512
STALL_SECONDS = 10
MAX_FILES = 8192
BACKLOG = 2048
M_ARENA_MAX = -8  # From glibc's malloc.h.


def listen(bind: str) -> socket.socket:
    """Bind before gunicorn does, to learn the port if it is 0 and fail plainly if it is taken."""
    host, _, port = bind.rpartition(":")
    if "@" in host or "/" in host or not (port.isdecimal() and int(port) < 65_536):
        raise ValueError("write it as HOST:PORT, such as 127.0.0.1:8000")
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    # gunicorn keeps the backlog of a socket that already listens, and Python's is only 128.
    listener = socket.create_server((host.strip("[]"), int(port)), family=family, backlog=BACKLOG)
    # gunicorn sets this too, but too late for a caller who connects while it starts.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Connections inherit these, so a client that stalls holds a thread only for so long.
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", STALL_SECONDS, 0))
    return listener


def serve(
    settings: Settings, listener: socket.socket, database: Database, account: Account | None
) -> None:
    """`account` is in the other registry, if the settings name one."""
    host, port = listener.getsockname()[:2]
    local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    start_logging()
    _allow_more_files()
    _share_one_heap()
    SoapArbiter(_Gunicorn(settings, listener.detach(), local, database, account)).run()


def _allow_more_files() -> None:
    """Each caller holds a socket, and a class would soon pass the usual limit of 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_FILES)), hard))


def _share_one_heap() -> None:
    """glibc gives threads up to eight heaps a core, and each keeps the room of its large requests.

    The front would grow with the number of cores, and gain nothing: one thread runs at a time.
    """
    with suppress(AttributeError):  # Other C libraries have no such setting.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(
        self,
        settings: Settings,
        descriptor: int,
        local: str,
        database: Database,
        account: Account | None,
    ) -> None:
        self.settings = settings
        self.descriptor = descriptor
        self.local = local
        self.database = database
        self.pool: Pool | None = None
        self.account = account
        self.counts = Counts()
        self.listers: list[Presence | Announcer] = []
        super().__init__()

    def load_config(self) -> None:
        threads = self.settings.places + 2 * self.settings.queue + SPARE_THREADS
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        # The other descriptors are for workers, the database and the workbench's files.
        connections = min(files, MAX_FILES) * 3 // 4
        options = {
            "bind": f"fd://{self.descriptor}",
            "workers": 1,
            "worker_class": SoapWorker,
            # gunicorn keeps alive only as many connections as it has no thread for.
            "threads": min(threads, connections * 3 // 4),
            "worker_connections": connections,
            "keepalive": 75,
            "graceful_timeout": self.settings.answer_seconds,
            "control_socket_disable": True,
            "loglevel": "warning",
            "proc_name": "soapwort",
            "worker_exit": lambda _arbiter, _worker: self.close(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def close(self) -> None:
        for each in self.listers:
            each.close()
        if self.pool:
            self.pool.close()

    def load(self) -> WSGIApplication:
        """This runs in the front process, after the fork."""
        self.pool = Pool(self.settings, partial(count_loss, self.counts))
        monitor = Monitor(self.counts, self.pool.scheduler.depths)
        address = self.settings.public_url or self.local
        # Behind a proxy, nobody can call the address that this server listens on.
        listed = self.settings.public_url or (ANY_REPLICA if self.settings.proxies else self.local)
        presence = Presence(self.database, service_listings(), listed, self.settings.lease_seconds)
        front = Front(self.settings, address, self.pool, monitor, self.database, presence)
        presence.start()
        self.listers.append(presence)
        notice = self.announce(address)
        with suppress(OSError):  # Nobody reads it any more, or it goes to a full disk.
            print(f"Soapwort is serving at {self.local} (Ctrl-C stops it){notice}", flush=True)
        origins = self.settings.allow_origin
        return AllowedOrigins(front, origins) if origins else front

    def announce(self, address: str) -> str:
        """Publish this server in the other registry, and say where callers will find it."""
        if (account := self.account) is None:
            return ""
        offers = [each.offer(address) for each in service_listings()]
        announcer = Announcer(account, offers, self.settings.lease_seconds)
        announcer.start()
        self.listers.append(announcer)
        return f"\nIts business in the registry at {account.registry} is {account.business}"
