import random

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.jajacode import machine
from soapwort.subjects.minijaja.operations.fields import Limits
from soapwort.subjects.minijaja.operations.running import run_jaja_code
from tests.support import limited


def run(lines, budget=None, **limits):
    return run_jaja_code(budget or Budget(), lines.replace(" | ", "\n"), Limits(**limits))


@pytest.mark.parametrize(
    "listing",
    [
        "1 init | 2 push() | 3 new(b,booleen,var,0) | 4 push(true) | 5 store(b)"
        ' | 6 push("f(x) = ") | 7 write | 8 jcstop',
        "init | new(b, BOOL, var, 0) | push(jcvrai) | store(b) | push(f(x) = ) | write | jcstop",
        "1\tInit; | 2\tPush(OMEGA); | 3\tNew(b,boolean,var,0); | 4\tPush(true);"
        " | 5\tStore(b); | 6\tPush(f(x) = ); | 7\tWrite(); | 8\tJCStop();",
        "init | push(0) | new(b,boolean,var,0) | push(true) | store(b)"
        " | push(f(x) = ) // see f(x) | write//now | jcstop",
        "\ufeff// é\r\n\r\n  init\r\npush(w)\r\nnew(b,bool,cst,0)\r\npush(true)\r\nstore(b)"
        '\r\npush( "f(x) = " ) // "q")\r\nwrite\r\njcstop\r\n',
        "1\tinit | 2\tpush(null) | 3\tnew(b,BOOL,VARIABLE,0) | 4\tpush(vrai) | 5\tstore(b)"
        " | 6\tpush(f(x) = ) | 7\twrite | 8\tjcstop",
        "[1] init | [2] push w | [3] new(b, boolean, vcst, 0) | [4] push true | [5] store b"
        " | [6] push(f(x) = ) | [7] write | [8] stop",
    ],
    ids=range(7),
)
def test_one_listing_as_each_compiler_prints_it(listing):
    result = run(listing)
    assert (result.status, result.output) == ("ok", "f(x) = ")
    assert [(each.scope, each.name, each.value) for each in result.variables] == [
        (None, "b", "true")
    ]


@pytest.mark.parametrize(
    "text", ["", " ", "w", "a, b", "http://x", "007", "True", "1 ", "9" * 11, "-5"]
)
def test_an_unquoted_string_is_written_as_it_stands(text):
    assert run(f"push({text}) | writeln | jcstop").output == text + "\n"


@pytest.mark.parametrize(
    "words", ["INT VARIABLE CONSTANTE METHODE", "integer variable constant method"]
)
def test_objects_may_be_spelt_out(words):
    sort, var, cst, meth = words.split()
    listing = (
        f"init | push(6) | new(k,{sort},{cst},0) | push(7) | new(f,{sort},{meth},0) | goto(13)"
        f" | new(n,{sort},{var},1) | load(n) | load(k) | mult | swap | return"
        " | push(7) | invoke(f) | writeln | push(1) | store(k) | jcstop"
    )
    result = run(listing)
    assert (result.output, result.diagnostics[0].code) == ("42\n", "constant-reassigned")


