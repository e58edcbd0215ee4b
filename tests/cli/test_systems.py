"""What Windows and macOS do differently, as far as Linux can be made to do it too."""

import os
import resource
import subprocess

import pytest

from tests.cli.deep import DEEP
from tests.cli.test_folders import rows
from tests.support import HELLO, SOAPWORT, soapwort

pytestmark = pytest.mark.slow

LOCALES = {
    "code page": {"PYTHONIOENCODING": "cp1252"},
    "ASCII": {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
}
SMALL_STACK = 1 << 20


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("line", ["automata match-words --help", "check wrong.mjj", "debug a.mjj"])
def test_a_pipe_has_utf8_in_any_locale(files, locale, line):
    files({"wrong.mjj": "class C { λ }", "a.mjj": "class C { int x; main { x = 1; } }"})
    usual = soapwort(*line.split(), input="s\né\n".encode())
    other = soapwort(*line.split(), input="s\né\n".encode(), env=os.environ | LOCALES[locale])
    assert not (usual.stdout + usual.stderr).isascii()
    assert (other.stdout, other.stderr) == (usual.stdout, usual.stderr)


def test_the_debugger_skips_a_byte_order_mark():
    marked = soapwort("debug", HELLO, input="s\r\nq\r\n".encode("utf-8-sig"))
    assert marked.stdout == soapwort("debug", HELLO, input=b"s\nq\n").stdout


def test_the_debugger_stops_quietly_when_its_reader_leaves():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SOAPWORT, "debug", HELLO], **pipes) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def graded(shell, files, names):
    files({f"class/{name}": "a" for name in names})
    return list(rows(shell("automata grade a class").stdout))


def test_what_a_system_leaves_in_a_folder_is_not_graded(shell, files):
    left = ["Thumbs.db", "ann/Desktop.ini", "~$notes.docx", "Icon\r", "._bob", "__MACOSX/bob"]
    assert graded(shell, files, [*left, "bob"]) == ["bob"]


def test_an_accent_in_a_name_is_one_character(shell, files):
    assert graded(shell, files, ["zoe\u0301", "zof"]) == ["zof", "zo\xe9"]


def test_names_that_differ_only_in_that_keep_a_row_each(shell, files):
    names = {"zoe\u0301", "zo\xe9"}
    assert set(graded(shell, files, names)) == names


@pytest.mark.parametrize("case", DEEP)
def test_deep_input_needs_no_large_stack(case):
    def shrink_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (SMALL_STACK, SMALL_STACK))

    arguments, text = DEEP[case]
    assert soapwort(*arguments, input=text, preexec_fn=shrink_stack).returncode == 0
