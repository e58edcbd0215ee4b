from itertools import pairwise

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.minijaja.algorithms.debugger import Command
from soapwort.subjects.minijaja.algorithms.watched_tree import WatchedTree
from soapwort.subjects.minijaja.operations.debugging import Breakpoints, debug
from soapwort.subjects.minijaja.operations.engines import DebugEngine
from soapwort.subjects.minijaja.operations.fields import Limits

SOURCE = """class C {
  int t[2];
  int twice(int n) {
    write(n);
    return n + n;
  };
  main {
    int i = 0;
    while (2 > i) {
      t[i] = twice(i + 3);
      i++;
    };
  }
}"""


def stops(source=SOURCE, **request):
    return debug(Budget(), source, **request).stops


def test_a_window_walks_the_whole_run():
    walk = stops(window=1000)
    assert [stop.line for stop in walk] == [1, 2, 3, 8, 9, *[10, 4, 5, 11, 9] * 2, 13, None]
    assert [stop.step for stop in walk] == list(range(17))
    assert [stop.status for stop in walk] == ["paused"] * 16 + ["ok"]
    assert (walk[-1].output, walk[-1].quadruplets) == ("34", ())


def test_a_stop_shows_the_calls_the_stack_the_heap_and_the_output():
    (stop,) = stops(step=11, limits=Limits(heap_cells=5))
    assert (stop.line, stop.column, stop.output) == (4, 5, "3")
    assert stop.frames == (("twice", 10, 14, None),)
    assert stop.quadruplets == (
        ("ω", "var", "C", None, 0, "class"),
        ("@0", "tab", "t", "entier", 0, "class"),
        ("line 3", "meth", "twice", "entier", 0, "class"),
        ("1", "var", "i", "entier", 0, "main"),
        ("4", "var", "n", "entier", 1, None),
    )
    assert stop.heap_blocks == ((0, 2, 1, "[6, 0]"), (2, 3, 0, None))


def test_jajacode_shows_addresses_and_anonymous_entries():
    (stop,) = stops(
        engine=DebugEngine.JAJACODE, command=Command.CONTINUE, breakpoints=Breakpoints((), (7,))
    )
    assert (stop.address, stop.line, stop.frames) == (7, 3, (("twice", 10, 14, 26),))
    assert [(each.name, each.value) for each in stop.quadruplets[-3:]] == [
        (None, "0"),
        (None, "3"),
        (None, "27"),
    ]


@pytest.mark.parametrize("engine", DebugEngine)
def test_a_line_s_breakpoint_stops_once_each_time(engine):
    step, outputs = 0, []
    for _ in range(3):
        request = {"command": Command.CONTINUE, "breakpoints": Breakpoints((10,))}
        (stop,) = stops(engine=engine, step=step, **request)
        step = stop.step
        outputs.append((stop.line, stop.output))
    assert outputs == [(10, ""), (10, "3"), (None, "34")]


@pytest.mark.parametrize("engine", DebugEngine)
@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("command", [each for each in Command if each is not Command.STAY])
def test_every_command_lands_where_a_search_of_the_whole_walk_does(engine, backward, command):
    walk = stops(engine=engine, window=1000)
    marked = {s.step for before, s in pairwise(walk) if s.line == 11 != before.line}
    for origin in walk:
        depth = len(origin.frames)
        deepest = {"stepIn": 99, "stepOver": depth, "stepOut": depth - 1, "continue": -1}[command]
        ahead = walk[: origin.step][::-1] if backward else walk[origin.step + 1 :]
        halts = (stop for stop in ahead if len(stop.frames) <= deepest or stop.step in marked)
        request = {"command": command, "backward": backward, "breakpoints": Breakpoints((11,))}
        assert stops(engine=engine, step=origin.step, **request) == (
            next(halts, walk[0 if backward else -1]),
        )


@pytest.mark.parametrize("engine", DebugEngine)
def test_a_failed_run_ends_with_its_memory_and_can_be_stepped_back_from(engine):
    source = "class C { void f(int z) {\nwrite(1 / z); }; main { f(0); } }"
    result = debug(Budget(), source, engine=engine, command=Command.CONTINUE)
    (last,) = result.stops
    assert (last.status, last.line, len(last.frames)) == ("runtimeError", 2, 1)
    assert result.diagnostics[0].code == "division-by-zero"
    (before,) = stops(source, engine=engine, step=10**6, command=Command.STEP_IN, backward=True)
    assert (before.step, before.status, before.line) == (last.step - 1, "paused", 2)


