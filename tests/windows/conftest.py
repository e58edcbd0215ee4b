"""The Python for Windows that set-up.sh has made, run under Wine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT

SHEETS = "examples/assignments"
SECONDS = 120  # Only so that a command that waits for ever fails.


class Windows:
    def __init__(self, folder):
        self.python = ["wine", folder / "python/python.exe"]
        self.launcher = ["wine", folder / "python/Scripts/soapwort.exe"]
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            # Wine reads Linux's file names as UTF-8, and gives its programs code page 1252.
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "SOAPWORT_ASSIGNMENTS": SHEETS,
            "WINEDEBUG": "-all",
            # A crash must not wait for a debugger. Graphviz's libraries would start Wine's
            # desktop, which sometimes stays and keeps the command's pipes open.
            "WINEDLLOVERRIDES": "winedbg.exe,explorer.exe=d",
        }

    def soapwort(self, *arguments, input=b""):
        return self._run([*self.launcher, *arguments], input)

    def script(self, program):
        """What the program prints. It must succeed."""
        result = self._run([*self.python, "-"], program.encode())
        assert result.returncode == 0, result.stderr.decode(errors="replace")
        return result.stdout.decode().replace("\r\n", "\n")

    def _run(self, command, input):
        options = {"capture_output": True, "env": self.env, "timeout": SECONDS}
        return subprocess.run(command, input=input, **options)


def drive_path(path):
    """Wine has Linux's root as the drive Z."""
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


@pytest.fixture(scope="session")
def windows():
    assert "WINDOWS_FOLDER" in os.environ, "run these tests with `make test-windows`"
    windows = Windows(ROOT / os.environ["WINDOWS_FOLDER"])
    # If a command started Wine's own services, they would keep its pipes open after it had ended.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | {"env": windows.env}
    subprocess.run(["wineserver", "--kill"], **quiet)
    subprocess.run(["wineserver", "--wait"], **quiet)
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    subprocess.run(["wine", "wineboot"], check=True, **quiet)
    yield windows
    subprocess.run(["wineserver", "--kill"], **quiet)


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_examples(tmp_path, monkeypatch):
    folder = tmp_path / "Zoé's λ work"
    shutil.copytree(ROOT / "examples", folder / "examples")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SOAPWORT_ASSIGNMENTS", SHEETS)
    monkeypatch.delenv("SOAPWORT_SERVER", raising=False)
