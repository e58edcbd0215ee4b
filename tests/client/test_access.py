"""Extra headers and a private CA, for `connect`, a stub and the commands."""

import subprocess
import sys
from contextlib import closing

import pytest

from soapwort_client import Transport, TransportError, connect
from soapwort_client.stubs import MiniJaJa
from tests.client.test_credentials import SECRET, command, gate_to
from tests.support import HELLO, PASSWORD, Server

pytestmark = pytest.mark.slow

BEARER = f"Bearer {SECRET}"
HEADER = f"Authorization: {BEARER}"


@pytest.fixture
def ca_file(tmp_path):
    return tmp_path / "ca.pem"


@pytest.fixture
def gate(hub, ca_file):
    with gate_to(hub, ca_file) as made:
        yield made


@pytest.fixture
def other(hub):
    with gate_to(hub) as made:
        yield made


def test_connect_and_a_stub_take_both(gate, ca_file):
    settings = {"headers": {"authorization": BEARER}, "ca_file": ca_file}
    with connect(gate.url, **settings) as platform:
        assert platform.minijaja.run(HELLO).output == "hello\n"
    with closing(Transport(**settings)) as transport:
        assert MiniJaJa(f"{gate.url}/soap/minijaja", transport).run(HELLO).output == "hello\n"
    assert gate.seen == [BEARER] * 3


def test_an_unknown_ca_is_refused_with_the_remedy(gate, tmp_path):
    with pytest.raises(TransportError, match="give ca_file or --ca-file"):
        connect(gate.url)
    refused = command("stubs", f"{gate.url}/soap/quilt?wsdl", "--out", tmp_path / "out")
    assert ("--ca-file" in refused.stderr, gate.seen) == (True, [])


def test_headers_stay_at_the_origin_that_they_were_given_for(hub, other):
    with gate_to(hub) as first:
        first.listed = other.host
        with connect(first.url, headers={"Authorization": BEARER}) as platform:
            assert platform.minijaja.run(HELLO).status == "ok"
        called = command(
            "registry",
            "call",
            "Quilt",
            "Evaluate",
            "program=a",
            "--server",
            first.url,
            "--header",
            HEADER,
        )
    assert called.exit_code == 0
    assert (set(first.seen), set(other.seen)) == ({BEARER}, {None})


@pytest.mark.parametrize("by_variables", [False, True])
def test_the_commands_take_both(gate, ca_file, tmp_path, by_variables):
    options, env = ["--server", gate.url, "--header", HEADER, "--ca-file", ca_file], {}
    if by_variables:
        options = []
        env = {
            "SOAPWORT_SERVER": gate.url,
            "SOAPWORT_HEADERS": f"X-Course: 7\r\n{HEADER}\n",
            "SOAPWORT_CA_FILE": str(ca_file),
        }
    wsdl = f"{gate.url}/soap/semaphores?wsdl"
    for words in (
        ("run", HELLO),
        ("calculator", "evaluate", "6*7"),
        ("stubs", wsdl, "--out", tmp_path / "by_url"),
        ("stubs", "Quilt", "--out", tmp_path / "by_name"),
        ("registry", "call", "Quilt", "Evaluate", "program=a"),
        ("registry", "publish", wsdl),
        ("registry", "remove", "SemaphoresService"),
    ):
        result = command(*words, *options, **env)
        assert result.exit_code == 0, result.output
    assert set(gate.seen) == {BEARER}


def test_a_wsdl_elsewhere_gets_the_options_headers_and_not_the_variables(other, tmp_path):
    words = "stubs", f"{other.url}/soap/quilt?wsdl", "--out", tmp_path
    assert command(*words, SOAPWORT_HEADERS=HEADER).exit_code == 0
    assert command(*words, "--header", HEADER).exit_code == 0
    alone = [sys.executable, "-m", "soapwort_client", *words[1:], "--header", HEADER]
    subprocess.run(alone, check=True, capture_output=True)
    assert other.seen == [None, BEARER, BEARER]


def test_a_server_takes_both_for_another_registry(gate, ca_file, tmp_path):
    options = "--registry", gate.url, "--registry-user", "lab", "--registry-business", "uddi:none"
    env = {"SOAPWORT_REGISTRY_PASSWORD": PASSWORD, "SOAPWORT_HEADERS": HEADER}
    with Server(tmp_path, "--workers", "1", *options, "--ca-file", ca_file, env=env):
        assert set(gate.seen) == {BEARER}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--header", BEARER], "write a header as 'NAME: VALUE'"),
        (["--header", f"{BEARER}: x"], "one word"),
        (["--header", f"{HEADER}\nHost: elsewhere"], "one line of ASCII"),
        (["--header", HEADER, "--header", HEADER.lower()], "given twice"),
        (["--header", "Content-Length: 0"], "cannot be set"),
        (["--ca-file", "absent.pem"], "cannot read absent.pem"),
        (["--ca-file", __file__], "holds no certificate"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_is_sent(other, options, message):
    for words in (("run", HELLO), ("registry", "find")):
        result = command(*words, "--server", other.url, *options)
        assert (result.exit_code, message in result.stderr, other.seen) == (2, True, [])


def test_two_authorizations_are_refused(other):
    with pytest.raises(ValueError, match="not both"):
        connect(other.secret_url, headers={"Authorization": BEARER})
