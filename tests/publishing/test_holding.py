"""`registry publish --lease`, while the command, the service or the registry stops."""

import json
import signal
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.deployment.topology import free_port
from tests.publishing.support import command, hello_service, holding, wait_for_line
from tests.support import ROOT, Server, add_accounts, soapwort, wait_until

pytestmark = pytest.mark.slow

LONG = 600  # A lease that cannot end during a test.


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    add_accounts(folder := tmp_path_factory.mktemp("hub"), "student", "lab")
    with Server(folder, "--workers", "1") as running:
        running.data = folder / "data"
        yield running


@pytest.fixture(scope="module")
def hello():
    with hello_service() as address:
        yield address


def listed(url, by="student"):
    found = json.loads(command(url, "registry", "find", "--by", by, "--json").stdout)
    bindings = [
        each for service in found for each in service["bindingTemplates"]["bindingTemplate"]
    ]
    return [each["accessPoint"]["value"] for each in bindings]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_withdraws_it_and_what_was_published_before(hub, hello, stop):
    command(hub.url, "registry", "publish", ROOT / "examples/hello.wsdl")
    with holding(hub.url, "student", hello, LONG) as holder:
        wait_for_line(holder, "is listed")
        assert listed(hub.url) == [hello]
        holder.send_signal(stop)
        assert (holder.wait(), holder.stderr.read()) == (0, "The service is withdrawn.\n")
    assert listed(hub.url) == []


def test_it_drops_out_after_a_kill(hub, hello):
    with holding(hub.url, "student", hello, 2) as holder:
        wait_for_line(holder, "is listed")
    wait_until(lambda: not listed(hub.url))
    assert "--all lists 1 more" in command(hub.url, "registry", "find", "--by", "student").stderr
    assert "HelloService" in command(hub.url, "registry", "find", "--all").stdout
    called = command(hub.url, "registry", "call", "HelloService", "--by", "student")
    assert "has no address now" in called.stderr


def test_it_follows_the_service_down_and_up(hub):
    port = free_port()
    with ExitStack() as stack:
        with hello_service(port) as address:
            holder = stack.enter_context(holding(hub.url, "student", address, 6))
            wait_for_line(holder, "is listed")
        wait_for_line(holder, "Withdrawn until")
        assert listed(hub.url) == []
        with hello_service(port):
            wait_for_line(holder, "is listed")
            assert listed(hub.url) == [address]


def test_it_outlasts_the_registry_and_its_token(tmp_path, hello):
    add_accounts(tmp_path, "student")
    options = "--workers", "1", "--bind", f"127.0.0.1:{free_port()}"
    with Server(tmp_path, *options) as hub, holding(hub.url, "student", hello, 3) as holder:
        wait_for_line(holder, "is listed")
        hub.crash()
        wait_for_line(holder, "will keep trying")
        with closing(sqlite3.connect(tmp_path / "data/registry.sqlite3")) as database, database:
            assert database.execute("UPDATE tokens SET expires = 0").rowcount == 1
        with Server(tmp_path, *options):
            wait_for_line(holder, "is listed")
            assert listed(hub.url) == [hello]


def test_it_gives_up_when_the_password_is_changed(hub, hello):
    with holding(hub.url, "lab", hello, 2) as holder:
        wait_for_line(holder, "is listed")
        change = "user", "passwd", "lab", "--password-stdin", "--data", hub.data
        soapwort(*change, input=b"another one", check=True)
        wait_for_line(holder, "the name or the password is wrong")
        assert holder.wait() == 2


def test_a_service_that_is_not_running_gets_no_lease(hub):
    at = "--address", f"http://127.0.0.1:{free_port()}/", "--lease", LONG
    result = command(hub.url, "registry", "publish", ROOT / "examples/hello.wsdl", *at)
    assert (result.exit_code, "nothing listens" in result.stderr) == (2, True)
