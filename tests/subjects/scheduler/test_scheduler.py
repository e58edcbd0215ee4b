"""Schedules, against worked examples and against a clock that ticks through them."""

import random

import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.scheduler.algorithms.simulation import Policy
from soapwort.subjects.scheduler.operations.processes import ProcessSpec
from soapwort.subjects.scheduler.operations.scheduling import ChartFormat, schedule
from tests.support import ROOT, limited

CONVOY = (ROOT / "examples/scheduling/convoy.csv").read_text()


def scheduled(text, policy="fcfs", **options):
    return schedule(Budget(), policy=Policy(policy), text=text, **options)


def test_processes_may_be_numbered_from_0():
    assert scheduled("0 0 24\n1 1 3") == scheduled("name arrival burst\n0 0 24\n1 1 3")


def ticked(processes, policy, quantum, switch):
    """The activity and the process of each unit of time."""
    left, ready, units = {each: each.burst for each in processes}, [], []

    def tick(activity, process):
        units.append((activity, process and process.name))
        ready.extend(each for each in processes if each.arrival == len(units))

    ready.extend(each for each in processes if each.arrival == 0)
    loaded = None
    while any(left.values()):
        if not ready:
            tick("idle", None)
            continue
        if policy in ("sjf", "srtf"):
            ready.sort(key=lambda each: (left[each], each.arrival, processes.index(each)))
        process = ready.pop(0)
        for _ in range(0 if loaded in (None, process) else switch):
            tick("switch", process)
        loaded = process
        for _ in range(min(left[process], quantum or left[process])):
            if policy == "srtf" and any(left[each] < left[process] for each in ready):
                break
            tick("run", process)
            left[process] -= 1
        if left[process]:
            ready.append(process)
    return units


@pytest.mark.parametrize(
    ("text", "policy", "options", "completions", "mean_waiting"),
    [
        (CONVOY, "fcfs", {}, [24, 27, 30], 17),
        (CONVOY, "sjf", {}, [30, 3, 6], 3),
        (CONVOY, "fcfs", {"context_switch": 1}, [24, 28, 32], 18),
        ("53\n8\n68\n24", "roundRobin", {"quantum": 20}, [125, 28, 153, 112], 66.25),
        ("a 0 8\nb 1 4\nc 2 9\nd 3 5", "srtf", {}, [17, 5, 26, 10], 6.5),
        ("a 0 0.4\nb 0.3 0.1", "roundRobin", {"quantum": 0.1}, [0.5, 0.4], 0.05),
    ],
)
def test_worked_examples(text, policy, options, completions, mean_waiting):
    result = scheduled(text, policy, **options)
    assert [each.completion for each in result.outcomes] == completions
    assert result.mean_waiting == mean_waiting


@pytest.mark.parametrize("policy", Policy)
def test_random_schedules_agree_with_a_ticking_clock(policy):
    rng = random.Random(1)
    for _ in range(200):
        names = "abcde"[: rng.randint(1, 5)]
        processes = tuple(ProcessSpec(n, rng.randint(1, 6), rng.randint(0, 9)) for n in names)
        quantum = rng.randint(1, 4) if policy is Policy.ROUND_ROBIN else None
        switch = rng.choice([0, 0, 1, 2])
        result = schedule(
            Budget(), processes=processes, policy=policy, quantum=quantum, context_switch=switch
        )
        units = ticked(processes, policy, quantum, switch)
        assert units == [
            (each.activity, each.process)
            for each in result.slices
            for _ in range(int(each.end - each.start))
        ]
        for given, outcome in zip(processes, result.outcomes, strict=True):
            runs = [time for time, unit in enumerate(units) if unit == ("run", given.name)]
            assert (outcome.response, outcome.completion) == (runs[0] - given.arrival, runs[-1] + 1)
            assert outcome.waiting == len(set(range(given.arrival, runs[-1])) - set(runs))


@pytest.mark.parametrize(
    "text",
    [
        "P1 0 2.5\nP2 1 3",
        "P1 2.5 0\nP2 3 1",
        "Process ID  Arrival Time  CPU Burst (ms)\nP1 0 2.5\nP2 1 3",
        "\ufeffDurée;Processus;Arrivée\r\n2,5;P1;0\r\n;;\r\n3;“P2”;1\r\n",
        "| name | burst | arrival |\n|---|---|---|\n| P1 | 2.5 | 0 |\n| P2 | 3 | 1 |",
        "Process\tP1\tP2\nArrival\t0\t1\nBurst\t2.5\t3",
        "#,Process,Burst,Arrival\n1,P1,2.5,0\n2,P2,3,1",
        "| # | Process | Burst | Arrival |\n|-|-|-|-|\n| 1 | P1 | 2.5 | 0 |\n| 2 | P2 | 3 | 1 |",
        ",,,\n,Process,Burst,Arrival\n,P1,2.5,0\n,P2,3,1",
        "Exercise 1\nProcess AT BT Priority\nP1 0 2.5 2\nP2 1 3 1",
        "Process Arrival Time Burst Time Waiting Time\nP1 0 2.5\nP2 1 3",
        "Process,Arrival,Burst,Start,Finish\nP1,0,2.5,0,2.5\nP2,1,3,2.5,5.5",
        "# name priority burst arrival\nP1 0 2.5 0\nP2 1 3 1",
        "Process A.T. B.T.\nP1 0 2.5\nP2 1 3",
        "# CPU scheduling\nP1 0 2.5\nP2 1 3",
    ],
)
def test_tables_as_people_save_them(text):
    assert [each[:3] for each in scheduled(text).outcomes] == [("P1", 0, 2.5), ("P2", 1, 3)]


