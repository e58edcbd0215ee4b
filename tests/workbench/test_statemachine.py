import pytest

pytestmark = pytest.mark.browser


def active(bench):
    return bench.lit("State diagram")


def test_an_event_is_sent_by_its_button_or_its_label(bench):
    bench.open("statemachine").click("capsLock")
    assert active(bench) == ["On", "Upper", "Numbers"]
    assert bench.rows("Steps")[-1] == ["0", "capsLock", "Lower", "capsLightOn()", "Upper"]
    bench.page.locator("[data-event=unplug]").click()
    assert active(bench.settle()) == ["Off"]
    assert bench.button("capsLock").is_disabled()
    assert active(bench.click("Undo")) == ["On", "Upper", "Numbers"]
    assert active(bench.click("Reset")) == ["On", "Lower", "Numbers"]


def test_a_guard_changes_from_the_step_at_which_it_is_toggled(bench):
    machine = "sm { A { go [n > 3] -> B; } B { go [n > 3] -> A; go [n <= 3] -> C; } C { } }"
    bench.open("statemachine", machine=machine).field("n>3").check()
    bench.settle().click("go").field("n>3").uncheck()
    assert active(bench.settle().click("go")) == ["C"]
    assert bench.texts(".notice") == []


def test_time_passes(bench):
    bench.open("statemachine").choose("Examples", "A washing machine: time and history")
    assert active(bench.click("+10min").click("+10min")) == ["Running", "Washing"]
    assert active(bench.click("+10min")) == ["Running", "Rinsing"]
    assert bench.card("Clock: 1800 s").is_visible()


def test_a_finding_is_replayed(bench):
    bench.open("statemachine").choose("Examples", "Mistakes in a cash machine")
    bench.button("Replay").last.click()
    assert [row[1] for row in bench.settle().rows("Steps")] == ["(start)", "insertCard", "enterPin"]
    assert "no guard holds at the choice 'Checked'" in bench.texts(".remarks .notice")[0]


def test_a_toggle_follows_its_attribute(bench):
    machine = "class C { Boolean on = true; sm { A { go [on] / { on = false; } -> B; } B { } } }"
    bench.open("statemachine", machine=f"class D {{ t {{ X {{ a -> X; }} }} }} {machine}")
    bench.type("Class or machine, if there are several", "C")
    toggle = bench.page.get_by_role("checkbox", name="on", exact=True)
    assert toggle.is_checked()
    assert active(bench.click("go")) == ["B"]
    assert not toggle.is_checked()
