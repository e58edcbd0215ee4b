"""What a class says beside its states: attributes, code, mixsets, parents and pools."""

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.statemachine.operations.exporting import export
from soapwort.subjects.statemachine.operations.machines import UmpleModel
from tests.subjects.statemachine.test_checking import DEAD, RIVALS, UNREACHABLE, checked


def gate(members, guard, action=""):
    """`go` leads to Yes if the guard holds, and `act` runs the action."""
    start = f"A {{ go [{guard}] -> Yes; act / {{ {action} }} }}"
    return f"class C {{ {members} sm {{ {start} Yes {{ }} }} }}"


@pytest.mark.parametrize(
    ("members", "guard", "action", "events", "passes"),
    [
        ("Boolean ready = true;", "ready", "", "", True),
        ("boolean ready = true", "getReady()", "", "", True),
        ("Boolean ready = true;", "isReady() == false", "", "", False),
        ("Boolean ready = true;", "this.ready", "", "ready=false", False),
        ("Boolean ready = false;", "getReady()", "", "ready=true", True),
        ("lazy Boolean ready;", "!ready", "", "", True),
        ("Boolean ready = true;", "ready", "ready = false;", "act", False),
        ("Boolean ready = false;", "ready", "setReady(true);", "act", True),
        ("Boolean ready = false;", "self.ready", "self._ready = True", "act", True),
        ("Boolean on = false;", "on", "on = !on;", "act act act", True),
        ("", "ready", "ready = true;", "ready=false act", True),
        ("Integer n = 5;", "n > 3", "", "", True),
        ("Integer n = 5;", "n > 3", "", "n>3=false", False),
        ("Integer n = 0; const Integer MAX = 2;", "n >= MAX", "n++;", "act", False),
        ("Integer n = 0; const Integer MAX = 2;", "n >= MAX", "n++;", "act act", True),
        ("Integer n = -1;", "n == 7", "n += 2; setN((getN() + 3) * 2 - 1);", "act", True),
        ('String mode = "a";', 'mode == "b"', 'mode = "b";', "act", True),
        ("Integer n = 1; Boolean big = { n > 1 }", "big", "n = n + 1;", "act", True),
        ("Integer n = 1; boolean big() { return n > 1; }", "big()", "++n;", "act", True),
        ("Boolean ok = false; void mend() { ok = true; }", "ok", "mend();", "act", True),
        ("Boolean ok = true;", "ok", 'other.ok = false; log("ok = 0");', "act", True),
        ("Boolean ok = true;", "ok", "ok = test();", "act ok=true", True),
        ("", "n > 3 || n > 5", "", "n>5=true", True),
    ],
)
def test_guards_follow_the_attributes(run, members, guard, action, events, passes):
    result = run(gate(members, guard, action), f"{events} go")
    assert (result.active, result.diagnostics) == (("Yes",) if passes else ("A",), ())


@pytest.mark.parametrize(
    ("members", "guard", "action"),
    [
        ("Boolean ok = test();", "ok", ""),
        ("Boolean ok = true;", "ok", "ok = test();"),
        ("Boolean ok = true;", "ok", "if (late) ok = false;"),
        ("Boolean ok = true; void put(boolean b) { setOk(b); }", "ok", "put(false);"),
        ("Integer n = 010;", "n == 8", ""),
        ("Integer n = 4;", "n % 2 == 0", ""),
        ("Integer n = 0; [n >= 0]", "n < 0", "setN(-1);"),
        ("boolean ok() { log(); return true; }", "ok()", ""),
        ("light { On { flip -> Off; } Off { } }", "getLight() == Light.On", ""),
    ],
)
def test_a_guard_that_is_not_computed_needs_a_value(run, members, guard, action):
    with pytest.raises(InvalidInput, match="depends on code that is not run"):
        run(gate(members, guard, action), "act go")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (gate("Boolean ready = true;", "ready"), []),
        (gate("internal Boolean ready = false;", "ready"), [DEAD, UNREACHABLE]),
        (gate("settable Boolean ready = false;", "ready"), []),
        (gate("Integer n = 0;", "n > 3", "n++;"), []),
        (gate("internal Integer n = 0;", "n == 3", "n = 2;"), [DEAD, UNREACHABLE]),
        ("sm { A { go [n < 2] -> A; go [n > 5] -> A; go [3 == n] -> A; } }", []),
        ("sm { A { go [a < b] -> A; go [b < a] -> A; go [a == b] -> A; } }", []),
        ("sm { A { go [c == Colour.red] -> A; go [c == Colour.blue] -> A; } }", []),
        ("sm { A { go [n < 5] -> A; go [n > 2] -> A; } }", [RIVALS]),
        ("class C { Integer n; sm { C { [n <= 2] -> A; [n >= 3] -> A; } A { } } }", []),
        (
            "class C { Double n; sm { C { [n <= 2] -> A; [n >= 3] -> A; } A { } } }",
            ["stuck-choice"],
        ),
        ("class C { int n = 0; sm { C { [n < 3] / { n++; } -> C; [else] -> A; } A { } } }", []),
        (
            "class C { int n = 0; sm { A { go [n < 3] / { n++; } -> A; go [n > 1] -> A; } } }",
            [RIVALS],
        ),
        ("sm { A { after(3) -> A; after(9) -> B; } B { } }", [DEAD, UNREACHABLE]),
        ("sm { A { after(3) [p] -> A; after(9) -> B; } B { } }", []),
    ],
)
def test_checking_follows_the_attributes(text, kinds):
    result = checked(text)
    assert [each.kind for each in result.findings] == kinds
    assert result.complete


