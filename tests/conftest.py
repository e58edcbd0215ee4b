import signal

import pytest
import zeep

from soapwort.base.process import collect_rarely
from soapwort_client import connect
from tests.postgres import Postgres
from tests.support import ROOT, Server, add_accounts


def pytest_configure():
    """Under nohup, the servers would ignore SIGHUP too. A handler is not passed on to them."""
    if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_finish():
    """As in a worker. The collector would otherwise keep walking the thousands of test items."""
    collect_rarely()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    options = "--workers", "2", "--assignments", ROOT / "examples/assignments"
    with Server(tmp_path_factory.mktemp("server"), *options) as running:
        yield running
    assert "Traceback" not in running.log.read_text()
    assert "internal error" not in running.log.read_text()


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    """A server that others publish to."""
    folder = tmp_path_factory.mktemp("hub")
    add_accounts(folder, "teacher", "lab", "student")
    with Server(folder, "--workers", "1") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def platform(server):
    with connect(server.url) as connected:
        yield connected


@pytest.fixture(scope="session")
def stock_client(server):
    """Makes a zeep client that knows only what the server's WSDL tells it."""
    transport = zeep.Transport()
    transport.session.trust_env = False
    yield lambda path, **options: zeep.Client(
        f"{server.url}{path}?wsdl", transport=transport, **options
    )
    transport.session.close()


@pytest.fixture(scope="session")
def cluster():
    with Postgres() as running:
        yield running
