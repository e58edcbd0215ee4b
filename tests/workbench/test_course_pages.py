"""A course's page, on another origin, calls the services and frames the workbench."""

import json
import threading
from html import escape
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.support import HELLO, ROOT, Server, blocks, envelope, run_request
from tests.workbench.bench import Bench

pytestmark = pytest.mark.browser

REGEX = "Regex or automaton"
CALL = """async ([url, body]) => {
  const headers = {"Content-Type": "text/xml; charset=utf-8", SOAPAction: '"Run"'};
  try {
    const reply = await fetch(url, body ? {method: "POST", headers, body} : {});
    return [reply.status, reply.headers.get("X-Request-Id"), await reply.text()];
  } catch (error) {
    return error.name;
  }
}"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("no", "SecurityError"); }});
}"""


@pytest.fixture(scope="module")
def sites():
    """Two sites, whose page is the HTML in its address."""

    @Request.application
    def page(request):
        return Response(f"<!doctype html>{request.args.get('html', '')}", mimetype="text/html")

    servers = [make_server("127.0.0.1", 0, page, threaded=True) for _ in range(2)]
    for each in servers:
        threading.Thread(target=each.serve_forever, args=[0.02]).start()
    yield [f"http://127.0.0.1:{each.port}" for each in servers]
    for each in servers:
        each.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory, sites):
    """It allows the first site. Under the name localhost, that one is a third party."""
    origins = sites[0], sites[0].replace("127.0.0.1", "localhost")
    options = [word for origin in origins for word in ("--allow-origin", origin)]
    options += ["--assignments", ROOT / "examples/assignments"]
    with Server(tmp_path_factory.mktemp("allowing"), "--workers", "1", *options) as running:
        yield running


def iframe(bench, name, view="?frame", **values):
    source = escape(f"{bench.url}/{view}#{name}?{urlencode(values)}")
    return f'<iframe src="{source}" width="760" height="600"></iframe>'


def visit(bench, site, *frames):
    bench.page.goto(f"{site}/?{urlencode({'html': ''.join(frames)})}")
    inside = [each.content_frame for each in bench.page.locator("iframe").all()]
    for each in inside:
        expect(each.locator(".view[aria-busy=false]").first).to_be_attached()
    return [Framed(each).settle() for each in inside]


class Framed(Bench):
    def __init__(self, frame):
        self.page = frame  # Its errors are among those of the page around it.


def test_a_listed_page_reads_a_wsdl_a_result_and_a_fault(bench, sites):
    visit(bench, sites[0])
    url = f"{bench.url}/soap/minijaja"
    assert "<wsdl:definitions" in bench.page.evaluate(CALL, [f"{url}?wsdl", None])[2]
    assert 'output="hello' in bench.page.evaluate(CALL, [url, envelope(run_request())])[2]
    status, request, fault = bench.page.evaluate(CALL, [url, "<"])
    assert status == 500
    assert f"[request {request}]" in fault


def test_a_listed_page_calls_with_json(bench, sites):
    visit(bench, sites[0])
    url = f"{bench.url}/json/minijaja/Run"
    status, _, reply = bench.page.evaluate(
        CALL, [url, '{"source": "class C { main { write(7); } }"}']
    )
    assert (status, json.loads(reply)["output"]) == (200, "7")
    status, _, reply = bench.page.evaluate(CALL, [url, "{}"])
    assert (status, json.loads(reply)["error"]["kind"]) == (400, "invalidInput")
    assert "status of 400" in bench.errors.pop()


@pytest.mark.parametrize(
    ("site", "path", "body"),
    [
        (1, "/soap/minijaja", envelope(run_request())),
        (1, "/soap/minijaja?wsdl", None),
        (0, "/uddi/security", "<"),
        (0, "/uddi/publication", "<"),
        (0, "/metrics", None),
    ],
    ids=range(5),
)
def test_other_sites_and_other_routes_are_refused(bench, sites, site, path, body):
    visit(bench, sites[site])
    assert bench.page.evaluate(CALL, [bench.url + path, body]) == "TypeError"
    assert "blocked by CORS policy" in bench.errors[0]
    bench.page.close()
    bench.errors.clear()


