"""A made-up service gets its commands from its signatures alone."""

import json
import shlex
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

import pytest
import typer
from typer.testing import CliRunner

from soapwort.base.budget import NESTING
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source, Span
from soapwort.base.wire import Help
from soapwort.cli import services
from soapwort.contract.service import service
from soapwort.reports.report import Report
from soapwort.reports.tables import Table


class Policy(StrEnum):
    """Who goes next."""

    FCFS = "fcfs"
    ROUND_ROBIN = "roundRobin"


@dataclass(frozen=True)
class Poem:
    text: str
    file: str | None = None
    loud: bool = False

    @classmethod
    def from_text(
        cls, text: str, file: str | None, *, loud: Annotated[bool, Help("Shout it.")] = False
    ):
        """Some verse."""
        if (at := text.find("!")) >= 0:
            raise Source(text, "text").invalid("bang", "no shouting", Span(at, at + 1))
        return cls(text, file, loud)


class Job(NamedTuple):
    name: str
    burst_time: int = 1


@dataclass(frozen=True)
class Window:
    width: int
    quantum: int = 9


@dataclass(frozen=True)
class Plan:
    job_count: int
    policy: str
    fair: bool
    jobs: tuple[Job, ...] = ()
    window: Window | None = None
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True)
class Echo:
    words: tuple[str, ...] = ()
    poems: tuple[Poem, ...] = ()
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self):
        rows = [(word, "end") for word in self.words]
        return Report(["Echo", Table("Words", ("word", "last"), rows)], yes="no" not in self.words)


