import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from tests.subjects.minijaja.test_debugger import SOURCE


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.mjj").write_text(SOURCE)
    return lambda line, input=None: CliRunner().invoke(app, line.split(), input=input)


def test_check(command):
    assert (command("check p.mjj").exit_code, command("check p.mjj").output) == (0, "")
    warned = command("check -", "class C { main { write(true || false && false); } }")
    assert (warned.exit_code, "1:38: warning: '&&' and '||'" in warned.stderr) == (0, True)
    assert command("check -", "class C { main { write(true || (false && false)); } }").stderr == ""
    assert command("check -", "class C { main { x++; } }").exit_code == 1


@pytest.mark.parametrize("engine", ["native", "tree", "jajacode"])
def test_run_on_an_engine(command, engine):
    assert command(f"run p.mjj --engine {engine}").stdout == "34"
    assert "heapCells" in command(f"run p.mjj --engine {engine} --heap-cells 1").stderr
    omega = "class C { int x; main { write(x); } }"
    assert command(f"run - --engine {engine} --omega-as-zero", omega).stdout == "0"


def test_what_compile_prints_can_be_run(command):
    listing = command("compile p.mjj").stdout
    assert command("run -", "// made by compile\n" + listing).stdout == "34"
    assert command("run - --engine tree", listing).exit_code == 2


def test_a_debugging_session(command):
    result = command("debug p.mjj", "b 5\nc\nro\nn\n\nb 5\nwhat\nc\nq\n")
    assert [line for line in result.stdout.splitlines() if line.startswith("step")] == [
        "step 0, line 1: class C {",
        "step 7, line 5: return n + n;",
        "step 5, line 10: t[i] = twice(i + 3);",
        "step 7, line 5: return n + n;",
        "step 8, line 11: i++;",
        "step 16: the run has ended: ok",
    ]
    assert "  calls   twice, called at line 10\n  stack   <n, 3, var, entier>\n" in result.stdout
    assert "  heap    @0 (references: 1) [6, 0]\n  output  3\n" in result.stdout
    assert (result.exit_code, "leave the current call" in result.stdout) == (0, True)


def test_debugging_jajacode(command):
    result = command("debug p.mjj --engine jajacode", "b @7\nc\n")
    assert "@7 new(n,entier,var,1), line 3" in result.stdout
