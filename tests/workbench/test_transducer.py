import pytest

pytestmark = pytest.mark.browser

# Each has states that merge, under names that a construction would give to others.
MEALY = "start C\nC a/0 B\nB a/0 A\nA a/1 D\nD a/0 A\nspare a/0 C"
MOORE = "start C\nC/0\nB/0\nA/1\nD/0\nspare/0\nC a B\nB a A\nA a D\nD a A\nspare a C"


def test_a_word_is_translated_move_by_move(bench):
    bench.open("transducer", machine="start p\np a/0, b/11 p", words="ba\nac")
    assert [row[:2] for row in bench.rows("Translations")] == [["ba", "110"], ["ac", "none"]]
    bench.click("Next step")
    assert bench.texts(".configuration code") == ["b•a", "11", "p"]
    assert bench.texts(".taken") == ["b/11"]
    assert bench.click("ac").click("Last step").texts(".caption strong")[0].startswith("Stuck")


def test_either_kind_is_minimised_under_its_own_names(bench):
    for machine in (MEALY, MOORE):
        bench.open("transducer", machine=machine, tab="minimal").click("First step")
        assert bench.lit("The given") == ["spare"]
        bench.click("Next step").click("Next step")
        assert bench.texts(".caption") == ["a splits {C, B, D} into {C} {B, D}."]
        assert bench.lit("The given") == ["C", "B", "D"]


def test_a_converted_machine_can_be_run_compared_and_exported(bench):
    mealy = "start p\np a/0 q\nq a/1 p"
    bench.open("transducer", machine=mealy, other=mealy, words="aa", tab="convert")
    bench.type("A new Moore machine first writes", "x").click("Run this machine")
    assert bench.rows("Translations") == [["aa", "x01", ""]]
    assert bench.tab("Compare").texts(".notice.yes div") == [
        "They write the same for every word, but for what is written before any input."
    ]
    bench.choose("Start output", "Always counts")
    assert "on ε: the first writes x, and the second writes ε." in bench.texts(".notice.no")[0]
    bench.tab("Export").choose("Write as", "JFLAP file")
    assert "<type>moore</type>" in bench.download(bench.button("Download File"))
