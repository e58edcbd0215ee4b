import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

pytestmark = pytest.mark.browser


def test_it_opens_on_thompsons_construction(bench):
    bench.page.goto(bench.url)
    expect(bench.card("NFA: 11 states")).to_be_visible()
    bench.click("First step")
    assert bench.lit("NFA") == ["3", "4"]
    assert bench.texts(".caption") == ["The symbol a leads from 3 to 4."]


def test_the_subset_construction_lights_a_closure_and_its_state(bench):
    bench.open("automata").tab("DFA").click("First step").click("Next step")
    assert bench.lit("NFA: 11") == ["2", "3", "4", "5", "7", "8", "9"]
    assert bench.lit("DFA: 5") == ["B"]
    assert bench.texts(".node:not(.faded)")[-2:] == ["A", "B"]


def test_minimisation_lights_the_block_that_splits(bench):
    bench.open("automata").tab("Minimal DFA").click("Previous step")
    assert bench.texts(".caption") == ["b splits {A, B, C} into {A, C} {B}."]
    assert bench.lit("DFA: 5") == ["A", "B", "C"]


def test_a_given_dfa_is_minimised_under_its_own_names(bench):
    """The subset construction would call its start A, which is the name of another state."""
    dfa = "start C\naccept A\nC a B\nC b D\nB a A\nD a A\nA a trap\ntrap a trap"
    bench.open("automata", language=dfa, tab="minimal").click("First step")
    for lit in (["trap"], ["A"], ["C", "B", "D"]):
        assert bench.lit("DFA: 5") == lit
        bench.click("Next step")
    assert bench.texts(".caption")[0].endswith("{C} is A, {B, D} is B, {A} is C.")


def test_the_empty_language_is_put_in_words_on_every_tab(bench):
    bench.open("automata", language="start p\np a q\nq a p", other="∅", words="a", tab="dfa")
    assert bench.click("First step").texts(".caption") == [
        "The ε-closure of the start is {p}. "
        "No word is accepted from there, so the DFA has no states."
    ]
    for tab in bench.texts("[role=tab]"):
        shown = bench.tab(tab).page.locator("main").inner_text()
        assert not re.search("null|undefined|NaN|failed", shown), tab


def test_properties_come_with_their_reasons(bench):
    bench.open("automata", language="start p\naccept q\np a,b p\np a q", tab="properties")
    assert bench.rows("Properties") == [
        ["The language is empty", "no", "it has a"],
        ["The language is finite", "no", "it has (a)ⁿa for every n"],
        ["The automaton is deterministic", "no", "on 'a', 'p' goes to both 'q' and 'p'"],
        ["The automaton is a minimal DFA", "no", "it is not deterministic"],
    ]
    bench.type("Words to list", "3").type("Count those of length", "65")
    assert bench.rows("Its first words") == [["a", "1"], ["aa", "2"], ["ba", "2"]]
    assert f"Words of length 65: {2**64:,}" in bench.texts(".view p")


def test_languages_are_combined_and_the_result_can_be_used(bench):
    bench.open("automata", language="ab|b", tab="combine")
    assert "Type a regex or an automaton to combine" in bench.texts(".notice")[0]
    bench.type("Another regex or automaton", "b|c")
    assert bench.choose("Make the", "Intersection: the words of both").rows("Transitions") == [
        ["→ A", "B"],
        [" *B", ""],
    ]
    bench.choose("Make the", "Complement: all other words")
    assert bench.texts("th") == ["State", "a", "b"]
    expect(bench.field("Another regex or automaton")).to_have_count(0)
    bench.choose("Make the", "Reverse: the words read backwards").click("Use this automaton")
    assert "It has 2 words: b, ba" in bench.texts(".view p")


def test_a_search_marks_its_matches(bench):
    bench.open("automata", language="a", tab="search", pattern="<?b+", text="😀a<bb\nb")
    assert bench.texts(".matches") == ["😀a<bb\nb"]
    assert bench.texts(".matches mark") == ["<bb", "b"]
    assert bench.rows("2 matches") == [["1", "3", "<bb"], ["2", "1", "b"]]


def test_any_form_is_exported(bench):
    bench.open("automata", tab="export", language="(a|b)*abb")
    bench.choose("Automaton", "Minimal DFA").choose("Write as", "JFLAP file")
    assert bench.download(bench.button("Download File")).count("<state ") == 4


