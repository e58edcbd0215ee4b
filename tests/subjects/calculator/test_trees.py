"""The syntax tree, and the printer that must read back to it."""

import random

import pytest
from lxml import etree

from soapwort.base.budget import Budget, Meter
from soapwort.drawing.writers import PictureFormat
from soapwort.subjects.calculator.operations.evaluating import evaluate
from soapwort.subjects.calculator.operations.trees import format, parse
from soapwort.subjects.calculator.readers.reader import frontend


def tree(text):
    return [(node.kind, node.text, node.parent) for node in parse(Budget(), text).nodes]


def parenthesised(rng, depth):
    if not depth:
        return rng.choice(["x", "y", "2", "0.50"])
    a, b = (parenthesised(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice([*(f"({a}){sign}({b})" for sign in "+-*/%^^"), f"-({a})", f"sqrt({a})"])


def without_one_pair(text):
    opened = []
    for at, char in enumerate(text):
        if char == "(":
            opened.append(at)
        elif char == ")" and not text[: (start := opened.pop())].endswith("sqrt"):
            yield f"{text[:start]} {text[start + 1 : at]} {text[at + 1 :]}"


def test_the_grammar_has_no_conflict():
    assert not list(frontend().table.conflicts(Meter(Budget())))


def test_a_product_binds_before_a_sum():
    assert parse(Budget(), "a*b+c").report().parts == ["+", "· *", "· · a", "· · b", "· c"]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("((a*b))+(c)", "a * b + c"),
        ("(a-b)-(c-d)", "a - b - (c - d)"),
        ("a+(b+c)", "a + (b + c)"),
        ("(a^b)^(c^d)", "(a^b)^c^d"),
        ("(-a)^(-b)", "(-a)^-b"),
        ("-(-(a))", "- -a"),
        ("x=(1)\ny=x×(2);", "x = 1; y = x * 2"),
    ],
)
def test_printing(text, printed):
    assert format(Budget(), text).text == printed


def test_a_printed_tree_reads_back_and_needs_each_of_its_parentheses():
    rng = random.Random(1)
    for _ in range(400):
        text = parenthesised(rng, 5)
        printed, expected = format(Budget(), text).text, tree(text)
        assert tree(printed) == expected
        assert all(tree(shorter) != expected for shorter in without_one_pair(printed)), printed


def test_depth_needs_no_recursion():
    text = "1 - (" * 5_000 + "1 - 1" + ")" * 5_000
    assert evaluate(Budget(), text).value == "0"
    assert format(Budget(), text).text == text
    assert parse(Budget(), text).node_count == 10_003


def test_the_picture_has_a_node_for_each_of_the_tree():
    picture = etree.fromstring(parse(Budget(), "-x + 2", PictureFormat.SVG).picture)
    assert picture.xpath("//@data-name") == ["+", "-", "x", "2"]
