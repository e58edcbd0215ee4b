import pytest

from tests.support import Server, soapwort

PASSWORD = "correct horse"


def add_accounts(folder, *names):
    for name in names:
        options = "--password-stdin", "--data", folder / "data"
        soapwort("user", "add", name, *options, input=PASSWORD.encode(), check=True)


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    """A server that others publish to."""
    folder = tmp_path_factory.mktemp("hub")
    add_accounts(folder, "teacher", "lab", "student")
    with Server(folder, "--workers", "1") as running:
        yield running
    assert "Traceback" not in running.log.read_text()
