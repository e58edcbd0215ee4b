"""The client against a real server, behind relays that fail as they are told."""

import socket
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import repeat

import pytest

from soapwort_client import (
    Busy,
    Fault,
    InvalidInput,
    ServiceNotFound,
    TimedOut,
    TransportError,
    Unreachable,
    connect,
    failover,
    listings,
    patience,
)
from soapwort_client.stubs import MiniJaJa
from tests.support import HELLO, envelope

BUSY = '<Busy xmlns="urn:soapwort:common:v1"><retryAfterSeconds>7</retryAfterSeconds></Busy>'


def server_fault(detail=""):
    fields = (
        f"<faultcode>s:Server</faultcode><faultstring>no</faultstring><detail>{detail}</detail>"
    )
    return 500, envelope(f"<s:Fault>{fields}</s:Fault>").encode()


E_BUSY = (
    '<dispositionReport xmlns="urn:uddi-org:api_v3"><result errno="10400"/></dispositionReport>'
)
FAILURES = {
    "busy": server_fault(BUSY),
    "E_busy": server_fault(E_BUSY),
    "fault": server_fault(),
    "gateway": (502, b"<html>"),
    "page": (404, b"<html>"),
}


class Relay(ThreadingHTTPServer):
    """Follows its script, a word a call, and then answers as `answer` does."""

    def __init__(self, answer, script=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.script, self.calls = answer, iter(script), []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append(step := next(self.server.script, "answer"))
        if step != "drop":
            status, reply = FAILURES.get(step) or self.server.answer(body)
            self.send_response(status)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, *_):
        pass


class Fleet:
    def __init__(self, server):
        self.server, self.relays, self.listed = server, [], []
        self.registry = self.relay(lambda _: (200, self.listing()))

    def relay(self, answer, script=()):
        self.relays.append(Relay(answer, script))
        return self.relays[-1]

    def replica(self, script=()):
        replica = self.relay(lambda body: self.server.post(body)[::2], script)
        self.listed.append(replica.url)
        return replica

    def listing(self):
        bindings = "".join(
            f"<bindingTemplate><accessPoint>{url}</accessPoint></bindingTemplate>"
            for url in self.listed
        )
        bindings = bindings and f"<bindingTemplates>{bindings}</bindingTemplates>"
        return envelope(
            '<businessDetail xmlns="urn:uddi-org:api_v3"><businessEntity><name>B</name>'
            "<businessServices><businessService><name>MiniJaJa</name>"
            f"{bindings}</businessService></businessServices></businessEntity></businessDetail>"
        ).encode()

    def connect(self, **options):
        return connect(self.registry.url, **options)


@pytest.fixture
def fleet(server):
    yield (made := Fleet(server))
    for relay in made.relays:
        relay.stop()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The client's clock, which moves only when it sleeps."""
    slept = []
    clock = type("Clock", (), {"monotonic": lambda: 1 + sum(slept), "sleep": slept.append})
    for module in (failover, listings, patience):
        monkeypatch.setattr(module, "time", clock)
    return slept


def test_calls_from_many_threads_are_spread_evenly_and_get_their_own_answers(fleet):
    replicas = [fleet.replica() for _ in range(3)]
    with fleet.connect() as platform, ThreadPoolExecutor(4) as threads:
        sources = [f"class C {{ main {{ write({n}); }} }}" for n in range(30)]
        outputs = [each.output for each in threads.map(platform.minijaja.run, sources)]
    assert outputs == [str(n) for n in range(30)]
    assert [len(each.calls) for each in replicas] == [10, 10, 10]
    assert len(fleet.registry.calls) == 1


@pytest.mark.parametrize("failure", ["drop", "gateway"])
def test_a_replica_that_is_down_is_passed_over_and_later_tried_again(fleet, pauses, failure):
    bad, good = fleet.replica([failure]), fleet.replica()
    with fleet.connect() as platform:
        assert all(platform.minijaja.check(HELLO).valid for _ in range(6))
        assert (bad.calls, len(good.calls), pauses) == ([failure], 6, [])
        pauses.append(failover.AVOIDED_SECONDS)
        assert all(platform.minijaja.check(HELLO).valid for _ in range(2))
        assert bad.calls == [failure, "answer"]


def test_busy_is_waited_out_for_as_long_as_it_asks(fleet, pauses):
    fleet.replica(["busy"] * 10)
    with fleet.connect() as platform:
        assert platform.bind(MiniJaJa).check(HELLO).valid
    assert len(pauses) == 10
    assert all(7 <= pause <= 14 for pause in pauses)


def test_patience_ends(fleet, pauses):
    fleet.replica(repeat("busy"))
    with fleet.connect(patience=30) as platform, pytest.raises(Busy):
        platform.minijaja.check(HELLO)
    assert 16 <= sum(pauses) < 30


@pytest.mark.parametrize(
    ("failure", "error"), [("drop", TransportError), ("gateway", TransportError), ("fault", Fault)]
)
def test_a_call_that_may_have_been_carried_out_is_repeated_only_if_safe(fleet, failure, error):
    replica = fleet.replica([failure] * 2)
    with fleet.connect() as platform:
        with pytest.raises(error):
            platform.bind(MiniJaJa).check(HELLO)
        assert replica.calls == [failure]
        assert platform.minijaja.check(HELLO).valid


