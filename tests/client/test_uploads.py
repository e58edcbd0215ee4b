"""Requests that are too large for the kernel's buffers, to servers that are slow to read them."""

import socket
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from soapwort_client import TimedOut, Transport, Unreachable, connections
from tests.client.foreign import secure

pytestmark = pytest.mark.slow

LARGE = b"x" * 20_000_000
CONNECT_SECONDS = 0.5


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        getattr(self, self.path.lstrip("/"))()

    def count(self):
        self.reply(200, b"%d" % len(self.rfile.read(int(self.headers["Content-Length"]))))

    def dawdle(self):
        time.sleep(2 * CONNECT_SECONDS)
        self.count()

    def encourage(self):
        self.handle_expect_100()
        self.count()

    def stall(self):
        self.server.done.wait()
        self.hang_up()

    def refuse_and_stall(self):
        self.reply(413, b"no")
        self.stall()

    def refuse_and_hang_up(self):
        self.reply(413, b"no")
        self.hang_up()

    def hang_up(self):
        self.close_connection = True

    def reply(self, status, body):
        head = f"HTTP/1.1 {status} X\r\nContent-Length: {len(body)}\r\n\r\n"
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.wfile.write(head.encode() + body)

    def log_message(self, *_):
        pass


@pytest.fixture(params=["http", "https"])
def url(request, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if request.param == "https":
            secure(server, tmp_path / "ca.pem")
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        server.done = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"{request.param}://127.0.0.1:{server.server_port}"
        server.done.set()
        server.shutdown()


@contextmanager
def posting(url, timeout=60):
    with closing(Transport(timeout)) as transport:
        yield lambda path, body=LARGE: transport.post(f"{url}/{path}", body, {})


@pytest.mark.parametrize("path", ["dawdle", "encourage"])
def test_an_upload_may_take_longer_than_connecting(url, path, monkeypatch):
    monkeypatch.setattr(connections, "CONNECT_SECONDS", CONNECT_SECONDS)
    with posting(url) as post:
        for _ in ("a new connection", "the same again"):
            assert post(path) == (200, b"20000000")


def test_an_upload_that_is_never_read_times_out(url):
    with posting(url, timeout=1) as post, pytest.raises(TimedOut):
        post("stall")


@pytest.mark.parametrize("path", ["refuse_and_stall", "refuse_and_hang_up"])
def test_an_early_refusal_is_heard_and_spoils_no_later_call(url, path):
    # Without TLS it does not wait for the timeout, so the test would hang if it did.
    with posting(url, timeout=2 if url.startswith("https") else 3600) as post:
        assert post(path) == (413, b"no")
        assert post("count", b"abc") == (200, b"3")


def test_connecting_keeps_its_own_short_timeout(monkeypatch):
    monkeypatch.setattr(connections, "CONNECT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"https://127.0.0.1:{silent.getsockname()[1]}"
        with posting(url, timeout=3600) as post, pytest.raises(Unreachable, match="timed out"):
            post("count")
