from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.operations.translating import compile
from tests.workbench.test_grading import drop, zipped

pytestmark = pytest.mark.browser

EXAMPLES = Path("examples/compiler")
LISTING = "Your compiler's listing"


def said(bench):
    return bench.settle().texts(".view .notice > div")


def give(bench, texts, summary):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    bench.page.get_by_label("Choose files").set_input_files(files)
    expect(bench.page.get_by_text(summary)).to_be_visible()


def downloaded(bench):
    with bench.page.expect_download() as started:
        bench.click("Download the programs")
    with ZipFile(started.value.path()) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def listings_of(programs):
    return {
        name.replace(".mjj", ".jjc"): compile(Budget(), text).code
        for name, text in programs.items()
    }


def test_it_shows_where_a_listing_first_differs_until_it_is_mended(bench):
    assert "area at the end: expected 42, but found 13" in said(bench.open("compiler"))[0]
    assert bench.rows("Where the runs first part") == [
        ["Program", "line 7", "sets area to 42"],
        ["Listing", "line 11", "sets area to 13"],
    ]
    assert bench.texts(".margin .current") == ["7", "11"]
    expect(bench.click("line 11").field(LISTING)).to_be_focused()
    bench.type(LISTING, bench.field(LISTING).input_value().replace("add", "mul"))
    assert said(bench) == ["The listing does what the program does."]
    assert bench.texts(".margin .current") == []


def test_refusals_and_unreadable_listings(bench):
    bench.open("compiler").choose("Examples", "A program to refuse")
    assert said(bench)[0].startswith("The program has an error, and rightly has no listing.")
    assert "must get no listing" in said(bench.type(LISTING, "init\njcstop"))[0]
    bench.type("Program", "class C { main { } }").type(LISTING, "init\npusj(1)\njcstop")
    assert said(bench)[0].startswith("The listing cannot be read.")
    assert "".join(bench.texts(".underline-error")) == "pusj(1)"


def test_programs_are_downloaded_and_their_listings_judged(bench):
    bench.open("compiler").tab("Many programs").type("Programs", "30").type("Size", "2")
    programs = downloaded(bench)
    listings = listings_of(programs)
    right = listings.pop("full-0030.jjc")
    listings["full-0002.jjc"] = "init\npush(77777)\nwriteln\njcstop"
    give(bench, {**listings, "ful-0030.jjc": right}, "Your compiler passes 28 of 30 programs.")
    assert "Not the listing of any program: ful-0030.jjc." in said(bench)
    failed = [row[:2] for row in bench.rows("Tests") if row[1] != "same"]
    assert failed == [["full-0002.mjj", "different"], ["full-0030.mjj", "wrongly refused"]]
    give(bench, {"full-0030.jjc": right}, "Your compiler passes 29 of 30 programs.")

    before = bench.page.get_by_label("Program", exact=True).input_value()
    expect(bench.click("full-0002.mjj").field("Program")).to_have_value(programs["full-0002.mjj"])
    assert bench.rows("Where the runs first part")[1] == ["Listing", "line 3", "writes 77777↵"]
    bench.click("Undo the change").tab("One program")
    expect(bench.field("Program")).to_have_value(before)


def test_listings_come_back_in_a_zip(bench):
    bench.open("compiler", tab="many", count="2")
    drop(bench, {"ours.zip": zipped(listings_of(downloaded(bench)))})
    assert said(bench) == ["Your compiler passes 2 of 2 programs."]


def test_listings_are_not_held_against_programs_of_another_size(bench):
    bench.open("compiler", tab="many", count="2")
    give(bench, listings_of(downloaded(bench)), "Your compiler passes 2 of 2 programs.")
    assert "another size" in said(bench.type("Size", "3"))[0]
    assert [row[1] for row in bench.rows("Tests")] == ["no listing yet"] * 2
    assert said(bench.type("Size", "8")) == ["Your compiler passes 2 of 2 programs."]


def test_a_folder_of_one_s_own_programs_is_judged_as_the_command_does(bench):
    bench.open("compiler", tab="many").page.get_by_label("Choose a folder").set_input_files(
        EXAMPLES
    )
    expect(bench.page.get_by_text("Your compiler passes 2 of 3 programs.")).to_be_visible()
    assert [row[1] for row in bench.rows("Tests")] == ["different", "same", "rightly refused"]
    assert len(bench.click("Clear").rows("Tests")) == 10


def test_two_listings_of_one_name_are_not_guessed_between(bench, tmp_path):
    for folder in ("old", "new"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "full-0001.jjc").write_text("init\njcstop")
    bench.open("compiler", tab="many", count="1")
    bench.page.get_by_label("Choose a folder").set_input_files(tmp_path)
    expect(bench.card("Tests")).to_contain_text("Several files have its name")
    assert bench.rows("Tests")[0][1] == "not tested"


def test_bad_settings_are_named_as_the_page_names_them(bench):
    bench.open("compiler", tab="many", count="1.5")
    assert said(bench)[0].startswith("Programs must be a whole number")
    assert said(bench.type("Programs", "0"))[0].startswith("Programs must be a whole number")
