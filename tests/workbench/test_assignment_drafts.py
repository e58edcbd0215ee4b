"""A student's answers stay in the browser, whatever happens to the sheet or the storage."""

import pytest
from playwright.sync_api import expect

from tests.workbench.bench import Bench
from tests.workbench.sheets import (
    EVEN_AS,
    NAME,
    UNSAVED,
    check,
    contents,
    download,
    editor,
    feedback,
    sheet,
    write,
)
from tests.workbench.test_course_pages import NO_STORAGE

pytestmark = pytest.mark.browser


def test_answers_outlast_the_teacher_s_edits(bench, own_sheet, tmp_path):
    write(own_sheet, "1", "2")
    editor(sheet(bench, "own"), "2").fill("second")
    write(own_sheet, "1", statement="Say it again.")
    bench.page.reload()
    editor(bench, "1").fill("first")
    assert contents(download(bench, tmp_path)) == {"1.txt": "first"}
    write(own_sheet, "2", "1")
    bench.page.reload()
    expect(editor(bench, "2")).to_have_value("second")
    expect(editor(bench, "1")).to_have_value("first")


@pytest.mark.parametrize("said", ["has a mistake", "there is no sheet"])
def test_a_broken_or_removed_sheet_loses_nothing(bench, own_sheet, tmp_path, said):
    write(own_sheet, "1")
    sheet(bench, "own")
    if said == "has a mistake":
        own_sheet.write_text("title =")
    else:
        own_sheet.unlink()
    assert said in check(bench, "1", "ab")
    bench.page.reload()
    expect(bench.page.get_by_text(said)).to_be_visible()
    assert contents(download(bench, tmp_path)) == {"1.txt": "ab"}
    write(own_sheet, "1")
    expect(editor(bench.click("Try again"), "1")).to_have_value("ab")


def test_two_tabs_keep_each_other_s_answers(bench):
    other = sheet(Bench(bench.page.context.new_page(), bench.url))
    check(sheet(bench), "1b", EVEN_AS)
    editor(other, "2").fill("theirs")
    editor(bench, "1a").fill("mine")
    expect(editor(other, "1b")).to_have_value(EVEN_AS)
    editor(other, "1b").fill("changed")
    expect(feedback(bench, "1b")).to_have_text("")
    later = sheet(Bench(bench.page.context.new_page(), bench.url))
    texts = [each.input_value() for each in later.field("Your answer").all()]
    assert texts == ["mine", "changed", "theirs", ""]


def test_forbidden_storage_is_named_and_the_answers_still_download(bench, tmp_path):
    bench.page.context.add_init_script(NO_STORAGE)
    assert "Correct" in check(sheet(bench), "1b", EVEN_AS)
    expect(bench.page.get_by_text(UNSAVED)).to_be_in_viewport()
    assert contents(download(bench, tmp_path)) == {"1b.txt": EVEN_AS}
    with bench.page.expect_event("dialog") as asked:
        bench.page.close(run_before_unload=True)
    asked.value.accept()


def test_full_storage_is_named_and_keeps_the_older_answer(bench):
    editor(sheet(bench), "3").fill("older")
    bench.page.evaluate("""() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try { localStorage.setItem(size, "x".repeat(size)); } catch {}
      }
    }""")
    editor(bench, "3").fill("newer " * 20)
    expect(bench.page.get_by_text(UNSAVED)).to_be_visible()
    later = sheet(Bench(bench.page.context.new_page(), bench.url))
    expect(editor(later, "3")).to_have_value("older")
    editor(bench, "3").fill("fits")
    expect(bench.page.get_by_text(UNSAVED)).to_be_hidden()


def test_answers_are_cleared_only_once_that_is_confirmed(bench):
    editor(sheet(bench), "2").fill("on the first")
    editor(sheet(bench, "2-parsing"), "1").fill("on the second")
    bench.type(NAME, "Ada").click("Clear answers…").click("Close").page.reload()
    expect(bench.field(NAME)).to_have_value("Ada")
    bench.click("Clear answers…").click("Clear this sheet")
    assert (bench.field(NAME).input_value(), editor(bench, "1").input_value()) == ("", "")
    expect(editor(sheet(bench), "2")).to_have_value("on the first")
    sheet(bench, "3-machines").click("Clear answers…").click("Clear every sheet")
    assert bench.page.evaluate("localStorage.length") == 0
