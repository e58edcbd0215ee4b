import subprocess
import sys
import tomllib

import pytest

from soapwort_client import connect
from tests.support import HELLO, ROOT, Server, soapwort

pytestmark = pytest.mark.slow


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)


def test_the_wheel_works_outside_the_checkout(tmp_path):
    """It gets an environment of its own, so a missing file or dependency cannot hide."""
    python("pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    python("venv", "--without-pip", tmp_path / "venv")
    (wheel,) = tmp_path.glob("*.whl")
    python("pip", "--python", tmp_path / "venv/bin/python", "install", "--no-compile", wheel)

    installed = [tmp_path / "venv/bin/soapwort"]
    result = soapwort("run", ROOT / "examples/sieve.mjj", command=installed, cwd=tmp_path)
    assert result.stdout == b"9592\n"
    program = f"import soapwort; print(soapwort.local().minijaja.run({HELLO!r}).status)"
    assert subprocess.check_output([tmp_path / "venv/bin/python", "-c", program]) == b"ok\n"
    with Server(tmp_path, "--workers", "1", command=installed) as server:
        with connect(server.url) as platform:
            assert platform.minijaja.run(HELLO).output == "hello\n"
        for file in ("/", "/workbench/pages/automata.js", "/workbench/examples/fib.mjj"):
            assert server.request("GET", file).status == 200
        wsdl = f"{server.url}/soap/lexer?wsdl"
        soapwort("stubs", wsdl, "--out", "mine", command=installed, cwd=tmp_path, check=True)


def test_the_client_works_alone(tmp_path, server):
    alone = tmp_path / "venv/bin/python"
    python("venv", "--without-pip", tmp_path / "venv")
    python("pip", "--python", alone, "install", "--no-compile", ROOT / "clients/python")
    assert sum(file.lstat().st_size for file in tmp_path.rglob("*")) < 40_000_000

    wsdl = f"{server.url}/soap/minijaja?wsdl"
    subprocess.run([alone, "-Im", "soapwort_client", wsdl, "--out", tmp_path / "mine"], check=True)
    program = f"""
import importlib.util, mine, soapwort_client
for stub in mine.MiniJaJa(), soapwort_client.connect({server.url!r}).minijaja:
    print(stub.run({HELLO!r}).status)
print(importlib.util.find_spec("soapwort"))"""
    assert subprocess.check_output([alone, "-Ec", program], cwd=tmp_path) == b"ok\nok\nNone\n"


def test_the_two_packages_agree():
    whole, client = (
        tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
        for folder in (ROOT, ROOT / "clients/python")
    )
    assert client["version"] == whole["version"]
    assert set(client["dependencies"]) <= set(whole["dependencies"])
