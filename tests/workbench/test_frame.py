"""What every page has."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from soapwort.contract.catalogue import SUBJECTS
from tests.deployment.topology import free_port, nginx
from tests.support import Server, envelope

pytestmark = pytest.mark.browser

PAGES = [*SUBJECTS, "transducer", "compiler", "registry"]
REGEX = "Regex or automaton"
AWKWARD = "</svg><img src=x>'\"&#%é😀\\"
BUSY = envelope(
    "<s:Fault><faultcode>s:Server</faultcode><faultstring>busy</faultstring><detail>"
    '<Busy xmlns="urn:soapwort:common:v1"><retryAfterSeconds>1</retryAfterSeconds></Busy>'
    "</detail></s:Fault>"
)
UNNAMED = """() => [...document.querySelectorAll("button, input, select, textarea, a")]
    .filter(each => !(each.ariaLabel || each.labels?.length
        || each.matches("button, a") && /[\\p{L}\\d]/u.test(each.textContent)
        || each.closest("td")))
    .map(each => each.outerHTML)"""


def each_tab(bench):
    tabs = bench.page.get_by_role("tab").all_text_contents()
    return (bench.tab(name) for name in tabs) if tabs else [bench]


@pytest.mark.parametrize("name", [*PAGES, "assignment"])
def test_a_page_opens_on_a_result_and_fits_a_phone(toucher, name):
    bench = toucher
    for _ in each_tab(bench.open(name)):
        assert bench.texts(".notice.error, .stale") == []
        assert bench.page.evaluate(UNNAMED) == []
        assert bench.page.evaluate("document.documentElement.scrollWidth") == 390
        assert any(bench.texts(".view"))


@pytest.mark.parametrize("name", PAGES)
def test_every_example_can_be_read(bench, name):
    for example in bench.open(name).field("Examples").locator("option").all_text_contents()[1:]:
        bench.choose("Examples", example)
        assert "mistake" in example.lower() or bench.texts(".notice.error, .stale") == [], example


def test_an_old_reply_never_replaces_a_newer_one(bench):
    held = []
    bench.open("automata").page.route(
        "**/soap/automata",
        lambda route: held.append(route) if "old" in route.request.post_data else route.continue_(),
    )
    with bench.page.expect_request(lambda request: "old" in (request.post_data or "")):
        bench.field(REGEX).fill("old")
    bench.type(REGEX, "newer")
    for route in held:
        route.continue_()
    assert held
    bench.tab("DFA").tab("NFA")
    assert bench.texts(".view p:has(code)") == ["It has 1 word: newer"]


def test_typing_survives_another_page_a_reload_and_an_example(bench):
    bench.open("automata").type(REGEX, "mine")
    bench.open("lexer").page.reload()
    assert bench.open("automata").field(REGEX).input_value() == "mine"
    bench.choose("Examples", "Third letter from the end")
    expect(bench.field(REGEX)).not_to_have_value("mine")
    bench.page.go_back()
    expect(bench.field(REGEX)).to_have_value("mine")


def test_a_reload_keeps_typing_that_the_address_does_not_hold_yet(bench):
    bench.open("automata").type(REGEX, "earlier")
    bench.page.evaluate("() => { window.setTimeout = () => 0; }")
    bench.field(REGEX).fill("latest")
    assert "earlier" in bench.page.url
    bench.page.reload()
    expect(bench.field(REGEX)).to_have_value("latest")


def test_a_reload_keeps_what_was_stored_after_it_began(bench):
    earlier = bench.open("automata").type(REGEX, "earlier").page.url
    bench.type(REGEX, "latest")
    bench.page.evaluate("() => { Storage.prototype.removeItem = () => { throw 0; }; }")
    bench.page.evaluate("(address) => history.replaceState(null, '', address)", earlier)
    bench.page.reload()
    expect(bench.field(REGEX)).to_have_value("latest")


def test_a_link_holds_the_input_and_text_stays_text(bench):
    text = f"start s\ns a <img>\naccept <img>\n# {AWKWARD}"
    bench.open("automata").type(REGEX, text).click("Copy link")
    expect(bench.button("Copied")).to_be_visible()
    link = bench.page.evaluate("navigator.clipboard.readText()")
    bench.page = bench.page.context.new_page()
    bench.page.goto(link)
    expect(bench.field(REGEX)).to_have_value(text)
    assert bench.settle().texts(".node") == ["s", "<img>"]
    expect(bench.page.locator("main img")).to_have_count(0)


def test_a_link_with_unknown_parts_still_opens(bench):
    bench.open("automata", language="ab", tab="none", syntax="none", __proto__="x")
    expect(bench.card("NFA: 3 states")).to_be_visible()


def test_the_python_and_curl_that_are_shown_make_the_same_call(bench):
    bench.open("lexer", lexer="ANY .+\nskip \\n", text=f"{AWKWARD}\nb").click("SOAP messages")
    reply, python, curl = (
        bench.tab(name).card(name).locator("pre").text_content()
        for name in ("Reply", "Python", "curl")
    )
    assert subprocess.check_output(["sh", "-c", curl], stderr=subprocess.DEVNULL).decode() == reply
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", python]).decode()
    assert f"text={AWKWARD!r}" in printed


def test_a_limit_and_a_control_character_are_named(bench):
    bench.open("automata").type(REGEX, "a{999}{999}")
    assert "more than 300,000 states." in bench.texts(".notice")[-1]
    bench.type(REGEX, "a\fb")
    assert "the character U+000C" in bench.texts(".notice")[-1]


def test_a_busy_server_is_asked_again(bench):
    answer = {"status": 500, "content_type": "text/xml", "body": BUSY}
    bench.open("lexer").page.route("**/soap/lexer", lambda route: route.fulfill(**answer), times=1)
    bench.field("Text").fill("one two")
    expect(bench.page.get_by_text("The server is busy.")).to_be_visible()
    expect(bench.card("2 tokens")).to_be_visible()


def test_a_lost_server_loses_no_typing(bench, tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        bench.url = server.url
        bench.open("lexer")
    bench.field("Text").fill("one two")
    expect(bench.page.get_by_text("The server cannot be reached.")).to_be_visible()
    with Server(tmp_path, "--workers", "1", "--bind", f"127.0.0.1:{server.port}"):
        expect(bench.card("2 tokens")).to_be_visible()
    bench.errors = [each for each in bench.errors if "net::ERR_" not in each]


def test_it_works_behind_nginx_under_a_prefix(bench, server):
    prefixed = "location /course/ { proxy_pass http://replicas/; }"
    with nginx(free_port(), [server, server], prefixed) as url:
        requested = []
        bench.page.on("request", lambda request: requested.append(request.url))
        bench.url = f"{url}/course"
        bench.open("lexer").choose("Examples", "JSON")
        expect(bench.card("17 tokens")).to_be_visible()
    assert all(each.startswith(f"{url}/course/") for each in requested)


def test_tabs_and_colours_follow_the_keyboard(bench):
    bench.open("automata").page.get_by_role("tab", name="NFA").press("ArrowRight")
    expect(bench.card("Subset construction")).to_be_visible()
    bench.button("Dark colours").press("Enter")
    bench.page.reload()
    expect(bench.page.locator("body")).to_have_css("background-color", re.compile(r"23, 24, 27"))
