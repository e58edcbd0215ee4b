import csv
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import soapwort
from tests.workbench.sheets import (
    EVEN_AS,
    EXAMPLES,
    NAME,
    SERVICE,
    check,
    contents,
    download,
    editor,
    feedback,
    hold_marks,
    question,
    sheet,
    total,
    write,
)
from tests.workbench.test_frame import AWKWARD, BUSY, UNNAMED

pytestmark = pytest.mark.browser


def test_a_sheet_is_chosen_from_the_list_and_back_returns_to_that(bench):
    bench.open("assignment").page.get_by_role("link", name="Sheet 1: Regular languages").click()
    expect(question(bench, "1a")).to_contain_text(re.compile("2 points.*abb.*Form: DFA", re.S))
    assert bench.page.url.endswith("#assignment?sheet=1-automata")
    assert question(bench, "2").locator("math").first.text_content() == "w"
    assert question(bench, "1b").locator(".node").all_text_contents() == ["even", "odd"]
    question(bench, "1b").get_by_text("As text").click()
    expect(question(bench, "1b").locator("pre")).to_contain_text("start even")
    expect(bench.field(NAME)).to_have_count(0)
    bench.page.go_back()
    expect(bench.page.get_by_role("link", name="Sheet 2")).to_be_visible()


def test_a_server_with_no_sheets_says_so(bench, own_sheet):
    assert "No sheet is on offer yet" in bench.open("assignment").texts(".notice")[0]


@pytest.mark.parametrize("name", ["1-automata", "2-parsing", "3-machines"])
def test_a_sheet_fits_a_phone(bench, name):
    bench.page.set_viewport_size({"width": 390, "height": 800})
    sheet(bench, name).field("Your answer").first.fill("a" * 200)
    assert bench.settle().page.evaluate(UNNAMED) == []
    assert bench.page.evaluate("document.documentElement.scrollWidth") == 390


def test_feedback_and_the_total_last_until_an_edit(bench):
    assert "Correct: 2 of 2 points" in check(sheet(bench), "1b", EVEN_AS)
    assert "should accept" in check(bench, "1a", "start p\naccept q\np a p\np b p")
    assert total(bench) == "2 of 8 points, 2 of 4 checked"
    editor(bench, "1b").press("a")
    expect(feedback(bench, "1b")).to_have_text("")
    assert total(bench) == "0 of 8 points, 1 of 4 checked"


def test_a_hint_is_shown_where_the_question_allows_it(bench):
    assert "Hint: " in check(sheet(bench, "2-parsing"), "4", "State | id | E\n0 | s2 | 1")


def test_a_checked_error_is_underlined_in_its_own_editor_until_an_edit(bench):
    text = "class C {\n  main { write(1 ? 2); }\n}"
    assert "cannot be read" in check(sheet(bench, "3-machines"), "4", text)
    assert question(bench, "4").locator(".underline-error").all_text_contents() == ["?"]
    assert bench.texts(".underline-error") == ["?"]
    assert "class" in bench.texts(".hue-4")
    editor(bench, "4").press("Enter")
    assert bench.settle().texts(".underline-error, .remarks .notice") == []


def test_an_unknown_kind_gets_a_plain_editor(bench):
    def rename(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace(">regular<", ">constructor<"))

    bench.page.route(SERVICE, rename)
    assert "Correct" in check(sheet(bench), "1b", EVEN_AS)
    assert editor(bench, "1b").get_attribute("placeholder") is None


@pytest.mark.parametrize("change", ["text", "student", "sheet"])
def test_a_late_mark_lands_on_nothing_else(bench, change):
    held = hold_marks(sheet(bench, "2-parsing"))
    editor(bench, "1").fill("S -> aS | aSb | a")
    with bench.page.expect_request(lambda request: "<Answer" in (request.post_data or "")):
        editor(bench, "1").press("Control+Enter")
    if change == "text":
        editor(bench, "1").fill("S -> b")
    elif change == "student":
        bench.field(NAME).fill("Ada")
    else:
        bench.page.evaluate("location.hash = '#assignment?sheet=3-machines'")
        expect(question(bench, "1")).to_contain_text("pushdown")
    bench.settle()
    held.pop().continue_()
    bench.page.unroute(SERVICE)
    check(bench, "2", "?")
    assert feedback(bench, "1").inner_text() == ""
    assert total(bench) == "0 of 10 points, 1 of 4 checked"


def test_a_late_sheet_does_not_keep_the_visitor_from_another_page(bench):
    sheets, modules = [], []
    bench.open("assignment").page.route(SERVICE, lambda route: sheets.append(route))
    bench.page.route("**/pages/quilt.js", lambda route: modules.append(route))
    with bench.page.expect_request(SERVICE):
        bench.page.get_by_role("link", name="Sheet 1").click()
    bench.button("More").click()
    bench.page.get_by_role("link", name="Quilt").click()
    with bench.page.expect_response(SERVICE):
        sheets.pop().continue_()
    modules.pop().continue_()
    expect(bench.page.locator(".page-quilt")).to_be_visible()
    expect(bench.page).to_have_url(re.compile("#quilt"))


