import random

import pytest

from soapwort.base.errors import InvalidInput, LimitExceeded
from tests.subjects.statemachine.charts import EVENTS, Chart, Run
from tests.support import ROOT, limited

GARAGE, WASHER, KEYBOARD = (
    (ROOT / f"examples/statemachines/{name}.ump").read_text()
    for name in ("garage-door", "washing-machine", "keyboard")
)
HISTORY = """sm { Off { shallow -> On.H; deep -> On.HStar; plain -> On; }
  On { off -> Off; A { go -> B; } B { B1 { go -> B2; } B2 { go -> End; } } final End { } } }"""
JOIN = """sm { Both { -> Done; A { a -> EndA; } final EndA { } || B { b -> EndB; } final EndB { } }
  Done { } }"""
NAMED_REGIONS = """sm { Both { -> Done; L { A { a -> EndA; } final EndA { } }
  || R { B { b -> EndB; } final EndB { } } } Done { } }"""
CHOICE = "sm { A { go -> C; } C { [else] -> Z; [n > 3] -> X; [p] -> Y; } X { } Y { } Z { } }"
TIMERS = "sm { P { after(5) -> Late; A { after(3) -> B; poke -> A; } B { } } Late { } }"
TWINS = "sm { P { A { after(1) -> B; } B { } || C { after(1) -> D; } D { } } }"


@pytest.mark.parametrize(
    ("text", "events", "innermost"),
    [
        (GARAGE, "isFunctioning=true buttonPressed obstacleDetected buttonPressed", "HalfOpen"),
        (GARAGE, "buttonPressed +1h isFunctioning()=true +179", "WaitingForRepair"),
        (GARAGE, "buttonPressed +1h isFunctioning()=true +180", "Open"),
        (WASHER, "+35min powerCut +9h powerRestored", "Rinsing"),
        (WASHER, "+40min", "Spinning"),
        (WASHER, "delicate=true +40min", "Done"),
        (KEYBOARD, "capsLock,numLock,capsLock()", "Lower Arrows"),
        (HISTORY, "deep", "A"),
        (HISTORY, "plain go go off shallow", "B1"),
        (HISTORY, "plain go go off deep", "B2"),
        (HISTORY, "plain go go off plain", "A"),
        (HISTORY, "plain go go go off deep", "A"),
        (JOIN, "a", "EndA B"),
        (JOIN, "b a", "Done"),
        (NAMED_REGIONS, "b", "A EndB"),
        (NAMED_REGIONS, "b a", "Done"),
        (CHOICE, "go", "Z"),
        (CHOICE, "n<=3=false go", "X"),
        (CHOICE, "p=TRUE go", "Y"),
        (TIMERS, "+2999ms", "A"),
        (TIMERS, "+3", "B"),
        (TIMERS, "+1 poke +2.5", "A"),
        (TIMERS, "+2 poke +2 poke +1", "Late"),
        (TIMERS, "after(5.0) after(3)", "B"),
        (TWINS, "after(1)", "B D"),
        (TWINS, "C.after(1)", "A D"),
        ("sm { A { go -> B; unspecified -> C; } B { } C { } }", "other", "C"),
        ("sm { A { [p] -> B; } B { } }", "p=true", "A"),
        ("class C { x { A { go -> B; } B { } } y { C { go -> D; } D { } } }", "go", "B D"),
    ],
)
def test_where_events_lead(run, text, events, innermost):
    assert run(text, events).steps[-1].innermost == tuple(innermost.split())


def test_the_order_of_actions(run):
    text = """sm { P { entry / p; exit / notP; A { exit / notA; go / effect -> C; } }
      Q { entry / q; do / busy; entry [never] / no; B { } C { entry / c; } } }"""
    start, step = run(text, "go").steps
    assert (start.event, start.actions, start.entered) == (None, ("p",), ("P", "A"))
    assert step.actions == ("notA", "notP", "effect", "q", "busy", "c")
    assert (step.fired, step.exited, step.entered) == (("A: go -> C",), ("A", "P"), ("Q", "C"))


def test_a_repeating_timer(run):
    steps = run("sm { A { afterEvery(0.1) / { tick(); } } }", "+0.3").steps[1:]
    assert [(each.time, *each.actions) for each in steps] == [
        (t, "tick()") for t in (0.1, 0.2, 0.3)
    ]


def test_what_is_on_offer(run):
    result = run(GARAGE, "buttonPressed isFunctioning=false", ["isFunctioning=true"])
    assert result.active == ("Running", "Closing")
    assert [each.name for each in result.events if each.enabled] == ["buttonPressed", "doorClosed"]
    assert len(result.events) == 5
    assert [(each.name, each.value) for each in result.guards] == [("isFunctioning", False)]


@pytest.mark.parametrize(
    ("text", "events", "status", "codes"),
    [
        ("sm { A { go -> Final; } }", "go go", "finished", []),
        ("sm { A { go -> B; } B { -> C; } C { -> B; } }", "go go", "endless", ["endless-cycle"]),
        ("sm { A { go -> A; go -> Final; } }", "go go", "running", ["competing-transitions"]),
        ("sm { A { go [p] -> A; } }", "go", "running", ["assumed-guard"]),
        (
            "sm { A { go -> A; } }",
            "stop stop p=true",
            "running",
            ["unknown-event", "unknown-guard"],
        ),
        ("sm { A { after(n) -> Final; } }", "after(n) +9", "finished", []),
    ],
)
def test_status_and_remarks(run, text, events, status, codes):
    result = run(text, events)
    assert (result.status, [each.code for each in result.diagnostics]) == (status, codes)


@pytest.mark.parametrize("event", ["p=3", "+soon", "+-1", "go(", "->", "p&&q=true"])
def test_an_unreadable_event_is_named(run, event):
    with pytest.raises(InvalidInput, match=r"events\[2\]: '"):
        run(CHOICE, f"go {event}")


def test_a_timer_of_no_length_meets_a_limit(run):
    with pytest.raises(LimitExceeded, match=r"takes more than 50 steps.*traceSteps"):
        run("sm { A { after(0) -> A; } }", "+1", budget=limited(trace_steps=50), summary_only=True)


def test_a_long_name_at_every_step_meets_a_limit(run):
    with pytest.raises(LimitExceeded, match="replyChars"):
        run(f"sm {{ {'A' * 100} {{ go / act; }} }}", "go " * 10, budget=limited(reply_chars=1000))


def test_random_machines_agree_with_the_slow_semantics(run):
    rng = random.Random(1)
    for _ in range(200):
        chart = Chart(rng)
        oracle, script = Run(chart), []
        expected = [(oracle.names(), tuple(oracle.actions))]
        for event in rng.choices(EVENTS, k=15):
            values = {name: rng.random() < 0.5 for name in "pq"}
            script += [*(f"{name}={value}" for name, value in values.items()), event]
            oracle.send(event, values)
            expected.append((oracle.names(), tuple(oracle.actions)))
        steps = run(chart.text(), " ".join(script)).steps
        assert [(step.active, step.actions) for step in steps] == expected, chart.text()
