"""What docker-compose.yml runs, as plain processes on loopback."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tests.support import ROOT, Server, wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def replicas(folder, database, *options, count=2):
    """They start at the same moment."""

    def start(number):
        home = folder / f"replica-{number}"
        home.mkdir(exist_ok=True)
        return Server(home, "--workers", "1", "--database", database, *options)

    with ThreadPoolExecutor(count) as threads:
        starts = [threads.submit(start, number) for number in range(count)]
    try:
        yield [each.result() for each in starts]
    finally:
        for each in starts:
            if not each.exception():
                each.result().__exit__()


@contextmanager
def nginx(port, servers, locations=""):
    """Runs the configuration that ships, without privileges, as its container does."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "nginx is not installed"
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chown(folder, user.pw_uid, -1)
        shutil.copy(ROOT / "deploy/nginx.conf", folder)
        (folder / "listen.conf").write_text(f"listen 127.0.0.1:{port}; {locations}")
        places = (ROOT / "deploy/replicas.conf").read_text()
        for number, server in enumerate(servers, 1):
            places = places.replace(f"replica-{number}:8000", f"127.0.0.1:{server.port}")
        assert "replica-" not in places
        (folder / "replicas.conf").write_text(places)
        command = [program, "-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"]
        with subprocess.Popen(command, user=user.pw_uid) as process:
            try:
                wait_until(lambda: is_listening(port))
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()
