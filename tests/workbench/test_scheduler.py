import pytest

pytestmark = pytest.mark.browser


def test_the_times_follow_the_policy(bench):
    bench.open("scheduler").choose("Examples", "The convoy effect")
    assert bench.rows("Times")[-1] == ["Mean", "", "", "17", "17", "27", "27"]
    bench.choose("Policy", "Round robin").type("Quantum", "20")
    assert bench.rows("Slices")[1] == ["20", "23", "P2", "P3, P1"]
    assert bench.card("Gantt chart").locator(".slice").count() == 4


def test_the_policies_are_compared(bench):
    bench.open("scheduler", text="P1 24\nP2 3\nP3 3", tab="compare")
    assert [row[1] for row in bench.rows("Means")] == ["5.667", "17", "3", "3"]
    assert bench.click("Shortest job first").rows("Slices")[0][2] == "P2"


def test_a_chart_that_is_too_large_leaves_the_times(bench):
    bench.open("scheduler", text="a 400\nb 400", quantum="1")
    assert "too large to draw" in bench.texts(".notice")[0]
    assert bench.rows("Times")[1][-1] == "800"
