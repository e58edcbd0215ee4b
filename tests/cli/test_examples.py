"""Every command's help ends with an example, which runs here and on a server alike."""

import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from soapwort.cli.main import app
from soapwort.cli.parameters import hyphenated
from soapwort.contract.catalogue import SERVICES, load_service
from tests.support import ROOT, SOAPWORT, mostly_slow

OPERATIONS = [
    f"{name} {hyphenated(operation.name)}"
    for name in SERVICES
    for operation in load_service(name).operations
]
SHORTCUTS = ["run", "check", "compile", "debug"]
# These call no server. test_compiler_commands.py runs their examples.
LOCAL = ["check-compiler", "generate", "shrink"]
TEACHERS = ["assignment check", "assignment grade", "assignment export"]
# In an order in which each finds what it needs.
OTHERS = [
    *("serve", "wsdl", "stubs", "user add", "user list", "user passwd", "registry publish"),
    *("registry find", "registry show", "registry call", "registry remove", "user remove"),
]


@pytest.fixture
def example(shell, tmp_path, monkeypatch):
    monkeypatch.setenv("SOAPWORT_ASSIGNMENTS", "examples/assignments")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def of(command):
        result = shell(f"{command} --help")
        assert (result.exit_code, result.stderr) == (0, "")
        last = result.stdout.splitlines()[-1].strip()
        assert last.startswith(f"Example: soapwort {command}")
        return last.removeprefix("Example: soapwort ")

    return of


def outcome(shell, line):
    """All that a user can see of a command. It leaves no file behind."""
    result = shell(line, "b 6\nc\nm\nrs\nq\n")
    written = {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    for name in written:
        Path(name).unlink()
    return result.exit_code, result.stdout_bytes, result.stderr, written


def test_no_command_is_left_out():
    found = set()
    for name, command in typer.main.get_group(app).commands.items():
        found |= {f"{name} {each}" for each in getattr(command, "commands", ())} or {name}
    assert found == {*SERVICES, *SHORTCUTS, *LOCAL, *TEACHERS, *OTHERS} - {"assignment"}


@pytest.mark.parametrize("command", mostly_slow([*SHORTCUTS, *OPERATIONS]))
def test_an_example_gives_an_answer_and_a_server_the_same(shell, example, server, command):
    line = example(command)
    for options in ("", "--json") if command != "debug" else ("",):
        code, stdout, stderr, written = here = outcome(shell, f"{line} {options}")
        assert code in (0, 1), stderr
        assert stdout or written or (code == 1 and stderr)
        assert outcome(shell, f"{line} {options} --server {server.url}") == here


@pytest.mark.parametrize("command", TEACHERS)
def test_a_teachers_example_works(shell, example, command):
    code, stdout, stderr, written = outcome(shell, example(command))
    assert code == 0, stderr
    assert stdout or written


@pytest.mark.parametrize("group", ["", *SERVICES])
def test_a_list_of_commands_has_an_example(shell, example, group):
    assert shell(example(group)).exit_code in (0, 1)


@pytest.mark.slow
def test_the_examples_for_a_server_and_its_registry(shell, example, monkeypatch):
    serve, *others = map(example, OTHERS)
    # The example's address is everybody's, and its port may be taken.
    command = [*SOAPWORT, *serve.split(), "--bind", "127.0.0.1:0", "--workers", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[4]
            monkeypatch.setenv("SOAPWORT_SERVER", url)
            for line in others:
                typed = line.replace("http://127.0.0.1:8000", url).partition(" < ")[0]
                result = shell(typed, "a long password\n" * 2)
                assert result.exit_code == 0, (line, result.output)
        finally:
            process.terminate()
