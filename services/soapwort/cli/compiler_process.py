"""Running a team's compiler on one program. Only the command line does this, and never a server.

The compiler gets a copy of the program under a fixed name, and no shell is used, so a file's name
can do no harm. Its output goes to files, since a pipe would block once it is full, and would stay
open for as long as anything that the compiler had started.
"""

import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import psutil

from soapwort.cli.terminal import fail
from soapwort.subjects.minijaja.operations.compilers import Breakdown, Compilation
from soapwort.text.decoding import decode
from soapwort.text.files import Unreadable

PROGRAM, LISTING = "{program}", "{listing}"
MAX_OUTPUT_MB = 16

_PLACEHOLDER = re.compile(r"(?<!\$)\{[a-z]*\}")
_SHELL_WORDS = ("<", ">", ">>", "2>", "2>&1", "|", "&&", "||", ";")
_POLL_SECONDS = 0.02
_SECONDS_TO_DIE = 5
# A script passes on "cannot run" or a signal as the first codes. The others are Windows's crashes.
_CRASH_CODES = (range(126, 160), range(0xC000_0000, 0xD000_0000))


@dataclass(frozen=True, slots=True)
class Compiler:
    words: Sequence[str]
    seconds: float

    @classmethod
    def from_command(cls, command: str, seconds: float) -> Self:
        try:
            program, *arguments = _split(command)
        except ValueError:
            fail("--command is empty, or has a quote that is not closed", "usage")
        for word in arguments:
            if word in _SHELL_WORDS:
                fail(f"--command runs with no shell, so put {word} in a script", "usage")
            if unknown := set(_PLACEHOLDER.findall(word)) - {PROGRAM, LISTING}:
                fail(f"--command knows {PROGRAM} and {LISTING}, but not {min(unknown)}", "usage")
        if not any(PROGRAM in each for each in arguments):
            arguments.append(PROGRAM)
        # Windows would not find mvn.cmd or gradle.bat under its plain name.
        return cls([shutil.which(program) or program, *arguments], seconds)

    def compile(self, id: str, source: str) -> Compilation:
        with TemporaryDirectory(prefix="soapwort-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            program, listing = folder / "program.mjj", folder / "program.jjc"
            stdout, stderr = folder / "stdout", folder / "stderr"
            program.write_bytes(source.encode())
            process = self._start(program, listing, stdout, stderr)
            if excess := self._wait(process, (listing, stdout, stderr)):
                _kill(process)
                return Compilation(id, source, breakdown=Breakdown.HUNG, message=excess)
            code, printed = process.returncode, _text(stdout)
            said = (_text(stderr).strip() or printed).replace(f"{folder}{os.sep}", "")
            if code < 0 or any(code in each for each in _CRASH_CODES):
                cause = f"signal {-code}" if code < 0 else f"exit code {code}"
                message = f"it died with {cause}" + (f": {said}" if said else "")
                return Compilation(id, source, breakdown=Breakdown.CRASHED, message=message)
            if code != 0:
                return Compilation(id, source, message=said or f"exit code {code}")
            return Compilation(id, source, _text(listing) or printed, message=said)

    def _start(
        self, program: Path, listing: Path, stdout: Path, stderr: Path
    ) -> subprocess.Popen[bytes]:
        words = [
            w.replace(PROGRAM, str(program)).replace(LISTING, str(listing)) for w in self.words
        ]
        with program.open("rb") as given, stdout.open("wb") as out, stderr.open("wb") as errors:
            try:
                return subprocess.Popen(words, stdin=given, stdout=out, stderr=errors)
            except OSError as error:
                raise Unreadable(f"cannot run {words[0]}: {error.strerror}") from None

    def _wait(self, process: subprocess.Popen[bytes], outputs: Sequence[Path]) -> str | None:
        """Wait until it ends, or else say which limit it has passed."""
        deadline = time.monotonic() + self.seconds
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if sum(map(_size, outputs)) > MAX_OUTPUT_MB * 2**20:
                return f"it wrote more than {MAX_OUTPUT_MB} MB"
            if process.returncode is not None:
                return None
            if time.monotonic() > deadline:
                return f"it ran for more than {self.seconds:g} s (--timeout)"


def _split(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":  # A backslash or an apostrophe is part of a path there.
        words.escape, words.quotes = "", '"'
    return list(words)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With all that it has started, since a compiler is often a script that starts Java."""
    if process.poll() is not None:
        return
    family = []
    with suppress(psutil.Error):
        family = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.wait()
    if os.name == "nt":  # A file cannot be removed there while a process has it open.
        psutil.wait_procs(family, _SECONDS_TO_DIE)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _text(path: Path) -> str:
    return decode(path.read_bytes()) if path.is_file() else ""
