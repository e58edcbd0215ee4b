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


def test_a_remainder_is_the_usual_one_after_any_example(bench):
    assert bench.open("calculator").type("Expression", "17 % 5").texts("pre") == ["2"]
    for example in ("A large quotient", "The golden ratio", "Pi to fifty places"):
        bench.choose("Examples", example).type("Expression", "17 % 5")
        assert bench.rows("Working") == [["1:4", "17 % 5", "2", "exact"]]


def test_a_link_with_no_scale_has_twenty_decimals(bench):
    assert bench.open("calculator", expression="1/3").texts("pre") == ["0." + "3" * 20]


def test_what_follows_from_a_cut_value_is_not_exact(bench):
    bench.open("calculator", expression="x = 1/3\nx * 3\nx = 2", scale="2")
    digits = [row[3] for row in bench.rows("Working")]
    assert digits == ["cut", "from a cut value", "from a cut value", "exact"]


def test_a_text_that_sets_the_scale_is_told_of_bcs_remainder(bench):
    bench.open("calculator", expression="scale = 2; 7 % 3")
    assert bench.rows("Working")[-1][2:] == ["0.01", "left after the decimals"]
    assert "For the usual remainder" in bench.texts(".notice")[0]
