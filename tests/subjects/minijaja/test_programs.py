"""Each program says in comments what it writes, and how its variables end."""

import re
from pathlib import Path

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.operations.running import run

PROGRAMS = sorted(Path(__file__).parent.glob("programs/*.mjj"))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_program(path, engine):
    source = path.read_text(encoding="utf-8")
    result = run(Budget(), source, engine)
    assert result.status == "ok", result.diagnostics
    assert result.output == "".join(re.findall(r"// writes (.*\n)", source))
    variables = [(each.scope, each.name, each.value) for each in result.variables]
    assert variables == re.findall(r"// (class|main) (\w+) = (.*)", source)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(line_end):
    source = "class C { // é\n  main {\n    writeln(1);\n    writeln(1 / 0);\n  }\n}"
    assert run(Budget(), "\ufeff" + source.replace("\n", line_end)) == run(Budget(), source)
