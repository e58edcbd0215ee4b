import pytest

pytestmark = pytest.mark.browser


def test_a_deadlock_is_stepped_with_its_lines_lit(bench):
    bench.open("semaphores")
    assert bench.rows("Steps to the deadlock") == [
        ["1", "wait(printer)", "", "printer = 0"],
        ["2", "", "wait(scanner)", "scanner = 0"],
    ]
    assert bench.texts(".margin .current") == ["6", "14"]
    assert bench.click("First step").texts(".margin .current") == ["5"]


def test_an_overlap_is_shown_until_it_is_mended(bench):
    tasks = "Task A: P(s); critical; V(s)\nTask B: P(s); critical; V(s)"
    bench.open("semaphores", program=f"Semaphore s = 2\n{tasks}")
    assert [row[-1] for row in bench.rows("Steps to the overlap")] == ["s = 1", "s = 0"]
    bench.type("Program", f"Semaphore s = 1\n{tasks}")
    assert len(bench.texts(".notice.yes")) == 2
    assert bench.texts(".current") == []
