"""A stopped process (SIGSTOP) stands in for a long call, so that no test depends on timing."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

import psutil
import pytest

from soapwort.base import errors
from soapwort.server.pool import Pool
from soapwort.server.settings import Settings
from soapwort.soap.envelope import Request
from soapwort_client import Busy, Fault, LimitExceeded, connect
from soapwort_client.stubs import LexerRule, LexerSpec, Limits
from tests.support import HELLO, Server, envelope, run_request, wait_until

ENDLESS = "class C { main { while (true) { }; } }"


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as executor:
        yield executor


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def frozen_in_a_call(worker):
    """Stop a worker once it has started the thread on which WebAssembly runs."""
    wait_until(lambda: worker.num_threads() > 2)
    worker.suspend()


def test_a_full_queue_is_busy_while_the_front_keeps_answering(tmp_path, threads):
    with (
        Server(tmp_path, "--workers", "1", "--queue", "1") as server,
        connect(server.url) as platform,
    ):
        (worker,) = server.workers()
        worker.suspend()
        calls = [threads.submit(platform.minijaja.run, HELLO) for _ in range(3)]
        refused = next(as_completed(calls))
        assert isinstance(refused.exception(), Busy)
        assert refused.exception().retry_after_seconds > 0
        assert server.request("GET", "/healthz").status == 200
        assert server.request("GET", "/soap/lexer?wsdl").status == 200
        connect(server.url).close()
        worker.resume()
        assert [call.result().output for call in calls if call is not refused] == ["hello\n"] * 2


def test_the_deadline_kills_a_worker_and_does_not_count_time_in_the_queue(tmp_path, threads):
    settings = {"SOAPWORT_WORKERS": "1", "SOAPWORT_DEADLINE_SECONDS": "2"}
    with Server(tmp_path, env=settings) as server, connect(server.url) as platform:
        (worker,) = server.workers()
        worker.suspend()
        late, queued = as_completed(threads.submit(platform.minijaja.run, HELLO) for _ in range(2))
        assert (late.exception().limit, late.exception().allowed) == ("deadlineSeconds", 2)
        assert queued.result().output == "hello\n"
        assert is_gone(worker)


def test_a_call_that_waits_too_long_is_busy(tmp_path, threads):
    options = "--workers", "1", "--queue-seconds", "0"
    with Server(tmp_path, *options) as server, connect(server.url) as platform:
        (worker,) = server.workers()
        worker.suspend()
        calls = [threads.submit(platform.minijaja.run, HELLO) for _ in range(2)]
        assert isinstance(next(as_completed(calls)).exception(), Busy)
        worker.resume()


def test_a_dead_worker_harms_no_other_call(tmp_path, threads):
    with Server(tmp_path, "--workers", "2") as server, connect(server.url) as platform:
        for idle in server.workers():
            idle.kill()
            wait_until(lambda worker=idle: is_gone(worker))
        assert [platform.minijaja.run(HELLO).status for _ in range(3)] == ["ok"] * 3

        victim, neighbour = server.workers()
        calls = [threads.submit(platform.minijaja.run, ENDLESS) for _ in range(2)]
        frozen_in_a_call(victim)
        victim.kill()
        lost, kept = as_completed(calls)
        assert (type(lost.exception()), lost.exception().fault_code) == (Fault, "Server")
        assert kept.result().status == "limitExceeded"
        assert neighbour in server.workers()
        assert len(server.workers()) == 2


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux enforces the cap")
def test_the_memory_cap_is_a_named_limit_and_the_worker_lives_on(tmp_path):
    with Server(tmp_path, "--workers", "1") as server, connect(server.url) as platform:
        (worker,) = server.workers()
        cap = worker.rlimit(psutil.RLIMIT_DATA)
        assert cap[0] == 2048 << 20
        worker.rlimit(psutil.RLIMIT_DATA, (worker.memory_info().data + (40 << 20), cap[1]))
        with pytest.raises(LimitExceeded, match="memoryMb"):
            platform.lexer.tokenize(
                LexerSpec(rules=[LexerRule(name="a", pattern="a")]), "a" * 900_000
            )
        worker.rlimit(psutil.RLIMIT_DATA, cap)
        assert platform.minijaja.run(HELLO, limits=Limits(steps=1000)).status == "ok"
        assert server.workers() == [worker]


def test_sigterm_finishes_the_call_in_hand_and_leaves_no_process(tmp_path, threads):
    with Server(tmp_path, "--workers", "1") as server, connect(server.url) as platform:
        family, (worker,) = server.family(), server.workers()
        call = threads.submit(platform.minijaja.run, ENDLESS)
        frozen_in_a_call(worker)
        server.process.terminate()
        worker.resume()
        assert call.result().status == "limitExceeded"
        platform.close()
        assert server.process.wait(30) == 0
        assert not any(process.is_running() for process in family)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_sudden_stop_leaves_no_process(tmp_path, number):
    with Server(tmp_path, "--workers", "1") as server:
        family = server.family()
        server.process.send_signal(number)
        wait_until(lambda: all(map(is_gone, family)))
    assert "Traceback" not in server.log.read_text()


def test_workers_die_with_a_killed_front_which_is_then_replaced(tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        (worker,) = server.workers()
        worker.parent().kill()
        wait_until(lambda: is_gone(worker))
        with connect(server.url) as platform:
            assert platform.minijaja.run(HELLO).output == "hello\n"


def test_a_late_reply_reaches_nobody_even_if_no_worker_can_be_started(monkeypatch):
    def call(source):
        return pool.call("/soap/minijaja", Request(envelope(run_request(source)).encode()))

    with closing(Pool(Settings(workers=1, deadline_seconds=0))) as pool:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", "/no/such/python")
            with pytest.raises(errors.LimitExceeded):
                call(ENDLESS)
        monkeypatch.setattr(pool, "_settings", Settings(workers=1))
        assert b'output="hello' in call(HELLO).body