def test_a_declaration_with_no_push_above_a_return_address_is_omega():
    listing = "push(5) | new(f@1,int,meth,0) | invoke(f@1) | jcstop | new(x@f,int,var,0) | jcstop"
    assert [(each.name, each.value) for each in run(listing).variables] == [
        ("f@1", "5"),
        ("x@f", "ω"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ush(4)", "did you mean 'push'"),
        ("7 pop", "instruction 2, but is numbered '7'"),
        ("goto(9)", "from 1 to 3"),
        ("goto(end)", "not a number"),
        ("load", "expected load(name)"),
        ("push 4 5", "expected push(value)"),
        ("push(1); new(x,int,var,0);", "alone on its line"),
        ("pop pop", "alone on its line"),
        ("load(1x)", "not a name"),
        ("new(x,real,var,0)", "unknown type 'real'"),
        ("new(x,int,tab,0)", "unknown object 'tab'"),
        ("new(x,int,cst,1)", "depth must be 0"),
        ("newarray(t,void)", "only a method"),
        ("push(2147483648)", "does not fit"),
        ('push("open)', "no closing quote"),
        ("push(\ufffd)", "UTF-8"),
        ("class C {", "this is MiniJaJa"),
        ("(", "expected an instruction"),
    ],
    ids=ascii,
)
def test_a_bad_line_gets_its_place_and_the_cause(line, cause):
    result = run(f"init\n\n{line}\njcstop")
    (error,) = result.diagnostics
    assert (result.status, error.input, error.line) == ("syntaxError", "code", 3)
    assert cause in f"{error.message} {error.hint}"


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ("pop", "the stack is empty"),
        ("push(1) | swap", "two entries"),
        ("load(x)", "'x' is used before"),
        ("push(1) | push(true) | add", "two ints"),
        ("push(1) | push(true) | cmp", "two ints or two booleans"),
        ("push(1) | if(1)", "a boolean"),
        ("push(1) | return", "a return address"),
        ("push(1) | new(x,int,var,0) | write", "an int, a boolean or a string"),
        ("push(1) | new(x,int,var,0) | push(2) | new(y,int,var,1)", "already has the name 'x'"),
        ("push(1) | new(x,int,var,0) | push(true) | store(x)", "'x' cannot take"),
        ("push(1) | new(x,int,cst,0) | push(1) | inc(x)", "already has its value"),
        ("push(1) | new(x,int,var,0) | invoke(x)", "not a method"),
        ("push(1) | newarray(t,bool) | push(0) | push(1) | ainc(t)", "'t' cannot take"),
        ("push(1) | newarray(t,int) | load(t) | new(x,int,var,0)", "'x' cannot take"),
        ("push(noresult) | new(x,int,var,0)", "'x' cannot take"),
        ("push(99) | new(f,int,meth,0)", "address 99"),
        ("nop", "without jcstop"),
    ],
)
def test_misuse_is_a_runtime_error_at_its_line(listing, message):
    result = run(listing)
    (error,) = result.diagnostics
    assert (result.status, error.line) == ("runtimeError", listing.count("|") + 1)
    assert message in error.message


def test_limits():
    assert run("nop | nop | jcstop", steps=3).status == "ok"
    assert "'steps'" in run("nop | nop | jcstop", steps=2).diagnostics[0].message
    endless = run("push(1) | goto(1)", limited(stack_entries=100))
    assert (endless.status, "'stackEntries'" in endless.diagnostics[0].message) == (
        "limitExceeded",
        True,
    )
    assert run("").status == "syntaxError"


@pytest.mark.parametrize("seed", range(10))
def test_the_fast_paths_do_what_the_general_forms_do(seed, monkeypatch):
    rng = random.Random(seed)
    pushes = [f"push({each})" for each in (0, 1, 1, 2, -1, "true", "false", "", '"s"')]
    others = ["swap", "pop", "not", "if(1)", "new(x,int,var,0)", "new(t,bool,var,0)"]
    others += [f"{each}({name})" for each in ("load", "store", "aload", "astore") for name in "xt"]
    start = ["push(2)", "newarray(t,int)", "push(5)", "new(x,int,var,0)"]
    listings = [
        " | ".join(
            [*start, *rng.choices(pushes, k=2), *rng.choices(pushes + others, k=3), "jcstop"]
        )
        for _ in range(200)
    ]
    quick = [run(each, steps=50) for each in listings]
    monkeypatch.setattr(
        machine, "with_fast_path", lambda _instruction, _after, _memory, general: general
    )
    assert [run(each, steps=50) for each in listings] == quick
    assert {"ok", "runtimeError"} <= {each.status for each in quick}
