import subprocess
import sys

import pytest

from soapwort_client import connect
from tests.support import HELLO, ROOT, Server, soapwort

pytestmark = pytest.mark.slow


def test_the_wheel_works_outside_the_checkout(tmp_path):
    """It gets an environment of its own, so a missing file or dependency cannot hide."""

    def python(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)

    python("pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    python("venv", "--without-pip", tmp_path / "venv")
    (wheel,) = tmp_path.glob("*.whl")
    python("pip", "--python", tmp_path / "venv/bin/python", "install", "--no-compile", wheel)

    installed = [tmp_path / "venv/bin/soapwort"]
    result = soapwort("run", ROOT / "examples/sieve.mjj", command=installed, cwd=tmp_path)
    assert result.stdout == b"9592\n"
    with Server(tmp_path, "--workers", "1", command=installed) as server:
        with connect(server.url) as platform:
            assert platform.minijaja.run(HELLO).output == "hello\n"
        for file in ("/", "/workbench/pages/automata.js", "/workbench/examples/fib.mjj"):
            assert server.request("GET", file).status == 200
        wsdl = f"{server.url}/soap/lexer?wsdl"
        soapwort("stubs", wsdl, "--out", "mine", command=installed, cwd=tmp_path, check=True)