def test_an_endless_run_ends_at_its_limit_and_a_large_window_is_cut_short():
    endless = "class C { main { while (true) { }; } }"
    (last,) = stops(endless, command=Command.CONTINUE, limits=Limits(steps=100))
    assert last.status == "limitExceeded"
    assert 1000 < len(stops(endless, window=10**9)) < 20_000


@pytest.mark.parametrize("engine", DebugEngine)
@pytest.mark.parametrize("command", Command)
def test_a_window_after_a_move_back_is_a_stretch_of_the_walk(engine, command):
    walk = stops(engine=engine, window=1000)
    for origin in range(0, len(walk) + 3, 3):
        request = {"engine": engine, "step": origin, "command": command, "backward": True}
        (first,) = stops(**request)
        assert stops(window=4, **request) == walk[first.step : first.step + 4]


@pytest.mark.parametrize(
    "move",
    [
        {"command": Command.CONTINUE},
        {"command": Command.STEP_OUT, "step": 6},
        {"command": Command.STEP_IN, "step": 9, "backward": True},
        {"command": Command.STEP_OVER, "step": 9, "backward": True},
    ],
)
def test_a_usual_move_runs_the_program_once(move, monkeypatch):
    runs, run = [], WatchedTree.run
    monkeypatch.setattr(WatchedTree, "run", lambda tree: runs.append(tree) or run(tree))
    stops(**move)
    assert len(runs) == 1


def test_the_cells_of_an_array_count_toward_the_limit_at_once():
    source = "class C { main { int x = 1 + 1; int t[160]; x++; } }"
    ends = [stops(source, step=99, limits=Limits(steps=n))[0].step for n in (16, 17, 19)]
    assert ends == [3, 3, 4]


def test_falling_off_a_listing_is_no_step():
    walk = debug(Budget(), code="init\nnop", window=9).stops
    assert [(stop.step, stop.address) for stop in walk] == [(0, 1), (1, 2), (2, None)]
    back = debug(Budget(), code="init\nnop", step=9, command=Command.STEP_OVER, backward=True)
    assert back.stops == walk[1:2]


def test_a_listing_can_be_debugged():
    result = debug(Budget(), code="init\n// then\npush(7)\njcstop", window=9)
    assert [(stop.address, stop.line) for stop in result.stops] == [
        (1, 1),
        (2, 3),
        (3, 4),
        (None, None),
    ]
    assert result.stops[-1].quadruplets == (("7", "cst", None, None, None, None),)


def test_a_wrong_program_is_a_result_and_a_wrong_request_a_fault():
    assert (debug(Budget(), "class").status, debug(Budget(), code="?").stops) == ("syntaxError", ())
    for request in (
        {},
        {"source": SOURCE, "step": -1},
        {"code": "nop", "engine": DebugEngine.TREE},
    ):
        with pytest.raises(InvalidInput):
            debug(Budget(), **request)


SPREAD = """class C { int f(int n) {
  return n; };
main { int x =
  0;
  x =
    f(1) + f(2);
  write(x); } }"""


@pytest.mark.parametrize("engine", DebugEngine)
@pytest.mark.parametrize(("line", "status"), [(3, "paused"), (4, "ok"), (5, "paused"), (6, "ok")])
def test_a_breakpoint_belongs_to_the_line_where_its_instruction_starts(engine, line, status):
    (stop,) = stops(
        SPREAD, engine=engine, command=Command.CONTINUE, breakpoints=Breakpoints((line,))
    )
    assert stop.status == status


def test_stepping_over_does_not_enter_the_next_call_of_the_same_instruction():
    first, second = (stop.step for stop in stops(SPREAD, window=99) if stop.line == 2)
    assert stops(SPREAD, step=first, command=Command.STEP_OVER)[0].line == 7
    assert stops(SPREAD, step=second, command=Command.STEP_OVER, backward=True)[0].line == 5