@pytest.mark.parametrize(
    ("text", "policy", "code"),
    [
        ("", "fcfs", "no-processes"),
        ("P1 1 2\nP2 3 4", "fcfs", "table-header"),
        ("P1 1\nP1 2", "fcfs", "process-name"),
        ('P1 2\n"" 3', "fcfs", "process-name"),
        ("P1 0", "fcfs", "time"),
        ("P1 1,000", "fcfs", "ambiguous-number"),
        ("P1 1", "roundRobin", "quantum"),
    ],
)
def test_what_cannot_be_scheduled_is_named(text, policy, code):
    with pytest.raises(InvalidInput) as refusal:
        scheduled(text, policy)
    assert [each.code for each in refusal.value.diagnostics] == [code]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Process Start Burst\nP1 0 5\nP2 1 3", 1, "'Start' is not known"),
        ("Process,Ankunft,Burst\nP1,4,5", 1, "'Ankunft' is not known"),
        ("Ready,Burst\n4,5", 1, "'Ready' is not known"),
        ("Process P1 P2\nBurst 3 4\nReady 1 2", 1, "'Ready' is not known"),
        ("Process,Burst,I/O time\nP1,5,2", 1, "I/O is not read"),
        ("name,arrival (s),burst (ms)\nP1,1,5", 1, "different units"),
        ("Process Arrival (s) Burst (ms)\nP1 1 5", 1, "different units"),
        ("Process Arrival Burst Priority\nP1 5 2", 2, "has 3 cells"),
        ("Process Arrival\nP1 3", 1, "a title, or a header"),
        ("Prozess Dauer\nP1 3", 1, "a title, or a header"),
        ("editor\nP1 3", 1, "a title, or a header"),
        ("name burst\nP1 3\nname burst\nP2 4", 2, "a title, or a process"),
        ("Context switch: 1\nname burst\nP1 3", 1, "may change the schedule"),
        ("name burst\nP1 3\nQuantum: 4", 3, "a process or a setting"),
        ("Exercise 1\nP1 3", 1, "a process, or a remark"),
        ("Convoy 2\nP1 3\nP2 4", 1, "a process, or a remark"),
        ("name,burst\nP1,24\nsum,3", 3, "a summary or a process"),
        ("name,burst\nP1,24\nTotal,24\nP2,3", 3, "the sum of those above"),
        ("3\n24\n3\n3", 1, "the number of processes"),
        ("1 24\n2 3", 1, "names, or times"),
        ("0 5 2\n1 3 0", 1, "names, or times"),
        ("P1,,5\nP2,,3", 1, "not a number"),
    ],
)
def test_nothing_that_could_change_the_schedule_is_passed_over(text, line, message):
    with pytest.raises(InvalidInput) as refusal:
        scheduled(text)
    [error] = refusal.value.diagnostics
    assert message in error.message
    assert error.line == line


def test_a_tiny_quantum_meets_the_limit():
    with pytest.raises(LimitExceeded, match="scheduleSlices"):
        schedule(limited(schedule_slices=99), policy=Policy.ROUND_ROBIN, quantum=0.01, text=CONVOY)


@pytest.mark.parametrize(
    ("limit", "words"), [("drawn_nodes", "2 processes"), ("drawn_edges", "2 slices")]
)
def test_a_large_chart_is_refused_in_its_own_terms(limit, words):
    with pytest.raises(LimitExceeded, match=f"the chart would have more than {words}"):
        schedule(limited(**{limit: 2}), policy=Policy.FCFS, text=CONVOY, export=ChartFormat.SVG)


def test_the_chart_keeps_names_as_text():
    picture = etree.fromstring(scheduled("<a>& 2\nb 1", export=ChartFormat.SVG).picture)
    assert {"<a>&", "b", "0", "2", "3"} <= set(picture.xpath("//*[local-name()='text']/text()"))


def test_a_spreadsheets_total_and_mean_are_not_processes():
    result = scheduled("name,burst\nP1,24\nsum2,3\nTotal,27\nMean:,13.5")
    assert result.finish == 27
    assert [each.code for each in result.diagnostics] == ["summary-row"] * 2


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("burst,name\n24,P1\n3,P2\n27,Total", ["summary-row"]),
        ("name P1 P2 Total\nburst 24 3 27", ["summary-row"]),
        ("a 24\nb 3\nTotal 27", ["summary-row"]),
        ("name,burst\nP1,24\nP2,3\nTotal time,27", ["summary-row"]),
        ("name burst\nP1 24\nP2 3\nAverage waiting time 12", ["summary-row"]),
        ("name;burst\nP1;20\nP2;3\nP3;2\nP4;2\nMoyenne;6,8", ["summary-row"]),
        ("name,burst\nsum,27", []),
    ],
)
def test_a_total_is_found_in_any_layout_but_is_never_the_only_process(text, codes):
    result = scheduled(text)
    assert result.finish == 27
    assert [each.code for each in result.diagnostics] == codes