def test_a_verdict_that_depends_on_a_setter_is_refused():
    with pytest.raises(InvalidInput, match="whether 'ready' can be changed from outside"):
        checked(gate("Boolean ready = false;", "ready"))


def test_a_counter_that_is_not_followed_to_its_end_gives_no_verdict():
    assert checked(gate("Integer n = 0;", "n > 5000", "n++;")).verdict == "unknown"


BASE = "class C { sm { A { go -> B; } B { } %s } %s } %s"


@pytest.mark.parametrize(
    ("text", "end"),
    [
        (BASE % ("", "mixset M { sm { B { go -> Z; } Z { } } }", "use M;"), "Z"),
        (BASE % ("", "mixset M { sm { B { go -> Z; } Z { } } }", ""), "B"),
        (BASE % ("Z { } mixset M go B / { f(); } -> Z;", "", "use M"), "Z"),
        (BASE % ("Z { } mixset M go B / { f(); } -> Z;", "", ""), "B"),
        (
            BASE
            % ("Z { }", "", "mixset M class C { sm { go B -> Z; } } mixset N { use M; } use N;"),
            "Z",
        ),
        (BASE % ("", "", "class D { isA C; t { X { go -> Y; } Y { } } }"), "B Y"),
        (BASE % ("", "class D { t { X { go -> Y; } Y { } } }", ""), "B Y"),
        (BASE % ("", "isA Comparable<D>;", "class D { size { small { } } }"), "B"),
        ("trait T { sm { A { go [p] -> B; } B { } } } class C { isA T; Boolean p = true; }", "B"),
        ("sm { A { use -> A; go -> B; } B { } }", "B"),
    ],
)
def test_mixsets_and_parents(run, text, end):
    result = run(text, "go go")
    assert (result.active, result.diagnostics) == (tuple(end.split()), ())


@pytest.mark.parametrize(
    ("mode", "steps"),
    [
        ("queued", [("c", "A"), ("b", "A"), ("a", "B")]),
        ("pooled", [("c", "A"), ("b", "A"), ("a", "B"), ("b", "C"), ("c", "D")]),
    ],
)
def test_only_a_pool_keeps_events(run, mode, steps):
    text = f"class K {{ {mode} sm {{ A {{ a -> B; }} B {{ b -> C; }} C {{ c -> D; }} D {{ }} }} }}"
    result = run(text, "c b a")
    assert [(each.event, *each.active) for each in result.steps[1:]] == steps
    assert result.steps[1].cells()[2] == ("(deferred)" if mode == "pooled" else "(ignored)")


def test_a_delay_may_be_an_attribute(run):
    text = "class C { Integer t = 3; sm { A { after(2 * t) -> B; } B { } } }"
    assert [run(text, wait).active for wait in ("+5", "+6")] == [("A",), ("B",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BASE % ("", "", "use other.ump;"), "'use' of another file"),
        (BASE % ("", "", "class D { t { X { a -> X; } } }"), "several classes"),
        (BASE % ("", "", "class D { isA C; sm { X { a -> X; } } }"), "inherited machine of 'C'"),
        (BASE % ("", "isA T<t as u>;", "trait T { t { X { a -> X; } } }"), "changing a trait"),
        (BASE % ("B { entry / { f(); } }", "void f() { go(); }", ""), "sends the event 'go'"),
        (BASE % ("B { entry / { setSm(Sm.A); } }", "", ""), "sets the state"),
        (BASE % ("", "before go { if (late) return false; }", ""), "may stop a call"),
        (BASE % ("", "pooled t { X { a -> X; } }", ""), "not pooled"),
        ("pooled sm { A { unspecified -> A; } }", "'unspecified' is not supported"),
        ("class C { sm { mixset M { Z { } } A { go -> Z; } } } use M;", "may not be initial"),
        ("class C { int n = 0; sm { A { go(int n) [n > 0] -> A; } } }", "both a parameter"),
        ("class C { sm { A { go -> B; }", "never closed"),
        ("class C { sm { A { go -> B; B { } }", "never closed"),
        ("class C { sm { A { go -> B; B { } } }", "never closed"),
        ("sm { Open { go -> Opne; } }", "a misspelling of 'Open'"),
        ("sm { P { A { go -> B; } || B { } } }", "one region of 'P' into another"),
        ("sm { A { after(n) -> A; } }", "delay of 'after.n.' is not known"),
        ("sm { A { Go -> A; } }", "did you mean 'Go'"),
        (gate("Boolean p = false; after constructor { p = true; }", "p"), "which sets 'p'"),
    ],
)
def test_what_is_refused(run, text, message):
    with pytest.raises(InvalidInput, match=message):
        run(text, "+1 go")


def test_the_braces_after_the_last_state_may_be_left_out(run):
    text = "class C { sm { On { A { } go -> Off; } Off { entry / { f(); } go -> On; }"
    assert run(text, "go").active == ("Off",)


def test_a_guard_that_is_not_computed_is_shown_as_unknown(run):
    result = run(gate("Boolean ok = true;", "ok && late", "ok = test();"), "act")
    assert [(each.name, each.unknown) for each in result.guards] == [("ok", True), ("late", None)]
    assert "Guards: ok is unknown, late=false." in result.report().parts


def test_code_does_not_stop_a_drawing():
    text = BASE % ("B { entry / { go(); } }", "", "")
    assert "go()" in export(Budget(), UmpleModel(text)).text