def test_a_variant_needs_a_name_which_no_link_holds(bench):
    third = question(sheet(bench, "2-parsing"), "3")
    expect(third).to_contain_text("give your name")
    expect(third.get_by_role("button", name="Check")).to_be_disabled()
    editor(bench, "1").fill("secret")
    bench.type(NAME, "Ada Lovelace")
    given = third.locator("pre").text_content()
    expect(third).not_to_contain_text("give your name")
    bench.type(NAME, "Alan Turing").click("Copy link")
    assert third.locator("pre").text_content() != given
    link = f"{bench.url}/#assignment?sheet=2-parsing"
    assert bench.page.evaluate("navigator.clipboard.readText()") == bench.page.url == link
    assert not re.search("secret|Alan", bench.page.evaluate("JSON.stringify(sessionStorage)"))


def test_a_busy_or_lost_server_is_asked_again(bench):
    editor(sheet(bench), "1b").fill(EVEN_AS)
    busy = {"status": 500, "content_type": "text/xml", "body": BUSY}
    bench.page.route(SERVICE, lambda route: route.abort(), times=1)
    bench.page.route(SERVICE, lambda route: route.fulfill(**busy), times=1)
    editor(bench, "1b").press("Control+Enter")
    for said in ("The server is busy.", "The server cannot be reached.", "Correct"):
        expect(feedback(bench, "1b")).to_contain_text(said)
    bench.errors = [each for each in bench.errors if "net::ERR_" not in each]


def test_text_stays_text_on_the_page_and_in_the_zip(bench, own_sheet, tmp_path):
    table = "| a | b |\n|--:|---|\n| 1 | 2 |"
    write(own_sheet, "é1", "2", statement=f"<img src=x> **bold**\n\n{table}")
    text = f" {AWKWARD}\n\n"
    check(sheet(bench, "own"), "é1", text)
    editor(bench, "2").fill(" \n")
    assert bench.texts(".title") == ["<b>Own</b>"]
    assert bench.texts(".statement p") == ["<img src=x> bold"] * 2
    expect(bench.page.locator("td").first).to_have_css("text-align", "right")
    expect(bench.page.locator("main :is(img, b)")).to_have_count(0)
    assert contents(download(bench, tmp_path)) == {"é1.txt": text}


def graded(tmp_path, path):
    """Each student's points for the questions of the second sheet."""
    out = tmp_path / f"grades of {path.stem}.csv"
    done = soapwort("assignment", "grade", EXAMPLES / "2-parsing.toml", path, "--out", out)
    assert out.exists(), done.stderr
    rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    return [[float(row[id] or 0) for id in "1234"] for row in rows]


def test_grading_the_downloads_gives_the_points_that_the_page_did(bench, tmp_path):
    table = (EXAMPLES / "2-parsing-answers/madeupa_201_9004_q4.txt").read_text("utf-8")
    students = {"Zoë Lee": table, "Ada Lovelace": table.replace("r1", "r2", 1)}
    (tmp_path / "class").mkdir()
    points = []
    for number, (name, fourth) in enumerate(students.items()):
        sheet(bench, "2-parsing").type(NAME, name)
        grammar = question(bench, "3").locator("pre").text_content()
        answers = {"1": "S -> aS | aSb | a", "3": sets_of(grammar), "4": fourth}
        said = {id: check(bench, id, text) for id, text in answers.items()}
        assert "Correct" in said["3"]
        points.append([float(re.search(r"([\d.]+) of", said.get(id, "0 of"))[1]) for id in "1234"])
        path = download(bench, tmp_path)
        assert path.name == "2-parsing.zip"
        files = {f"{id}.txt": text for id, text in answers.items()}
        assert contents(path) == files | {"variant.txt": name}
        assert graded(tmp_path, path) == points[-1:]
        shutil.move(path, tmp_path / "class" / f"student {'ab'[number]}.zip")
    assert points[0] != points[1]
    assert graded(tmp_path, tmp_path / "class") == points


def sets_of(grammar):
    analysis = soapwort("parser", "analyze", "-", "--json", input=grammar.encode())
    lines = []
    for each in json.loads(analysis.stdout)["nonterminals"]:
        first = [*each["first"], "ε"] if each["nullable"] else each["first"]
        lines.append(f"FIRST({each['name']}) = {{{', '.join(first)}}}")
        lines.append(f"FOLLOW({each['name']}) = {{{', '.join(each['follow'])}}}")
    return "\n".join(lines)
