"""What every picture can do: fill the window, and be downloaded as it is shown."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

WINDOW = {"x": 0, "y": 0, "width": 1280, "height": 720}


def test_a_picture_fills_the_window_with_its_steps_until_escape(bench):
    card = bench.open("automata").card("NFA")
    before = card.bounding_box()
    bench.click("Fill the window")
    assert card.bounding_box() == WINDOW
    expect(bench.page.get_by_role("tab")).to_have_count(0)
    assert bench.click("First step").lit("NFA") == ["3", "4"]
    bench.page.keyboard.press("Escape")
    assert card.bounding_box() == before
    expect(bench.button("Fill the window")).to_be_focused()
    expect(card.locator(".stepper")).to_have_count(0)


def test_a_picture_that_is_played_by_clicking_stays_in_the_full_window(bench):
    bench.open("petri").click("Fill the window")
    bench.page.locator(".filling .node[role=button]").first.click()
    expect(bench.page.locator(".filling")).to_have_count(1)
    assert bench.settle().page.locator(".filling").bounding_box() == WINDOW
    bench.click("Leave the full window")
    expect(bench.page.get_by_role("tab").first).to_be_visible()


def test_a_download_has_what_is_lit_and_faded_however_it_is_zoomed(bench):
    card = bench.open("automata").tab("DFA").click("First step").click("Next step").card("DFA: 5")
    whole = card.locator("svg").get_attribute("viewBox")
    card.get_by_role("button", name="Zoom in").click()
    svg = ElementTree.fromstring(bench.download(card.get_by_role("button", name="Download SVG")))
    nodes = {each.get("data-name"): each for each in svg if each.get("data-name")}
    assert [name for name, node in nodes.items() if node.get("fill") != "white"] == ["B"]
    assert [name for name, node in nodes.items() if node.get("opacity")] == ["C", "D", "E"]
    (edge,) = (each for each in svg if each.get("color"))
    assert (edge.get("data-source"), edge.get("data-target")) == ("0", "1")
    assert [each.text for each in edge.iter() if each.get("class") == "taken"] == ["a"]
    assert svg.get("viewBox") == whole
