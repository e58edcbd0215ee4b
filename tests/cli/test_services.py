"""The catalogue's services, through their commands."""

import json
import os
import pty
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from soapwort.api.catalogue import SUMMARIES, load_service
from soapwort.cli.parameters import hyphenated
from tests.support import HELLO, SOAPWORT, soapwort

COMMANDS = [
    f"{name} {hyphenated(operation.name)}"
    for name in SUMMARIES
    for operation in load_service(name).operations
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_operation_has_help(shell, command):
    result = shell(f"{command} --help")
    assert (result.exit_code, result.stderr) == (0, "")
    assert f" {command} [OPTIONS]" in result.stdout


def test_a_command_is_named_as_its_service_is():
    assert [load_service(name).name.lower() for name in SUMMARIES] == list(SUMMARIES)


def test_listing_the_services_imports_none():
    command = [sys.executable, "-X", "importtime", "-m", "soapwort"]
    result = soapwort("--help", command=command, text=True)
    assert all(f"\n  {name} " in result.stdout for name in SUMMARIES)
    assert "soapwort.api.catalogue" in result.stderr
    for heavy in ("soapwort.soap", "soapwort.regular", "rich.console"):
        assert heavy not in result.stderr


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("check", "no errors"),
        ("run", "hello\n"),
        ("compile", "jcstop"),
        ("parse", "classe\n  ident C\n"),
        ("debug --command continue --source", ": ok\nOutput: hello"),
    ],
)
def test_minijaja_tells_a_good_program_from_a_bad_one(shell, files, command, shown):
    files({"good.mjj": HELLO, "bad.mjj": "class C {\n main { 1 } }"})
    good, bad = shell(f"minijaja {command} good.mjj"), shell(f"minijaja {command} bad.mjj")
    assert (good.exit_code, bad.exit_code, bad.stdout) == (0, 1, "")
    assert shown in good.stdout
    assert "bad.mjj:2:9: error" in bad.stderr
    assert "    2 |  main { 1 } }" in bad.stderr


def test_a_rejected_word_is_a_no_and_a_broken_regex_an_error(shell):
    lines = ("'(a|b)*abb' abb", "'(a|b)*abb' abb ''", "'(a' abb")
    assert [shell(f"automata match-words {line}").exit_code for line in lines] == [0, 1, 2]


def test_a_lexer_is_built_in_or_a_file_of_rules(shell, files):
    files({"bad.lex": "A a\nB (b\n"})
    assert json.loads(shell("lexer tokenize minijaja 'x = 1;' --json").stdout)["tokenCount"] == 4
    assert "    2 | B (b\n      |   ^" in shell("lexer tokenize bad.lex ab").stderr


def test_limits_are_options(shell):
    result = shell("minijaja run - --engine tree --output-chars 2", HELLO)
    assert (result.exit_code, "outputChars" in result.stderr) == (1, True)


def test_a_grammar_is_a_text_with_settings(shell, files):
    files({"g.bnf": "S -> A b\nA -> a | ε\n"})
    assert "start: A\n" in shell("parser analyze g.bnf --start A").stdout
    assert "<text>:1:2: error: expected 'b'" in shell("parser parse g.bnf aa --method ll1").stderr


def test_a_long_table_is_quick_and_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "long.txt").write_text("x\n" * 100_000)
    command = [*SOAPWORT, "parser", "parse", "S -> S x | x", "long.txt", "--method", "lalr1"]
    started = time.monotonic()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert time.monotonic() - started < 30


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm", "COLUMNS": "60", "LANG": "C.UTF-8"}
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
    screen = on_a_terminal("minijaja", "grade", "class", "--reference", HELLO)
    assert all(part in screen for part in ("Grading", "╭", "[red]ann.mjj", "--out grades.csv"))
    box = screen[screen.index("╭") : screen.index("╯")]
    assert box.count("x") == 50 + "expected".count("x")
