"""Values, against a table, against bc and against exact fractions."""

import math
import os
import random
import shutil
import subprocess
from decimal import Decimal
from fractions import Fraction

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.calculator.operations.bindings import Binding
from soapwort.subjects.calculator.operations.evaluating import evaluate
from tests.support import ROOT, limited


def value(expression, **options):
    return evaluate(Budget(), expression, **options).value


def exactly(text):
    return Fraction(Decimal(text))


def number(rng, longest=25):
    whole, decimals = (str(rng.randrange(10 ** rng.randint(1, longest))) for _ in range(2))
    text = rng.choice([whole, f"{whole}.{decimals}", f".{decimals}", *"012", "1.00", ".001"])
    return rng.choice([text, text, f"(-{text})"])


def expression(rng, depth):
    if not depth:
        return number(rng)
    a, b = (expression(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [
            *(f"{a} {operator} {b}" for operator in "+-*/%"),
            *(f"({a}) {operator} ({b})" for operator in "+-*/%"),
            f"({a})^{rng.randint(0, 6)}",
            f"({a})^({rng.randint(-4, -1)})",
            f"sqrt({a})",
            f"scale({a})",
        ]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10-3-2", "5"),
        ("100/10/5", "2"),
        ("2*3+4", "10"),
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("-7/2", "-3"),
        ("-7%2", "-1"),
        ("0.1+0.2", "0.3"),
        ("1.50*2", "3.00"),
        ("-0.0", "0"),
        ("0^0", "1"),
        ("scale = 3; 2^-2", "0.250"),
        ("scale = 2; 7%3", "0.01"),
        ("length(123.450) + scale(1.20)", "8"),
        ("x = 2; x = x * x; x + 1;", "5"),
        ("(-1)^(10^100 + 1)", "-1"),
        ("0.5^(10^100)", "0"),
        ("\ufeffx = 6\r\n\r\nx\u00a0×\t7 − 4 ÷ 2 – 2**3 # pasted\r\n", "32"),
        ("(1\n+ 2) *\n/* of\ntwo lines */ 12\\\n34", "3702"),
    ],
)
def test_values(text, expected):
    assert value(text) == expected


@pytest.mark.skipif(not shutil.which("bc"), reason="bc is not installed")
def test_bc_gives_the_same_digits():
    rng, ours = random.Random(1), {}
    while len(ours) < 1_500:
        program = f"scale = {rng.choice([0, 0, 1, 5, 20, 70])}; {expression(rng, 3)}"
        try:
            ours[program] = value(program)
        except InvalidInput as error:
            (diagnostic,) = error.diagnostics
            assert diagnostic.code in ("division-by-zero", "negative-root")
    printed = subprocess.check_output(
        ["bc"], input="\n".join([*ours, ""]), env={"PATH": os.environ["PATH"]}, text=True
    )
    # bc folds long lines, writes no 0 before the point, and can leave a sign on 0.
    theirs = [f"{Decimal(each):zf}" for each in printed.replace("\\\n", "").split()]
    assert ours == dict(zip(ours, theirs, strict=True))


def test_each_operation_is_the_exact_fraction_cut_towards_zero():
    rng = random.Random(2)
    for _ in range(300):
        left, right, n = number(rng, 60), number(rng, 60), rng.randint(1, 9)
        a, b = (exactly(each.strip("()")) for each in (left, right))
        of_a, of_b = (len(each.strip("()").partition(".")[2]) for each in (left, right))
        scale = rng.choice([0, 3, 150])
        cases = {
            f"{left} + {right}": (a + b, max(of_a, of_b)),
            f"{left} - {right}": (a - b, max(of_a, of_b)),
            f"{left} * {right}": (a * b, max(scale, of_a, of_b)),
            f"{left} ^ {n}": (a**n, max(scale, of_a)),
        }
        if b:
            cases |= {f"{left} / {right}": (a / b, scale), f"{right} ^ -{n}": (b**-n, scale)}
        for text, (exact, decimals) in cases.items():
            result = evaluate(Budget(), text, scale=scale, explain=True)
            cut = Fraction(math.trunc(exact * 10**decimals), 10**decimals)
            assert exactly(result.value) == cut, text
            assert result.steps[-1].exact == (cut == exact), text


def test_a_root_is_the_greatest_whose_square_fits():
    rng = random.Random(3)
    for _ in range(200):
        root = rng.randrange(2, 10 ** rng.randint(1, 300))
        for square in (root * root - 1, root * root, root * root + 1):
            assert int(value(f"sqrt({square})")) == math.isqrt(square)


