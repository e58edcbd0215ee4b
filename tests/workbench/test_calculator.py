import pytest

pytestmark = pytest.mark.browser


def test_a_value_comes_with_its_working(bench):
    bench.open("calculator", expression="(1 + 1) / 3", scale="4")
    assert bench.texts("pre") == ["0.6666"]
    assert bench.rows("Working")[-1] == ["1:9", "2 / 3", "0.6666", "cut"]


def test_an_expression_with_no_value_still_has_a_tree(bench):
    bench.open("calculator", expression="((2 * y)) + 1")
    assert bench.texts(".underline-error") == ["y"]
    assert bench.tab("Syntax tree").texts("pre") == ["2 * y + 1"]
    assert sorted(bench.texts(".node")) == ["*", "+", "1", "2", "y"]
