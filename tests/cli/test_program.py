"""What holds for every command: start-up, errors for scripts, colour and Ctrl-C."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import psutil
import pytest

from soapwort.contract.catalogue import SERVICES
from tests.support import HELLO, SOAPWORT, soapwort, wait_until

ELSEWHERE = {"spyne", "sqlalchemy", "gunicorn", "zeep", "soapwort_client", "networkx", "pygraphviz"}
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def imported_by(*arguments):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    command = [sys.executable, "-c", f"{listing}; from soapwort.__main__ import main; main()"]
    result = soapwort(*arguments, command=command, text=True)
    assert result.returncode == 0
    return set(result.stderr.split()), result.stdout


def test_help_imports_nothing_heavy():
    modules, shown = imported_by("--help")
    assert all(f"\n  {name} " in shown for name in SERVICES)
    assert "soapwort.contract.catalogue" in modules
    heavy = {
        "soapwort.soap",
        "soapwort.subjects.automata",
        "rich.console",
        "pydantic",
        "lxml",
        "wasmtime",
    }
    assert not modules & (ELSEWHERE | heavy)


@pytest.mark.parametrize("line", [("check", HELLO), ("automata", "match-words", "a*", "aa")])
def test_a_command_imports_only_what_it_uses(line):
    modules, _ = imported_by(*line)
    assert "soapwort.subjects.automata" in modules
    assert not modules & (ELSEWHERE | {"rich.console", "soapwort.subjects.parser"})


def test_the_version(shell):
    assert shell("--version").stdout == f"soapwort {version('soapwort')}\n"


@pytest.mark.parametrize("name", ["run", "check", "compile"])
def test_a_shortcut_has_the_options_of_its_operation(shell, name):
    def options(command):
        return re.findall(r"^  (--[\w-]+)", shell(f"{command} --help").stdout, re.MULTILINE)

    assert "--server" in options(name)
    assert options(name) == options(f"minijaja {name}")


@pytest.mark.parametrize(
    ("line", "kind", "details"),
    [
        ("automata compare a", "usage", {"message": "Missing argument 'RIGHT'."}),
        ("automata compare a b --jsno", "usage", {}),
        ("automata kompare a b", "usage", {}),
        ("run none\udce9.mjj", "unreadable", {"diagnostics": []}),
        ("automata compare a '(b'", "invalidInput", {"limit": None}),
        ("automata list-words a --count 99999999", "limitExceeded", {"limit": "replyItems"}),
        ("calculator evaluate 1 --out none/x", "failed", {}),
    ],
)
def test_an_error_is_json_too(shell, line, kind, details):
    plain, result = shell(line), shell(f"{line} --json")
    error = json.loads(result.stdout)["error"]
    assert (plain.exit_code, plain.stdout, result.exit_code) == (2, "", 2)
    assert result.stderr == plain.stderr != ""
    assert list(error) == ["kind", "message", "limit", "allowed", "diagnostics"]
    assert error == error | details | {"kind": kind}


def test_an_errors_diagnostics_have_their_place(shell):
    (found,) = json.loads(shell("automata compare a 'b(' --json").stdout)["error"]["diagnostics"]
    assert (found["input"], found["line"], found["column"], found["endColumn"]) == (
        "right",
        1,
        2,
        3,
    )


def on_a_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm", "COLUMNS": "60", "LANG": "C.UTF-8"} | variables
    with subprocess.Popen([*SOAPWORT, *arguments], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        data = b""
        with suppress(OSError):  # On Linux, this is how a terminal's output ends.
            while chunk := os.read(ours, 65536):
                data += chunk
    os.close(ours)
    return data.decode()


def test_a_terminal_gets_a_box_and_a_progress_bar(files):
    files({"class/[red]ann.mjj": HELLO, "class/bob.mjj": HELLO.replace("hello", "x" * 50)})
    screen = on_a_terminal("minijaja", "grade", "class", "--reference", HELLO, COLUMNS="68")
    parts = ("Grading", "2/2", "╭", "[red]ann.mjj", "--out grades.csv")
    assert all(part in screen for part in parts)
    box = screen[screen.index("╭") : screen.index("╯")]
    assert box.count("x") == 50 + "expected".count("x")


def test_colour_is_for_a_terminal_that_does_not_refuse_it():
    line = ("lexer", "tokenize", "minijaja", "x # y")
    assert COLOUR.search(on_a_terminal(*line))
    plain = on_a_terminal(*line, NO_COLOR="1")
    assert ("error" in plain, "╭" in plain, COLOUR.search(plain)) == (True, True, None)
    piped = soapwort(*line)
    assert (b"error" in piped.stderr, b"\x1b" in piped.stdout + piped.stderr) == (True, False)


def test_ctrl_c_ends_an_endless_program_quietly():
    endless = "class C { main { while (true) { }; } }"
    options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        [*SOAPWORT, "run", endless], stderr=subprocess.PIPE, **options
    ) as process:
        wait_until(lambda: psutil.Process(process.pid).num_threads() > 1)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)