def test_a_number_may_be_longer_than_python_prints():
    assert value("10^999999 - 1") == "9" * 999_999


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("9^9^9", "digits"),
        ("2^(10^1000)", "digits"),
        ("0.1^-(10^9)", "digits"),
        ("1.000000001^(10^9)", "digits"),
        ("x = 10^600000; x * x", "digits"),
        ("scale = 10^7", "digits"),
        ("x = 10^999999;" + "x;" * 30, "heldDigits"),
    ],
)
def test_too_large_a_result_is_refused(text, limit):
    with pytest.raises(LimitExceeded) as refusal:
        value(text)
    assert refusal.value.limit == limit


def test_many_long_operations_run_out_of_work():
    with pytest.raises(LimitExceeded, match="work"):
        evaluate(limited(work=100_000), "x = 7^5000;" + "y = x * x;" * 100)


@pytest.mark.parametrize(
    ("text", "code", "column"),
    [
        ("1/0", "division-by-zero", 2),
        ("1 % 0.0", "division-by-zero", 3),
        ("0^-1", "division-by-zero", 2),
        ("2^0.5", "fractional-exponent", 2),
        ("sqrt(-1)", "negative-root", 1),
        ("1 + x", "unbound-name", 5),
        ("sin(1)", "unknown-function", 1),
        ("scale = -1", "scale", 1),
        ("obase = 2; 5", "number-base", 1),
        ("2 * (3", "parenthesis", 5),
        ("2)", "parenthesis", 2),
        ("1,5", "unexpected-token", 2),
        ("1 000", "unexpected-token", 3),
        ("", "unexpected-token", 1),
        ("1 /* 2", "unclosed-comment", 3),
    ],
)
def test_an_expression_with_no_value_names_the_cause_and_place(text, code, column):
    with pytest.raises(InvalidInput) as refusal:
        value(text)
    assert [(each.code, each.column) for each in refusal.value.diagnostics] == [(code, column)]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("7/2", ["cut-short"]),
        ("scale = 0; 7/2", []),
        ("-2^2", ["minus-power"]),
        ("1 - 2^2", []),
        ("x = 1; 3--x; - -x; --2", []),
        ("1\n-2;\n- 3", []),
    ],
)
def test_what_may_surprise_gets_a_remark(text, codes):
    assert [each.code for each in evaluate(Budget(), text).diagnostics] == codes


@pytest.mark.parametrize("text", ["x = 1; --x", "x = 1; 2 * ++x", "1\n- 2", "1 # one\r\n\r\n+2"])
def test_a_sign_that_reads_two_ways_is_refused(text):
    with pytest.raises(InvalidInput, match=r"may .*, or "):
        value(text)


def test_bindings_are_assigned_in_order():
    result = evaluate(Budget(), "x; z = x * y; z", (Binding("x", "-2"), Binding("y", "x + 0.5")))
    assert (result.earlier_values, result.value) == (("-2",), "3.0")
    assert [each.value for each in result.variables] == ["-2", "-1.5", "3.0"]


@pytest.mark.parametrize("pairs", [[("2x", "1")], [("x", "")], [("x", "y = 1")], [("x", "1")] * 2])
def test_a_bad_binding_is_blamed(pairs):
    with pytest.raises(InvalidInput, match=r"^bindings"):
        value("1", bindings=tuple(Binding(*pair) for pair in pairs))


def test_the_example_gives_pi():
    pi = "3.14159265358979323846264338327950288419716939937510"
    assert value((ROOT / "examples/calculator/pi.bc").read_text()) == pi


@pytest.mark.parametrize(
    ("text", "expected"),
    [("17 % 5", "2"), ("-7.5 % 2", "-1.5"), ("17 % 5 / 3", "0.66"), ("scale = 2; 7 % 3", "0.01")],
)
def test_the_usual_remainder_lasts_until_the_text_sets_the_scale(text, expected):
    assert value(text, scale=2, usual_remainder=True) == expected


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("1/4 * 4", "exact"),
        ("15 % 5", "exact"),
        ("17 % 5", "left after the decimals"),
        ("1/3 * 3", "from a cut value"),
        ("y = third; y + 1", "from a cut value"),
        ("third = 1; third + 1", "exact"),
    ],
)
def test_the_working_says_exact_only_of_a_true_value(text, digits):
    result = evaluate(Budget(), text, (Binding("third", "1/3"),), scale=2, explain=True)
    assert result.steps[-1].digits() == digits
