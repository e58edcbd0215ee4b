"""The editor loses no text."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

REGEX = "Regex or automaton"
LONG = "|".join(f"word{number}" for number in range(2000))


def test_an_example_can_be_undone_however_long_the_text_was(bench):
    field = bench.open("automata").field(REGEX)
    field.fill(LONG)
    bench.choose("Examples", "Third letter from the end")
    expect(field).not_to_have_value(LONG)
    example = field.input_value()
    for undo, redo in [("Control+z", "Control+Shift+z"), ("Meta+z", "Control+y")]:
        field.press(undo)
        expect(field).to_have_value(LONG)
        field.press(redo)
        expect(field).to_have_value(example)
