import random

import pytest

from soapwort.base.budget import DEFAULT_BUDGET
from soapwort.base.errors import InvalidInput
from soapwort.subjects.minijaja.operations.fields import Limits
from soapwort.subjects.minijaja.operations.running import run
from tests.support import limited

pytestmark = pytest.mark.slow

DOWN = "int down(int n) { if (n == 0) { return 0; }; return 1 + down(n - 1); };"


@pytest.fixture
def execute(engine):
    def execute(main, declarations="", budget=DEFAULT_BUDGET, **limits):
        source = f"class C {{ {declarations} main {{ {main} }} }}"
        return run(budget, source, engine, Limits(**limits))

    return execute


def stopped_by(result):
    assert result.status == "limitExceeded"
    return result.diagnostics[0].message.split("'")[1]


def test_an_endless_loop_is_stopped_and_pointed_at(execute):
    result = execute('write("go");\nwhile (true) { };', steps=10_000)
    assert (stopped_by(result), result.output, result.diagnostics[0].line) == ("steps", "go", 2)


def test_depth_counts_the_calls_in_progress(execute):
    assert execute("write(down(4));", DOWN, depth=5).output == "4"
    assert stopped_by(execute("write(down(5));", DOWN, depth=5)) == "depth"
    assert stopped_by(execute("write(down(-1));", DOWN)) == "depth"


def test_recursion_goes_deep_in_a_method_with_many_locals(execute):
    names = [f"v{n}" for n in range(60)]
    declared = "".join(f"int {name} = n * n + {n};" for n, name in enumerate(names))
    method = f"int f(int n) {{ {declared} if (n > 0) {{ f(n - 1); }}; return {'+'.join(names)}; }};"
    result = execute("write(f(10000));", method)
    assert result.output == str((60 * 10**8 + sum(range(60)) + 2**31) % 2**32 - 2**31)


def test_output_is_cut_at_the_limit_in_characters(execute):
    assert execute('write("é😀é");', output_chars=3).status == "ok"
    result = execute('while (true) { write("é😀"); writeln(12); };', output_chars=8)
    assert (stopped_by(result), result.output) == ("outputChars", "é😀12\né😀1")


def test_the_heap_counts_live_cells(execute):
    method = "int t[4]; void f() { int u[6]; };"
    assert execute("f(); f(); f();", method, heap_cells=10).status == "ok"
    assert stopped_by(execute("f();", method, heap_cells=9)) == "heapCells"
    assert stopped_by(execute("int t[2147483647];")) == "heapCells"


@pytest.mark.parametrize("seed", range(5))
def test_arrays_survive_while_the_heap_is_reused_around_them(execute, seed):
    rng, held, calls = random.Random(seed), {}, []
    methods = "".join(
        f"int t{k}[0]; void renew{k}(int n) {{ int u[n]; u[0] += n; u[n - 1] += n; t{k} = u; }};"
        for k in range(6)
    )
    for _ in range(300):
        slot = rng.randrange(6)
        held[slot] = rng.choice([2, 3, 50, 900, 20_000, 33_333])
        calls.append(f"renew{slot}({held[slot]});")
    reads = [f"writeln(t{k}[0] + t{k}[1] + t{k}[length(t{k}) - 1]);" for k in held]
    result = execute("".join(calls + reads), methods, heap_cells=400_000)
    assert result.output.split() == [str(3 * n if n == 2 else 2 * n) for n in held.values()]


def test_a_long_array_shows_its_first_cells(execute):
    whole, cut = execute("int a[1000]; int b[1001];").variables
    assert (whole.value, cut.value) == (str([0] * 1000), str([0] * 1000)[:-1] + ", …]")


def test_a_caller_can_only_lower_a_limit(execute):
    result = execute("write(down(9));", DOWN, limited(depth=5), depth=1000)
    assert stopped_by(result) == "depth"
    with pytest.raises(InvalidInput, match="negative"):
        execute("", steps=-1)


@pytest.mark.parametrize(
    "opening", ["write(" + "(" * 50_000, "write(" + "-" * 50_000, "if true {" * 5_000], ids=len
)
def test_source_nested_too_deeply_is_a_limit(execute, opening):
    assert stopped_by(execute(opening)) == "nesting"


def test_long_and_deep_programs_run(execute):
    assert execute(f"write({'+'.join(['1'] * 3_000)});").output == "3000"
    assert execute(f"write({'(1+' * 900}0{')' * 900});").output == "900"
    assert (
        execute("int t[1]; int y = 1;" + "t[0] += y / y;" * 20_000 + "write(t[0]);").output
        == "20000"
    )
    assert execute("".join(f"int v{n} = {n};" for n in range(500))).variables[499].value == "499"