def test_any_call_moves_on_from_an_address_that_refuses_it(fleet):
    fleet.replica().stop()
    fleet.replica()
    with fleet.connect() as platform:
        assert all(platform.bind(MiniJaJa).check(HELLO).valid for _ in range(2))


def test_the_callers_own_fault_is_not_repeated(fleet):
    replicas = fleet.replica(), fleet.replica()
    with fleet.connect() as platform, pytest.raises(InvalidInput):
        platform.minijaja.run(HELLO, engine="steam")
    assert Counter(call for each in replicas for call in each.calls) == {"answer": 1}


def test_when_every_replica_is_gone_the_error_comes_in_seconds(fleet, pauses):
    fleet.replica().stop()
    with fleet.connect() as platform, pytest.raises(Unreachable, match="refused"):
        platform.minijaja.check(HELLO)
    assert sum(pauses) < 10


@pytest.mark.parametrize("away", [lambda fleet: fleet.registry.stop(), lambda f: f.listed.clear()])
def test_the_cache_outlives_the_registry_and_the_leases(fleet, pauses, away):
    fleet.replica()
    with fleet.connect() as platform:
        away(fleet)
        pauses.append(10 * listings.FRESH_SECONDS)
        assert platform.minijaja.check(HELLO).valid


def test_a_service_that_moves_is_followed(fleet):
    old = fleet.replica()
    with fleet.connect() as platform:
        minijaja = platform.minijaja
        old.stop()
        fleet.listed.clear()
        fleet.replica()
        assert minijaja.check(HELLO).valid


def test_a_partial_listing_takes_no_replica_away(fleet, pauses):
    unlisted, _ = fleet.replica(), fleet.replica()
    with fleet.connect() as platform:
        fleet.listed.remove(unlisted.url)
        partial = fleet.listing().replace(b"<businessDetail ", b'<businessDetail truncated="true" ')
        fleet.registry.answer = lambda _: (200, partial)
        pauses.append(listings.FRESH_SECONDS + 1)
        assert all(platform.minijaja.check(HELLO).valid for _ in range(4))
    assert (len(fleet.registry.calls), len(unlisted.calls)) == (2, 2)


def test_a_new_replica_gets_its_share(fleet, pauses):
    fleet.replica()
    with fleet.connect() as platform:
        new = fleet.replica()
        pauses.append(listings.FRESH_SECONDS + 1)
        assert all(platform.minijaja.check(HELLO).valid for _ in range(4))
    assert len(new.calls) == 2


def test_a_silent_replica_is_left_after_the_timeout(fleet):
    fleet.replica()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        fleet.listed.append(f"http://127.0.0.1:{silent.getsockname()[1]}")
        with fleet.connect(timeout=1) as platform:
            assert all(platform.minijaja.check(HELLO).valid for _ in range(2))


def test_a_call_that_timed_out_is_not_piled_on_the_same_server(fleet, pauses):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        fleet.listed.append(f"http://127.0.0.1:{silent.getsockname()[1]}")
        with fleet.connect(timeout=0.5) as platform, pytest.raises(TimedOut):
            platform.minijaja.check(HELLO)
    assert pauses == []


def test_a_service_with_no_binding_is_not_found(fleet):
    with fleet.connect() as platform, pytest.raises(ServiceNotFound, match="no Lexer service"):
        platform.lexer.tokenize({"builtin": "minijaja"}, "")


@pytest.mark.parametrize("failure", ["E_busy", "drop", "gateway", "fault"])
def test_connect_waits_for_a_registry_that_is_busy_or_away(fleet, pauses, failure):
    fleet.replica()
    fleet.registry.script = iter([failure] * 20)
    with fleet.connect(patience=100) as platform:
        assert platform.minijaja.check(HELLO).valid
    assert len(pauses) == 20


@pytest.mark.parametrize(
    ("failure", "given", "seconds"),
    [
        ("E_busy", {}, 300),
        ("E_busy", {"patience": 40}, 40),
        ("E_busy", {"patience": 0}, 0),
        ("refused", {}, 10),
        ("refused", {"patience": 40}, 40),
        ("page", {"patience": 40}, 0),
    ],
)
def test_how_long_connect_keeps_trying(fleet, pauses, failure, given, seconds):
    fleet.registry.script = repeat(failure)
    if failure == "refused":
        fleet.registry.stop()
    with pytest.raises(Fault if failure == "E_busy" else TransportError):
        fleet.connect(**given)
    assert sum(pauses) == pytest.approx(seconds)


def test_an_unknown_host_or_a_server_without_tls_gets_one_try(fleet, pauses, monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    with pytest.raises(TransportError, match="SSL"):
        connect(fleet.server.url.replace("http", "https"), patience=40)
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(Unreachable, match="not known"):
        fleet.connect(patience=40)
    assert pauses == []
