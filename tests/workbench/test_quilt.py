import pytest

pytestmark = pytest.mark.browser


def test_a_quilt_is_drawn_and_written(bench):
    bench.open("quilt", program="sew(a, turn(b))")
    assert bench.card("1 row of 2 squares").locator(".piece-a, .piece-b").count() == 2
    assert bench.tab("As text").texts("pre")[0] == "a0 b1\n"


def test_a_huge_quilt_is_only_measured(bench):
    program = f"let fun f(x) = pile(sew(x, x), sew(x, x)) in {'f(' * 9}a{')' * 9}"
    bench.open("quilt", program=program)
    assert "512 rows of 512 squares. That is too large to draw." in bench.texts(".notice")[0]
