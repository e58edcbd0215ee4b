"""The menu reaches every page, and loses no click."""

import re

import pytest
from playwright.sync_api import expect

from tests.workbench.test_frame import PAGES, REGEX

pytestmark = pytest.mark.browser

# Typing whose pause ends just after the click, before the browser tells of the new address.
CLICK_WHILE_TYPING = """(area) => {
    const later = window.setTimeout;
    let pauseEnds;
    window.setTimeout = (act) => { pauseEnds = act; };
    area.value = "late";
    area.dispatchEvent(new Event("input"));
    window.setTimeout = later;
    document.querySelector("a[href='#lexer']").click();
    pauseEnds();
}"""


def link(bench, title):
    return bench.page.get_by_role("navigation").get_by_role("link", name=title, exact=True)


def go(bench, group, title):
    bench.button(group).click()
    link(bench, title).click()


def hold(bench, name):
    """The requests for a page's module, which get no answer yet."""
    held = []
    bench.page.route(f"**/pages/{name}.js", lambda route: held.append(route))
    return held


def test_every_page_is_in_reach_of_a_finger(toucher):
    menu = toucher.open("automata").page.get_by_role("navigation")
    groups, addresses = menu.get_by_role("button").all(), []
    assert len({group.bounding_box()["y"] for group in groups}) == 1
    for group in groups:
        group.tap()
        for each in menu.get_by_role("link").all():
            expect(each).to_be_in_viewport(ratio=1)
            addresses.append(each.get_attribute("href"))
    assert sorted(addresses) == sorted(f"#{name}" for name in [*PAGES, "assignment"])
    link(toucher, "Quilt").tap()
    expect(toucher.page.locator(".page-quilt")).to_be_visible()
    expect(menu.get_by_role("link")).to_have_count(0)


def test_the_keyboard_opens_a_page_and_the_menu_shows_where_it_is(bench):
    bench.open("automata").button("Compilers").focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "Enter"]:
        bench.page.keyboard.press(key)
    expect(bench.page.locator(".page-parser")).to_be_visible()
    expect(bench.page.locator("nav [aria-current]")).to_have_text(["Compilers", "Parser"])
    for keys in [["ArrowUp", "Escape"], ["ArrowUp", "Tab"]]:
        expect(bench.button("Compilers")).to_be_focused()
        for key in keys:
            bench.page.keyboard.press(key)
        expect(link(bench, "Parser")).to_be_hidden()


def test_a_click_outranks_the_address_of_the_page_that_is_left(bench):
    bench.open("automata").field(REGEX).evaluate(CLICK_WHILE_TYPING)
    expect(bench.page.locator(".page-lexer")).to_be_visible()
    expect(bench.page).to_have_url(re.compile("#lexer"))
    bench.page.go_back()
    expect(bench.field(REGEX)).to_have_value("late")


@pytest.mark.parametrize("ending", ["continue_", "abort"])
def test_a_slow_page_does_not_replace_a_later_one(bench, ending):
    held = hold(bench.open("automata"), "lexer")
    go(bench, "Compilers", "Lexer")
    expect(bench.page.get_by_text("Loading Lexer…")).to_be_visible()
    go(bench, "More", "Quilt")
    expect(bench.page.locator(".page-quilt")).to_be_visible()
    getattr(held[0], ending)()
    bench.page.unroute_all()  # Or the browser, asking again for what failed, would wait for ever.
    bench.page.evaluate("import('./workbench/pages/lexer.js').then(() => {}, () => {})")
    expect(bench.settle().page.locator(".page-quilt")).to_be_visible()
    expect(bench.page).to_have_url(re.compile("#quilt"))
    bench.errors = [each for each in bench.errors if "lexer.js" not in each]
