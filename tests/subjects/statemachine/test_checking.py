import copy
import itertools
import random

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.statemachine.operations.checking import check
from soapwort.subjects.statemachine.operations.machines import UmpleModel
from soapwort.subjects.statemachine.operations.simulating import simulate
from tests.subjects.statemachine.charts import EVENTS, Chart, Run
from tests.support import ROOT, limited

RIVALS, DEAD, UNREACHABLE = "competing-transitions", "dead-transition", "unreachable-state"
MISTAKES = (ROOT / "examples/statemachines/mistakes.ump").read_text()


def checked(text):
    """Also replays each witness."""
    result = check(Budget(), UmpleModel(text))
    for finding in result.findings:
        if finding.kind not in (DEAD, UNREACHABLE):
            for events, met in ((finding.events, True), (finding.events[:-1], not finding.events)):
                replay = simulate(Budget(), UmpleModel(text), events, finding.guards)
                said = [(each.message, each.line, each.column) for each in replay.diagnostics]
                assert ((finding.message, finding.line, finding.column) in said) == met, text
    return result


@pytest.mark.parametrize("name", ["garage-door", "washing-machine", "keyboard"])
def test_the_examples_are_sound(name):
    result = checked((ROOT / f"examples/statemachines/{name}.ump").read_text())
    assert (result.verdict, result.diagnostics) == ("sound", ())


@pytest.mark.parametrize(
    ("body", "kinds"),
    [
        ("A { go [p] -> A; go [!p] -> A; }", []),
        ("A { go [n < 3] -> A; go [n >= 3] -> A; go [n<3 == false] -> A; }", [RIVALS, RIVALS]),
        ("A { go [p] -> A; go [else] -> A; }", []),
        ("A { go [p] -> A; go [q] -> A; }", [RIVALS]),
        ("A { go [p && !p] -> B; } B { C { go -> A; } }", [DEAD, UNREACHABLE]),
        ("P { go -> P; A { go -> A; } }", [DEAD]),
        ("P { A { go -> Q; } || B { go -> B; } } Q { }", [RIVALS]),
        ("P { A { go -> A; } || B { go -> B; } }", []),
        ("C { [p] -> A; [!p && q] -> A; } A { }", ["stuck-choice"]),
        ("A { go -> B; } B { [p] -> B; }", ["endless-cycle"]),
        ("P { A { after(1) -> A; } || B { after(1) -> B; after(1) -> B; } }", [RIVALS]),
        ("A { go -> B; } P { Default { } B { } }", [UNREACHABLE]),
    ],
)
def test_findings(body, kinds):
    result = checked(f"sm {{ {body} }}")
    assert [each.kind for each in result.findings] == kinds
    assert result.verdict == ("faulty" if kinds else "sound")


def test_the_example_of_mistakes():
    result = checked(MISTAKES)
    found = [(each.kind, each.line) for each in result.findings]
    assert found == [(RIVALS, 7), ("stuck-choice", 9), (UNREACHABLE, 14)]
    assert result.unreachable == ("Paying",)


def test_a_search_that_is_cut_short_calls_nothing_unreachable():
    toggles = " || ".join(f"A{n} {{ e{n} -> B{n}; }} B{n} {{ }}" for n in range(30))
    result = check(limited(work=100_000), UmpleModel(f"sm {{ P {{ {toggles} }} Never {{ }} }}"))
    assert (result.verdict, result.complete, result.unreachable) == ("unknown", False, ())


def entered_by_brute_force(chart):
    pending, seen, entered = [Run(chart)], set(), set()
    for run in pending:
        key = (frozenset(run.active), frozenset(run.last.items()))
        if key not in seen:
            seen.add(key)
            entered.update(run.names(), (each[1:] for each in run.actions if each[0] == "+"))
            for event, p, q in itertools.product(EVENTS, (False, True), (False, True)):
                after = copy.copy(run)
                after.active, after.last = set(run.active), dict(run.last)
                after.send(event, {"p": p, "q": q})
                pending.append(after)
    return entered


def test_random_machines_have_the_unreachable_states_that_brute_force_finds():
    rng = random.Random(2)
    for _ in range(40):
        chart = Chart(rng)
        expected = {path[-1] for path in chart.paths} - entered_by_brute_force(chart)
        assert set(checked(chart.text()).unreachable) == expected, chart.text()
