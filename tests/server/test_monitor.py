import re
import socket

import pytest

from soapwort_client import InvalidInput, connect
from tests.support import HELLO, Server, envelope, run_request

pytestmark = pytest.mark.slow


@pytest.fixture
def fresh(tmp_path):
    with Server(tmp_path, "--workers", "1", "--proxies", "1") as server:
        yield server


def test_each_call_is_counted_and_logged_once_without_its_text(fresh):
    with connect(fresh.url) as platform:
        for _ in range(3):
            platform.minijaja.run(HELLO.replace("hello", "SECRET"))
        with pytest.raises(InvalidInput) as caught:
            platform.automata.convert({"regex": "(SECRET"}, "dfa")
    odd = envelope('<SECRET xmlns="urn:soapwort:minijaja:v1"/>')
    fresh.request("POST", "/soap/minijaja", odd, {"X-Forwarded-For": "SECRET"})
    fresh.request("POST", "/SECRET?SECRET", odd, {"X-Forwarded-For": "192.0.2.1"})

    assert fresh.metric("calls_total", service="MiniJaJa", operation="Run") == 3
    assert fresh.metric("call_seconds_count", operation="Run") == 3
    assert fresh.metric("faults_total", operation="Convert", fault="InvalidInput") == 1
    assert (fresh.metric("calls_total"), fresh.metric("faults_total")) == (7, 3)
    log = fresh.log.read_text()
    assert re.findall(r"peer=(\S+) call=(\S+) outcome=(\S+)", log) == [
        ("127.0.0.1", "Inquiry.get_businessDetail", "ok"),
        *[("127.0.0.1", "MiniJaJa.Run", "ok")] * 3,
        ("127.0.0.1", "Automata.Convert", "InvalidInput"),
        ("127.0.0.1", "MiniJaJa.unknown", "InvalidInput"),
        ("192.0.2.1", "unknown.unknown", "Client"),
    ]
    assert len(log.splitlines()) == 7
    assert f"request={caught.value.request_id} peer=127.0.0.1 call=Automata.Convert" in log
    assert b"SECRET" not in log.encode() + fresh.request("GET", "/metrics").body


def test_every_kind_of_fault_carries_the_id_of_its_log_line(server):
    answers = [
        server.post("<"),
        server.post(envelope("<x/>"), path="/uddi/inquiry"),
        server.post("", path="/nowhere"),
        server.request("PUT", "/soap/lexer"),
    ]
    for answer in answers:
        request_id = answer.headers["X-Request-Id"]
        assert f"[request {request_id}]</faultstring>".encode() in answer.body
        assert server.log.read_text().count(f"request={request_id} ") == 1


def test_clients_that_stall_hold_up_nobody(server):
    head = b"POST /soap/minijaja HTTP/1.1\r\nHost: x\r\nContent-Length: 500\r\n\r\n<Envelope"
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(100)]
    for number, each in enumerate(stalled):
        each.sendall(head[: 20 if number % 2 else None])
    assert server.post(envelope(run_request())).output == "hello\n"
    for each in stalled:
        with each, pytest.raises(BlockingIOError):
            each.recv(1, socket.MSG_DONTWAIT)
