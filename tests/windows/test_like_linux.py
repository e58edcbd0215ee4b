"""A command gives the same bytes and the same exit code on Windows as on Linux."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from tests.cli.deep import DEEP, recursion
from tests.cli.test_examples import OPERATIONS, SHORTCUTS, TEACHERS
from tests.support import HELLO, ROOT, soapwort

pytestmark = pytest.mark.windows

COORDINATES = re.compile(rb' (d|points|c?[xy]|width|height|viewBox)="[^"]*"')


def without_places(data):
    """Graphviz for Windows breaks a layout's ties in another way, so a node may lie elsewhere."""
    return COORDINATES.sub(b"", data) if data.startswith(b"<svg") else data


def outcome(run, arguments, input):
    """All that a user can see of a command. It leaves no file behind."""
    before = set(Path().rglob("*"))
    result = run(*arguments, input=input)
    written = {
        path: without_places(path.read_bytes())
        for path in set(Path().rglob("*")) - before
        if path.is_file()
    }
    for path in written:
        path.unlink()
    return result.returncode, without_places(result.stdout), result.stderr, written


@pytest.fixture
def same(windows):
    """Compares the two systems, and gives the exit code."""

    def compare(*arguments, input=b""):
        on_linux = outcome(soapwort, arguments, input)
        assert outcome(windows.soapwort, arguments, input) == on_linux
        return on_linux[0]

    return compare


@pytest.mark.parametrize("command", [*SHORTCUTS, *OPERATIONS, "wsdl"])
def test_the_example_of_a_command(same, command):
    shown = CliRunner().invoke(app, [*command.split(), "--help"]).stdout
    example = shown.rpartition("Example: soapwort ")[2]
    assert same(*shlex.split(example), input=b"b 6\r\nc\r\nm\r\nrs\r\nq\r\n") in (0, 1)


@pytest.mark.parametrize("case", DEEP)
def test_deep_input(same, case):
    arguments, text = DEEP[case]
    assert same(*arguments, input=text) == 0


@pytest.mark.parametrize(("variables", "code"), [(1_000, 0), (8_000, 1)])
def test_large_frames_reach_the_full_depth_or_end_as_the_limit(windows, variables, code):
    result = windows.soapwort("run", "-", input=recursion(12_000, variables).encode())
    assert (result.returncode, b"'depth'" in result.stderr) == (code, code == 1)


def test_patterns_and_variables_in_arguments_are_left_alone(same):
    for name in ("a", "b", "ab", "abc"):
        Path(name).write_text("x")
    words = ["aaa", "?", "[ab]", "~", "%PATH%", "$PATH", "**", "", "é λ", '"', "\\"]
    assert same("automata", "match-words", "a*", *words) == 1


@pytest.mark.parametrize("regex", ["nul", "CON", "com1", "ab.", "ab ", r"x\..", r"\w\d", "c:"])
def test_a_regex_is_not_taken_for_a_device_or_for_another_file(same, regex):
    Path("ab").write_text("x")
    assert same("automata", "list-words", regex, "--count", "2") == 0


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("automata match-words --help", 0),
        ("automata compare 'é(' λ", 2),
        ("graph inspect 'digraph { é -> λ; λ -> }'", 2),
        ("graph inspect 'digraph { é -> λ }' --json", 0),
        ("automata grade (a|b)*abb examples/class --out notes-λ.csv", 0),
    ],
)
def test_letters_outside_the_code_page(same, line, code):
    assert same(*shlex.split(line)) == code


@pytest.mark.parametrize("command", TEACHERS)
def test_a_teachers_command(same, command):
    shown = CliRunner().invoke(app, [*command.split(), "--help"]).stdout
    assert same(*shlex.split(shown.rpartition("Example: soapwort ")[2])) == 0


def test_a_class_that_is_shared_among_processes(same):
    Path("s.toml").write_text('[[question]]\nid = "1"\nkind = "regular"\nanswer = "aa*"\n')
    for number in range(100):
        folder = Path(f"class/Zoé_{number}_assignsubmission_file")
        folder.mkdir(parents=True)
        (folder / "q1.txt").write_text(f"a{{1,{number + 1}}}")
    assert same("assignment", "grade", "s.toml", "class") == 0


def test_a_class_from_several_systems(same):
    names = ["ann/1.mjj", "Bob.mjj", "zoe\u0301.mjj", "zof.mjj", "李.mjj", "Thumbs.db", "._Bob.mjj"]
    for path in (Path("class", name) for name in names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(HELLO.replace("{", "{\r\n").encode("utf-16"))
    assert same("minijaja", "grade", "class", "--reference", "class/Bob.mjj") == 0


@pytest.mark.parametrize("folder", ["wsdl", "wsdl/uddi", "tests/client/wsdls/shop"])
def test_stubs(same, folder):
    assert same("stubs", *sorted((ROOT / folder).glob("*.wsdl")), "--out", "made") == 0


def test_a_server_does_the_work(same, server):
    assert same("run", "examples/mistakes.mjj", "--server", server.url) == 1
    assert same("automata", "grade", "é*", "examples/class", "--server", server.url) == 0
    assert same("stubs", f"{server.url}/soap/lexer?wsdl", "--out", "made") == 0