def make_plan(
    budget,
    jobs: tuple[Job, ...],
    policy: Policy,
    quantum: Annotated[int, Help("It matters to `roundRobin`.")] = 2,
    window: Window | None = None,
    fair: bool = True,
) -> Plan:
    """Plan some jobs.

    Nothing is run, whatever the `quantum`.

    Example: soapwort toy make-plan '[{"name": "a rather long name", "burstTime": 3}]'
    --policy round-robin
    """
    budget.check(NESTING, quantum)
    return Plan(len(jobs) // quantum, policy.value, fair, jobs, window)


def echo(budget, regex: str, words: tuple[str, ...] = (), title: str | None = None) -> Echo:
    return Echo((regex, *words), handout=title)


def compare(budget, left: Poem, right: Poem, third: Poem | None = None) -> Echo:
    warning = Source(right.text, "right").warning("end", "it ends", Span(2, 3))
    return Echo(poems=tuple(filter(None, (left, right, third))), diagnostics=(warning,))


@pytest.fixture
def toy(files, monkeypatch):
    toy = service("Toy", "A toy.", make_plan, echo, compare)
    monkeypatch.setattr(services, "load_service", lambda name: toy)
    app = typer.Typer(rich_markup_mode=None)
    app.add_typer(typer.Typer(), name="toy", cls=services.ServiceGroup)
    return lambda line, input=None: CliRunner().invoke(app, shlex.split(f"toy {line}"), input=input)


def words(result):
    return json.loads(result.stdout)["words"]


def test_a_text_is_a_file_or_standard_input_or_itself(toy, files):
    files({"r": "\ufeffa*\r\n", "b/c": ""})
    assert words(toy("echo r r '' --json")) == ["a*", "r", ""]
    assert words(toy("echo - --json", "x\n\n")) == ["x\n"]
    for literal in ("b", ".", "", "a\n", r".*\.txt", "(a|b).y", "a|" * 50_000):
        assert words(toy(f"echo '{literal}' --json")) == [literal]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("answer.jff", "cannot read answer.jff: No such file"),
        ("'../My Work/answer (1).TXT'", "No such file"),
        ("b/", "b/ is a folder"),
        ("unmarked", "unmarked is binary, or UTF-16 without its byte-order mark"),
        ("a --words-file latin", "latin:2:1: error: a byte here is not UTF-8"),
        ("a \udce9", "WORDS is not UTF-8"),
    ],
)
def test_what_gives_no_text_is_refused_with_the_cause(toy, files, argument, cause):
    files({"unmarked": b"a\0", "latin": b"a\n\xe9", "b/c": ""})
    result = toy(f"echo {argument}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_text_may_begin_with_a_dash_but_a_misspelt_option_is_refused(toy):
    assert words(toy("echo -?[0-9]+ -12 --json -- -x --y")) == ["-?[0-9]+", "-12", "-x", "--y"]
    assert [toy(f"echo a {typo}").exit_code for typo in ("--jsno", "-o")] == [2, 2]


def test_the_last_words_may_come_from_a_file(toy, files):
    files({"w": "\ufeffb\r\n\r\n c\r\n", "empty": ""})
    assert words(toy("echo r a --words-file w --json")) == ["r", "a", "b", "", " c"]
    assert words(toy("echo r --words-file - --json", "x")) == ["r", "x"]
    assert words(toy("echo r --words-file empty --json")) == ["r"]
    assert "cannot read none" in toy("echo r --words-file none").stderr


def test_a_choice_is_typed_in_any_case(toy):
    for typed in ("roundRobin", "'Round Robin'", "ROUND_ROBIN"):
        assert "policy: roundRobin" in toy(f"make-plan [] --policy {typed}").stdout
    choose = "choose fcfs or round-robin\n"
    assert toy("make-plan [] --policy rr").stderr == f"error: --policy cannot be 'rr': {choose}"
    assert toy("make-plan []").stderr == f"error: --policy is missing: {choose}"


def test_a_record_reads_itself_and_shares_its_options(toy, files):
    files({"p.txt": "filed\n"})
    result = toy("compare p.txt typed --third - --loud --json", "piped")
    assert json.loads(result.stdout)["poems"] == [
        {"text": "filed\n", "file": "p.txt", "loud": True},
        {"text": "typed", "file": None, "loud": True},
        {"text": "piped", "file": "-", "loud": True},
    ]
    assert "only one argument can be -" in toy("compare - -", "a").stderr


def test_a_diagnostic_shows_the_text_that_it_is_about(toy, files):
    files({"p.txt": "one\ntwo!"})
    warned, refused = toy("compare first second"), toy("compare p.txt second")
    assert (warned.exit_code, refused.exit_code) == (0, 2)
    assert warned.stderr == "<right>:1:3: warning: it ends\n    1 | second\n      |   ^\n"
    assert refused.stderr == "p.txt:2:4: error: no shouting\n    2 | two!\n      |    ^\n"


def test_json_in_flattened_options_and_the_generic_view(toy, files):
    files({"jobs.json": '[{"name": "字", "burstTime": 30}, {"name": ""}]'})
    options = "--policy round-robin --quantum 1 --width 4 --window-quantum 5 --no-fair"
    assert toy(f"make-plan jobs.json {options}").stdout.splitlines() == [
        "job count: 2",
        "policy: roundRobin",
        "fair: no",
        "",
        "jobs",
        "name  burst time",
        "----  ----------",
        "字    30",
        "''    1",
        "",
        "window:",
        "  width: 4",
        "  quantum: 5",
    ]
    plan = json.loads(toy("make-plan jobs.json --policy fcfs --json").stdout)
    assert (plan["jobCount"], plan["fair"], plan["window"]) == (1, True, None)
    assert plan["jobs"][0] == {"name": "字", "burstTime": 30}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("""'[{"name": 1}]'""", "<jobs>: jobs[0].name: expected a string, but found a number"),
        ("""'[{"name": "a", "burst": 1}]'""", "unknown field 'burst'"),
        ("'[{'", "--help shows the form"),
        ("[] --window-quantum 1", "--window-quantum needs --width"),
        ("[] --quantum 9999999999", "--quantum is out of range"),
        ("[] --quantum 9999", "nested more than 1,000 levels deep (the limit 'nesting')"),
        ("[] --quantum 0", "internal error: ZeroDivisionError"),
        ("[] --out none/plan.txt", "cannot write none/plan.txt"),
    ],
)
def test_errors_exit_with_2(toy, arguments, message):
    result = toy(f"make-plan {arguments} --policy fcfs")
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_report_keeps_each_row_whole_on_one_line(toy):
    result = toy(f"echo [bold]x '\x1b[2J\n' {'w' * 500} no")
    rows = [line.split() for line in result.stdout.splitlines()[5:]]
    assert rows == [[word, "end"] for word in ("[bold]x", r"\x1b[2J\n", "w" * 500, "no")]
    assert (result.exit_code, toy("echo no --json").exit_code) == (1, 1)


def test_a_handout_is_written_as_it_is(toy, tmp_path):
    assert toy("echo a --title '\x1b[1m\r\né'").stdout_bytes == "\x1b[1m\r\né".encode()
    assert toy("echo a --title é --out h.md").stdout == ""
    assert (tmp_path / "h.md").read_bytes() == "é".encode()


def test_help_is_that_of_the_fields_with_names_as_they_are_typed(toy):
    text = toy("make-plan --help").stdout
    flowed = " ".join(text.split())
    assert "Plan some jobs. Nothing is run, whatever the --quantum. Arguments:" in flowed
    assert "--policy fcfs|round-robin Who goes next. [required]" in flowed
    assert "--quantum N It matters to round-robin. [default: 2]" in flowed
    assert "[{name, burstTime?}]" in flowed
    assert text.splitlines()[-1].endswith(""" name", "burstTime": 3}]' --policy round-robin""")
    assert "--loud Shout it." in " ".join(toy("compare --help").stdout.split())
