import shlex

import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app


@pytest.fixture(autouse=True)
def _no_server_unless_asked(monkeypatch):
    monkeypatch.delenv("SOAPWORT_SERVER", raising=False)


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Writes files, from texts or bytes, in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(contents):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture
def shell(files):
    return lambda line, input=None: CliRunner().invoke(app, shlex.split(line), input=input)
