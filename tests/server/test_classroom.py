import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from benchmarks.class_mix import KINDS, ask
from soapwort.server.serve import listen
from soapwort_client import connect
from tests.support import Server

pytestmark = pytest.mark.slow

CALLERS = 300


def test_a_class_can_connect_before_anyone_is_accepted():
    with listen("127.0.0.1:0") as listener, ExitStack() as connections:
        for _ in range(CALLERS):
            connections.enter_context(socket.create_connection(listener.getsockname(), timeout=5))
        assert connections.enter_context(listener.accept()[0]).getsockopt(
            socket.IPPROTO_TCP, socket.TCP_NODELAY
        )


def test_300_callers_at_once_each_get_their_own_answer(tmp_path):
    """The queue is too short for them, so many are told to come back."""
    start = threading.Barrier(CALLERS)

    def caller(n):
        with connect(server.url) as platform:
            start.wait()
            ask(platform, n % KINDS, n)

    options = "--workers", "2", "--queue", "20", "--limit", "steps=300,000,000"
    with Server(tmp_path, *options) as server, ThreadPoolExecutor(CALLERS) as threads:
        calls = [threads.submit(caller, n) for n in range(CALLERS)]
        for call in calls[::30]:
            call.result()
            assert server.request("GET", "/healthz").status == 200
        assert [call.exception() for call in calls] == [None] * CALLERS
        assert server.metric("faults_total", fault="Busy") == server.metric("faults_total") > 0
    assert "Traceback" not in server.log.read_text()
