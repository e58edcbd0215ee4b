"""What a student has running in the lab."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from wsgiref.simple_server import WSGIRequestHandler, make_server

from typer.testing import CliRunner

from soapwort.cli.main import app
from tests.support import PASSWORD, ROOT, SOAPWORT


@contextmanager
def running(*command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, command)), **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def hello_service(port=0):
    """Its address."""
    with running(sys.executable, ROOT / "examples/hello_server.py", port) as process:
        yield process.stdout.readline().split()[-1]


def holding(server, user, address, seconds, password=PASSWORD):
    line = "registry", "publish", f"{address}?wsdl", "--user", user, "--lease", seconds
    env = os.environ | {"SOAPWORT_REGISTRY_PASSWORD": password}
    return running(*SOAPWORT, *line, "--server", server, env=env, preexec_fn=_as_in_a_terminal)


def _as_in_a_terminal():
    """A suite that runs in the background, or under nohup, would pass on that it ignores these."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


def wait_for_line(process, words):
    assert any(words in line for line in process.stderr), f"it ended without saying {words}"


def command(server, *words, user="student"):
    env = {
        "SOAPWORT_SERVER": server,
        "SOAPWORT_REGISTRY_USER": user,
        "SOAPWORT_REGISTRY_PASSWORD": PASSWORD,
    }
    return CliRunner().invoke(app, list(map(str, words)), env=env, catch_exceptions=False)


class _Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(application):
    """A WSGI application's URL."""
    with make_server("127.0.0.1", 0, application, handler_class=_Quiet) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