def test_states_to_remove_first_are_pictured_and_go_with_their_automaton(bench):
    bench.open("automata", language="a*b", tab="regex", order="B")
    assert bench.texts(".node") == ["A", "B"]
    assert [row[0] for row in bench.rows("State elimination")][-2:] == ["B", "A"]
    assert bench.type("Regex or automaton", "a*b*").field("Remove first").input_value() == "B"
    bench.type("Regex or automaton", "S -> aS | b")
    assert bench.field("Remove first").input_value() == ""
    assert bench.texts(".node") == ["S", "end"]


def test_words_are_judged_and_followed(bench):
    bench.open("automata", language="a b*", syntax="practical", tab="words", words="a b\nε\nab")
    verdicts = [row[:2] for row in bench.rows("Verdicts")]
    assert verdicts == [["a␣b", "accepted"], ["ε", "rejected"], ["ab", "rejected"]]
    bench.click("ab").click("Next step")
    assert bench.lit("NFA") == ["2"]


def test_a_word_is_followed_while_it_is_in_the_list(bench):
    bench.open("automata", language="a*", tab="words", words="a\nb\nc", followed="1")
    for words, followed in [("x\na\nb\nc", "b"), ("x\na\nbb\nc", "bb"), ("p\nq\nr\ns", "p")]:
        bench.type("Words, one on each line", words)
        assert bench.texts("[aria-current=step] button") == [followed]


def test_a_comparison_gives_the_shortest_difference_and_blames_the_right_editor(bench):
    bench.open("automata").tab("Compare")
    assert "only the second accepts bb." in bench.texts(".notice")[0]
    bench.type("Another regex or automaton", "😀😀(b")
    assert bench.texts(".underline-error") == ["("]
    assert bench.field("Another regex or automaton").get_attribute("aria-invalid") == "true"


def test_a_regular_grammar_is_drawn_and_turned_round(bench):
    bench.open("automata", language="S -> aS | bA\nA -> c")
    expect(bench.card("NFA: 3 states")).to_be_visible()
    bench.tab("To a grammar")
    expect(bench.card("Grammar")).to_contain_text("S -> a S | b A")
    bench.field("Form").select_option("left")
    expect(bench.card("Grammar")).to_contain_text("S -> B c")


def test_a_dropped_jflap_file_is_drawn(bench):
    text = (ROOT / "examples/automata/even-as.jff").read_text()
    make = (
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a.jff')); return d }"
    )
    dropped = bench.open("automata").page.evaluate_handle(
        make, "\ufeff" + text.replace("\n", "\r\n")
    )
    bench.field("Regex or automaton").dispatch_event("drop", {"dataTransfer": dropped})
    expect(bench.card("NFA: 2 states")).to_be_visible()


def test_a_regex_that_reads_two_ways_is_refused_until_a_syntax_is_chosen(bench):
    bench.open("automata", language="(0+1)*00", tab="minimal")
    assert "with + as union it is '(0|1)*00'" in bench.page.locator("main").text_content()
    bench.choose("Syntax", "Textbook: a + b is a or b")
    expect(bench.card("Minimal DFA: 3 states")).to_be_visible()


def test_the_dead_state_can_be_shown(bench):
    bench.open("automata", language="a*", alphabet="ab", tab="minimal", complete="on")
    expect(bench.card("Minimal DFA: 2 states")).to_be_visible()


def test_an_automaton_too_large_to_draw_still_has_its_table(bench):
    bench.open("automata", language="(a|b)*a(a|b){8}", tab="minimal")
    assert "512 states. That is too large to draw" in bench.texts(".notice")[-1]
    assert "(512 rows)" in bench.card("Transitions").text_content()


def test_a_picture_pans_and_zooms_by_keyboard_and_mouse(bench):
    picture = bench.open("automata").card("NFA").locator("svg")

    def box():
        return [round(float(each)) for each in picture.get_attribute("viewBox").split()]

    whole = box()
    picture.locator("..").press("+")
    zoomed = box()
    assert zoomed[2] == pytest.approx(whole[2] / 1.4, abs=1)
    picture.drag_to(bench.button("Fit"), steps=20)
    assert box()[0] < zoomed[0]
    bench.click("Fit")
    assert box() == whole
    assert bench.download(bench.button("Download SVG")).startswith("<svg")