def test_another_site_cannot_frame_the_workbench(bench, sites):
    html = iframe(bench, "automata", language="ab")
    with bench.page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        bench.page.goto(f"{sites[1]}/?{urlencode({'html': html})}")
    expect(bench.page.frame_locator("iframe").locator(".page")).to_have_count(0)
    bench.page.close()
    bench.errors.clear()


def test_the_html_that_a_teacher_copies_shows_that_input_with_no_menu(bench, sites):
    text = 'start s\ns a t\naccept t\n# "></iframe> &amp; é😀'
    bench.open("automata").type(REGEX, text).tab("Test words").click("Embed")
    bench.card("HTML").get_by_role("button", name="Copy").click()
    expect(bench.button("Copied")).to_be_visible()
    (view,) = visit(bench, sites[0], bench.page.evaluate("navigator.clipboard.readText()"))
    assert view.field(REGEX).input_value() == text
    assert view.texts("nav a, h1, [aria-label=Examples]") == []
    assert "Grade a class" not in view.texts("[role=tab]")
    view.type("Words, one on each line", "a\naa")
    assert [row[1] for row in view.rows("Verdicts")] == ["accepted", "rejected"]


def test_a_third_party_frame_with_no_storage_parses_and_runs(bench, sites):
    bench.page.context.add_init_script(NO_STORAGE)
    grammar, program = visit(
        bench,
        sites[0].replace("127.0.0.1", "localhost"),
        iframe(bench, "parser", grammar="S -> a S b | ε", tab="parse", text="a"),
        iframe(bench, "minijaja", source=HELLO),
    )
    grammar.type("Text", "a a b b")
    assert grammar.texts(".outcome .badge") == ["Accepted"]
    program.type("Program", HELLO.replace('"hello"', "6 * 7")).click("Run")
    expect(program.card("Output")).to_contain_text("42")


@pytest.mark.parametrize("view", ["?frame", ""], ids=["the view", "the whole workbench"])
def test_frames_leave_one_another_and_the_visitor_s_work_alone(bench, sites, view):
    bench.open("automata").type(REGEX, "mine")
    frames = [iframe(bench, "automata", view, language=each) for each in ("one", "one", "two")]
    first, *others = visit(bench, sites[0], *frames)
    first.type(REGEX, "changed")
    assert [each.field(REGEX).input_value() for each in others] == ["one", "two"]
    assert bench.page.evaluate("scrollY") == 0
    again = visit(bench, sites[0], "<p>Another lesson</p>", *frames)
    assert [each.field(REGEX).input_value() for each in again] == ["one", "one", "two"]
    assert bench.open("automata").field(REGEX).input_value() == "mine"


def test_a_student_can_take_the_work_out_or_start_again(bench, sites):
    (view,) = visit(bench, sites[0], iframe(bench, "automata", language="set"))
    view.type(REGEX, "tried")
    with bench.page.context.expect_page() as opened:
        view.page.get_by_role("link", name="Open in Soapwort").click()
    expect(opened.value.get_by_label(REGEX, exact=True)).to_have_value("tried")
    expect(opened.value.get_by_role("navigation")).to_be_visible()
    view.button("Start again").click()
    expect(view.field(REGEX)).to_have_value("set")


def test_a_framed_sheet_keeps_its_answers_and_warns_of_where(bench, sites):
    frame = iframe(bench, "assignment", sheet="1-automata")
    (view,) = visit(bench, sites[0], frame)
    view.field("Your answer").first.fill("mine")
    (view,) = visit(bench, sites[0], "<p>The next day</p>", frame)
    expect(view.field("Your answer").first).to_have_value("mine")
    expect(view.page.get_by_text("may keep what is typed in a frame apart")).to_be_visible()


def test_a_framed_sheet_that_may_store_nothing_says_so(bench, sites):
    """The tests' browser is a private window, which gives a third party no storage."""
    site = sites[0].replace("127.0.0.1", "localhost")
    (view,) = visit(bench, site, iframe(bench, "assignment", sheet="1-automata"))
    view.field("Your answer").first.fill("mine")
    expect(view.page.get_by_text("storage is full or forbidden")).to_be_visible()
    expect(view.button("Download answers")).to_be_enabled()


def test_the_manual_s_script_runs(bench, sites):
    (script,) = blocks("docs/server.md#Course pages", "html")
    visit(bench, sites[0], script.replace("https://soapwort.example.org", bench.url))
    expect(bench.page.locator("output")).to_have_text("42")
