"""A new subject is one folder and one line of the catalogue, as docs/architecture.md says."""

import os
import shutil

import pytest
import zeep

from soapwort_client import connect
from tests.support import ROOT, Server, blocks, soapwort

pytestmark = pytest.mark.slow

(DECLARED,) = blocks("docs/architecture.md", "python")
LIMIT, OPERATION = DECLARED.split("\n", 1)
FILES = {
    "__init__.py": "",
    "limits.py": f"from soapwort.base.budget import Limit\n{LIMIT}",
    "operations.py": f"""
from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Help
from soapwort.subjects.mirror.limits import LETTERS

@dataclass
class MirrorResult:
    word: str
    diagnostics: tuple[Diagnostic, ...] = ()
{OPERATION}""",
    "service.py": """
from soapwort.contract.service import service
from soapwort.subjects.mirror.operations import mirror

SERVICE = service("Mirror", "Mirrors words.", mirror)
""",
}


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    """That of a copy of the package, with the subject added."""
    package = tmp_path_factory.mktemp("copy") / "soapwort"
    shutil.copytree(ROOT / "services/soapwort", package, symlinks=True)
    (package / "subjects/mirror").mkdir()
    for name, text in FILES.items():
        (package / "subjects/mirror" / name).write_text(text)
    catalogue = package / "contract/catalogue.py"
    line = 'SUMMARIES = {\n    "mirror": "Mirror a word.",'
    catalogue.write_text(catalogue.read_text().replace("SUMMARIES = {", line))
    return os.environ | {"PYTHONPATH": str(package.parent)}


def test_it_has_a_command_with_its_help_and_its_limit(env):
    def run(*words, **variables):
        done = soapwort("mirror", "mirror", *words, env=env | variables, text=True)
        return done.stdout + done.stderr

    assert '"word":"cba"' in "".join(run("abc", "--json").split())
    assert "The word to mirror." in run("--help")
    assert "the word has more than 2 letters" in run("abc", SOAPWORT_LIMIT="letters=2")


def test_it_is_served_listed_and_documented(env, tmp_path):
    with Server(tmp_path, "--workers", "1", "--limit", "letters=3", env=env) as server:
        assert b"The word to mirror." in server.request("GET", "/soap/mirror?wsdl").body
        with connect(server.url) as platform:
            assert platform.registry.find_service(name=[{"value": "Mirror"}]).service_infos
        transport = zeep.Transport()
        transport.session.trust_env = False
        with transport.session:
            service = zeep.Client(f"{server.url}/soap/mirror?wsdl", transport=transport).service
            assert service.Mirror("abc").word == "cba"
            with pytest.raises(zeep.exceptions.Fault, match="the word has more than 3 letters"):
                service.Mirror("abcd")
