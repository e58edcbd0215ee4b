"""The commands in the manual's transcripts print what it shows."""

import re

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("page", ["calculator", "graphs", "quilt", "scheduling"])
def test_transcripts(shell, monkeypatch, page):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    shown = re.findall(r"^\$ soapwort (.*?)\n(.*?)^(?=\$|```)", text, re.DOTALL | re.MULTILINE)
    assert shown
    assert [(command, shell(command).stdout) for command, _ in shown] == shown
