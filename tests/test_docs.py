"""The manual's examples are run, and its reference is compared with the code."""

import re
import subprocess
import sys

import pytest

from soapwort.cli import reference
from tests.support import ROOT, blocks, soapwort


def printed_by(program, server):
    program = program.replace("http://127.0.0.1:8000", server.url)
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)


def test_the_first_call(server):
    (program,) = blocks("README.md", "python")
    assert program == (ROOT / "examples/first_call.py").read_text()
    shown = blocks("README.md", "console")[0].partition("\n")[2]
    assert printed_by(program, server).strip() == shown.strip() == "ok 196418"


def test_the_errors_in_the_readme():
    shown = blocks("README.md", "console")[1].partition("\n")[2]
    assert soapwort("run", "examples/mistakes.mjj", cwd=ROOT, text=True).stderr == shown


@pytest.mark.parametrize(
    "section", ["From Python", pytest.param("In process, and in Jupyter", marks=pytest.mark.slow)]
)
def test_the_client_examples(server, section):
    page = f"docs/clients.md#{section}"
    (program,), (shown,) = blocks(page, "python"), blocks(page, "text")
    assert printed_by(program, server) == shown


def test_the_reference_is_fresh():
    written = {path.name: path.read_text("utf-8") for path in (ROOT / "docs/reference").iterdir()}
    assert written == reference.pages(), "run `make generate`"


def test_the_grading_and_debugging_examples(server):
    page = "docs/subjects/minijaja.md#Debugging and grading"
    for program, shown in zip(blocks(page, "python"), blocks(page, "text"), strict=True):
        assert printed_by(program, server) == shown


def anchors(page):
    prose = "".join(page.read_text("utf-8").split("```")[::2])
    titles = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        prose = "".join(page.read_text("utf-8").split("`")[::2])
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []
