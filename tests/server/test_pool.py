"""A stopped process (SIGSTOP) stands in for a long call, so that no test depends on timing."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil
import pytest

from soapwort.base import errors
from soapwort.base.budget import DEADLINE_SECONDS
from soapwort.contract.messages import Request
from soapwort.server.pool import Pool
from soapwort.server.settings import Settings
from soapwort_client import Busy, Fault, LimitExceeded, connect
from tests.support import HELLO, Server, envelope, is_gone, run_request, wait_until

pytestmark = pytest.mark.slow

ENDLESS = "class C { main { while (true) { }; } }"
SHORTER = "--limit", "steps=4,000,000,000"


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as executor:
        yield executor


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    """A server with one worker, for the tests that leave it as they found it."""
    with Server(tmp_path_factory.mktemp("lone"), "--workers", "1") as server:
        yield server


@contextmanager
def serving(folder, *options, patience=0, **keywords):
    """Without patience, the client shows each refusal rather than trying again."""
    with (
        Server(folder, *options, **keywords) as server,
        connect(server.url, patience=patience) as platform,
    ):
        yield server, platform


def running_webassembly(server):
    """The workers that have started the thread on which it runs."""
    found = []
    for worker in server.workers():
        with suppress(psutil.NoSuchProcess):
            if worker.num_threads() > 2:
                found.append(worker)
    return found


def paused(server):
    found = []
    for worker in server.workers():
        with suppress(psutil.NoSuchProcess):
            if worker.status() == psutil.STATUS_STOPPED:
                found.append(worker)
    return found


def sending(server, source, address="192.0.2.9"):
    """A connection whose reply has not been read."""
    caller = HTTPConnection("127.0.0.1", server.port)
    headers = {"X-Forwarded-For": address}
    caller.request("POST", "/soap/minijaja", envelope(run_request(source)), headers)
    return closing(caller)


def frozen_in_a_call(server, count=1):
    wait_until(lambda: len(running_webassembly(server)) >= count)
    worker = running_webassembly(server)[0]
    worker.suspend()
    return worker


def suspended(server):
    workers = server.workers()
    for each in workers:
        each.suspend()
    return workers


def test_a_full_queue_is_busy_while_the_front_keeps_answering(tmp_path, threads):
    with serving(tmp_path, "--workers", "1", "--queue", "1") as (server, platform):
        workers = suspended(server)
        calls = [threads.submit(platform.minijaja.run, HELLO) for _ in range(4)]
        refused = next(as_completed(calls))
        assert isinstance(refused.exception(), Busy)
        assert refused.exception().retry_after_seconds > 0
        assert server.metric("queue_depth", lane="new") == 1
        assert server.metric("faults_total", operation="Run", fault="Busy") == 1
        assert server.request("GET", "/healthz").status == 200
        assert server.request("GET", "/soap/lexer?wsdl").status == 200
        connect(server.url).close()
        for each in workers:
            each.resume()
        assert [call.result().output for call in calls if call is not refused] == ["hello\n"] * 3


def test_the_deadline_kills_a_worker_and_does_not_count_time_in_the_queue(tmp_path, threads):
    settings = {"SOAPWORT_WORKERS": "1", "SOAPWORT_DEADLINE_SECONDS": "2"}
    with serving(tmp_path, env=settings) as (server, platform):
        workers = suspended(server)
        calls = [threads.submit(platform.minijaja.run, HELLO) for _ in range(3)]
        errors = [call.exception() for call in calls if call.exception()]
        assert [(each.limit, each.allowed) for each in errors] == [("deadlineSeconds", 2)] * 2
        assert [call.result().output for call in calls if not call.exception()] == ["hello\n"]
        wait_until(lambda: all(map(is_gone, workers)))
        assert server.metric("workers_killed_total", reason="deadline") == 2


def test_a_call_that_waits_too_long_is_busy(tmp_path, threads):
    with serving(tmp_path, "--workers", "1", "--queue-seconds", "0") as (server, platform):
        workers = suspended(server)
        calls = [threads.submit(platform.minijaja.run, HELLO) for _ in range(3)]
        assert isinstance(next(as_completed(calls)).exception(), Busy)
        for each in workers:
            each.resume()


def test_short_calls_pass_long_ones_which_are_paused_and_still_end_right(tmp_path, threads):
    with serving(tmp_path, *SHORTER, "--workers", "1") as (server, platform):
        calls = [threads.submit(platform.minijaja.run, ENDLESS + " " * n) for n in range(4)]
        wait_until(lambda: len(running_webassembly(server)) == 4 and len(paused(server)) >= 3)
        assert platform.minijaja.run(HELLO).output == "hello\n"
        assert not all(call.done() for call in calls)
        assert [call.result().status for call in calls] == ["limitExceeded"] * 4
        assert server.metric("workers_killed_total") == 0
        wait_until(lambda: len(server.workers()) == 2)


def test_a_script_that_fills_the_queue_is_the_one_that_is_busy(tmp_path):
    options = "--workers", "1", "--proxies", "1", "--queue", "5", "--memory-mb", "1024"
    with Server(tmp_path, *options) as server, ExitStack() as script:
        for n in range(60):
            script.enter_context(sending(server, ENDLESS + " " * n, "192.0.2.1"))
        wait_until(lambda: server.metric("faults_total", fault="Busy"))
        for turns in (10, 100_000_000, 10):
            source = (
                f"class C {{ main {{ int i = 0; while ({turns} > i) {{ i++; }}; write(i); }} }}"
            )
            assert server.post(envelope(run_request(source))).output == str(turns)


def test_a_pause_does_not_count_toward_the_deadline(tmp_path, threads):
    """Together they take three times the deadline, and each must stop itself in good time."""
    source = "class C { main { write(1); while (true) { }; } }"
    with serving(tmp_path, "--workers", "1", "--deadline-seconds", "1") as (server, platform):
        calls = [threads.submit(platform.minijaja.run, source, engine="tree") for _ in range(4)]
        most_used = {}
        while not all(call.done() for call in calls):
            for worker in server.workers():
                with suppress(psutil.NoSuchProcess):
                    most_used[worker.pid] = sum(worker.cpu_times()[:2])
            wait(calls, 0.02)
        assert [call.result().output for call in calls] == ["1"] * 4
        assert sum(seconds > 0.6 for seconds in most_used.values()) == 4


@pytest.mark.parametrize("calls", [1, 12], ids=["running", "paused"])
def test_a_call_is_dropped_when_its_caller_hangs_up(lone, calls):
    def dropped():
        return lone.metric("workers_killed_total", reason="caller_left")

    before = dropped()
    with ExitStack() as callers:
        for _ in range(calls):
            callers.enter_context(sending(lone, ENDLESS))
        wait_until(lambda: len(running_webassembly(lone)) == calls)
        workers = running_webassembly(lone)
    wait_until(lambda: dropped() == before + calls)
    wait_until(lambda: all(map(is_gone, workers)))


def test_a_caller_that_closes_only_its_sending_half_gets_its_answer(lone):
    with sending(lone, ENDLESS) as caller:
        caller.sock.shutdown(socket.SHUT_WR)
        with caller.sock.makefile("rb") as stream:
            reply = stream.read()
    assert reply.startswith(b"HTTP/1.1 200 OK\r\n")
    assert b"limitExceeded" in reply


def test_a_dead_worker_harms_no_other_call(tmp_path, threads):
    with serving(tmp_path, *SHORTER, "--workers", "2") as (server, platform):
        calls = [threads.submit(platform.minijaja.run, ENDLESS) for _ in range(2)]
        victim = frozen_in_a_call(server, count=2)
        others = set(server.workers()) - {victim}
        victim.kill()
        (lost,) = (call.exception() for call in calls if call.exception())
        assert (type(lost), lost.fault_code) == (Fault, "Server")
        assert [c.result().status for c in calls if not c.exception()] == ["limitExceeded"]
        assert others <= set(server.workers())
        assert server.metric("workers_killed_total", reason="died") == 1


def test_idle_workers_and_their_nursery_may_die_unnoticed(tmp_path):
    with serving(tmp_path, "--workers", "2") as (server, platform):
        workers = server.workers()
        for each in (workers[0].parent(), *workers):
            each.kill()
        wait_until(lambda: all(map(is_gone, workers)))
        assert [platform.minijaja.run(HELLO).status for _ in range(3)] == ["ok"] * 3


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux enforces the cap")
def test_the_memory_cap_is_a_named_limit_and_the_worker_lives_on(tmp_path):
    with serving(tmp_path, "--workers", "1") as (server, platform):
        workers = server.workers()
        cap = workers[0].rlimit(psutil.RLIMIT_DATA)
        assert cap[0] == 2048 << 20
        for each in workers:
            each.rlimit(psutil.RLIMIT_DATA, (each.memory_info().data + (40 << 20), cap[1]))
        with pytest.raises(LimitExceeded, match="memoryMb"):
            platform.lexer.tokenize({"text": "A a"}, "a" * 900_000)
        for each in workers:
            each.rlimit(psutil.RLIMIT_DATA, cap)
        assert platform.minijaja.run(HELLO).status == "ok"
        assert server.workers() == workers


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    "main", ["while (true) { };", "int t[60000000];"], ids=["for its stack", "for its heap"]
)
def test_a_native_run_that_has_no_room_names_the_cap(tmp_path, main):
    with serving(tmp_path, "--workers", "1") as (server, platform):
        for each in server.workers():
            each.rlimit(psutil.RLIMIT_DATA, (each.memory_info().data + (100 << 20),) * 2)
        with pytest.raises(LimitExceeded, match="memoryMb"):
            platform.minijaja.run(f"class C {{ main {{ {main} }} }}")
        assert platform.minijaja.run(HELLO, engine="tree").status == "ok"


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux enforces the cap")
def test_the_arrays_of_failed_runs_do_not_pile_up(tmp_path):
    source = "class C { int t[30000000]; main { t[0] = 1 / t[0]; } }"
    submissions = [{"id": str(n), "source": f"{source} // {n}"} for n in range(5)]
    with serving(tmp_path, "--workers", "1", "--memory-mb", "1024") as (_, platform):
        for engine in ("tree", "jajacode"):
            graded = platform.minijaja.grade(
                submissions=submissions, expected={"output": ""}, engine=engine
            )
            assert {each.verdict for each in graded.grades} == {"wrong"}
            assert platform.minijaja.debug(source=source, engine=engine, command="continue").stops


def test_sigterm_finishes_the_call_in_hand_and_leaves_no_process(tmp_path, threads):
    with serving(tmp_path, *SHORTER, "--workers", "1") as (server, platform):
        family = server.family()
        call = threads.submit(platform.minijaja.run, ENDLESS)
        worker = frozen_in_a_call(server)
        server.process.terminate()
        worker.resume()
        assert call.result().status == "limitExceeded"
        platform.close()
        assert server.process.wait(30) == 0
        wait_until(lambda: all(map(is_gone, family)))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_a_sudden_stop_leaves_no_process(tmp_path, number):
    with Server(tmp_path, *SHORTER, "--workers", "1") as server, ExitStack() as callers:
        for _ in range(3):
            callers.enter_context(sending(server, ENDLESS))
        wait_until(lambda: len(paused(server)) >= 2)
        family = server.family()
        server.process.send_signal(number)
        if number == signal.SIGKILL:
            callers.close()  # The front, left alone, would finish their calls.
        wait_until(lambda: all(map(is_gone, family)))
    assert "Traceback" not in server.log.read_text()


def test_a_killed_front_leaves_no_paused_worker(tmp_path):
    with Server(tmp_path, "--workers", "1") as server, ExitStack() as callers:
        for _ in range(3):
            callers.enter_context(sending(server, ENDLESS))
        wait_until(lambda: len(paused(server)) >= 2)
        front, *family = server.family()
        front.kill()
        wait_until(lambda: all(map(is_gone, family)))


def test_a_call_outlives_a_killed_front_and_so_do_the_counts(tmp_path, threads):
    with serving(tmp_path, *SHORTER, "--workers", "1", patience=60) as (server, platform):
        platform.minijaja.check(HELLO)
        front, *family = server.family()
        call = threads.submit(platform.minijaja.run, ENDLESS)
        wait_until(lambda: running_webassembly(server))
        front.kill()
        assert call.result().status == "limitExceeded"
        assert all(map(is_gone, family))
        assert server.metric("calls_total", operation="Check") == 1


def test_a_late_reply_reaches_nobody_even_if_no_worker_can_be_started(monkeypatch):
    def call(source, seconds):
        request = Request(envelope(run_request(source)).encode())
        return pool.call("/soap/minijaja", request, {DEADLINE_SECONDS: seconds})

    before = set(psutil.Process().children())
    with closing(Pool(Settings(workers=1))) as pool:
        (nursery,) = set(psutil.Process().children()) - before
        workers = nursery.children()
        for worker in workers:
            worker.suspend()
        nursery.kill()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", "/no/such/python")
            for _ in workers:
                with pytest.raises(errors.LimitExceeded):
                    call(ENDLESS, 0)
            with pytest.raises(errors.Busy):
                call(HELLO, 30)
        assert b'output="hello' in call(HELLO, 30).body
