import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from tests.support import ROOT


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(data):
        (tmp_path / "p.mjj").write_bytes(data)
        return CliRunner().invoke(app, ["run", "p.mjj"])

    return run


@pytest.mark.parametrize(("name", "output"), [("fib", 196418), ("loop", 719751), ("sieve", 9592)])
def test_the_examples(run, name, output):
    result = run((ROOT / f"examples/{name}.mjj").read_bytes())
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"{output}\n", "")


def test_an_error_shows_its_line_and_a_caret_and_keeps_the_output(run):
    result = run('class C { main {\r\n\twrite("字"); write(1 / 0);\r\n} }'.encode("utf-8-sig"))
    assert (result.exit_code, result.stdout) == (1, "字")
    assert result.stderr.splitlines() == [
        "",
        "p.mjj:2:22: error: division by zero",
        '    2 |     write("字"); write(1 / 0);',
        "      |                          ^",
    ]


def test_a_long_line_is_cut_around_the_caret_and_holds_no_control_character(run):
    result = run(b"class C { main { /*" + b"\x1b[2J" * 999 + b"*/ total++; } }")
    _, line, carets = result.stderr.splitlines()
    assert (len(line) < 140, "\x1b" in line) == (True, False)
    assert line[carets.index("^") : carets.rindex("^") + 1] == "total"


def test_another_encoding_is_harmless_in_a_comment_and_named_elsewhere(run):
    source = 'class C { main { /* é */ write("e"); } }'
    assert run(source.encode("latin-1")).stdout == "e"
    result = run(source.replace('"e"', '"é"').encode("latin-1"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "save the file as UTF-8" in result.stderr
    assert run(source.replace('"e"', '"é"').encode("utf-16")).stdout == "é"


def test_standard_input():
    result = CliRunner().invoke(app, ["run", "-"], input="class C { main { write(1); } }")
    assert (result.exit_code, result.stdout) == (0, "1")


def test_the_program_itself():
    result = CliRunner().invoke(app, ["run", "class C{main{write(1);}}"])
    assert (result.exit_code, result.stdout) == (0, "1")


@pytest.mark.parametrize("name", ["none.mjj", "none"])
def test_a_missing_file_is_a_plain_error(name):
    result = CliRunner().invoke(app, ["run", name])
    assert result.exit_code == 2
    assert result.stderr == f"error: cannot read {name}: No such file or directory\n"
