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


LAMP = "sm { Off { press -> On; } On { press -> Dim; knock -> Off; } Dim { press -> Off; } }"


def events(bench):
    return [row[1] for row in bench.rows("Steps")][1:]


def test_another_machine_starts_afresh_and_an_undo_brings_the_run_back(bench):
    bench.open("statemachine", machine=LAMP).click("press").click("press")
    bench.type("Machine in Umple", "door { Shut { press -> Open; } Open { } }")
    assert (active(bench), events(bench)) == (["Shut"], [])
    assert "events=" not in bench.page.url
    bench.field("Machine in Umple").press("Control+z")
    assert (active(bench.settle()), events(bench)) == (["Dim"], ["press", "press"])


def test_an_edit_keeps_the_run_as_far_as_it_applies(bench):
    bench.open("statemachine", machine=LAMP, events="press\nknock\npress")
    for name in ("knoc", "tap"):
        assert events(bench.type("Machine in Umple", LAMP.replace("knock", name))) == ["press"]
        assert bench.button("Drop the rest").is_visible()
    bench.type("Machine in Umple", LAMP.replace("Dim", "Low"))
    assert events(bench) == ["press", "knock", "press"]
    bench.type("Machine in Umple", LAMP.replace("knock", "tap")).click("tap")
    assert events(bench) == ["press", "tap"]


def test_a_guards_value_outlasts_the_retyping_of_its_name(bench):
    machine = "sm { A { go [ready] -> B; } B { } }"
    bench.open("statemachine", machine=machine, guards="ready=true")
    bench.type("Machine in Umple", machine.replace("ready", "r")).type("Machine in Umple", machine)
    assert bench.page.get_by_role("checkbox", name="ready").is_checked()


def test_the_diagram_offers_only_the_transitions_that_would_fire(bench):
    machine = """sm {
      A { go / { outer(); } -> B; stop -> B;
          In { go [x] -> Other; go [!x] -> B; } Other { go / { later(); } -> In; } }
      B { go / { back(); } -> A; } }"""
    bench.open("statemachine", machine=machine)
    assert sorted(bench.texts(".sendable")) == ["go [!x]", "stop"]
    bench.page.get_by_role("checkbox", name="x", exact=True).check()
    assert sorted(bench.settle().texts(".sendable")) == ["go [x]", "stop"]


def test_a_timers_label_ends_that_timer_alone(bench):
    machine = "sm { A { after(1) / { outer(); } -> B; In { after(1) -> Other; } Other { } } B { } }"
    bench.open("statemachine", machine=machine)
    bench.page.locator(".sendable").filter(has_not_text="outer").click()
    assert active(bench.settle()) == ["A", "Other"]


def test_the_diagram_is_drawn_with_no_state_lit(bench):
    bench.open("statemachine", machine=LAMP, tab="diagram")
    assert bench.card("The machine").locator("[data-name]").count() == 3
    assert bench.lit("The machine") == []
