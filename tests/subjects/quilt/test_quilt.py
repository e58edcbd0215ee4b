"""Quilt programs, against a table and against an interpreter that moves every square."""

import random

import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.quilt.operations.evaluating import QuiltFormat, evaluate
from tests.support import ROOT, limited

PIECES = {name: [[(name, 0)]] for name in "abC"}


def rows(program):
    return " / ".join(evaluate(Budget(), program).rows)


def turned(grid):
    columns = zip(*reversed(grid), strict=True)
    return [[(piece, (turns + 1) % 4) for piece, turns in column] for column in columns]


def sewn(*grids):
    return [[square for part in row for square in part] for row in zip(*grids, strict=True)]


def piled(*grids):
    return turned(turned(turned(sewn(*map(turned, reversed(grids))))))


def random_program(rng, depth, values="abC", functions=""):
    """A text, and its meaning as a function of the environment. Names are often shadowed."""

    def part(more_values="", more_functions=""):
        return random_program(rng, depth - 1, values + more_values, functions + more_functions)

    kind = rng.choice(["turn", "sew", "pile", "val", "fun", *functions * 2]) if depth else "name"
    if kind == "name":
        name = rng.choice(values)
        return name, lambda env: env[name]
    x, y = rng.sample("axy", 2)
    if kind == "val":
        (bound, value), (text, body) = part(), part(x)
        return f"let val {x} = {bound} in {text}", lambda env: body(env | {x: value(env)})
    if kind == "fun":
        f = rng.choice("fg")
        (bound, value), (text, body) = part(x + y), part("", f)
        return (
            f"let fun {f}({x}, {y}) = {bound} in {text} end",
            lambda env: body(env | {f: lambda p, q: value(env | {x: p, y: q})}),
        )
    count = {"turn": 1, "sew": rng.choice([2, 3])}.get(kind, 2)
    texts, arguments = zip(*(part() for _ in range(count)), strict=True)
    return f"{kind}({', '.join(texts)})", lambda env: env[kind](*(each(env) for each in arguments))


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("C", "C0"),
        ("turn(turn(turn(turn(a))))", "a0"),
        ("turn(sew(a, b))", "a1 / b1"),
        ("turn(pile(a, b))", "b1 a1"),
        ("pile(a, (b), C)", "a0 / b0 / C0"),
        ("let val x = a fun f(y) = sew(x, y) val x = b in f(x)", "a0 b0"),
        ("sew(let val a = b in a, a)", "b0 a0"),
        ("let fun turn(x) = sew(x, turn(x)) in turn(a)", "a0 a1"),
        ("let fun f(x, y) = sew(y, x) in f(f(a, b), f(C, a))", "a0 C0 b0 a0"),
        ("\ufefflet\u00a0val x’ = b; (* pasted *)\r\nin\tx' end;\r\n", "b0"),
    ],
)
def test_quilts(program, expected):
    assert rows(program) == expected


def test_random_programs_agree_with_closures_and_grids():
    rng, sewn_well = random.Random(1), 0
    for _ in range(500):
        text, meaning = random_program(rng, rng.randint(2, 4))
        try:
            grid = meaning(PIECES | {"turn": turned, "sew": sewn, "pile": piled})
        except ValueError:
            with pytest.raises(InvalidInput, match="needs quilts of the same"):
                rows(text)
        else:
            sewn_well += 1
            assert rows(text) == " / ".join(" ".join(f"{p}{n}" for p, n in row) for row in grid)
    assert 200 < sewn_well < 500


@pytest.mark.parametrize(
    ("program", "code", "column"),
    [
        ("sew(a, x)", "unbound-name", 8),
        ("let fun f(x) = y in let val y = a in f(a)", "unbound-name", 16),
        ("let fun f(x) = f(x) in a", "recursion", 16),
        ("let fun f(x, x) = x in a", "repeated-parameter", 14),
        ("turn(a, b)", "argument-count", 1),
        ("sew(a)", "argument-count", 1),
        ("turn", "not-a-quilt", 1),
        ("a(b)", "not-a-function", 1),
        ("pile(a, sew(a, b))", "sides-differ", 1),
        ("turn(a", "parenthesis", 5),
        ("let x = a in x", "unexpected-token", 5),
        ("a (* b", "unclosed-comment", 3),
    ],
)
def test_a_program_with_no_quilt_names_the_cause_and_place(program, code, column):
    with pytest.raises(InvalidInput) as refusal:
        rows(program)
    assert [(each.code, each.column) for each in refusal.value.diagnostics] == [(code, column)]


def test_sides_that_differ_are_measured_and_traced_to_the_call():
    with pytest.raises(InvalidInput) as refusal:
        rows("let fun f(x) = sew(a, x) in\nf(pile(a, b))")
    error, note = refusal.value.diagnostics
    assert error.message.endswith("1 high and 1 wide, and argument 2 is 2 high and 1 wide")
    assert (error.hint, note.line) == ("argument 2 would fit if it were turned", 2)


@pytest.mark.parametrize(("body", "limit"), [("sew(x, x)", "quiltSquares"), ("turn(x)", "work")])
def test_doubling_meets_a_limit(body, limit):
    with pytest.raises(LimitExceeded) as refusal:
        evaluate(
            limited(work=100_000), f"let fun f(x) = {body} {'fun f(x) = f(f(x)) ' * 60} in f(a)"
        )
    assert refusal.value.limit == limit


def test_depth_needs_no_recursion():
    assert rows("sew(b, " * 3_000 + "a" + ")" * 3_000) == "b0 " * 3_000 + "a0"
    assert rows(f"let fun f(x) = x {'fun f(x) = turn(f(x)) ' * 1_501} in f(a)") == "a1"


def test_the_text_and_the_picture_show_every_square():
    program = (ROOT / "examples/quilt/pinwheel.quilt").read_text()
    result = evaluate(Budget(), program, export=QuiltFormat.SVG)
    assert result.text.split() == ["◥◢◥◢", "◤◣◤◣"] * 2
    (outlines,) = etree.fromstring(result.picture).xpath("*[@class='piece-a']/@d")
    assert outlines.count("z") == 16
    assert "M18 6m6 -6l0 12l-12 0z" in outlines
