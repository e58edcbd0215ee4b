"""Whose each variable is at a stop, where a run can stop, and what is said at a limit."""

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.debugger import Command
from soapwort.subjects.minijaja.algorithms.generation.programs import generate
from soapwort.subjects.minijaja.operations.debugging import Breakpoints, debug
from soapwort.subjects.minijaja.operations.engines import DebugEngine, Engine
from soapwort.subjects.minijaja.operations.fields import Limits
from soapwort.subjects.minijaja.operations.running import run
from soapwort.subjects.minijaja.operations.translating import compile

# A run takes every path of it.
EVERY_PATH = """// A comment.
class C {

  int g = 1;
  int sign(int n) {
    if (n > 0) {
      return 1;
      g = 2;
    } else {
      return
        0;
    };
  };
  void note() {
    /* Nothing
       yet. */
  };
  main
  {
    int i = 0;
    while (2 > i) {
      g += sign(i);
      i++;
    };
    note();
  }
}
"""
NESTED = """class C {
  int n = 7;
  int down(int n) {
    int twice = 2 * n;
    if (n > 1) { twice = down(n - 1); };
    return twice;
  };
  int early = down(1);
  main {
    int a = 5;
    int b = down(2);
  }
}"""


def owned(stop):
    variables = (each for each in stop.quadruplets if each.sort and each.kind != "meth")
    return [(each.scope or each.call, each.name, each.value) for each in variables]


def places(**request):
    return debug(Budget(), list_places=True, **request).places


def is_hit(line, **request):
    """Going back from the end also finds a breakpoint on the first step."""
    breakpoints = Breakpoints((line,))
    move = {"step": 10**9, "command": Command.CONTINUE, "backward": True}
    (stop,) = debug(Budget(), breakpoints=breakpoints, **move, **request).stops
    return stop.step > 0 or stop.line == line


@pytest.mark.parametrize("engine", DebugEngine)
def test_each_variable_names_the_call_that_declared_it(engine):
    walk = debug(Budget(), NESTED, engine=engine, window=1000).stops
    returning = [stop for stop in walk if stop.line == 6]
    assert owned(returning[0]) == [("class", "n", "7"), (1, "n", "1"), (1, "twice", "2")]
    assert owned(returning[1]) == [
        ("class", "n", "7"),
        ("class", "early", "2"),
        ("main", "a", "5"),
        (1, "n", "2"),
        (1, "twice", "4"),
        (2, "n", "1"),
        (2, "twice", "2"),
    ]


@pytest.mark.parametrize("engine", DebugEngine)
def test_no_step_gives_a_variable_to_another_scope(engine):
    walk = debug(Budget(), NESTED, engine=engine, window=1000).stops
    scopes = {(scope, name) for stop in walk for scope, name, _ in owned(stop)}
    # On the stack machine, a parameter outlasts its call by two instructions.
    assert scopes - {(None, "n")} == {
        *(("class", name) for name in ("n", "early")),
        *(("main", name) for name in ("a", "b")),
        *((call, name) for call in (1, 2) for name in ("n", "twice")),
    }


def test_what_a_listing_s_call_leaves_behind_is_not_the_next_call_s():
    code = """init
        push(5)
        new(f,void,meth,0)
        goto(7)
        new(p,entier,var,1)
        return
        push(1)
        invoke(f)
        push(2)
        invoke(f)
        jcstop"""
    walk = debug(Budget(), code=code, window=99).stops
    first, second = (owned(stop) for stop in walk if stop.address == 6)
    assert (first, second) == ([(1, "p", "1")], [(None, "p", "1"), (1, "p", "2")])


@pytest.mark.parametrize("engine", DebugEngine)
def test_the_places_are_exactly_the_lines_that_are_hit(engine):
    request = {"source": EVERY_PATH, "engine": engine}
    hit = tuple(line for line in range(1, 30) if is_hit(line, **request))
    assert places(**request).lines == hit == (2, 4, 5, 6, 7, 10, 14, 17, 20, 21, 22, 23, 25, 26)


def test_the_places_of_a_listing_are_exactly_the_addresses_that_run():
    code = "// From the compiler.\n\n" + compile(Budget(), EVERY_PATH).code
    walk = debug(Budget(), code=code, window=1000).stops[:-1]
    found = places(code=code)
    assert set(found.addresses) == {stop.address for stop in walk}
    assert set(found.lines) == {stop.line for stop in walk}


@pytest.mark.parametrize("seed", range(20))
def test_no_line_that_runs_is_left_out(seed):
    source = generate(seed, 4, extended=True, may_fail=False)
    walk = debug(Budget(), source, window=2000).stops
    assert {stop.line for stop in walk if stop.line} <= set(places(source=source).lines)


def test_a_method_at_a_computed_address_keeps_its_places():
    code = "push(3)\npush(4)\nadd\nnew(f,void,meth,0)\ninvoke(f)\njcstop\nreturn"
    assert places(code=code).addresses == (1, 2, 3, 4, 5, 6, 7)


def test_places_are_sent_only_when_asked_for_and_tree_has_no_addresses():
    assert debug(Budget(), NESTED).places is None
    assert places(source=NESTED).addresses == ()


@pytest.mark.parametrize("engine", Engine)
@pytest.mark.parametrize(
    ("limits", "advice"), [(Limits(steps=20), "may only need longer"), (Limits(depth=2), "deep")]
)
def test_a_program_that_would_end_is_not_called_endless(engine, limits, advice):
    source = "class C { void f(int n) { if (n > 0) { f(n - 1); }; }; main { f(90); } }"
    (error,) = run(Budget(), source, engine, limits).diagnostics
    assert advice in error.hint
    assert "endless" not in error.message + error.hint


def test_the_debugger_s_limit_points_to_a_plain_run():
    result = debug(Budget(), NESTED, command=Command.CONTINUE, limits=Limits(steps=9))
    assert "use a plain run" in result.diagnostics[0].hint
