"""The catalogue's services, through their commands."""

import json
import subprocess
import time

import pytest

from soapwort.contract.catalogue import SERVICES, load_service
from tests.support import HELLO, SOAPWORT


def test_a_command_is_named_as_its_service_is():
    assert [load_service(name).name.lower() for name in SERVICES] == list(SERVICES)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("check", "no errors"),
        ("run", "hello\n"),
        ("compile", "jcstop"),
        ("parse", "classe\n  ident C\n"),
        ("debug --command continue", ": ok\nOutput: hello"),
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
    assert "Start symbol: A\n" in shell("parser analyze g.bnf --start A").stdout
    assert "<text>:1:2: error: expected 'b'" in shell("parser parse g.bnf aa --method ll1").stderr


@pytest.mark.parametrize(
    ("line", "name", "mark"),
    [
        ("automata export a", "a.SVG", "<svg"),
        ("automata export a", "a.jff", "<structure"),
        ("automata export a --to dot", "a.svg", "digraph"),
        ("automata reverse a --to dfa", "a.gv", "digraph"),
        ("calculator parse a+b", "a.tex", "tikzpicture"),
        ("calculator evaluate 1+2 --explain", "a.md", "| "),
        ("calculator evaluate 1+2", "a.json", '"value": "3"'),
        ("calculator evaluate 1+2", "a.txt", "3"),
    ],
)
def test_the_name_of_the_output_chooses_its_format(shell, tmp_path, line, name, mark):
    assert shell(f"{line} --out {name}").exit_code == 0
    assert mark in (tmp_path / name).read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("automata compare a b --out a.svg", "error: this command writes no .svg file\n"),
        ("calculator parse a --out a.png", "no .png file: for --export, choose svg, dot or tikz"),
        ("automata list-words a --count -1", "--count: error: the count cannot be negative"),
        ("tokenize minijaja a", "Did you mean 'lexer tokenize'?"),
        ("automata grade a class.zip", "is a zip: unpack it, or use soapwort assignment grade"),
        ("automata inspect class/ann", "cannot read class/ann: No such file"),
    ],
)
def test_a_slip_is_named(shell, files, tmp_path, line, message):
    files({"class/bob": "a", "class.zip": b"PK\3\4"})
    result = shell(line)
    assert (result.exit_code, list(tmp_path.glob("a.*"))) == (2, [])
    assert message in result.stderr


def test_several_choices_may_be_parted_by_commas(shell):
    line = "parser transform 'E -> E + a | a b | a c' --transformations remove-left-recursion"
    both = shell(f"{line},left-factor").stdout
    assert both == shell(f"{line} --transformations left-factor").stdout != shell(line).stdout


@pytest.mark.slow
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
