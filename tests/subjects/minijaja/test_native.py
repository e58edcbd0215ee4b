"""A run on `native` gives one answer and counts the same steps, however it is compiled."""

from bisect import bisect_left

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.generation.programs import generate
from soapwort.subjects.minijaja.algorithms.wasm import compiler
from soapwort.subjects.minijaja.algorithms.wasm.engine import QUICK_STEPS
from soapwort.subjects.minijaja.operations.engines import Engine
from soapwort.subjects.minijaja.operations.fields import Limits
from soapwort.subjects.minijaja.operations.running import run
from tests.subjects.minijaja.tiers import as_a_long_run
from tests.support import seeds

FIB = "int fib(int n) { if (n < 2) { return n; }; return fib(n - 1) + fib(n - 2); };"


def ran(main, declarations="", engine=Engine.NATIVE, **limits):
    source = f"class C {{ {declarations} main {{ {main} }} }}"
    return run(Budget(), source, engine, Limits(**limits))


def steps_of(main, declarations=""):
    def ends(steps):
        return ran(main, declarations, steps=steps).status == "ok"

    return bisect_left(range(10_000), True, key=ends)


@pytest.mark.parametrize(
    ("main", "declarations", "steps"),
    [
        ("", "", 0),
        ("int x = 1 + 2;", "", 4),
        ("int x = 0; x++;", "", 2 + 3),
        ("if (true) { write(1); } else { write(1 + 1); };", "", 2 + 2 + 8),
        ("int x = 6 / 2; x = x / x;", "", 4 + 4 + 8),
        ("int i = 0; while (i < 10) { i++; };", "", 2 + 1 + 11 * (4 + 3) + 10 * 3),
        ("f(1);", "void f(int n) { write(n); };", 2 + 8 + 2 + 8),
        ("t[0] = t[1];", "int t[2];", (2 + 8 + 16) + 4 + 2 * 8),
    ],
)
def test_a_step_is_a_node_with_more_for_costly_ones(main, declarations, steps, monkeypatch):
    assert steps_of(main, declarations) == steps
    as_a_long_run(monkeypatch)
    assert steps_of(main, declarations) == steps


@pytest.mark.parametrize("seed", seeds(100))
def test_inlining_changes_no_answer_at_any_limit(seed, monkeypatch):
    source = generate(seed, 4, extended=True, may_fail=True)
    limits = [None, Limits(steps=10 * seed), Limits(steps=3 * seed), Limits(depth=seed % 3)]
    plain = [run(Budget(), source, Engine.NATIVE, each) for each in limits]
    as_a_long_run(monkeypatch)
    monkeypatch.setattr(compiler, "ROOM", 200_000)
    assert [run(Budget(), source, Engine.NATIVE, each) for each in limits] == plain


@pytest.mark.parametrize("omega_as_zero", [False, True])
def test_an_inlined_method_starts_with_no_values(omega_as_zero, engine):
    method = "void f(int n) { int x; final int k; k = n; if (n == 0) { x = 7; }; write(x); };"
    source = f"class C {{ {method} main {{ int i = 0; while (i < 2) {{ f(i); i++; }}; }} }}"
    result = run(Budget(), source, engine, None, omega_as_zero)
    assert (result.status, result.output) == (
        ("ok", "70") if omega_as_zero else ("runtimeError", "7")
    )


def test_a_run_that_starts_again_writes_once():
    main = f"int i = 0; write(1); while (i < {QUICK_STEPS}) {{ i++; }}; write(fib(20));"
    assert ran(main, FIB).output == "16765"


def test_a_limit_just_past_the_first_try_is_kept_to_the_step():
    main = f"int i = 0; while (i < {QUICK_STEPS}) {{ i++; }};"
    steps = 10 + 10 * QUICK_STEPS
    assert ran(main, steps=steps).status == "ok"
    assert ran(main, steps=steps - 1).status == "limitExceeded"


def test_steps_run_out_at_the_loop_or_else_the_call_that_is_running():
    finished = "while (false) { };\n"
    assert ran(finished + "while (true) { };", steps=999).diagnostics[0].line == 2
    assert ran(finished + "write(fib(30));", f"\n\n{FIB}\n", steps=999).diagnostics[0].line == 3


def test_a_new_array_is_clear_wherever_it_lies(engine):
    method = """void f(int n) { int t[n]; int i = 0;
        while (i < n) { sum += t[i]; t[i] = -1; i++; }; };"""
    calls = "".join(f"f({n});" for n in (3, 1, 8, 9, 2, 40, 0, 41))
    assert ran(calls + "write(sum);", f"int sum = 0; {method}", engine).output == "0"
