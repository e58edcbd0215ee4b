"""The manual's commands work as they are written, and its transcripts show what they print."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, blocks

PAGES = sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md"))
# These start servers, or need an account or a file that is not ours.
SET_UP = ("server", "registry", "clients")


def transcripts(page):
    pattern = r"^\$ soapwort (.*?)\n(.*?)(?=^\$|\Z)"
    flags = re.DOTALL | re.MULTILINE
    return [
        found for block in blocks(page, "console") for found in re.findall(pattern, block, flags)
    ]


def commands(page):
    script = "".join(blocks(page, "sh")).replace("\\\n", "")
    return [] if Path(page).stem in SET_UP else re.findall(r"^soapwort (.*)", script, re.MULTILINE)


@pytest.fixture(autouse=True)
def _examples(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")


@pytest.mark.parametrize("page", list(filter(transcripts, PAGES)))
def test_transcripts(shell, page):
    shown = transcripts(page)
    assert [(command, shell(command).stdout) for command, _ in shown] == shown


@pytest.mark.parametrize("page", list(filter(commands, PAGES)))
def test_commands(shell, server, tmp_path, page):
    for line in commands(page):
        command, redirected, name = line.replace("http://127.0.0.1:8000", server.url).partition(
            " > "
        )
        result = shell(shlex.join(shlex.split(command, comments=True)), "q\n")
        assert result.exit_code in (0, 1), (line, result.output)
        assert result.exception is None or isinstance(result.exception, SystemExit), line
        assert result.output or "--out" in command, line
        if redirected:
            (tmp_path / name).write_bytes(result.stdout_bytes)
