import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

ENDLESS = "start p\naccept q\np _ -> p _ R\np a -> q a S"


def tapes(bench):
    """What the cells of each tape show, with the head's in brackets."""
    written = """tapes => tapes.map((tape) => [...tape.children].map((cell) =>
        cell.matches(".head") ? `[${cell.textContent}]` : cell.textContent).join(""))"""
    return bench.page.locator(".tape:visible").evaluate_all(written)


def test_a_chosen_word_is_stepped_with_its_tape(bench):
    bench.open("turing").click("aabbc").click("Next step")
    assert tapes(bench) == ["X[a]bbc"]
    assert bench.texts(".configuration code") == ["next a -> findB X R"]
    bench.click("Next step")
    assert bench.texts(".edge.lit text") == ["a → ~, R", "Y → ~, R"]
    assert bench.texts(".taken") == ["a → ~, R"]
    assert bench.click("Last step").lit("The machine") == ["findC"]
    assert bench.texts(".configuration strong") == ["Rejected."]


def test_each_tape_has_its_own_head(bench):
    machine = "start p\naccept p2\np a _ -> p a x R L\np b _ -> p b y R S\np _ y -> p2 _ y S S"
    bench.open("turing", machine=machine, words="ab").click("Next step").click("Next step")
    assert tapes(bench) == ["ab[]", "[y]x"]
    assert bench.texts(".taken") == ["b → b, R | _ → y, S"]


def test_an_endless_run_is_undecided_and_any_part_of_it_is_shown(bench):
    bench.open("turing", machine=ENDLESS, words="ε\na", traceFrom="5000")
    assert [row[:2] for row in bench.rows("Verdicts")] == [["ε", "undecided"], ["a", "accepted"]]
    assert bench.texts(".counter") == ["Step 5,000 of 100,000"]
    bench.click("Last step")
    expect(bench.page.locator(".head:visible")).to_have_attribute("data-position", "100000")
    assert bench.tab("Moves").rows("The moves")[1] == ["p", "a", "q", "a", "S"]


def test_the_step_to_show_goes_with_its_run(bench):
    bench.open("turing", machine=ENDLESS, words="ε\na", traceFrom="50")
    assert bench.click("a").field("Show from step").input_value() == "0"
    bench.type("Show from step", "50")
    assert "That run ends after 1 step." in bench.texts(".notice")[-1]
    bench.type("Machine", ENDLESS.replace("q a S", "q b S"))
    assert bench.texts(".counter") == ["Step 0 of 1"]


def test_machines_are_compared_by_words_or_by_tapes_and_exported(bench):
    machine = "start p\naccept y\nalphabet a\np a -> y b S"
    other = machine.replace("b S", "c S")
    bench.open("turing", machine=machine, other=other, tab="compare")
    assert "They agree on every word tried." in bench.texts(".notice")[-1]
    bench.choose("Compare by", "The tape at the end")
    assert bench.texts(".notice.no div") == ["They differ on a."]
    assert [row[1] for row in bench.rows("What each does")] == ["leaves b", "leaves c"]
    bench.tab("Export").choose("Write as", "JFLAP file")
    assert "<write>b</write>" in bench.download(bench.button("Download File"))
