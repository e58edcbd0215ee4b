"""A server under a closed terminal, a full disk and a cleaned temporary folder."""

import os
import pty
import select
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support import SOAPWORT, Server, envelope, is_gone, run_request, wait_until

pytestmark = pytest.mark.slow

# Makes its standard input the controlling terminal, as a terminal's shell has it.
IN_A_TERMINAL = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
# tempfile finds no folder that it can write in, as on a full disk.
WITH_NO_TEMPORARY_FOLDER = (
    "import tempfile; tempfile.tempdir = '/no/such/folder'; "
    "from soapwort.__main__ import main; main()"
)


def says_hello(server):
    return server.post(envelope(run_request())).output == "hello\n"


def replace_front(server):
    front, *family = server.family()
    front.kill()
    wait_until(lambda: all(map(is_gone, [front, *family])))


def test_closing_the_terminal_stops_the_server(tmp_path):
    terminal, theirs = pty.openpty()
    serve = [*SOAPWORT, "serve", "--bind", "127.0.0.1:0", "--data", tmp_path, "--workers", "1"]
    process = subprocess.Popen([sys.executable, "-c", IN_A_TERMINAL, *serve], stdin=theirs)
    os.close(theirs)
    try:
        assert select.select([terminal], [], [], 60)[0]
        assert b"serving at" in os.read(terminal, 1000)
        family = psutil.Process(process.pid).children(recursive=True)
        os.close(terminal)
        process.wait(20)
        wait_until(lambda: all(map(is_gone, family)))
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTTIN, signal.SIGUSR2])
def test_under_nohup_it_goes_on_with_the_same_front(tmp_path, number):
    with Server(tmp_path, "--workers", "1", command=["nohup", *SOAPWORT]) as server:
        arbiter = psutil.Process(server.process.pid)
        (front,) = arbiter.children()
        arbiter.send_signal(number)
        front.send_signal(signal.SIGHUP)
        assert says_hello(server)
        assert arbiter.children() == [front]
        # The arbiter takes signals in order, so by now it has seen the one above.
        replace_front(server)
        assert says_hello(server)
        assert len(arbiter.children()) == 1


def test_a_front_is_replaced_though_nobody_reads_the_output(tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        server.process.stdout.close()
        replace_front(server)
        assert says_hello(server)


def test_a_cleaned_temporary_folder_costs_nothing(tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    with Server(tmp_path, "--workers", "1", env={"TMPDIR": str(temporary)}) as server:
        shutil.rmtree(temporary)
        assert says_hello(server)
        replace_front(server)
        assert says_hello(server)
        assert server.metric("calls_total", operation="Run") == 2


def test_a_server_starts_with_no_temporary_folder(tmp_path):
    command = [sys.executable, "-c", WITH_NO_TEMPORARY_FOLDER]
    with Server(tmp_path, "--workers", "1", command=command) as server:
        assert says_hello(server)
        assert server.metric("calls_total", operation="Run") == 1


def test_ctrl_c_stops_it_even_as_a_request_is_handed_to_a_thread(tmp_path):
    """The executor holds a lock at that moment, so the signal's handler must not ask for it."""
    program = (
        "import os, signal, time; from concurrent.futures import ThreadPoolExecutor; "
        "interrupt = lambda _: (os.kill(os.getppid(), signal.SIGINT), time.sleep(60)); "
        "ThreadPoolExecutor._adjust_thread_count = interrupt; "
        "from soapwort.__main__ import main; main()"
    )
    with Server(tmp_path, "--workers", "1", command=[sys.executable, "-c", program]) as server:
        family = server.family()
        try:
            with pytest.raises(ConnectionError):
                server.request("GET", "/healthz")
            assert server.process.wait(20) == 0
            wait_until(lambda: all(map(is_gone, family)))
        finally:
            if server.process.poll() is None:
                server.crash()
