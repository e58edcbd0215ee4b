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
class FlipResult:
    word: str
    diagnostics: tuple[Diagnostic, ...] = ()
{OPERATION}

@dataclass
class Submission:
    id: str
    text: str

@dataclass
class Marked:
    verdict: str
    score: float
    diagnostics: tuple[Diagnostic, ...] = ()

@dataclass
class GradeResult:
    count: int
    grades: tuple[Marked, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

def grade(
    budget: Budget, reference: str, submissions: tuple[Submission, ...] = (), fold: bool = False
) -> GradeResult:
    read = str.lower if fold else str
    right = [read(each.text.strip()) == reference for each in submissions]
    return GradeResult(len(right), tuple(Marked("correct" if r else "wrong", r) for r in right))
""",
    "service.py": """
from soapwort.contract.service import service
from soapwort.subjects.mirror.operations import flip, grade

SERVICE = service("Mirror", "Mirrors words.", flip, grade)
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
    line = 'SUBJECTS = {\n    "mirror": Subject("Mirror a word.", "mir"),'
    catalogue.write_text(catalogue.read_text().replace("SUBJECTS = {", line))
    client = package.with_name("soapwort_client")
    shutil.copytree(ROOT / "clients/python/soapwort_client", client)
    env = os.environ | {"PYTHONPATH": str(package.parent)}
    # As `make generate` does.
    wsdls = package.with_name("wsdl")
    soapwort("wsdl", "--out", wsdls, env=env, check=True)
    soapwort("stubs", *wsdls.glob("*.wsdl"), "--out", client / "stubs", env=env, check=True)
    return env


def test_it_has_a_command_with_its_help_and_its_limit(env):
    def run(*words, **variables):
        done = soapwort("mirror", "flip", *words, env=env | variables, text=True)
        return done.stdout + done.stderr

    assert '"word":"cba"' in "".join(run("abc", "--json").split())
    assert "The word to flip." in run("--help")
    assert "missing.mir" in run("missing.mir")
    assert "the word has more than 2 letters" in run("abc", SOAPWORT_LIMIT="letters=2")


def test_its_marker_is_a_kind_of_question(env, tmp_path):
    keys = 'id = "1"\nkind = "mirror"\nanswer = "cba"\nfold = true\npoints = 2'
    (tmp_path / "sheet.toml").write_text(f"[[question]]\n{keys}")
    (tmp_path / "class").mkdir()
    for name, text in {"ann": "CBA", "bo": "abc"}.items():
        (tmp_path / f"class/{name}.txt").write_text(text)
    done = soapwort("assignment", "grade", "sheet.toml", "class", env=env, cwd=tmp_path, text=True)
    assert done.stdout.split() == ["student,1,total", "ann,2,2", "bo,0,0"]


def test_it_is_served_listed_and_documented(env, tmp_path):
    with Server(tmp_path, "--workers", "1", "--limit", "letters=3", env=env) as server:
        assert b"The word to flip." in server.request("GET", "/soap/mirror?wsdl").body
        with connect(server.url) as platform:
            assert platform.registry.find_service(name=[{"value": "Mirror"}]).service_infos
        remote = soapwort("mirror", "flip", "abcd", "--server", server.url, env=env, text=True)
        assert "the word has more than 3 letters" in remote.stderr
        transport = zeep.Transport()
        transport.session.trust_env = False
        with transport.session:
            service = zeep.Client(f"{server.url}/soap/mirror?wsdl", transport=transport).service
            assert service.Flip("abc").word == "cba"
            with pytest.raises(zeep.exceptions.Fault, match="the word has more than 3 letters"):
                service.Flip("abcd")
