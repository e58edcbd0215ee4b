"""Repeated records that are typed as one word each."""

import pytest


def test_a_binding_is_one_word(shell):
    result = shell("calculator evaluate 'x / y' x=-1 'y = 2 * 4' --scale 3")
    assert (result.exit_code, result.stdout) == (0, "-0.125\n")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [("2 + 3", "put quotes around an expression"), ("x x=1/0", "in the value of 'x'")],
)
def test_a_word_that_binds_nothing_is_explained(shell, arguments, complaint):
    result = shell(f"calculator evaluate {arguments}")
    assert result.exit_code == 2
    assert complaint in result.stderr
